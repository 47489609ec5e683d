#include "core/io/arff/ArffSyntax.h"

#include "core/base/Error.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/arff/Arff.h"
#include "core/io/files/FileBytes.h"

namespace plateau {
namespace {

/// Takes words from the front of a line.
class ArffWords
{
public:
    explicit ArffWords(std::string_view line)
        : m_rest(line)
    {
    }

    [[nodiscard]] bool atEnd()
    {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t"), m_rest.size()));
        return m_rest.empty() || m_rest.front() == '%';
    }

    bool skip(char mark)
    {
        const bool isThere = !atEnd() && m_rest.front() == mark;
        m_rest.remove_prefix(isThere ? 1 : 0);
        return isThere;
    }

    /// A quoted word, or else the text up to one of `stops`.
    std::string take(std::string_view stops)
    {
        m_wasQuoted = !atEnd() && (m_rest.front() == '\'' || m_rest.front() == '"');
        if (m_wasQuoted)
            return takeQuoted();
        const std::string_view word = m_rest.substr(0, m_rest.find_first_of(stops));
        m_rest.remove_prefix(word.size());
        return std::string(trimmed(word));
    }

    std::string takeValue(std::string_view stops)
    {
        std::string word = take(stops);
        return word == "?" && !m_wasQuoted ? std::string() : word;
    }

    std::string takeKeyword() { return asciiLower(take(" \t%{[(")); }

    [[nodiscard]] bool hasOpenQuote() const { return m_hasOpenQuote; }

private:
    std::string takeQuoted()
    {
        std::string word;
        for (std::size_t at = 1; at < m_rest.size(); ++at) {
            if (m_rest[at] == m_rest.front()) {
                m_rest.remove_prefix(at + 1);
                return word;
            }
            const bool isEscape = m_rest[at] == '\\' && at + 1 < m_rest.size();
            const std::size_t known =
                isEscape ? std::string_view("nrt\\'\"%").find(m_rest[at + 1]) : std::string_view::npos;
            if (known != std::string_view::npos) {
                word += std::string_view("\n\r\t\\'\"%")[known];
                ++at;
            } else if (m_rest.substr(at, 6) == "\\u001E") { // Weka's one other escape.
                word += '\x1e';
                at += 5;
            } else {
                word += m_rest[at];
            }
        }
        m_rest = {};
        m_hasOpenQuote = true;
        return word;
    }

