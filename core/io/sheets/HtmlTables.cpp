#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/files/CallbackFailure.h"
#include "core/io/files/TextFile.h"
#include "core/io/sheets/SheetReader.h"
#include "core/io/sheets/Spreadsheets.h"

#include <libxml/HTMLparser.h>

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

namespace plateau {
namespace {

/// A table whose end tag is still to come.
struct OpenHtmlTable
{
    SheetBuilder sheet;
    std::size_t line = 1;
    std::size_t column = 0;
    std::size_t width = 0; ///< Of the cell at hand; 0 between cells.
    std::string cell = {};
    std::vector<std::size_t> coveredUntil = {}; ///< By column: the last line of a cell that spans rows.
    std::vector<SheetCells> inner = {};

    void endCell()
    {
        if (width == 0)
            return;
        sheet.put(column, trimmed(cell));
        column += std::exchange(width, 0) - 1;
        cell.clear();
    }

    void endRow()
    {
        endCell();
        sheet.endRow(line++);
        column = 0;
    }

    void startCell(std::size_t across, std::size_t down)
    {
        endCell();
        for (++column; column < coveredUntil.size() && coveredUntil[column] >= line;)
            ++column;
        width = across;
        if (down > 1 && column + across <= sheetColumns) {
            sheet.merge(line, line + down - 1, column);
            coveredUntil.resize(std::max(coveredUntil.size(), column + across));
            std::fill_n(coveredUntil.begin() + std::ptrdiff_t(column), across, line + down - 1);
        }
    }
};

/// Gathers the tables from libxml2's events, with each cell's text as a browser shows it.
class HtmlTableFinder
{
public:
    HtmlTableFinder(const QString& path, const Progress& progress)
        : m_budget(path)
        , m_progress(progress)
    {
    }

