#include "core/io/columnar/ArrowModule.h"

#include <arrow/api.h>
#include <arrow/extension_type.h>
#include <arrow/io/memory.h>
#include <arrow/ipc/reader.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>
#include <parquet/file_reader.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace plateau {
namespace {

using Kind = JsonNode::Kind;

void check(const arrow::Status& status)
{
    if (status.IsOutOfMemory())
        throw std::length_error(status.message());
    if (!status.ok())
        throw std::runtime_error(status.message());
}

template <typename Value>
Value checked(arrow::Result<Value> result)
{
    check(result.status());
    return std::move(result).ValueUnsafe();
}

/// Puts an array's value into a node, whose memory serves row after row.
class ValueCopier
{
public:
    /// Lists may share their elements, and so be far larger than their file.
    explicit ValueCopier(std::size_t mostBytes)
        : m_mostElements(mostBytes / sizeof(JsonNode))
    {
    }

    void copyRow(const arrow::ArrayVector& columns, std::int64_t row, JsonNode& node)
    {
        m_elements = 0;
        for (std::size_t at = 0; at < columns.size(); ++at)
            copy(*columns[at], row, node.children[at]);
    }

private:
    template <typename Array>
    static const Array& as(const arrow::Array& array)
    {
        return static_cast<const Array&>(array);
    }

    static void set(JsonNode& node, Kind kind, std::string_view text)
    {
        node.kind = kind;
        node.text = text;
        node.children.clear();
    }

    template <typename Array>
    static void copyNumber(const arrow::Array& array, std::int64_t at, JsonNode& node)
    {
        const auto number = as<Array>(array).Value(at);
        if (std::isnan(number))
            return set(node, Kind::Null, {});
        std::array<char, 32> digits{};
        char* const first = digits.data();
        // pandas keeps whole numbers as floats if some are missing, and 100000 is shorter as 1e+05.
        const bool isWhole = std::is_floating_point_v<decltype(number)> &&
                             std::abs(double(number)) < 0x1p53 && std::trunc(number) == number;
        const char* const last = isWhole
                                     ? std::to_chars(first, first + digits.size(), std::int64_t(number)).ptr
                                     : std::to_chars(first, first + digits.size(), number).ptr;
        set(node, std::isinf(number) ? Kind::String : Kind::Number, {first, std::size_t(last - first)});
    }

    template <typename Array>
    void copyList(const arrow::Array& array, std::int64_t at, JsonNode& node)
    {
        const auto& list = as<Array>(array);
        const auto length = std::size_t(list.value_length(at));
        m_elements += length;
        if (m_elements > m_mostElements)
            throw std::length_error("A list is too long");
        set(node, Kind::Array, {});
        node.children.resize(length);
        for (std::int64_t offset = list.value_offset(at); JsonNode & element : node.children)
            copy(*list.values(), offset++, element);
    }

    void copyRecord(const arrow::StructArray& array, std::int64_t at, JsonNode& node)
    {
        set(node, Kind::Object, {});
        for (int field = 0; field < array.num_fields(); ++field) {
            node.children.push_back({.key = array.type()->field(field)->name()});
            copy(*array.field(field), at, node.children.back());
        }
    }

    void copyMap(const arrow::Array& array, std::int64_t at, JsonNode& node)
    {
        copyList<arrow::MapArray>(array, at, node);
        node.kind = Kind::Object;
        for (JsonNode& entry : node.children) {
            std::vector<JsonNode> pair = std::move(entry.children);
            entry = std::move(pair.at(1));
            entry.key = pair[0].text;
        }
    }

    /// Dates, times and decimals, as Arrow prints them.
    static void copyPrinted(const arrow::Array& array, std::int64_t at, JsonNode& node)
    {
        set(node, Kind::String, checked(array.GetScalar(at))->ToString());
        const std::size_t point = node.text.find('.');
        if (array.type_id() != arrow::Type::TIMESTAMP || point == std::string::npos)
            return;
        const std::size_t end =
            std::min(node.text.find_first_not_of("0123456789", point + 1), node.text.size());
        if (node.text.find_first_not_of('0', point + 1) >= end)
            node.text.erase(point, end - point);
    }

