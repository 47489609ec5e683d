// Feeds bytes to the reader that PLATEAU_FUZZ_FORMAT names. It may refuse them with an Error; anything else
// that it throws, and any table that breaks Table's promises, is a finding.

#include "core/io/Formats.h"
#include "core/io/Npy.h"
#include "core/io/files/TextFile.h"

#include <QCoreApplication>
#include <QFile>
#include <QTemporaryDir>

#include <zip.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace {

using namespace plateau;

/// Changed bytes would never pass a ZIP file's checksums, so the input is the XML parts, set apart by form
/// feeds.
void packParts(const QString& path, std::initializer_list<const char*> names, std::string_view bytes)
{
    zip_t* archive = zip_open(QFile::encodeName(path).constData(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const char* name : names) {
        const std::string_view part = bytes.substr(0, bytes.find('\f'));
        bytes.remove_prefix(std::min(bytes.size(), part.size() + 1));
        const zip_int64_t index =
            zip_file_add(archive, name, zip_source_buffer(archive, part.data(), part.size(), 0), 0);
        zip_set_file_compression(archive, zip_uint64_t(index), ZIP_CM_STORE, 0);
    }
    if (zip_close(archive) != 0)
        std::abort();
}

void checkTable(const Table& table)
{
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (std::size_t(std::ranges::count(table.packed(row), Table::separator)) >= table.columns.size())
            std::abort();
        for (const std::string& cell : table.row(row)) {
            if (validUtf8Length(cell) != cell.size())
                std::abort();
        }
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    // The module for Parquet is sought beside the program.
    static int argumentCount = 0;
    static const QCoreApplication application(argumentCount, nullptr);
    static const QTemporaryDir folder;
    static const std::string format = qgetenv("PLATEAU_FUZZ_FORMAT").toStdString();
    static const bool isDocument = format == "docx" || format == "pdf";
    static const QString path =
        folder.filePath(isDocument ? "input." + QString::fromStdString(format) : "input");
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (format == "xlsx") {
        packParts(path,
                  {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml", "xl/strings.xml",
                   "xl/sheet.xml"},
                  bytes);
    } else if (format == "docx") {
        packParts(path, {"word/document.xml"}, bytes);
    } else {
        QFile file(path);
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), qint64(size)) != qint64(size))
            std::abort();
    }
    // Outside the try block, so that a mistyped name does not pass for a clean run.
    if (format != "detect" && format != "npy" && !isDocument)
        static_cast<void>(formatNamed(format, Access::Read));
    try {
        if (format == "npy") {
            Source items;
            items.table.columns = {{"text", Role::Text}};
            items.table.appendPacked("one");
            items.table.appendPacked("two");
            static_cast<void>(readEmbeddings(path, items));
            return 0;
        }
        const bool isNamed = format != "detect" && !isDocument;
        checkTable(readSource(isDocument ? folder.path() : path, {.format = isNamed ? format : ""}).table);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
