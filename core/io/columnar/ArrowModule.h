#pragma once

#include "core/io/json/JsonNode.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// What the module in app/arrow offers. It holds Apache Arrow, which is large and which Debian 12 does not
/// have, so it is built where Arrow is at hand and loaded only for a file that needs it. Its functions throw
/// std::runtime_error with Arrow's message, or std::length_error past the limit on memory.
struct ArrowModule
{
    struct Layout
    {
        std::vector<std::string> names;
        bool isNested = false;     ///< Some column holds lists or records.
        std::vector<bool> isPlain; ///< By column: it holds numbers or text that is known to be UTF-8.
        std::string huggingFace;   ///< The JSON in which Hugging Face describes the columns, if there is any.
        std::size_t rows = 0;      ///< 0 if the file does not say.
    };

    enum class Type { Text, Integer, Real };

    struct Field
    {
        std::string name;
        Type type = Type::Text;
    };

    /// Reads Parquet, Feather or an Arrow stream. Each row is an object, whose strings may hold any bytes.
    void (*read)(std::string_view file, std::size_t mostBytes,
                 const std::function<void(const Layout&)>& begin,
                 const std::function<void(JsonNode& row)>& add) = nullptr;

    /// The bytes of a Parquet file. An empty cell is null, and any other must be of its field's type.
    std::string (*writeParquet)(
        std::span<const Field> fields, std::size_t rows,
        const std::function<std::span<const std::string_view>(std::size_t row)>& cellsOf) = nullptr;
};

} // namespace plateau
