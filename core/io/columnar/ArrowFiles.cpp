#include "core/io/columnar/ArrowFiles.h"

#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/columnar/ArrowModule.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/files/SizeBudget.h"
#include "core/io/files/TextFile.h"
#include "core/io/files/Unpacked.h"
#include "core/io/json/Json.h"
#include "core/io/json/JsonScanner.h"
#include "core/io/table/Layouts.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QImageReader>
#include <QLibrary>

#include <algorithm>
#include <set>

namespace plateau {
namespace {

const ArrowModule* loadedArrowModule()
{
    static const auto entry = reinterpret_cast<const ArrowModule* (*)()>(QLibrary::resolve(
        QCoreApplication::applicationDirPath() + "/../lib/plateau/plateau-arrow", "plateauArrowModule"));
    return entry ? entry() : nullptr;
}

class ArrowReader
{
public:
    ArrowReader(Source& source, const Progress& progress)
        : m_source(source)
        , m_progress(progress)
        , m_budget(source.path)
    {
    }

    void read(const ArrowModule& module, const ReadOptions& options)
    {
        const FileBytes file(m_source.path, m_progress);
        readRecords(m_source, options, [&](const std::function<void(JsonNode)>& addRecord) {
            const auto add = [&](JsonNode& row) {
                mendRow(row);
                m_layout.isNested ? addRecord(row) : addFlat(row);
            };
            try {
                module.read(file.view(), m_budget.left(), [this](const auto& layout) { begin(layout); }, add);
            } catch (const Error&) {
                throw;
            } catch (const std::length_error&) {
                m_budget.spend(SIZE_MAX);
            } catch (const std::runtime_error& error) {
                refuseDamaged(m_source.path, error.what());
            }
        });
        for (std::size_t at = 0; at < m_source.table.columns.size(); ++at) {
            if (m_source.table.columns[at].name.starts_with("__index_level_")) // pandas' row names.
                m_source.declaredRoles.emplace(at, Role::Ignored);
        }
        if (!m_binaryColumns.empty())
            warn(m_source, "Cells that hold neither text nor a picture were read as empty, under {}.",
                 excerptList(std::vector(m_binaryColumns.begin(), m_binaryColumns.end())));
    }

private:
    void begin(const ArrowModule::Layout& layout)
    {
        if (layout.names.size() > limits::columns || layout.rows > limits::rows)
            throw Error("{} is past the limit of {} rows or {} columns. Split it.", shownName(m_source.path),
                        limits::rows, limits::columns);
        m_layout = layout;
        JsonNode described;
        if (validUtf8Length(layout.huggingFace) == layout.huggingFace.size())
            JsonScanner(layout.huggingFace, shownName(m_source.path)).next(described);
        for (const std::string& name : layout.names) {
            if (validUtf8Length(name) < name.size())
                refuseDamaged(m_source.path, "the name of a column is not text");
            // A list of classes is described by a list of one feature, or by a wrapper.
            const JsonNode& column = described["info"]["features"][name];
            const JsonNode& feature = column.isArray() && !column.children.empty() ? column.children[0]
                                      : column.has("feature")                      ? column["feature"]
                                                                                   : column;
            m_classNames.push_back(feature["_type"].text == "ClassLabel" ? feature["names"].children
                                                                         : std::vector<JsonNode>());
            if (!layout.isNested)
                m_source.table.columns.push_back({name});
        }
    }

    void mendRow(JsonNode& row)
    {
        if (++m_rows % 4096 == 0)
            m_progress.step("Reading", m_rows, std::max(m_layout.rows, m_rows));
        for (std::size_t at = 0; at < row.children.size(); ++at) {
            if (!m_classNames[at].empty())
                nameClasses(row.children[at], m_classNames[at]);
            if (m_layout.isPlain[at])
                spendOn(row.children[at]);
            else
                mend(row.children[at], m_layout.names[at]);
        }
    }

    /// Hugging Face writes -1 where there is no label.
    static void nameClasses(JsonNode& value, const std::vector<JsonNode>& names)
    {
        for (JsonNode& element : value.children)
            nameClasses(element, names);
        if (value.kind != JsonNode::Kind::Number)
            return;
        if (const auto id = exactNumber<std::size_t>(value.text); id && *id < names.size())
            value = {JsonNode::Kind::String, value.key, names[*id].text, {}};
        else if (value.text == "-1")
            value = {JsonNode::Kind::Null, value.key, {}, {}};
    }

    void spendOn(const JsonNode& value)
    {
        m_budget.spend(value.text.size() + 1);
        if (value.text.size() > limits::cellBytes)
            throw Error("{}, row {}: a cell is past the limit of {} MiB. Shorten it.",
                        shownName(m_source.path), m_rows, limits::cellBytes / limits::mebibyte);
    }

    void mend(JsonNode& value, const std::string& column)
    {
        // Hugging Face keeps a file as its bytes and its old path, or as the path alone.
        if (value.isObject() && value.children.size() == 2 && value.has("bytes") && value.has("path")) {
            const JsonNode& kept = value["bytes"].text.empty() ? value["path"] : value["bytes"];
            value = {kept.kind, value.key, kept.text, {}};
        }
        spendOn(value);
        if (value.kind == JsonNode::Kind::String && validUtf8Length(value.text) < value.text.size()) {
            value.text = unpackPicture(value.text);
            if (value.text.empty())
                m_binaryColumns.insert(column);
        }
        for (JsonNode& member : value.children) {
            if (validUtf8Length(member.key) < member.key.size())
                refuseDamaged(m_source.path, "the name of a field is not text");
            mend(member, column);
        }
    }

