#include "core/data/References.h"

#include "core/data/Cells.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace plateau {

namespace {

/// Small ASCII letters and digits, and the letters of other scripts.
std::string bareLetters(std::string_view text)
{
    std::string bare;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = asciiLower(text[at]);
        // U+2000 to U+207F are dashes, quotation marks and the like.
        if (text.substr(at).starts_with("\xe2\x80") || text.substr(at).starts_with("\xe2\x81"))
            at += 2;
        else if ((byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || (byte & 0x80) != 0)
            bare += byte;
    }
    return bare;
}

/// Without any "https://doi.org/" before it; empty if the cell has none.
std::string doiIn(std::string_view cell)
{
    std::string doi = asciiLower(trimmed(cell.substr(std::min(cell.size(), cell.find("10.")))));
    doi.resize(std::min(doi.size(), doi.find("; ")));
    return doi.find('/') == std::string::npos ? std::string() : doi;
}

/// What tells one work from another. A field is empty if the record lacks it.
struct Work
{
    std::string title;
    std::string doi;
    std::string abstract;
    std::string authors;
    std::string firstName; ///< The first whole word of the authors, which is a part of some author's name.
    std::string year;
    std::string journal;
};

Work workIn(const Table& table, ItemId row, std::span<const std::optional<std::size_t>, 6> columns)
{
    const auto cell = [&](std::size_t field) {
        return columns[field] ? table.cell(row, *columns[field]) : std::string_view();
    };
    std::string name;
    for (std::string_view rest = cell(3); name.size() < 2 && !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_of(" ,.;"));
        name = bareLetters(word);
        rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    }
    return {bareLetters(cell(0)), doiIn(cell(1)),       bareLetters(cell(2)), bareLetters(cell(3)),
            std::move(name),      bareLetters(cell(4)), bareLetters(cell(5))};
}

/// Many works are called "Editorial" or "Letter to the editor".
bool hasTellingTitle(const Work& work)
{
    constexpr std::size_t shortest = 25;
    return work.title.size() >= shortest;
}

enum class Evidence { Missing, For, Against };

Evidence evidenceOf(const std::string& one, const std::string& other, bool agree)
{
    if (one.empty() || other.empty())
        return Evidence::Missing;
    return agree ? Evidence::For : Evidence::Against;
}

/// Of two records with one title and no differing DOIs.
bool isSameWork(const Work& a, const Work& b)
{
    using enum Evidence;
    // Databases cut an abstract short, or add a copyright line.
    const Evidence abstract = evidenceOf(
        a.abstract, b.abstract, a.abstract.starts_with(b.abstract) || b.abstract.starts_with(a.abstract));
    const Evidence authors = evidenceOf(a.authors, b.authors,
                                        a.authors.find(b.firstName) != std::string::npos ||
                                            b.authors.find(a.firstName) != std::string::npos);
    // All the talks of a meeting may have the DOI of its supplement.
    if (!a.doi.empty() && a.doi == b.doi)
        return (abstract != Against && authors != Against) ||
               (hasTellingTitle(a) && (abstract == For || authors == For));
    const Evidence year = evidenceOf(a.year, b.year, a.year == b.year);
    if (!hasTellingTitle(a) || abstract == Against || authors == Against || year == Against)
        return false;
    return abstract == For || (authors == For && year == For &&
                               evidenceOf(a.journal, b.journal, a.journal == b.journal) != Against);
}

} // namespace

std::string_view referenceField(std::string_view columnName)
{
    // The field comes first, then its other names.
    static const std::vector<std::vector<std::string_view>> fields{
        {"title", "ti", "articletitle", "documenttitle", "primarytitle"},
        {"abstract", "ab", "abstractnote", "notesabstract"},
        {"doi", "di"},
        {"authors", "author", "au"},
        {"journal", "sourcetitle", "so", "publicationtitle"},
        {"year", "py", "publicationyear"}};
    const std::string name = bareLetters(columnName.substr(0, 40));
    const auto found =
        std::ranges::find_if(fields, [&](const auto& names) { return std::ranges::count(names, name) > 0; });
    return found == fields.end() ? std::string_view() : found->front();
}

std::optional<std::size_t> referenceColumn(std::span<const Column> columns, std::string_view field)
{
    const auto found = std::ranges::find_if(
        columns, [&](const Column& column) { return referenceField(column.name) == field; });
    return found == columns.end() ? std::nullopt : std::optional(std::size_t(found - columns.begin()));
}

std::size_t joinSameWorks(const Table& table, std::vector<ItemId>& originals)
{
    const std::optional<std::size_t> title = referenceColumn(table.columns, "title");
    const std::optional<std::size_t> doi = referenceColumn(table.columns, "doi");
    const std::optional<std::size_t> beside = doi ? doi : referenceColumn(table.columns, "authors");
    if (!title || !beside || table.columns[*title].role != Role::Text ||
        table.columns[*beside].role != Role::Ignored || !referenceColumn(table.columns, "abstract") ||
        columnsWith(table.columns, Role::Text).size() > 2)
        return 0;

    const std::array fields{title,
                            doi,
                            referenceColumn(table.columns, "abstract"),
                            referenceColumn(table.columns, "authors"),
                            referenceColumn(table.columns, "year"),
                            referenceColumn(table.columns, "journal")};
    struct Group
    {
        ItemId first = 0;
        std::string doi; ///< Of any of its records.
    };
    // A title that so many works have says nothing, and comparing them all would be slow.
    constexpr std::size_t mostNamesakes = 50;
    std::unordered_map<std::string, std::vector<Group>> byTitle;
    std::size_t joined = 0;
    for (ItemId row = 0; row < ItemId(table.rowCount()); ++row) {
        originals[row] = originals[originals[row]];
        const Work work = workIn(table, row, fields);
        if (originals[row] != row || work.title.empty())
            continue;
        std::vector<Group>& groups =
            byTitle[hasTellingTitle(work) ? work.title : work.title + ' ' + work.doi];
        const auto same = std::ranges::find_if(groups, [&](const Group& group) {
            return (work.doi.empty() || group.doi.empty() || work.doi == group.doi) &&
                   isSameWork(work, workIn(table, group.first, fields));
        });
        if (same != groups.end()) {
            originals[row] = same->first;
            same->doi = std::max(same->doi, work.doi);
            ++joined;
        } else if (groups.size() < mostNamesakes) {
            groups.push_back({row, work.doi});
        }
    }
    return joined;
}

} // namespace plateau
