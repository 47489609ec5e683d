#include "core/data/References.h"

#include "core/data/Cells.h"

#include <fmt/ranges.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <map>

namespace plateau {

namespace {

constexpr std::string_view decimalDigits = "0123456789";

std::string bareColumnName(std::string_view name)
{
    std::string bare = asciiLower(name.substr(0, 40));
    std::erase_if(bare, [](char c) { return c > 0 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return bare;
}

/// 0 for the field's own name, and more for its other names in their order.
std::optional<std::size_t> rankOfName(const ReferenceField& field, std::string_view bare)
{
    if (bare == field.name)
        return 0;
    const auto found = std::ranges::find(field.otherNames, bare);
    return found == field.otherNames.end() ? std::nullopt
                                           : std::optional(std::size_t(found - field.otherNames.begin()) + 1);
}

/// What "amp" or "#x3b1" stands for; 0 if it is no entity.
char32_t entityCharacter(std::string_view name)
{
    static const std::map<std::string_view, char32_t> named{
        {"amp", U'&'},    {"lt", U'<'},     {"gt", U'>'},     {"quot", U'"'},   {"apos", U'\''},
        {"nbsp", U' '},   {"ndash", U'–'},  {"mdash", U'—'},  {"lsquo", U'‘'},  {"rsquo", U'’'},
        {"ldquo", U'“'},  {"rdquo", U'”'},  {"plusmn", U'±'}, {"times", U'×'},  {"le", U'≤'},
        {"ge", U'≥'},     {"deg", U'°'},    {"micro", U'µ'},  {"copy", U'©'},   {"reg", U'®'},
        {"trade", U'™'},  {"alpha", U'α'},  {"beta", U'β'},   {"gamma", U'γ'},  {"delta", U'δ'},
        {"kappa", U'κ'},  {"mu", U'μ'},     {"auml", U'ä'},   {"ouml", U'ö'},   {"uuml", U'ü'},
        {"eacute", U'é'}, {"egrave", U'è'}, {"aacute", U'á'}, {"iacute", U'í'}, {"oacute", U'ó'},
        {"ntilde", U'ñ'}, {"ccedil", U'ç'}, {"szlig", U'ß'},  {"middot", U'·'}, {"minus", U'−'}};
    if (const auto found = named.find(name); found != named.end())
        return found->second;
    if (name.size() < 2 || name.front() != '#')
        return 0;
    const bool isHex = asciiLower(name[1]) == 'x';
    std::uint32_t code = 0;
    const char* const end = name.data() + name.size();
    const bool isWhole =
        std::from_chars(name.data() + (isHex ? 2 : 1), end, code, isHex ? 16 : 10).ptr == end;
    return isWhole && code <= 0x10ffff ? char32_t(code) : 0;
}

std::string withoutEntities(std::string_view text)
{
    constexpr std::size_t longestEntity = 10;
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t end =
            text[at] == '&' ? text.substr(at, longestEntity).find(';') : std::string::npos;
        const char32_t character =
            end == std::string::npos ? 0 : entityCharacter(text.substr(at + 1, end - 1));
        if (character == 0) {
            plain += text[at];
            continue;
        }
        icu::UnicodeString(UChar32(character)).toUTF8String(plain);
        at += end;
    }
    return plain;
}

enum class Markup { None, Inline, Paragraph, Raised, Lowered };

/// Of what stands between < and >. Only known names count, as in "p<0.05 and n>10" there is no tag.
Markup markupOf(std::string_view tag)
{
    constexpr auto inlines =
        std::to_array<std::string_view>({"i", "b", "u", "em", "strong", "span", "font", "a", "italic", "bold",
                                         "sc", "scp", "small", "tt", "ovl"});
    constexpr auto paragraphs = std::to_array<std::string_view>(
        {"p", "br", "div", "li", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "sec", "title", "abstracttext"});
    tag.remove_prefix(tag.starts_with('/') ? 1 : 0);
    const std::string whole = asciiLower(tag.substr(0, tag.find_first_of(" /")));
    if (tag.substr(whole.size()).find_first_not_of(" /") != std::string::npos &&
        tag.find('=') == std::string::npos)
        return Markup::None;
    const bool hasPrefix =
        whole.starts_with("jats:") || whole.starts_with("mml:") || whole.starts_with("ce:");
    const std::string name = hasPrefix ? whole.substr(whole.find(':') + 1) : whole;
    if (name == "sup")
        return Markup::Raised;
    if (name == "sub" || name == "inf")
        return Markup::Lowered;
    if (std::ranges::count(paragraphs, name) > 0)
        return Markup::Paragraph;
    return hasPrefix || std::ranges::count(inlines, name) > 0 ? Markup::Inline : Markup::None;
}

/// Keeps 10⁵ from becoming 105.
void appendInScript(std::string& text, char c, Markup script)
{
    constexpr std::string_view plain = "0123456789+-";
    constexpr std::u32string_view raised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";
    constexpr std::u32string_view lowered = U"₀₁₂₃₄₅₆₇₈₉₊₋";
    if (const std::size_t at = script == Markup::None ? std::string::npos : plain.find(c); at < plain.size())
        icu::UnicodeString(UChar32((script == Markup::Raised ? raised : lowered)[at])).toUTF8String(text);
    else
        text += c;
}

std::vector<std::string_view> partsBetween(std::string_view text, std::string_view separator)
{
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.size(), text.find(separator));
        if (const std::string_view part = trimmed(text.substr(0, end)); !part.empty())
            parts.push_back(part);
        text.remove_prefix(std::min(text.size(), end + separator.size()));
    }
    return parts;
}

/// "Reed AB" or "Reed A.-B.", but not "A. B.".
bool endsInInitials(std::string_view name)
{
    const auto isSmall = [](char c) { return c >= 'a' && c <= 'z'; };
    const std::size_t space = name.rfind(' ');
    return space != std::string::npos && std::ranges::any_of(name.substr(0, space), isSmall) &&
           (std::ranges::none_of(name.substr(space), isSmall) || name.substr(space).starts_with(" Jr") ||
            name.starts_with("et al"));
}

} // namespace

