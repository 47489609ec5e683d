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
    {"one PDF document", "%PDF-", "To label documents, choose the folder that holds them"},
    {"a workbook of Excel 4 or earlier", R"(\x09[\x00\x02\x04][\x04\x06]\x00..[\x10\x00][\x00\x01])",
     "Save it as XLSX or CSV"},
    {"a Feather file of version 1", R"(FEA1\x00{4})", "Save it again with a newer pandas or R"},
    {"a RAR archive", R"(Rar!\x1a\x07)", "Unpack it, and choose the data inside"},
    {"a file of R", R"(RD[XA][23]\n|X\n\x00\x00\x00[\x02\x03])", "Save its table in R with write.csv()"},
    {"a Python pickle", R"(\x80[\x02-\x05][\x95c}\]\(])",
     "Save its table in Python with to_parquet() or to_csv()"},
    {"a NumPy array", R"(\x93NUMPY)",
     "Save it with numpy.savetxt(), or give it as the embeddings of a table"},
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
            throw Error("{} is {}, which Plateau does not read as a list of items. {}.",
                        shownName(probe.path), format.title, format.wayOut);
    }
}

} // namespace plateau
