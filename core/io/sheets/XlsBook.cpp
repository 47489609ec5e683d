// librevenge opens the container. The records are read here, since FreeXL, the only reader in Debian, gives
// an empty cell for a formula's result and knows nothing of merged cells or hidden sheets.

#include "core/io/Limits.h"
#include "core/io/files/FileBytes.h"
#include "core/io/sheets/SheetReader.h"
#include "core/io/sheets/Spreadsheets.h"
#include "core/io/sheets/XlsRecord.h"
#include "core/io/xlsx/XlsxCells.h"

#include <librevenge-stream/librevenge-stream.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace plateau {
namespace {

/// The types of record, by their names in [MS-XLS].
enum class XlsType {
    Formula = 0x06,
    Eof = 0x0a,
    Date1904 = 0x22,
    FilePass = 0x2f,
    CodePage = 0x42,
    BoundSheet = 0x85,
    MulRk = 0xbd,
    RString = 0xd6,
    Xf = 0xe0,
    MergeCells = 0xe5,
    Sst = 0xfc,
    LabelSst = 0xfd,
    Number = 0x203,
    Label = 0x204,
    BoolErr = 0x205,
    String = 0x207,
    Row = 0x208,
    Rk = 0x27e,
    Format = 0x41e,
    Bof = 0x809,
};

/// A number in 30 bits, which are an integer or the start of a double, and may count hundredths.
double rkNumber(quint32 bits)
{
    const double number =
        (bits & 2) != 0 ? qint32(bits) >> 2 : std::bit_cast<double>(quint64(bits & ~3U) << 32);
    return (bits & 1) != 0 ? number / 100 : number;
}

std::string xlsFlagText(int value, bool isError)
{
    static const std::map<int, std::string> errors{{0, "#NULL!"}, {7, "#DIV/0!"}, {15, "#VALUE!"},
                                                   {23, "#REF!"}, {29, "#NAME?"}, {36, "#NUM!"}};
    if (isError)
        return errors.contains(value) ? errors.at(value) : "#N/A";
    return value != 0 ? "TRUE" : "FALSE";
}

std::string codePageName(int number)
{
    constexpr int macRoman = 10'000;
    if (number == macRoman || number == 0x8000)
        return "macintosh";
    return fmt::format("windows-{}", number == 0x8001 || number == 367 ? 1252 : number);
}

class XlsBook
{
public:
    XlsBook(const QString& path, std::string_view stream, const ReadOptions& options,
            const Progress& progress)
        : m_budget(path)
        , m_stream(stream)
        , m_progress(progress)
    {
        constexpr int excel97 = 0x600;
        XlsRecord record(path, stream);
        if (XlsType(record.next()) != XlsType::Bof)
            refuseDamaged(path, "it does not start as a workbook does");
        if (record.take<quint16>() < excel97)
            m_codePage = options.encoding.empty() ? "windows-1252" : options.encoding;
        for (XlsType type{}; (type = XlsType(record.next())) != XlsType::Eof;) {
            if (type == XlsType::CodePage && !m_codePage.empty() && options.encoding.empty())
                m_codePage = codePageName(record.take<quint16>());
            else
                readShared(type, record);
        }
    }

    std::vector<BookSheet> sheets;

private:
    struct Cell
    {
        std::size_t line = 0;
        std::size_t column = 0;
        std::string text;
    };

    void readShared(XlsType type, XlsRecord& record)
    {
        if (type == XlsType::FilePass)
            throw Error("{} is password-protected. Save it without a password.", shownName(m_budget.path()));
        if (type == XlsType::Date1904) {
            m_from1904 = record.take<quint16>() != 0;
        } else if (type == XlsType::Format) {
            const int id = record.take<quint16>();
            const std::size_t length = m_codePage.empty() ? record.take<quint16>() : record.take<quint8>();
            m_formatCodes[id] = QString::fromStdString(record.takeText(length, m_codePage));
        } else if (type == XlsType::Xf) {
            record.skip(2);
            const int id = record.take<quint16>();
            m_styles.push_back(xlsxStyle(id, m_formatCodes[id]));
        } else if (type == XlsType::BoundSheet) {
            const std::size_t offset = record.take<quint32>();
            const bool isHidden = (record.take<quint8>() & 3) != 0;
            if (record.take<quint8>() == 0) // Not a chart or a macro.
                sheets.push_back({record.takeText(record.take<quint8>(), m_codePage), isHidden,
                                  [this, offset] { return readSheet(offset); }});
        } else if (type == XlsType::Sst) {
            for (record.skip(8); record.hasMore();)
                m_strings.appendPacked(record.takeText(record.take<quint16>(), m_codePage));
        }
    }

    [[nodiscard]] std::string numberText(double number, std::size_t style) const
    {
        return xlsxNumberText(fmt::format("{}", number),
                              style < m_styles.size() ? m_styles[style] : XlsxStyle(), m_from1904);
    }

    /// A result that is text follows in a String record.
    std::string formulaResult(XlsRecord& record, std::size_t style) const
    {
        enum Kind { Boolean = 1, Failure = 2 };
        const auto bits = record.take<quint64>();
        if (bits >> 48 != 0xffff)
            return numberText(std::bit_cast<double>(bits), style);
        const auto kind = int(bits & 0xff);
        return kind == Boolean || kind == Failure ? xlsFlagText(int(bits >> 16 & 0xff), kind == Failure) : "";
    }

