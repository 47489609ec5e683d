#include "core/data/References.h"

#include "core/data/Cells.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace plateau {

namespace {

/// Small ASCII letters and digits, and the letters of other scripts.
std::string bareLetters(std::string_view text)
{
    std::string bare;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        // U+2000 to U+207F are dashes, quotation marks and the like.
        if (text.substr(at).starts_with("\xe2\x80") || text.substr(at).starts_with("\xe2\x81"))
            at += 2;
        else if (byte >= 'A' && byte <= 'Z')
            bare += char(byte + 'a' - 'A');
        else if ((byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || (byte & 0x80) != 0)
            bare += byte;
    }
    return bare;
}

/// Without any "https://doi.org/" before it; empty if the cell has none.
std::string doiIn(std::string_view cell)
{
    std::string doi(trimmed(cell.substr(std::min(cell.size(), cell.find("10.")))));
    doi.resize(std::min(doi.size(), doi.find("; ")));
    std::ranges::transform(doi, doi.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? char(c + 'a' - 'A') : c; });
    return doi.find('/') == std::string::npos ? std::string() : doi;
}

} // namespace

std::string_view referenceField(std::string_view columnName)
{
    static const std::map<std::string, std::string_view, std::less<>> fields{{"title", "title"},
                                                                             {"ti", "title"},
                                                                             {"articletitle", "title"},
                                                                             {"documenttitle", "title"},
                                                                             {"primarytitle", "title"},
                                                                             {"abstract", "abstract"},
                                                                             {"ab", "abstract"},
                                                                             {"abstractnote", "abstract"},
                                                                             {"notesabstract", "abstract"},
                                                                             {"doi", "doi"},
                                                                             {"di", "doi"},
                                                                             {"authors", "authors"},
                                                                             {"author", "authors"},
                                                                             {"au", "authors"},
                                                                             {"journal", "journal"},
                                                                             {"sourcetitle", "journal"},
                                                                             {"so", "journal"},
                                                                             {"publicationtitle", "journal"},
                                                                             {"year", "year"},
                                                                             {"py", "year"},
                                                                             {"publicationyear", "year"}};
    const auto found = fields.find(bareLetters(columnName.substr(0, 40)));
    return found == fields.end() ? std::string_view() : found->second;
}

std::optional<std::size_t> referenceColumn(std::span<const Column> columns, std::string_view field)
{
    const auto found = std::ranges::find_if(
        columns, [&](const Column& column) { return referenceField(column.name) == field; });
    return found == columns.end() ? std::nullopt : std::optional(std::size_t(found - columns.begin()));
}

std::size_t joinSameWorks(const Table& table, std::vector<ItemId>& originals)
{
    // Many works are called "Editorial" or "Letter to the editor".
    constexpr std::size_t shortestTitle = 25;
    const std::optional<std::size_t> title = referenceColumn(table.columns, "title");
    const std::optional<std::size_t> doi = referenceColumn(table.columns, "doi");
    const std::optional<std::size_t> beside = doi ? doi : referenceColumn(table.columns, "authors");
    if (!title || !beside || table.columns[*title].role != Role::Text ||
        table.columns[*beside].role != Role::Ignored || !referenceColumn(table.columns, "abstract") ||
        columnsWith(table.columns, Role::Text).size() > 2)
        return 0;

    std::unordered_map<std::string, ItemId> byDoi;
    std::unordered_map<std::string, std::pair<ItemId, std::string>> byTitle;
    std::size_t joined = 0;
    for (ItemId row = 0; row < ItemId(table.rowCount()); ++row) {
        const std::string id = doi ? doiIn(table.cell(row, *doi)) : "";
        const std::string words = bareLetters(table.cell(row, *title));
        ItemId& original = originals[row] = originals[originals[row]];
        const bool wasFirst = original == row;
        if (const auto same = byDoi.find(id); same != byDoi.end())
            original = std::min(original, same->second);
        if (const auto same = byTitle.find(words);
            same != byTitle.end() && original == row && (id.empty() || same->second.second.empty()))
            original = same->second.first;
        joined += wasFirst && original != row ? 1 : 0;
        if (!id.empty())
            byDoi.try_emplace(id, original);
        if (words.size() >= shortestTitle) {
            std::string& known = byTitle.try_emplace(words, original, id).first->second.second;
            known = known.empty() ? id : known;
        }
    }
    return joined;
}

} // namespace plateau
