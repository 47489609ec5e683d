#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// A JSON value that keeps the order of keys and the digits of numbers.
struct JsonNode
{
    enum class Kind { Null, Boolean, Number, String, Array, Object };

    Kind kind = Kind::Null;
    std::string key;  ///< Its name in the object that holds it.
    std::string text; ///< A string's content; a number or a Boolean as written.
    std::vector<JsonNode> children;

    [[nodiscard]] bool isArray() const { return kind == Kind::Array; }
    [[nodiscard]] bool isObject() const { return kind == Kind::Object; }
    [[nodiscard]] bool isScalar() const { return !isArray() && !isObject(); }
    [[nodiscard]] bool has(std::string_view name) const;

    /// The member of that name, or a null.
    [[nodiscard]] const JsonNode& operator[](std::string_view name) const;

    /// A scalar's text, which is empty for null; anything else as JSON.
    [[nodiscard]] std::string cell() const;
};

/// `text` as a JSON string, on one line.
[[nodiscard]] std::string jsonQuoted(std::string_view text);

/// Whether JSON's grammar takes `text` as a number: not "007", "+1" or "1.".
[[nodiscard]] bool isJsonNumber(std::string_view text);

} // namespace plateau
