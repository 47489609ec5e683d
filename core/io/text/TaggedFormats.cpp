#include "core/io/text/TaggedFormats.h"

#include "core/data/Cells.h"

#include <algorithm>
#include <vector>

namespace plateau {

namespace {

bool isCapital(char c)
{
    return c >= 'A' && c <= 'Z';
}

bool isTagLetter(char c)
{
    return isCapital(c) || (c >= '0' && c <= '9');
}

/// "TI  - Moss".
std::string_view takeRisTag(std::string_view& line)
{
    const std::string_view bare = line;
    if (bare.size() < 4 || !isCapital(bare[0]) || !isTagLetter(bare[1]))
        return {};
    const std::string_view rest = bare.substr(2);
    if (!rest.starts_with("  -") && !rest.starts_with(" - ") && rest != " -")
        return {};
    line = trimmed(rest.substr(rest.find('-') + 1));
    return bare.substr(0, 2);
}

/// "PMID- 17", "TI  - Moss".
std::string_view takeMedlineTag(std::string_view& line)
{
    const std::string_view tag = trimmed(line.substr(0, 4));
    if (line.size() < 5 || line[4] != '-' || !isCapital(line[0]) || !std::ranges::all_of(tag, isTagLetter))
        return {};
    line.remove_prefix(5);
    return tag;
}

/// Two characters and a space, as in "TI Moss" or "%T Moss".
template <bool startsWithPercent>
std::string_view takeShortTag(std::string_view& line)
{
    if (line.size() < 2 || (line.size() > 2 && line[2] != ' ') ||
        !(startsWithPercent ? line[0] == '%' && line[1] > ' ' : isCapital(line[0]) && isTagLetter(line[1])))
        return {};
    const std::string_view tag = line.substr(0, 2);
    line.remove_prefix(2);
    return tag;
}

} // namespace

std::span<const TaggedFormat> taggedFormats()
{
    static const std::vector<TaggedFormat> table{{"ris",
                                                  "RIS",
                                                  takeRisTag,
                                                  "TY",
                                                  "ER",
                                                  {{"TI", "title"},
                                                   {"T1", "title"},
                                                   {"AB", "abstract"},
                                                   {"N2", "abstract"},
                                                   {"AU", "authors"},
                                                   {"A1", "authors"},
                                                   {"PY", "year"},
                                                   {"Y1", "year"},
                                                   {"DO", "doi"},
                                                   {"KW", "keywords"},
                                                   {"UR", "url"},
                                                   {"JO", "journal"},
                                                   {"JF", "journal"},
                                                   {"N1", "notes"},
                                                   {"TY", "type"}}},
                                                 {"medline",
                                                  "MEDLINE",
                                                  takeMedlineTag,
                                                  "PMID",
                                                  "",
                                                  {{"TI", "title"},
                                                   {"BTI", "title"},
                                                   {"AB", "abstract"},
                                                   {"FAU", "authors"},
                                                   {"DP", "year"},
                                                   {"LID", "doi"},
                                                   {"AID", "doi"},
                                                   {"MH", "keywords"},
                                                   {"OT", "keywords"},
                                                   {"JT", "journal"},
                                                   {"PMID", "pmid"}}},
                                                 {"wos",
                                                  "Web of Science",
                                                  takeShortTag<false>,
                                                  "PT",
                                                  "ER",
                                                  {{"TI", "title"},
                                                   {"AB", "abstract"},
                                                   {"AU", "authors"},
                                                   {"PY", "year"},
                                                   {"DI", "doi"},
                                                   {"DE", "keywords"},
                                                   {"SO", "journal"},
                                                   {"PM", "pmid"}}},
                                                 {"endnote",
                                                  "EndNote",
                                                  takeShortTag<true>,
                                                  "%0",
                                                  "",
                                                  {{"%T", "title"},
                                                   {"%X", "abstract"},
                                                   {"%A", "authors"},
                                                   {"%D", "year"},
                                                   {"%R", "doi"},
                                                   {"%K", "keywords"},
                                                   {"%U", "url"},
                                                   {"%J", "journal"},
                                                   {"%Z", "notes"}}}};
    return table;
}

} // namespace plateau
