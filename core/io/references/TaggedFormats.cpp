#include "core/io/references/TaggedFormats.h"

#include "core/data/Cells.h"

#include <algorithm>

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

/// From a text such as "VI=VL IP=IS".
std::map<std::string_view, std::string_view> tagPairs(std::string_view pairs)
{
    std::map<std::string_view, std::string_view> tags;
    while (!pairs.empty()) {
        const std::string_view own = takeUntil(pairs, '=');
        tags[own] = takeUntil(pairs, ' ');
    }
    return tags;
}

} // namespace

std::string_view TaggedFormat::takeTag(std::string_view& line) const
{
    constexpr std::size_t longestStart = 32;
    const QRegularExpressionMatch match = start.match(QString::fromUtf8(line.substr(0, longestStart)));
    const std::string_view tag = line.substr(0, std::size_t(match.capturedLength(1)));
    line.remove_prefix(std::size_t(match.capturedView().toUtf8().size()));
    return tag;
}

std::string TaggedFormat::risTagOf(std::string_view tag) const
{
    if (const auto found = risTags.find(tag); found != risTags.end())
        return std::string(found->second);
    return name == "ris" ? std::string(tag) : std::string(name).append("_").append(tag);
}

const TaggedFormat& taggedFormat(std::string_view name)
{
    // clang-format off
    static const std::vector<TaggedFormat> table{
        {"ris", "RIS", QRegularExpression(risTag), "TY", "ER", "", {"KW", "UR", "SN", "DB"}, {}},
        {"medline", "MEDLINE", QRegularExpression(medlineTag), "PMID", "", "PubMed", {},
         tagPairs("TI=TI BTI=BT TT=TT AB=AB OAB=AB FAU=AU CN=AU FED=A2 AD=AD DP=PY JT=JO TA=J2 VI=VL IP=IS PG=SP "
                  "MH=KW OT=KW IS=SN ISSN=SN ISBN=SN LA=LA PT=M3 PL=CY PB=PB EN=ET OID=AN PMC=C2 PMID=pmid")},
        {"ovid", "Ovid", QRegularExpression(risTag), "VN", "", "Ovid", {"AU", "FA", "MH", "KW", "PT"},
         tagPairs("TI=TI AB=AB AU=AU IN=AD YR=PY DP=DA JN=JO JT=JO NJ=JO JA=J2 VO=VL VI=VL IP=IS PG=SP DO=DO "
                  "DI=DO MH=KW KW=KW IS=SN IB=SN LG=LA PT=M3 PB=PB UI=AN DB=DB UR=UR")},
        {"wos", "Web of Science", QRegularExpression(wosTag), "PT", "ER", "Web of Science",
         {"AU", "AF", "BE", "C1", "CR"},
         tagPairs("PT=TY TI=TI AB=AB AU=AU CA=AU BE=A2 C1=AD PY=PY PD=DA SO=JO JI=J2 SE=T3 VL=VL IS=IS BP=SP "
                  "EP=EP AR=C7 DI=DO DE=KW ID=KW SN=SN EI=SN BN=SN LA=LA DT=M3 PU=PB PI=CY UT=AN PM=pmid")},
        {"endnote", "EndNote", QRegularExpression(endNoteTag), "%0", "", "", {"%K", "%U"},
         tagPairs("%0=TY %T=TI %X=AB %A=AU %E=A2 %+=AD %D=PY %8=DA %J=JO %B=T2 %S=T3 %!=ST %V=VL %N=IS %P=SP "
                  "%R=DO %K=KW %U=UR %Z=N1 %@=SN %G=LA %9=M3 %I=PB %C=CY %7=ET %M=AN %L=CN %F=LB %~=DB %W=DP")}};
    // clang-format on
    const auto found = std::ranges::find(table, name, &TaggedFormat::name);
    return found == table.end() ? table.front() : *found;
}

} // namespace plateau