    std::string_view m_rest;
    bool m_wasQuoted = false;
    bool m_hasOpenQuote = false;
};

/// The list may go on over several lines. @return false if it is not closed.
bool readNominalValues(ArffWords& words, LineWalk& lines, ArffAttribute& attribute)
{
    while (!words.skip('}')) {
        if (words.atEnd()) {
            if (words.hasOpenQuote() || !lines.next() || lines.line().starts_with('@'))
                return false;
            words = ArffWords(lines.line());
        } else if (!words.skip(',')) {
            std::string value = words.take(",\t}%");
            if (attribute.values.empty())
                attribute.zero = value;
            attribute.values.insert(std::move(value));
        }
    }
    return true;
}

ArffAttribute readArffAttribute(ArffWords& words, LineWalk& lines, const QString& path)
{
    using enum ArffAttribute::Type;
    const std::size_t line = lines.number();
    ArffAttribute attribute{.name = words.take(" \t{")};
    if (words.skip('{')) {
        attribute.type = Nominal;
        if (!readNominalValues(words, lines, attribute))
            throw Error("{}, line {}: the values of {} do not end. Close their quotes and braces.",
                        shownName(path), line, excerpt(attribute.name));
        return attribute;
    }
    const std::string type = words.takeKeyword();
    if (type == "numeric" || type == "real" || type == "integer")
        attribute.zero = "0";
    else if (type == "string" || type == "date")
        attribute.type = type == "string" ? String : Date;
    else if (type == "relational")
        attribute.type = Relational;
    else
        throw Error(
            "{}, line {}: the type of {} is {}. Make it numeric, string, date or a list in braces, and "
            "quote a name that has spaces.",
            shownName(path), line, excerpt(attribute.name), excerpt(type));
    return attribute;
}

constexpr std::string_view arffOpenQuote = "a quotation mark is not closed";

std::string_view readArffWeight(ArffWords& words, ArffRow& row)
{
    words.skip(',');
    row.hasWeight = words.skip('{') && !words.take("}").empty() && words.skip('}');
    if (words.hasOpenQuote())
        return arffOpenQuote;
    return words.atEnd() ? "" : "it has more values than there are attributes";
}

std::string_view readDenseArff(ArffWords words, std::size_t attributes, std::string_view stops, ArffRow& row)
{
    row.values.clear();
    for (std::size_t at = 0; at < attributes; ++at) {
        const bool followsComma = at > 0 && words.skip(',');
        if (words.atEnd() && !followsComma)
            return words.hasOpenQuote() ? arffOpenQuote : "it has fewer values than there are attributes";
        row.values.push_back({at, words.takeValue(stops)});
    }
    return readArffWeight(words, row);
}

std::string_view readSparseArff(ArffWords words, std::size_t attributes, ArffRow& row)
{
    row.values.clear();
    while (!words.skip('}')) {
        if (words.atEnd())
            return words.hasOpenQuote() ? arffOpenQuote : "its brace is not closed";
        const std::string word = words.take(" \t,}");
        const std::optional<std::size_t> index = exactNumber<std::size_t>(word);
        if (!index || *index >= attributes)
            return "an index is not that of an attribute, counted from 0";
        row.values.push_back({*index, words.takeValue(",\t}")});
        words.skip(',');
    }
    std::ranges::sort(row.values, {}, &ArffValue::attribute);
    if (std::ranges::adjacent_find(row.values, {}, &ArffValue::attribute) != row.values.end())
        return "it has an index twice";
    return readArffWeight(words, row);
}

} // namespace

ArffHeader readArffHeader(LineWalk& lines, const QString& path)
{
    ArffHeader header;
    std::size_t depth = 0; // Of relational attributes, whose own attributes are not columns.
    while (lines.next()) {
        if (lines.line().starts_with(arffClassComment))
            header.className = ArffWords(lines.line().substr(arffClassComment.size())).take(" ");
        ArffWords words(lines.line());
        if (words.atEnd())
            continue;
        const std::string keyword = words.takeKeyword();
        if (keyword == "@data" && !header.attributes.empty() && words.atEnd())
            return header;
        if (keyword == "@attribute") {
            ArffAttribute attribute = readArffAttribute(words, lines, path);
            const bool opens = attribute.type == ArffAttribute::Type::Relational;
            if (depth == 0)
                header.attributes.push_back(std::move(attribute));
            depth += opens ? 1 : 0;
        } else if (keyword == "@end" && depth > 0) {
            --depth;
        } else if (keyword != "@relation" && !keyword.starts_with("@input") &&
                   !keyword.starts_with("@output")) {
            throw Error("{}, line {}: {} is out of place. An ARFF file has @attribute lines, then a line "
                        "@data, then its rows.",
                        shownName(path), lines.number(), excerpt(lines.line()));
        }
        if (header.attributes.size() > limits::sparseAttributes)
            throw Error("{} has over {} attributes. Save it as LIBSVM.", shownName(path),
                        limits::sparseAttributes);
    }
    throw Error("{} has no @data line, so it may be cut short. Get the whole file.", shownName(path));
}

std::string_view readArffRow(std::string_view line, std::size_t attributes, ArffRow& row)
{
    ArffWords words(line);
    if (words.skip('{'))
        return readSparseArff(words, attributes, row);
    const std::string_view fault = readDenseArff(words, attributes, ",\t%", row);
    // Weka also takes spaces between values.
    const bool maySplitAtSpaces = !fault.empty() && line.find(',') == std::string_view::npos;
    return maySplitAtSpaces && readDenseArff(words, attributes, " \t%", row).empty() ? "" : fault;
}

std::string arffQuoted(std::string_view text)
{
    const auto isPlain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
               c == '-' || c == '.';
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain))
        return std::string(text);
    std::string quoted = "'";
    for (const char c : text) {
        const std::size_t special = std::string_view("\n\r\t\\'\"%").find(c);
        if (special != std::string_view::npos)
            quoted += '\\';
        quoted += special == std::string_view::npos ? c : std::string_view("nrt\\'\"%")[special];
    }
    return quoted + '\'';
}

} // namespace plateau
