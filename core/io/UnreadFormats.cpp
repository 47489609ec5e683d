#include "core/io/UnreadFormats.h"

#include "core/io/files/FileBytes.h"

#include <QRegularExpression>

#include <array>

namespace plateau {

namespace {

struct UnreadFormat
{
    std::string_view title;
    const char* start; ///< A pattern for the first bytes, as Latin-1.
    std::string_view wayOut;
};

constexpr auto unreadFormats = std::to_array<UnreadFormat>({
    {"a Parquet file", R"(PAR1[\x00-\x1f])",
     "Convert it in Python: pandas.read_parquet(FILE).to_csv(\"data.csv\", index=False)"},
    {"an Arrow (Feather) file", R"(ARROW1\x00|\xff{4}..\x00\x00)",
     "Convert it in Python, with to_csv() of pandas or datasets"},
    {"an SPSS file", R"(\$FL[23]@)", "Save it as CSV or XLSX in SPSS"},
    {"a Stata file", "<stata_dta>", "Save it as CSV with Stata's export delimited"},
    {"an HDF5 file", R"(\x89HDF\r\n)", "Save its table as CSV"},
    {"an SQLite database", R"(SQLite format 3\x00)",
     "Open it as a project if it is one, or export its table as CSV"},
});

} // namespace

void refuseKnownFormat(const Probe& probe)
{
    const QString start =
        QString::fromLatin1(probe.start.data(), qsizetype(std::min<std::size_t>(probe.start.size(), 4096)));
    for (const UnreadFormat& format : unreadFormats) {
        const QRegularExpression pattern(QString("\\A(?:%1)").arg(format.start),
                                         QRegularExpression::DotMatchesEverythingOption);
        if (pattern.match(start).hasMatch())
            throw Error("{} is {}, which Plateau does not read. {}.", shownName(probe.path), format.title,
                        format.wayOut);
    }
}

} // namespace plateau
