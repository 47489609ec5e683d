#include "core/io/columnar/StatisticsFiles.h"

#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/files/CallbackFailure.h"
#include "core/io/files/SizeBudget.h"
#include "core/io/files/TextFile.h"
#include "core/io/table/Layouts.h"
#include "core/io/table/TableShaper.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

#include <readstat.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

namespace plateau {
namespace {

/// A display format that makes a number a point in time.
struct StoredDate
{
    std::string_view program;
    const char* formats;
    QDate epoch;
    double milliseconds = 0; ///< In one unit.
};

const StoredDate* storedDateOf(std::string_view program, const char* format)
{
    constexpr double day = 86'400'000;
    static const auto dates = std::to_array<StoredDate>({
        {"spss", "^([AEJS]?DATE|YMDHMS|QYR|MOYR|WKYR)", {1582, 10, 14}, 1000},
        {"stata", "^%-?t[cC]", {1960, 1, 1}, 1},
        {"stata", "^%-?t?d", {1960, 1, 1}, day},
        {"sas", "^(DATETIME|[BE]8601DT)", {1960, 1, 1}, 1000},
        {"sas", "^(DATE|YYMMDD|MMDDYY|DDMMYY|[BE]8601DA|WORDDAT|WEEKDAT|MONYY)", {1960, 1, 1}, day},
    });
    for (const StoredDate& date : dates) {
        if (date.program == program && QRegularExpression(date.formats).match(format).hasMatch())
            return &date;
    }
    return nullptr;
}

std::string storedValueText(readstat_value_t value, const StoredDate* date = nullptr)
{
    if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING)
        return readstat_string_value(value) ? readstat_string_value(value) : "";
    const double number = readstat_double_value(value);
    constexpr double tenThousandYears = 3e14;
    if (date && std::abs(number * date->milliseconds) < tenThousandYears) {
        const QDateTime time =
            date->epoch.startOfDay(QTimeZone::utc()).addMSecs(std::llround(number * date->milliseconds));
        return time.toString(Qt::ISODate).left(time.time() == QTime(0, 0) ? 10 : 19).toStdString();
    }
    if (std::abs(number) < 0x1p53 && number == std::trunc(number))
        return std::to_string(std::int64_t(number));
    return readstat_value_type(value) == READSTAT_TYPE_FLOAT ? fmt::format("{}", float(number))
                                                             : fmt::format("{}", number);
}

/// Gives ReadStat the file from memory. Its own reading makes a system call for each value of some formats.
struct BytesForReadStat
{
    std::string_view bytes;
    std::size_t offset = 0;

    void serve(readstat_parser_t* parser)
    {
        readstat_set_io_ctx(parser, this);
        readstat_set_open_handler(parser, [](const char*, void*) { return 0; });
        readstat_set_close_handler(parser, [](void*) { return 0; });
        readstat_set_update_handler(
            parser, [](long, readstat_progress_handler, void*, void*) { return READSTAT_OK; });
        readstat_set_seek_handler(parser, [](readstat_off_t distance, readstat_io_flags_t from, void* self) {
            auto& file = *static_cast<BytesForReadStat*>(self);
            const std::size_t start = from == READSTAT_SEEK_SET   ? 0
                                      : from == READSTAT_SEEK_CUR ? file.offset
                                                                  : file.bytes.size();
            if (start + std::size_t(distance) > file.bytes.size())
                return readstat_off_t(-1);
            file.offset = start + std::size_t(distance);
            return readstat_off_t(file.offset);
        });
        readstat_set_read_handler(parser, [](void* buffer, std::size_t size, void* self) {
            auto& file = *static_cast<BytesForReadStat*>(self);
            const std::size_t count = file.bytes.copy(static_cast<char*>(buffer), size, file.offset);
            file.offset += count;
            return ssize_t(count);
        });
    }
};

class StatisticsReader
{
public:
    StatisticsReader(Source& source, const Progress& progress)
        : m_source(source)
        , m_progress(progress)
        , m_budget(source.path)
    {
    }

    void read(const std::string& encoding)
    {
        const FileBytes file(m_source.path, m_progress);
        const std::unique_ptr<readstat_parser_t, void (*)(readstat_parser_t*)> parser(readstat_parser_init(),
                                                                                      readstat_parser_free);
        // ReadStat does not notice that the last value labels or rows are missing.
        constexpr std::size_t transportRecord = 80;
        if ((file.view().starts_with("<stata_dta>") &&
             file.view().rfind("</stata_dta>") == std::string_view::npos) ||
            (file.view().starts_with("HEADER") && file.view().size() % transportRecord != 0))
            refuseDamaged(m_source.path, "it is cut short");
        m_file.bytes = file.view();
        m_file.serve(parser.get());
        if (!encoding.empty())
            readstat_set_file_character_encoding(parser.get(), encoding.c_str());
        readstat_set_variable_handler(
            parser.get(), [](int, readstat_variable_t* variable, const char* labels, void* self) {
                return call(self, [&](StatisticsReader& reader) { reader.addVariable(variable, labels); });
            });
        readstat_set_value_handler(
            parser.get(), [](int, readstat_variable_t* variable, readstat_value_t value, void* self) {
                return call(self, [&](StatisticsReader& reader) { reader.addValue(variable, value); });
            });
        readstat_set_value_label_handler(
            parser.get(), [](const char* set, readstat_value_t code, const char* label, void* self) {
                return call(self, [&](StatisticsReader& reader) {
                    if (set && label && !trimmed(label).empty())
                        reader.m_labelSets[set][std::string(trimmed(storedValueText(code)))] =
                            reader.checked(label);
                });
            });
        const auto parse =
            m_source.format == "stata" ? readstat_parse_dta
            : m_source.format == "sas"
                ? (file.view().starts_with("HEADER") ? readstat_parse_xport : readstat_parse_sas7bdat)
            : file.view().starts_with("$FL") ? readstat_parse_sav
                                             : readstat_parse_por;
        const readstat_error_t fault = parse(parser.get(), "", this);
        m_failure.rethrow();
        if (fault == READSTAT_ERROR_CONVERT_BAD_STRING || fault == READSTAT_ERROR_UNSUPPORTED_CHARSET)
            refuseEncoding();
        if (fault != READSTAT_OK)
            refuseDamaged(m_source.path, readstat_error_message(fault));
        makeNamesUnique(m_source.table.columns);
        // Stata keeps the value labels after the values.
        nameCodes();
    }

private:
    using ValueLabels = std::unordered_map<std::string, std::string>;