std::span<const ReferenceField> referenceFields()
{
    static const std::vector<ReferenceField> fields{
        {"title", "TI", {"ti", "articletitle", "documenttitle", "primarytitle", "titleprimary"}},
        {"abstract", "AB", {"ab", "abstractnote", "notesabstract"}},
        {"authors", "AU", {"author", "authornames", "au", "firstauthors", "authorsprimary"}},
        {"year", "PY", {"py", "publicationyear", "publishedyear", "pubyear", "yr"}},
        {"journal",
         "JO",
         {"sourcetitle", "journaltitle", "journalbook", "journalname", "publicationtitle", "jn", "so", "t2",
          "secondarytitle", "periodicalfull"}},
        {"volume", "VL", {"vl", "vo", "medlinevi", "wosvl"}},
        {"issue", "IS", {"ip", "is", "medlineip", "wosis"}},
        {"pages", "SP", {"pagestart", "startpage", "firstpage", "pg", "bp", "sp", "medlinepg", "wosbp"}},
        {"doi", "DO", {"di", "do"}},
        {"type", "TY", {"itemtype", "typeofreference"}},
        {"keywords", "KW", {"authorkeywords", "manualtags"}},
        {"url", "UR", {"link", "plink"}},
        {"notes", "N1", {}},
        {"pmid", "", {"pubmedid"}},
        {"database", "", {}},
        {"search", "", {}}};
    return fields;
}

std::string_view referenceField(std::string_view columnName)
{
    const std::string bare = bareColumnName(columnName);
    for (const ReferenceField& field : referenceFields()) {
        if (rankOfName(field, bare))
            return field.name;
    }
    return {};
}

std::optional<std::size_t> referenceColumn(std::span<const Column> columns, std::string_view field)
{
    const auto named = std::ranges::find(referenceFields(), field, &ReferenceField::name);
    std::optional<std::size_t> best;
    std::size_t bestRank = SIZE_MAX;
    for (std::size_t at = 0; at < columns.size() && named != referenceFields().end(); ++at) {
        if (const auto rank = rankOfName(*named, bareColumnName(columns[at].name));
            rank && *rank < bestRank) {
            best = at;
            bestRank = *rank;
        }
    }
    return best;
}

bool holdsReferences(std::span<const Column> columns)
{
    const auto has = [&](std::string_view field, Role role) {
        const std::optional<std::size_t> at = referenceColumn(columns, field);
        return at && columns[*at].role == role;
    };
    const auto isOtherText = [](const Column& column) {
        return column.role == Role::Text && referenceField(column.name).empty();
    };
    return has("title", Role::Text) && referenceColumn(columns, "abstract") &&
           (has("doi", Role::Ignored) || has("authors", Role::Ignored)) &&
           std::ranges::none_of(columns, isOtherText);
}