    /// The name of the new file; empty if the bytes are no picture.
    std::string unpackPicture(const std::string& bytes)
    {
        QByteArray raw = QByteArray::fromRawData(bytes.data(), qsizetype(bytes.size()));
        QBuffer buffer(&raw);
        buffer.open(QIODevice::ReadOnly);
        const QByteArray kind = QImageReader::imageFormat(&buffer);
        if (kind.isEmpty())
            return {};
        if (!m_source.unpacked)
            m_source.unpacked = std::make_shared<Unpacked>(m_source.path);
        const QString name = QString("%1.%2").arg(++m_pictures).arg(QLatin1String(kind));
        m_source.unpacked->write(*m_source.unpacked->create(name), bytes);
        return name.toStdString();
    }

    void addFlat(const JsonNode& row)
    {
        m_packed.clear();
        for (const JsonNode& cell : row.children)
            m_packed.append(cell.text) += Table::separator;
        m_budget.spend(sizeof(std::size_t));
        m_source.table.appendPacked(std::string_view(m_packed).substr(0, m_packed.size() - 1));
    }

    Source& m_source;
    const Progress& m_progress;
    SizeBudget m_budget;
    ArrowModule::Layout m_layout;
    std::vector<std::vector<JsonNode>> m_classNames; ///< By column.
    std::set<std::string> m_binaryColumns;
    std::string m_packed;
    std::size_t m_rows = 0;
    std::size_t m_pictures = 0;
};

std::vector<ArrowModule::Field> parquetFields(const Output& output, const Progress& progress)
{
    using Type = ArrowModule::Type;
    std::vector<ArrowModule::Field> fields;
    for (std::size_t at = 0; const Column& column : output.table.columns) {
        const bool isLabel = column.role == Role::Label || at == output.predictionColumn;
        const bool mayCount =
            isLabel ? output.classes.empty() : column.role == Role::Numeric || column.role == Role::Ignored;
        fields.push_back({column.name, mayCount && !column.decimalComma ? Type::Integer : Type::Text});
        ++at;
    }
    std::vector<bool> isFilled(fields.size());
    const auto widen = [&](std::size_t, std::span<std::string_view> cells) {
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const std::string_view cell = cells[at];
            if (fields[at].type == Type::Text || cell.empty())
                continue;
            isFilled[at] = true;
            // An ignored column may hold ids, whose every digit counts.
            const bool isMeasure = output.table.columns[at].role != Role::Ignored || output.isAdded(at) ||
                                   std::ranges::count(output.numberColumns, at) > 0;
            if (!isJsonNumber(cell) || !exactNumber<std::int64_t>(cell))
                fields[at].type = isMeasure && exactNumber<double>(cell) ? Type::Real : Type::Text;
        }
    };
    forEachRow(output.table, widen, progress);
    for (std::size_t at = 0; at < fields.size(); ++at)
        fields[at].type = isFilled[at] ? fields[at].type : Type::Text;
    return fields;
}

} // namespace

bool hasArrowModule()
{
    return loadedArrowModule() != nullptr;
}

Match sniffParquet(const Probe& probe)
{
    const bool isBinary = probe.start.size() > 4 && (probe.start[4] & 0xe0) == 0;
    return probe.start.starts_with("PAR1") && isBinary ? Match::Certain : Match::No;
}

Match sniffArrow(const Probe& probe)
{
    using namespace std::string_view_literals;
    return probe.start.starts_with("ARROW1\0"sv) || probe.start.starts_with("\xff\xff\xff\xff")
               ? Match::Certain
               : Match::No;
}

void readArrowFile(Source& source, const ReadOptions& options, const Progress& progress)
{
    if (!hasArrowModule())
        throw Error("{} is {} file, and this build of Plateau lacks Apache Arrow, which reads it. On Linux, "
                    "run scripts/build where PyPI can be reached. Or convert the file in Python: "
                    "pandas.read_{}(FILE).to_csv(\"data.csv\", index=False)",
                    shownName(source.path), source.format == "parquet" ? "a Parquet" : "an Arrow",
                    source.format == "parquet" ? "parquet" : "feather");
    ArrowReader(source, progress).read(*loadedArrowModule(), options);
}

std::vector<std::string> writeParquet(const QString& path, const Output& output, const WriteOptions&,
                                      const Progress& progress)
{
    if (!hasArrowModule())
        throw Error("This build of Plateau lacks Apache Arrow, which writes Parquet. Export as CSV or JSON "
                    "Lines, or on Linux run scripts/build where PyPI can be reached.");
    AtomicFile file(path);
    const std::size_t rows = output.table.rowCount();
    const std::vector<ArrowModule::Field> fields = parquetFields(output, progress);
    std::vector<std::string_view> cells;
    const auto cellsOf = [&](std::size_t row) {
        if (row % 4096 == 0)
            progress.step("Writing", row, rows);
        output.table.split(row, cells);
        return std::span<const std::string_view>(cells);
    };
    std::string bytes;
    try {
        bytes = loadedArrowModule()->writeParquet(fields, rows, cellsOf);
    } catch (const std::runtime_error& error) {
        throw Error("Cannot write {}: {}. Nothing was changed. Export as CSV.", shownName(path),
                    error.what());
    }
    file.write(bytes);
    file.commit();
    return {};
}

} // namespace plateau