    std::string cellText(XlsType type, XlsRecord& record)
    {
        const std::size_t style = record.take<quint16>();
        if (type == XlsType::Number)
            return numberText(std::bit_cast<double>(record.take<quint64>()), style);
        if (type == XlsType::Rk || type == XlsType::MulRk)
            return numberText(rkNumber(record.take<quint32>()), style);
        if (type == XlsType::Formula)
            return formulaResult(record, style);
        if (type == XlsType::BoolErr) {
            const int value = record.take<quint8>();
            return xlsFlagText(value, record.take<quint8>() != 0);
        }
        if (type != XlsType::LabelSst)
            return record.takeText(record.take<quint16>(), m_codePage);
        const std::size_t index = record.take<quint32>();
        if (index >= m_strings.rowCount())
            refuseDamaged(m_budget.path(), "a cell refers to text that is missing");
        return std::string(m_strings.packed(index));
    }

    void readCells(XlsType type, XlsRecord& record, std::vector<Cell>& cells)
    {
        const std::size_t line = record.take<quint16>() + 1;
        std::size_t column = record.take<quint16>();
        do {
            cells.push_back({line, ++column, cellText(type, record)});
            m_budget.spend(cells.back().text.size());
        } while (type == XlsType::MulRk && record.left() > 2);
    }

    static void readMerged(XlsRecord& record, SheetBuilder& sheet)
    {
        for (int count = record.take<quint16>(); count > 0; --count) {
            const std::size_t top = record.take<quint16>();
            const std::size_t bottom = record.take<quint16>();
            sheet.merge(top + 1, bottom + 1, record.take<quint16>() + 1);
            record.skip(2);
        }
    }

    SheetCells readSheet(std::size_t offset)
    {
        static const std::set cellTypes{XlsType::Formula, XlsType::MulRk, XlsType::RString, XlsType::LabelSst,
                                        XlsType::Number,  XlsType::Label, XlsType::BoolErr, XlsType::Rk};
        constexpr int hiddenRow = 0x20;
        XlsRecord record(m_budget.path(), m_stream.substr(std::min(offset, m_stream.size())));
        if (XlsType(record.next()) != XlsType::Bof)
            refuseDamaged(m_budget.path(), "a sheet is not where it should be");
        SheetBuilder sheet(m_budget);
        std::vector<Cell> cells;
        std::set<std::size_t> hiddenLines;
        // A chart on the sheet has cells of its own, between a further Bof and Eof.
        for (int depth = 1; depth > 0;) {
            m_progress.check();
            const auto type = XlsType(record.next());
            m_budget.spend(4); // Sheets may overlap, and so be read many times.
            depth += int(type == XlsType::Bof) - int(type == XlsType::Eof);
            if (depth != 1)
                continue;
            if (cellTypes.contains(type)) {
                readCells(type, record, cells);
            } else if (type == XlsType::String && !cells.empty()) {
                cells.back().text = record.takeText(record.take<quint16>(), m_codePage);
            } else if (type == XlsType::MergeCells) {
                readMerged(record, sheet);
            } else if (type == XlsType::Row) {
                const std::size_t line = record.take<quint16>() + 1;
                record.skip(10);
                if ((record.take<quint8>() & hiddenRow) != 0)
                    hiddenLines.insert(line);
            }
        }
        // The cells may come in any order, and of two in one place the later counts.
        const auto placeOf = [](const Cell& cell) { return std::pair(cell.line, cell.column); };
        if (!std::ranges::is_sorted(cells, {}, placeOf))
            std::ranges::stable_sort(cells, {}, placeOf);
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const bool endsRow = at + 1 == cells.size() || cells[at + 1].line != cells[at].line;
            if (endsRow || cells[at + 1].column != cells[at].column)
                sheet.put(cells[at].column, cells[at].text);
            if (endsRow)
                sheet.endRow(cells[at].line, hiddenLines.contains(cells[at].line));
        }
        return sheet.finish();
    }

    SizeBudget m_budget;
    std::string_view m_stream;
    const Progress& m_progress;
    std::string m_codePage; ///< Empty from Excel 97 on, whose text is Unicode.
    std::map<int, QString> m_formatCodes;
    std::vector<XlsxStyle> m_styles;
    Table m_strings; ///< The shared strings, one a row.
    bool m_from1904 = false;
};

} // namespace

Match sniffXls(const Probe& probe)
{
    return probe.start.starts_with("\xd0\xcf\x11\xe0") ? Match::Certain : Match::No;
}

void readXls(Source& source, const ReadOptions& options, const Progress& progress)
{
    const std::string name = shownName(source.path);
    const FileBytes file(source.path, progress);
    if (file.view().size() > limits::wholeFileBytes)
        throw Error("{} is past the limit of {} MiB for XLS. Save it as XLSX or CSV.", name,
                    limits::wholeFileBytes / limits::mebibyte);
    librevenge::RVNGStringStream container(reinterpret_cast<const unsigned char*>(file.view().data()),
                                           unsigned(file.view().size()));
    const std::unique_ptr<librevenge::RVNGInputStream> stream(
        container.getSubStreamByName(container.existsSubStream("Workbook") ? "Workbook" : "Book"));
    if (!stream && container.existsSubStream("EncryptedPackage"))
        throw Error("{} is password-protected. Save it without a password.", name);
    if (!stream)
        throw Error(
            "{} is cut short, or is an Office file with no workbook in it. Copy it again, or save its "
            "items as XLSX or CSV.",
            name);
    unsigned long size = 0;
    const unsigned char* bytes = stream->read(file.view().size(), size);
    XlsBook book(source.path, {reinterpret_cast<const char*>(bytes), size}, options, progress);
    readSheets(source, book.sheets, options, progress);
}

} // namespace plateau
