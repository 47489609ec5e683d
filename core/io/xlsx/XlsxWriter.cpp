#include "core/io/Warnings.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/files/FileBytes.h"
#include "core/io/files/ZipPackage.h"
#include "core/io/system/System.h"
#include "core/io/table/Layouts.h"
#include "core/io/xlsx/Xlsx.h"
#include "core/io/xlsx/XlsxCells.h"

#include <QTemporaryDir>

#include <xlsxwriter.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace plateau {
namespace {

constexpr std::size_t excelRows = 1'048'576;
constexpr std::size_t excelColumns = 16'384;
constexpr qsizetype excelCharacters = 32'767;
constexpr std::size_t excelDigits = 15;

class SheetWriter
{
public:
    SheetWriter(lxw_workbook* book, std::string name)
        : m_name(std::move(name))
        , m_sheet(workbook_add_worksheet(book, "Labels"))
        , m_header(workbook_add_format(book))
        , m_text(workbook_add_format(book))
    {
        if (m_sheet == nullptr)
            check(LXW_ERROR_CREATING_TMPFILE);
        format_set_bold(m_header);
        // Without the text format, editing "007" would turn it into 7.
        format_set_num_format(m_text, "@");
        for (std::size_t decimals = 0; decimals < m_fixed.size(); ++decimals) {
            m_fixed[decimals] = workbook_add_format(book);
            format_set_num_format(m_fixed[decimals],
                                  decimals == 0 ? "0" : ("0." + std::string(decimals, '0')).c_str());
        }
        worksheet_freeze_panes(m_sheet, 1, 0);
    }

    void write(const Table& table, const Progress& progress)
    {
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            const Column& about = table.columns[column];
            const double width = std::clamp(double(about.name.size()) + 2, 12.0, 40.0);
            check(worksheet_set_column(m_sheet, lxw_col_t(column), lxw_col_t(column),
                                       about.role == Role::Text ? 60 : width, nullptr));
            writeText(0, column, about.name, about);
        }
        const auto writeRow = [&](std::size_t row, std::span<std::string_view> cells) {
            for (std::size_t column = 0; column < cells.size(); ++column) {
                const Column& about = table.columns[column];
                const bool mayCount =
                    (about.role == Role::Numeric || about.role == Role::Ignored) && !about.decimalComma;
                if (!cells[column].empty() && !(mayCount && writeNumber(row + 1, column, cells[column])))
                    writeText(row + 1, column, cells[column], about);
            }
        };
        forEachRow(table, writeRow, progress);
    }

    void check(lxw_error error) const
    {
        if (error != LXW_NO_ERROR)
            throw Error("Cannot write {}: {} Nothing was changed. Check that the temporary folder has room.",
                        m_name, lxw_strerror(error));
    }

private:
    /// Writes nothing unless the number will be shown, and read back, exactly as `cell` spells it.
    bool writeNumber(std::size_t row, std::size_t column, std::string_view cell)
    {
        const std::size_t digits = cell.size() - std::min(cell.find_first_not_of("-0."), cell.size());
        const std::size_t decimals = cell.size() - std::min(cell.find('.'), cell.size() - 1) - 1;
        double value = 0;
        std::from_chars(cell.data(), cell.data() + cell.size(), value);
        if (digits > excelDigits || decimals > excelDigits ||
            cell.find_first_not_of("-.0123456789") != std::string_view::npos ||
            fmt::format("{:.{}f}", value, decimals) != cell)
            return false;
        check(worksheet_write_number(m_sheet, lxw_row_t(row), lxw_col_t(column), value, m_fixed[decimals]));
        return true;
    }

    void writeText(std::size_t row, std::size_t column, std::string_view cell, const Column& about)
    {
        QString text = encodeXlsxText(cell);
        // The library takes "<r>…</r>" for markup of its own.
        if (text.startsWith(u"<r>"))
            text.replace(0, 1, "_x003C_");
        if (text.size() > excelCharacters)
            throw Error("Cannot write {}: row {} of the column {} is past Excel's limit of 32,767 characters "
                        "in a cell. Nothing was changed. Export as CSV or JSON Lines.",
                        m_name, row + 1, excerpt(about.name));
        // Excel shows a long cell in the text format as ####.
        lxw_format* const format = row == 0 ? m_header : text.size() <= 255 ? m_text : nullptr;
        check(worksheet_write_string(m_sheet, lxw_row_t(row), lxw_col_t(column), text.toUtf8().constData(),
                                     format));
    }

    std::string m_name;
    lxw_worksheet* m_sheet;
    lxw_format* m_header;
    lxw_format* m_text;
    std::array<lxw_format*, excelDigits + 1> m_fixed{}; ///< By the count of decimals.
};

void writeWorkbookDraft(const QTemporaryDir& folder, const QString& draft, const std::string& name,
                        const Table& table, const Progress& progress)
{
    QByteArray temporary = QFile::encodeName(folder.path());
    lxw_workbook_options settings{.constant_memory = LXW_TRUE, .tmpdir = temporary.data()};
    // Only closing lets go of the library's temporary files.
    std::unique_ptr<lxw_workbook, lxw_error (*)(lxw_workbook*)> book(
        folder.isValid() ? workbook_new_opt(QFile::encodeName(draft).constData(), &settings) : nullptr,
        workbook_close);
    if (!book)
        throw Error("Cannot write {}: the temporary folder cannot be written to. Nothing was changed.", name);
    SheetWriter sheet(book.get(), name);
    sheet.write(table, progress);
    sheet.check(workbook_close(book.release()));

    // The library does not notice a full disk, so see that every row arrived.
    std::size_t missing = 1;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        missing += table.packed(row).find_first_not_of(Table::separator) == std::string_view::npos ? 0 : 1;
    try {
        ZipPackage package(draft, progress);
        for (XmlWalk xml = package.open("xl/worksheets/sheet1.xml"); xml.next();)
            missing -= xml.is(u"row") ? 1 : 0;
    } catch (const Error& error) {
        throw Error("Cannot write {}, as it did not read back. Nothing was changed. Check that the temporary "
                    "folder has room, or export as CSV. ({})",
                    name, error.what());
    }
    if (missing != 0)
        sheet.check(LXW_ERROR_READING_TMPFILE);
}

} // namespace

std::vector<std::string> writeXlsx(const QString& path, const Output& output, const WriteOptions&,
                                   const Progress& progress)
{
    const Table& table = output.table;
    if (table.rowCount() >= excelRows || table.columns.size() > excelColumns)
        throw Error("Cannot write {}: {} rows of {} columns are past Excel's limit of 1,048,575 rows under a "
                    "header and 16,384 columns. Nothing was changed. Export as CSV.",
                    shownName(path), table.rowCount(), table.columns.size());
    AtomicFile file(path);
    const QTemporaryDir folder;
    const QString draft = folder.filePath("draft.xlsx");
    // The library prints numbers with the locale's decimal mark.
    inPlainLocale([&] { writeWorkbookDraft(folder, draft, shownName(path), table, progress); });
    file.write(FileBytes(draft).view());
    progress.check();
    file.commit();
    return {};
}

} // namespace plateau