    struct Variable
    {
        std::string labelSet;
        const StoredDate* date = nullptr;
        std::unordered_set<std::string> codes = {}; ///< Kept only if it has labels.
    };

    template <typename Work>
    static int call(void* self, const Work& work)
    {
        auto& reader = *static_cast<StatisticsReader*>(self);
        return reader.m_failure.attempt([&] { work(reader); }) ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
    }

    [[noreturn]] void refuseEncoding() const
    {
        throw Error({FileOption::Encoding, "Choose another encoding"},
                    "{} has text that is not in the encoding that it states. Choose another encoding.",
                    shownName(m_source.path));
    }

    std::string_view checked(std::string_view text)
    {
        m_budget.spend(text.size() + 1);
        if (validUtf8Length(text) < text.size())
            refuseEncoding();
        return text;
    }

    void addVariable(const readstat_variable_t* variable, const char* labels)
    {
        if (m_variables.size() == limits::columns)
            throw Error("{} is past the limit of {} columns. Drop some.", shownName(m_source.path),
                        limits::columns);
        const char* name = readstat_variable_get_name(variable);
        const char* format = readstat_variable_get_format(variable);
        m_source.table.columns.push_back({std::string(checked(name ? name : ""))});
        m_variables.push_back({labels ? labels : "", storedDateOf(m_source.format, format ? format : "")});
    }

    void addValue(readstat_variable_t* stored, readstat_value_t value)
    {
        Variable& variable = m_variables.at(m_column);
        if (readstat_value_is_missing(value, stored) == 0) {
            const std::string cell = storedValueText(value, variable.date);
            m_row += checked(cell);
            if (!variable.labelSet.empty() && !cell.empty())
                variable.codes.insert(cell);
        }
        if (++m_column < m_variables.size()) {
            m_row += Table::separator;
            return;
        }
        m_budget.spend(m_variables.size() + sizeof(std::size_t));
        m_source.table.appendPacked(m_row);
        m_row.clear();
        m_column = 0;
        if (m_source.table.rowCount() % 4096 == 0)
            m_progress.step("Reading", m_file.offset, m_file.bytes.size());
    }

    void nameCodes()
    {
        std::vector<std::pair<std::size_t, const ValueLabels*>> named;
        for (std::size_t at = 0; at < m_variables.size(); ++at) {
            const ValueLabels& labels = m_labelSets[m_variables[at].labelSet];
            const auto& codes = m_variables[at].codes;
            if (2 * std::ranges::count_if(codes,
                                          [&](const std::string& code) { return labels.contains(code); }) >
                std::ssize(codes))
                named.emplace_back(at, &labels);
        }
        if (named.empty())
            return;
        Table table;
        table.columns = m_source.table.columns;
        const auto nameRow = [&](std::size_t, std::span<std::string_view> cells) {
            for (const auto& [at, labels] : named) {
                if (const auto label = labels->find(std::string(cells[at]));
                    label != labels->end() && !cells[at].empty()) {
                    m_budget.spend(label->second.size());
                    cells[at] = label->second;
                }
            }
            table.append(std::span<const std::string_view>(cells));
        };
        forEachRow(m_source.table, nameRow, m_progress, "Reading");
        m_source.table = std::move(table);
    }

    Source& m_source;
    const Progress& m_progress;
    SizeBudget m_budget;
    CallbackFailure m_failure;
    BytesForReadStat m_file;
    std::vector<Variable> m_variables;
    std::map<std::string, ValueLabels> m_labelSets;
    std::string m_row;
    std::size_t m_column = 0;
};

} // namespace

Match sniffSpss(const Probe& probe)
{
    const bool isPortable = probe.extension == "por" && probe.start.find("SPSS") != std::string::npos;
    return probe.start.starts_with("$FL2") || probe.start.starts_with("$FL3") || isPortable ? Match::Certain
                                                                                            : Match::No;
}

Match sniffStata(const Probe& probe)
{
    // Before Stata 13, a file starts with its version, its byte order and a 1.
    const std::string& start = probe.start;
    const bool isOld = start.size() > 3 && start[0] >= 104 && start[0] <= 115 &&
                       (start[1] == 1 || start[1] == 2) && start[2] == 1;
    return isOld || start.starts_with("<stata_dta>") ? Match::Certain : Match::No;
}

Match sniffSas(const Probe& probe)
{
    return probe.start.starts_with("HEADER RECORD*******LIB") ||
                   probe.start.find("\xc2\xea\x81\x60\xb3\x14\x11\xcf") == 12
               ? Match::Certain
               : Match::No;
}

void readStatisticsFile(Source& source, const ReadOptions& options, const Progress& progress)
{
    StatisticsReader(source, progress).read(options.encoding);
}

} // namespace plateau