    void copy(const arrow::Array& array, std::int64_t at, JsonNode& node)
    {
        using arrow::Type;
        if (array.IsNull(at))
            return set(node, Kind::Null, {});
        // clang-format off
        switch (array.type_id()) {
        case Type::BOOL: return set(node, Kind::Boolean, as<arrow::BooleanArray>(array).Value(at) ? "true" : "false");
        case Type::INT8: return copyNumber<arrow::Int8Array>(array, at, node);
        case Type::INT16: return copyNumber<arrow::Int16Array>(array, at, node);
        case Type::INT32: return copyNumber<arrow::Int32Array>(array, at, node);
        case Type::INT64: return copyNumber<arrow::Int64Array>(array, at, node);
        case Type::UINT8: return copyNumber<arrow::UInt8Array>(array, at, node);
        case Type::UINT16: return copyNumber<arrow::UInt16Array>(array, at, node);
        case Type::UINT32: return copyNumber<arrow::UInt32Array>(array, at, node);
        case Type::UINT64: return copyNumber<arrow::UInt64Array>(array, at, node);
        case Type::FLOAT: return copyNumber<arrow::FloatArray>(array, at, node);
        case Type::DOUBLE: return copyNumber<arrow::DoubleArray>(array, at, node);
        case Type::STRING:
        case Type::BINARY: return set(node, Kind::String, as<arrow::BinaryArray>(array).GetView(at));
        case Type::LARGE_STRING:
        case Type::LARGE_BINARY: return set(node, Kind::String, as<arrow::LargeBinaryArray>(array).GetView(at));
        case Type::STRING_VIEW:
        case Type::BINARY_VIEW: return set(node, Kind::String, as<arrow::BinaryViewArray>(array).GetView(at));
        case Type::FIXED_SIZE_BINARY: return set(node, Kind::String, arrow::Buffer(as<arrow::FixedSizeBinaryArray>(array).GetView(at)).ToHexString());
        case Type::LIST: return copyList<arrow::ListArray>(array, at, node);
        case Type::LARGE_LIST: return copyList<arrow::LargeListArray>(array, at, node);
        case Type::FIXED_SIZE_LIST: return copyList<arrow::FixedSizeListArray>(array, at, node);
        case Type::MAP: return copyMap(array, at, node);
        case Type::STRUCT: return copyRecord(as<arrow::StructArray>(array), at, node);
        case Type::EXTENSION: return copy(*as<arrow::ExtensionArray>(array).storage(), at, node);
        case Type::DICTIONARY: return copy(*as<arrow::DictionaryArray>(array).dictionary(), as<arrow::DictionaryArray>(array).GetValueIndex(at), node);
        default: return copyPrinted(array, at, node);
        }
        // clang-format on
    }

