#include "core/io/text/TaggedFormats.h"

#include <vector>

namespace plateau {

namespace {

// A file that passed through a web page or a word processor has other spaces (\h) and dashes (\p{Pd}).
/// "TI  - Moss". Its continued lines need no indent, so "UV- and" must not pass.
constexpr const char* risTag = R"(^([A-Z][A-Z0-9])(?:\h\h\p{Pd}|\h-(?=\h|$)))";
/// "PMID- 17", "TI  - Moss".
constexpr const char* medlineTag = R"(^([A-Z][A-Z0-9]{0,3})\h*\p{Pd}(?:(?=\h|$)|(?<=^.{5})))";
/// "TI Moss".
constexpr const char* wosTag = R"(^([A-Z][A-Z0-9])(?:\h|$))";
/// "%T Moss".
constexpr const char* endNoteTag = R"(^(%[!-~])(?:\h|$))";

} // namespace

std::string_view TaggedFormat::takeTag(std::string_view& line) const
{
    constexpr std::size_t longestStart = 32;
    const QRegularExpressionMatch match = start.match(QString::fromUtf8(line.substr(0, longestStart)));
    const std::string_view tag = line.substr(0, std::size_t(match.capturedLength(1)));
    line.remove_prefix(std::size_t(match.capturedView().toUtf8().size()));
    return tag;
}

std::span<const TaggedFormat> taggedFormats()
{
    static const std::vector<TaggedFormat> table{{"ris",
                                                  "RIS",
                                                  QRegularExpression(risTag),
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
                                                  QRegularExpression(medlineTag),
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
                                                  QRegularExpression(wosTag),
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
                                                  QRegularExpression(endNoteTag),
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
