#pragma once

#include <QRegularExpression>

#include <map>
#include <span>
#include <string_view>

namespace plateau {

/// A format of bibliographic records with a tag at the start of each field.
struct TaggedFormat
{
    std::string_view name; ///< In the format table.
    std::string_view title;
    QRegularExpression start; ///< Matches what precedes a value, and captures the tag.
    std::string_view first;   ///< The tag that starts a record.
    std::string_view last;    ///< The one that ends it; empty if there is none.
    std::map<std::string_view, std::string_view> columns; ///< By tag.

    /// The line's tag, with which the line is left holding the value; empty if it has none.
    std::string_view takeTag(std::string_view& line) const;
};

/// RIS, which is first, MEDLINE, Web of Science and EndNote.
[[nodiscard]] std::span<const TaggedFormat> taggedFormats();

} // namespace plateau