    std::vector<SheetCells> find(std::string_view html)
    {
        htmlSAXHandler events{};
        events.startElement = [](void* self, const xmlChar* name, const xmlChar** attributes) {
            call(self, [&](HtmlTableFinder& finder) { finder.start(viewOf(name), attributes); });
        };
        events.endElement = [](void* self, const xmlChar* name) {
            call(self, [&](HtmlTableFinder& finder) { finder.end(viewOf(name)); });
        };
        events.characters = events.ignorableWhitespace = [](void* self, const xmlChar* text, int size) {
            call(self, [&](HtmlTableFinder& finder) {
                finder.addText({reinterpret_cast<const char*>(text), std::size_t(size)});
            });
        };
        events.cdataBlock = [](void*, const xmlChar*, int) {}; // Scripts and styles.
        const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> parser(
            htmlCreatePushParserCtxt(&events, this, nullptr, 0, nullptr, XML_CHAR_ENCODING_UTF8),
            htmlFreeParserCtxt);
        m_parser = parser.get();
        htmlCtxtUseOptions(m_parser, HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                                         HTML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
        htmlParseChunk(m_parser, html.data(), int(html.size()), 1);
        m_failure.rethrow();
        while (!m_open.empty())
            endTable();
        return std::move(m_tables);
    }

private:
    static std::string_view viewOf(const xmlChar* text)
    {
        return text ? reinterpret_cast<const char*>(text) : "";
    }

    template <typename Work>
    static void call(void* self, const Work& work)
    {
        auto& finder = *static_cast<HtmlTableFinder*>(self);
        if (!finder.m_failure.attempt([&] { work(finder); }))
            xmlStopParser(finder.m_parser);
    }

    static std::size_t spanOf(const xmlChar** attributes, std::string_view name)
    {
        for (; attributes && *attributes; attributes += 2) {
            if (viewOf(attributes[0]) == name)
                return std::max<std::size_t>(exactNumber<std::uint16_t>(viewOf(attributes[1])).value_or(1),
                                             1);
        }
        return 1;
    }

    void start(std::string_view name, const xmlChar** attributes)
    {
        if (name == "table") {
            if (m_open.size() == limits::nesting)
                refuseDamaged(m_budget.path(),
                              fmt::format("it is nested past the limit of {} levels", limits::nesting));
            m_open.push_back({SheetBuilder(m_budget)});
        }
        if (m_open.empty())
            return;
        if (name == "td" || name == "th") {
            addText(" ");
            m_open.back().startCell(spanOf(attributes, "colspan"), spanOf(attributes, "rowspan"));
        } else if (name == "tr" && m_open.back().column > 0) {
            m_open.back().endRow();
        } else if (name == "comment") {
            m_isInComment = true; // LibreOffice's note on a cell.
        } else if (name == "br" || name == "p" || name == "div" || name == "li") {
            breakLine();
        }
    }

    void end(std::string_view name)
    {
        m_isInComment = m_isInComment && name != "comment";
        if (m_open.empty())
            return;
        if (name == "table") {
            endTable();
        } else if (name == "tr") {
            m_progress.check();
            m_open.back().endRow();
        } else if (name == "p" || name == "div" || name == "li") {
            addText(" ");
        }
    }

    void breakLine()
    {
        std::string& cell = m_open.back().cell;
        if (cell.ends_with(' '))
            cell.pop_back();
        cell += '\n';
    }

    /// The text belongs to the cells around a table too, in case that only lays out one of them.
    void addText(std::string_view text)
    {
        for (OpenHtmlTable& table : m_open) {
            if (table.width == 0 || m_isInComment)
                continue;
            m_budget.spend(text.size());
            std::string& cell = table.cell;
            for (const char letter : text) {
                if (letter == '\xa0' && cell.ends_with('\xc2'))
                    cell.back() = ' ';
                else if (letter != ' ' && letter != '\n' && letter != '\r' && letter != '\t')
                    cell += letter;
                else if (!cell.ends_with(' ') && !cell.ends_with('\n'))
                    cell += ' ';
            }
        }
    }

    /// Of tables in one another, those with more rows hold the data, and the others lay it out.
    void endTable()
    {
        m_open.back().endRow();
        SheetCells own = m_open.back().sheet.finish();
        std::vector<SheetCells> inner = std::move(m_open.back().inner);
        m_open.pop_back();
        std::vector<SheetCells>& found = m_open.empty() ? m_tables : m_open.back().inner;
        if (std::ranges::any_of(
                inner, [&](const SheetCells& each) { return each.lines.size() >= own.lines.size(); }))
            std::ranges::move(inner, std::back_inserter(found));
        else if (!own.lines.empty())
            found.push_back(std::move(own));
    }

    SizeBudget m_budget;
    const Progress& m_progress;
    CallbackFailure m_failure;
    htmlParserCtxt* m_parser = nullptr;
    std::deque<OpenHtmlTable> m_open;
    std::vector<SheetCells> m_tables;
    bool m_isInComment = false;
};

/// Any end tag may be left out, but hardly all of those that follow the last cell.
bool endsWithinRow(std::string_view html)
{
    const std::string lower = asciiLower(html);
    const std::size_t lastCell = lower.rfind("<td");
    return lastCell != std::string::npos &&
           std::ranges::none_of(std::array{"</tr", "</table", "</body", "</html"}, [&](const char* tag) {
               return lower.find(tag, lastCell) != std::string::npos;
           });
}

/// What the page says that its encoding is, if it is not UTF-8.
std::string statedCharset(const QString& path)
{
    const std::string start = asciiLower(FileBytes::start(path, 4096));
    const std::size_t key = start.find("charset=");
    if (key == std::string::npos || key > start.find("<table"))
        return {};
    const std::size_t first = std::min(start.find_first_not_of("\"' ", key + 8), start.size());
    const std::string name = start.substr(first, start.find_first_of("\"' ;/>", first) - first);
    // Programs often state a code page and then write UTF-8.
    const FileBytes file(path);
    return name.starts_with("utf") || validUtf8Length(file.view()) == file.view().size() ? "" : name;
}

} // namespace

Match sniffHtmlTables(const Probe& probe)
{
    const std::string start = asciiLower(trimmed(probe.start));
    const bool isNamed = probe.extension == "xls" || probe.extension == "html" || probe.extension == "htm";
    const bool isPage = start.find("<html") != std::string::npos || start.find("<tr") != std::string::npos;
    return start.starts_with("<table") || (isNamed && isPage && start.starts_with('<')) ? Match::Certain
                                                                                        : Match::No;
}

void readHtmlTables(Source& source, const ReadOptions& options, const Progress& progress)
{
    const TextFile file(
        source, {.encoding = options.encoding.empty() ? statedCharset(source.path) : options.encoding},
        progress);
    if (file.text().size() > limits::wholeFileBytes)
        throw Error("{} is past the limit of {} MiB for a web page. Save its table as CSV.",
                    shownName(source.path), limits::wholeFileBytes / limits::mebibyte);
    if (file.text().find('\0') != std::string_view::npos)
        refuseDamaged(source.path, "it holds bytes that are no text");
    if (endsWithinRow(
            file.text().substr(file.text().size() - std::min(file.text().size(), limits::mebibyte))))
        refuseDamaged(source.path, "it is cut short");
    std::vector<BookSheet> sheets;
    for (SheetCells& cells : HtmlTableFinder(source.path, progress).find(file.text()))
        sheets.push_back(finishedSheet(fmt::format("Table {}", sheets.size() + 1), false, std::move(cells)));
    if (sheets.empty())
        throw Error("{} is no list of items: it is a web page (HTML) without a table. If a download gave you "
                    "this, fetch the file itself.",
                    shownName(source.path));
    readSheets(source, sheets, options, progress);
}

} // namespace plateau