    std::size_t m_mostElements;
    std::size_t m_elements = 0;
};

void readBatches(arrow::RecordBatchReader& batches, const arrow::Schema& schema, std::size_t rows,
                 std::size_t mostBytes, const std::function<void(const ArrowModule::Layout&)>& begin,
                 const std::function<void(JsonNode&)>& add)
{
    ArrowModule::Layout layout{.names = schema.field_names(), .rows = rows};
    for (const auto& field : schema.fields()) {
        const arrow::DataType* type = field->type().get();
        if (type->id() == arrow::Type::DICTIONARY)
            type = static_cast<const arrow::DictionaryType*>(type)->value_type().get();
        layout.isNested = layout.isNested || type->num_fields() > 0 || type->id() == arrow::Type::EXTENSION;
        layout.isPlain.push_back(arrow::is_primitive(type->id()) || arrow::is_string(type->id()));
    }
    if (schema.metadata())
        layout.huggingFace = schema.metadata()->Get("huggingface").ValueOr("");
    begin(layout);

    JsonNode row{.kind = Kind::Object};
    for (const std::string& name : layout.names)
        row.children.push_back({.key = name});
    ValueCopier copier(mostBytes);
    while (const auto batch = row.children.empty() ? nullptr : checked(batches.Next())) {
        // Arrow trusts the offsets in a file unless it is asked to check them.
        check(batch->ValidateFull());
        const arrow::ArrayVector& columns = batch->columns();
        for (std::int64_t at = 0; at < batch->num_rows(); ++at) {
            copier.copyRow(columns, at, row);
            add(row);
        }
    }
}

void read(std::string_view file, std::size_t mostBytes,
          const std::function<void(const ArrowModule::Layout&)>& begin,
          const std::function<void(JsonNode&)>& add)
{
    // A pool of its own, as the limit counts all that a pool has given out.
    arrow::ProxyMemoryPool counted(arrow::system_memory_pool());
    arrow::CappedMemoryPool pool(&counted, std::int64_t(mostBytes));
    const auto input = std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(file));
    if (file.starts_with("PAR1")) {
        parquet::ArrowReaderProperties properties;
        properties.set_batch_size(4096);
        properties.set_pre_buffer(false);
        parquet::arrow::FileReaderBuilder builder;
        check(builder.Open(input, parquet::ReaderProperties(&pool)));
        const auto reader = checked(builder.memory_pool(&pool)->properties(properties)->Build());
        std::shared_ptr<arrow::Schema> schema;
        check(reader->GetSchema(&schema));
        const auto rows = std::size_t(reader->parquet_reader()->metadata()->num_rows());
        return readBatches(*checked(reader->GetRecordBatchReader()), *schema, rows, mostBytes, begin, add);
    }
    const arrow::ipc::IpcReadOptions options{.memory_pool = &pool, .use_threads = false};
    if (file.starts_with("ARROW1")) {
        const auto reader = checked(arrow::ipc::RecordBatchFileReader::Open(input, options));
        auto next = [&, at = 0]() mutable -> arrow::Result<std::shared_ptr<arrow::RecordBatch>> {
            if (at == reader->num_record_batches())
                return nullptr;
            return reader->ReadRecordBatch(at++);
        };
        const auto batches = checked(
            arrow::RecordBatchReader::MakeFromIterator(arrow::MakeFunctionIterator(next), reader->schema()));
        return readBatches(*batches, *reader->schema(), 0, mostBytes, begin, add);
    }
    const auto stream = checked(arrow::ipc::RecordBatchStreamReader::Open(input, options));
    readBatches(*stream, *stream->schema(), 0, mostBytes, begin, add);
}

template <typename Builder>
arrow::Status appendNumber(arrow::ArrayBuilder* builder, std::string_view cell)
{
    typename Builder::value_type number{};
    std::from_chars(cell.data(), cell.data() + cell.size(), number);
    return static_cast<Builder*>(builder)->Append(number);
}

std::string writeParquet(std::span<const ArrowModule::Field> fields, std::size_t rows,
                         const std::function<std::span<const std::string_view>(std::size_t)>& cellsOf)
{
    using Type = ArrowModule::Type;
    constexpr std::size_t groupBytes = 64 << 20;
    arrow::FieldVector columns;
    for (const auto& [name, type] : fields)
        columns.push_back(arrow::field(name, type == Type::Integer ? arrow::int64()
                                             : type == Type::Real  ? arrow::float64()
                                                                   : arrow::utf8()));
    const auto schema = arrow::schema(columns);
    arrow::MemoryPool* const pool = arrow::system_memory_pool();
    const auto output = checked(arrow::io::BufferOutputStream::Create());
    const auto writer = checked(parquet::arrow::FileWriter::Open(
        *schema, pool, output,
        parquet::WriterProperties::Builder().compression(parquet::Compression::SNAPPY)->build()));
    const auto group = checked(arrow::RecordBatchBuilder::Make(schema, pool));
    std::size_t bytes = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        for (int at = 0; const std::string_view cell : cellsOf(row)) {
            const Type type = fields[std::size_t(at)].type;
            arrow::ArrayBuilder* const column = group->GetField(at++);
            check(cell.empty()            ? column->AppendNull()
                  : type == Type::Integer ? appendNumber<arrow::Int64Builder>(column, cell)
                  : type == Type::Real    ? appendNumber<arrow::DoubleBuilder>(column, cell)
                                          : static_cast<arrow::StringBuilder*>(column)->Append(cell));
            bytes += cell.size() + sizeof(double);
        }
        if (bytes > groupBytes || row + 1 == rows) {
            check(writer->WriteTable(*checked(arrow::Table::FromRecordBatches({checked(group->Flush())}))));
            bytes = 0;
        }
    }
    check(writer->Close());
    return checked(output->Finish())->ToString();
}

} // namespace
} // namespace plateau

extern "C" const plateau::ArrowModule* plateauArrowModule()
{
    static const plateau::ArrowModule module{plateau::read, plateau::writeParquet};
    return &module;
}
