#include "app/cli/commands/StreamPipe.h"

#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/io/json/JsonNode.h"
#include "core/io/json/JsonValues.h"
#include "core/io/stream/StreamReader.h"
#include "core/stream/StreamLearner.h"

#include <QJsonObject>

#include <chrono>
#include <cstdio>
#include <thread>

namespace plateau::cli {
namespace {

/// Answers the learner's questions from the label column, and writes what it predicted beforehand.
class PredictionPipe
{
public:
    PredictionPipe(const std::vector<Column>& columns, const StreamOptions& options,
                   const Arguments& arguments, std::vector<std::string> unlabeled = {})
        : m_learner(columns, options)
        , m_unlabeled(std::move(unlabeled))
        , m_isJson(arguments.json())
        , m_isSummary(arguments.has("--summary"))
    {
        const std::vector<std::size_t> labels = columnsWith(columns, Role::Label);
        if (labels.size() != 1)
            throw Error(
                "A stream needs one label column to answer its questions. Name it with --label-column.");
        m_labelColumn = labels.front();
    }

    void take(std::span<const std::string_view> cells)
    {
        const Observation seen = m_learner.observe(cells);
        ++m_items;
        if (!m_isSummary)
            write(seen);
        if (!seen.ask)
            return;
        const std::string_view label = trimmed(cells[m_labelColumn]);
        if (label.empty() || findSpelling(m_unlabeled, label) != m_unlabeled.end())
            return;
        auto known = m_ids.find(classKey(label));
        if (known == m_ids.end()) {
            known = m_ids.emplace(classKey(label), ClassId(m_ids.size())).first;
            m_shownNames.push_back(m_isJson ? jsonQuoted(label) : harmless(label));
        }
        m_learner.learn(known->second);
    }

    void flush()
    {
        std::fwrite(m_output.data(), 1, m_output.size(), stdout);
        m_output.clear();
        flushOutput();
    }

    void finish(std::size_t badLines)
    {
        flush();
        const StreamStatus status = m_learner.status();
        if (status.unreadCells > 0)
            printWarnings({fmt::format("Numeric columns had {} with no number, read as missing. If they are "
                                       "categories, give --role COLUMN=categorical.",
                                       counted(status.unreadCells, "cell"))});
        if (m_isSummary && m_isJson)
            printJson(summaryJson(status, badLines));
        else if (m_isSummary)
            printLine(summaryText(status, badLines));
        else
            printMessage(summaryText(status, badLines));
    }

private:
    void write(const Observation& seen)
    {
        const std::string_view none = m_isJson ? "null" : "";
        const std::string_view name = seen.prediction ? m_shownNames[std::size_t(*seen.prediction)] : none;
        if (m_isJson)
            m_output += fmt::format(
                R"({{"item":{},"prediction":{},"margin":{:.6g},"threshold":{},"asked":{},"check":{}}})",
                m_items, name, seen.margin, seen.threshold ? fmt::format("{:.6g}", *seen.threshold) : "null",
                seen.ask, seen.isCheck);
        else
            m_output += name;
        m_output += '\n';
    }

    static QJsonObject summaryJson(const StreamStatus& status, std::size_t badLines)
    {
        return {{"seen", qint64(status.seen)},
                {"asked", qint64(status.asked)},
                {"labels", qint64(status.labels)},
                {"checks", qint64(status.checks)},
                {"checks_right", qint64(status.checksRight)},
                {"stability", toJsonValue(status.stability)},
                {"stable_at", toJsonValue(status.stableAt)},
                {"drifts", qint64(status.drifts)},
                {"bad_lines", qint64(badLines)}};
    }

    static std::string summaryText(const StreamStatus& status, std::size_t badLines)
    {
        std::string text = fmt::format("Saw {}, asked for {} and got {}.", counted(status.seen, "item"),
                                       counted(status.asked, "label"), status.labels);
        if (status.checks > 0)
            text +=
                fmt::format(" Right on {} of {}.", status.checksRight, counted(status.checks, "check item"));
        if (status.lastDriftAt)
            text += fmt::format(" Noticed {}, the last at item {}.", counted(status.drifts, "drift"),
                                *status.lastDriftAt);
        if (status.stableAt)
            text += fmt::format(" Stable at item {}.", *status.stableAt);
        if (badLines > 0)
            text += fmt::format(" Skipped {}.", counted(badLines, "bad line"));
        return text;
    }

    StreamLearner m_learner;
    std::vector<std::string> m_unlabeled;
    bool m_isJson;
    bool m_isSummary;
    std::size_t m_labelColumn = 0;
    std::size_t m_items = 0;
    std::map<std::string, ClassId, std::less<>> m_ids;
    std::vector<std::string> m_shownNames;
    std::string m_output;
};

void pipeWholeFile(const Arguments& arguments, const StreamOptions& options)
{
    const Source source = readData(arguments.path(0), arguments);
    PredictionPipe pipe(source.table.columns, options, arguments);
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < source.table.rowCount(); ++row) {
        source.table.split(row, cells);
        pipe.take(cells);
        if (row % 4096 == 0)
            pipe.flush();
    }
    pipe.finish(0);
}

void pipeLines(const Arguments& arguments, const ReadOptions& reading, const StreamOptions& options)
{
    using Result = StreamReader::Result;
    StreamReader reader(arguments.path(0), reading, arguments.has("--follow"));
    PredictionPipe pipe(reader.layout().columns, options, arguments, reader.layout().unlabeled);
    // No prediction is held back while the reader waits, and a fast stream still needs few writes.
    reader.beforeReading([&] { pipe.flush(); });
    const std::string name = arguments.operands()[0] == "-" ? "Standard input" : arguments.operands()[0];
    printWarnings(name, reader.layout().warnings);
    std::size_t badLines = 0;
    for (Result result = reader.next(); result != Result::End; result = reader.next()) {
        if (result == Result::Waiting) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            continue;
        }
        if (!reader.problem().empty()) {
            pipe.flush();
            if (result == Result::Bad)
                throw Error("{}, line {}: {}", name, reader.line(), reader.problem());
            printWarnings({fmt::format("{}, line {}{}: {}", name, reader.line(),
                                       result == Result::Header ? " is skipped" : "", reader.problem())});
        }
        try {
            if (result == Result::Row)
                pipe.take(reader.cells());
            else
                ++badLines;
        } catch (const Error& error) {
            pipe.flush();
            throw Error("{}, line {}: {}", name, reader.line(), error.what());
        }
    }
    pipe.finish(badLines);
}

} // namespace

void runStreamPipe(const Arguments& arguments, const StreamOptions& options)
{
    const ReadOptions reading = readOptionsFrom(arguments);
    const bool isLines =
        (reading.encoding.empty() || QString::fromStdString(reading.encoding).toLower() == "utf-8") &&
        QStringList{"", "csv", "tsv", "jsonl"}.contains(QString::fromStdString(reading.format));
    const bool isLive = arguments.has("--follow") || arguments.operands()[0] == "-";
    if (isLive && !isLines)
        throw UsageError("Standard input and --follow take only CSV, TSV or JSON Lines, in UTF-8.");
    if (isLines && (isLive || StreamReader::suits(arguments.path(0))))
        pipeLines(arguments, reading, options);
    else
        pipeWholeFile(arguments, options);
}

} // namespace plateau::cli