std::string withoutMarkup(std::string_view text)
{
    if (text.find_first_of("<&") == std::string::npos)
        return std::string(text);
    constexpr std::size_t longestTag = 300;
    // Some databases escape their tags, and some escape twice.
    const std::string tagged = withoutEntities(withoutEntities(text));
    std::string plain;
    Markup script = Markup::None;
    for (std::size_t at = 0; at < tagged.size(); ++at) {
        const std::string_view rest = std::string_view(tagged).substr(at + 1, longestTag);
        const std::size_t end = tagged[at] == '<' ? rest.find_first_of("<>") : std::string::npos;
        const Markup markup =
            end < rest.size() && rest[end] == '>' ? markupOf(rest.substr(0, end)) : Markup::None;
        if (markup == Markup::None) {
            appendInScript(plain, tagged[at], script);
            continue;
        }
        if (markup == Markup::Raised || markup == Markup::Lowered)
            script = rest.starts_with('/') || rest[end - 1] == '/' ? Markup::None : markup;
        if (markup == Markup::Paragraph && !plain.ends_with('\n'))
            plain += '\n';
        at += end + 1;
    }
    return std::string(trimmed(plain));
}

std::vector<std::string> readableCells(std::span<const Column> columns, std::vector<std::string> cells)
{
    if (holdsReferences(columns)) {
        for (std::string& cell : cells)
            cell = withoutMarkup(cell);
    }
    return cells;
}

std::string_view doiIn(std::string_view cell)
{
    std::string_view doi = cell.substr(std::min(cell.size(), cell.find("10.")));
    doi = doi.substr(0, doi.find_first_of(" \t\r\n"));
    doi = doi.substr(0, doi.find_last_not_of(".,;") + 1);
    return doi.find('/') == std::string::npos ? std::string_view() : doi;
}

std::string_view yearIn(std::string_view date)
{
    for (std::size_t at = date.find_first_of(decimalDigits); at != std::string::npos;) {
        const std::size_t end = std::min(date.size(), date.find_first_not_of(decimalDigits, at));
        // Eight digits are a date such as 20190315.
        if ((end - at == 4 || end - at == 8) && (date[at] == '1' || date[at] == '2'))
            return date.substr(at, 4);
        at = date.find_first_of(decimalDigits, end);
    }
    return {};
}

std::vector<std::string_view> authorsIn(std::string_view cell)
{
    if (cell.find(';') != std::string::npos)
        return partsBetween(cell, ";");
    // The name of an organisation may have "and" or a comma in it.
    const auto isPerson = [](std::string_view name) {
        return name.find(',') != std::string::npos || endsInInitials(name);
    };
    if (auto names = partsBetween(cell, " and "); names.size() > 1 && isPerson(names.front()))
        return names;
    if (auto names = partsBetween(cell, ","); names.size() > 1 && endsInInitials(names.front()))
        return names;
    return partsBetween(cell, ";");
}

std::optional<std::pair<std::string, std::string>> pageRangeIn(std::string_view cell)
{
    const auto isPage = [](std::string_view page) {
        return decimalDigits.find(page.back()) != std::string::npos &&
               page.find_first_of(" ,;:") == std::string::npos;
    };
    const std::vector<std::string_view> ends =
        partsBetween(cell, cell.find("–") == std::string::npos ? "-" : "–");
    if (ends.size() != 2 || !std::ranges::all_of(ends, isPage))
        return std::nullopt;
    const bool isShortened =
        decimalDigits.find(ends[1].front()) != std::string::npos && ends[1].size() < ends[0].size();
    const std::string_view start = ends[0].substr(0, isShortened ? ends[0].size() - ends[1].size() : 0);
    return std::pair(std::string(ends[0]), std::string(start).append(ends[1]));
}

std::string citationOf(std::span<const Column> columns, std::span<const std::string> cells)
{
    const auto field = [&](std::string_view name) {
        const std::optional<std::size_t> at = referenceColumn(columns, name);
        return at && columns[*at].role == Role::Ignored ? withoutMarkup(trimmed(cells[*at])) : std::string();
    };
    constexpr std::size_t mostAuthors = 6;
    const std::string cell = field("authors");
    const std::vector<std::string_view> names = authorsIn(cell);
    const std::string authors =
        fmt::format("{}{}", fmt::join(std::span(names).first(std::min(names.size(), mostAuthors)), "; "),
                    names.size() > mostAuthors ? " et al." : "");
    std::string place = field("volume");
    if (const std::string issue = field("issue"); !issue.empty())
        place += '(' + issue + ')';
    if (const std::string pages = field("pages"); !pages.empty())
        place += (place.empty() ? "" : ": ") + pages;
    std::vector parts{authors, std::string(yearIn(field("year"))),
                      std::string(trimmed(field("journal") + ' ' + place))};
    std::erase(parts, std::string());
    return fmt::format("{}", fmt::join(parts, " · "));
}

} // namespace plateau
