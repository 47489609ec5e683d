#include "core/io/json/JsonNode.h"

#include <fmt/format.h>

#include <algorithm>

namespace plateau {

bool JsonNode::has(std::string_view name) const
{
    return std::ranges::find(children, name, &JsonNode::key) != children.end();
}

const JsonNode& JsonNode::operator[](std::string_view name) const
{
    static const JsonNode null;
    const auto found = std::ranges::find(children, name, &JsonNode::key);
    return found == children.end() ? null : *found;
}

std::string JsonNode::cell() const
{
    if (isScalar())
        return text;
    std::string json = isArray() ? "[" : "{";
    for (const JsonNode& child : children) {
        if (json.size() > 1)
            json += ',';
        if (isObject())
            json += jsonQuoted(child.key) + ':';
        json += child.kind == Kind::String ? jsonQuoted(child.text)
                : child.kind == Kind::Null ? "null"
                                           : child.cell();
    }
    return json + (isArray() ? ']' : '}');
}

std::string jsonQuoted(std::string_view text)
{
    std::string json = "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\\') {
            json += {'\\', c};
        } else if (c == '\n') {
            json += "\\n";
        } else if ((c & 0xe0) == 0) {
            json += fmt::format("\\u{:04x}", int(c));
        } else if (c == '\xc2' && text.substr(at, 2) == "\u0085") {
            // Python's splitlines() ends a line at this character, and at the next two.
            json += "\\u0085";
            at += 1;
        } else if (c == '\xe2' && (text.substr(at, 3) == "\u2028" || text.substr(at, 3) == "\u2029")) {
            json += text[at + 2] == '\xa8' ? "\\u2028" : "\\u2029";
            at += 2;
        } else {
            json += c;
        }
    }
    return json + '"';
}

bool isJsonNumber(std::string_view text)
{
    const auto take = [&](std::string_view any) {
        const bool isThere = !text.empty() && any.find(text.front()) != std::string_view::npos;
        text.remove_prefix(isThere ? 1 : 0);
        return isThere;
    };
    const auto takeDigits = [&] {
        const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
        text.remove_prefix(count);
        return count > 0;
    };
    take("-");
    if ((!take("0") && !takeDigits()) || (take(".") && !takeDigits()))
        return false;
    if (take("eE")) {
        take("+-");
        return takeDigits() && text.empty();
    }
    return text.empty();
}

} // namespace plateau
