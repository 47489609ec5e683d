#include "core/io/json/JsonScanner.h"

#include "core/base/Error.h"
#include "core/io/Limits.h"

#include <simdjson.h>

#include <algorithm>
#include <charconv>

namespace plateau {
namespace {

constexpr std::size_t noJsonEnd = std::string_view::npos;

/// 0xd800 or 0xdc00 if `text` starts with the escape of a high or a low surrogate.
unsigned surrogateHalf(std::string_view text)
{
    unsigned code = 0;
    if (text.size() >= 6 && text.starts_with("\\u"))
        std::from_chars(text.data() + 2, text.data() + 6, code, 16);
    return (code & 0xf800) == 0xd800 ? code & 0xfc00 : 0;
}

void fillJsonNode(simdjson::ondemand::value value, JsonNode& node)
{
    using Type = simdjson::ondemand::json_type;
    const Type type = value.type();
    if (type == Type::object) {
        node.kind = JsonNode::Kind::Object;
        for (simdjson::ondemand::field field : value.get_object()) {
            node.children.emplace_back().key = field.unescaped_key().value();
            fillJsonNode(field.value(), node.children.back());
        }
    } else if (type == Type::array) {
        node.kind = JsonNode::Kind::Array;
        for (auto element : value.get_array())
            fillJsonNode(element.value(), node.children.emplace_back());
    } else if (type == Type::string) {
        node.kind = JsonNode::Kind::String;
        node.text = value.get_string().value();
    } else if (type != Type::null) {
        node.kind = type == Type::number ? JsonNode::Kind::Number : JsonNode::Kind::Boolean;
        const std::string_view token = value.raw_json_token();
        node.text = token.substr(0, token.find(' '));
    }
}

} // namespace

struct JsonScanner::Parser
{
    simdjson::ondemand::parser parser;
};

JsonScanner::JsonScanner(std::string_view text, std::string name)
    : m_text(text)
    , m_name(std::move(name))
    , m_parser(std::make_unique<Parser>())
{
}

JsonScanner::~JsonScanner() = default;

void JsonScanner::moveTo(std::size_t offset)
{
    const char* const text = m_text.data();
    for (const std::size_t end = std::min(offset, m_text.size()); m_offset < end; ++m_offset) {
        const char c = text[m_offset];
        m_line += c == '\n' || (c == '\r' && m_text.substr(m_offset + 1, 1) != "\n") ? 1 : 0;
    }
}

bool JsonScanner::hasMore()
{
    // Files that were joined have a byte order mark each. DOS ends one with Ctrl+Z.
    while (true) {
        moveTo(m_text.find_first_not_of(" \t\r\n\x1a\x1e", m_offset));
        if (!m_text.substr(m_offset).starts_with("\xef\xbb\xbf"))
            return m_offset < m_text.size();
        m_offset += 3;
    }
}

bool JsonScanner::take(char c)
{
    const bool isThere = hasMore() && m_text[m_offset] == c;
    m_offset += isThere ? 1 : 0;
    return isThere;
}

void JsonScanner::skipLine()
{
    moveTo(m_text.find_first_of("\r\n", m_offset));
}

std::size_t JsonScanner::copyString(std::size_t at)
{
    m_copy += m_text[at++];
    const char* const text = m_text.data();
    const std::size_t size = std::min(m_text.size(), m_offset + limits::rowBytes);
    while (at < size) {
        const std::size_t start = at;
        while (at + 1 < size && text[at] != '"' && text[at] != '\\' && (text[at] & 0xe0) != 0)
            ++at;
        m_copy.append(text + start, at - start);
        const char c = text[at];
        if (c == '\n' || c == '\r')
            return noJsonEnd;
        if (c == '\\') {
            const unsigned half = surrogateHalf(m_text.substr(at));
            const bool isPair = half == 0xd800 && surrogateHalf(m_text.substr(at + 6)) == 0xdc00;
            const std::size_t length = isPair ? 12 : half != 0 ? 6 : 2;
            m_copy += length == 6 ? "\\ufffd" : m_text.substr(at, length);
            at += length;
            continue;
        }
        if ((c & 0xe0) == 0)
            m_copy += fmt::format("\\u{:04x}", int(c));
        else
            m_copy += c;
        ++at;
        if (c == '"')
            return at;
    }
    return noJsonEnd;
}

std::size_t JsonScanner::copyWord(std::size_t at)
{
    const std::string_view word = m_text.substr(at, m_text.find_first_of(" \t\r\n,:[]{}\"", at) - at);
    if (word == "NaN")
        m_copy += "null";
    else if (word == "Infinity" || word == "-Infinity")
        m_copy += jsonQuoted(word);
    else if (word == "true" || word == "false" || word == "null" || isJsonNumber(word))
        m_copy += word;
    else
        m_copy += '?'; // simdjson does not check a token that is taken as text, but it refuses this one.
    m_copy += ' ';
    return at + word.size();
}

std::size_t JsonScanner::copyValue()
{
    m_copy = "[";
    std::string open;
    char last = ':';
    for (std::size_t at = m_offset; at < m_text.size();) {
        const char c = m_text[at];
        if (c == ' ' || c == '\t' || c == '\r' || c == '\n') {
            ++at;
            continue;
        }
        if (c == '{' || c == '[') {
            // Where no value can stand, this is the next record, after one that was cut off.
            if (last != ':' && !(open.ends_with('[') && (last == '[' || last == ',')))
                return noJsonEnd;
            open += c;
        } else if (c == '}' || c == ']') {
            if (!open.ends_with(c == '}' ? '{' : '['))
                return noJsonEnd;
            open.pop_back();
            if (last == ',')
                m_copy.pop_back();
        }
        if (c == '"')
            at = copyString(at);
        else if (std::string_view("{}[],:").find(c) == std::string_view::npos)
            at = copyWord(at);
        else
            m_copy += m_text[at++];
        last = c;
        if (open.size() > limits::nesting)
            throw Error("{}, line {}: the record is nested past the limit of {} levels. Flatten it.", m_name,
                        m_line, limits::nesting);
        if (m_copy.size() >= limits::rowBytes)
            throw Error("{}, line {}: the value is past the limit of {} MiB. Save the items as JSON Lines.",
                        m_name, m_line, limits::rowBytes / limits::mebibyte);
        if (open.empty())
            return at;
    }
    return noJsonEnd;
}

JsonScanner::Result JsonScanner::next(JsonNode& node)
{
    const std::size_t end = copyValue();
    if (end == noJsonEnd)
        return Result::Unclosed;
    moveTo(end);
    m_copy += ']';
    m_copy.reserve(m_copy.size() + simdjson::SIMDJSON_PADDING);
    node = {};
    try {
        simdjson::ondemand::document document =
            m_parser->parser.iterate(m_copy.data(), m_copy.size(), m_copy.capacity());
        for (auto element : document.get_array())
            fillJsonNode(element.value(), node);
    } catch (const simdjson::simdjson_error&) {
        return Result::Invalid;
    }
    return Result::Parsed;
}

} // namespace plateau
