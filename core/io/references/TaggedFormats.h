#pragma once

#include <QRegularExpression>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// A format of bibliographic records with a tag at the start of each field.
struct TaggedFormat
{
    std::string_view name; ///< In the format table.
    std::string_view title;
    QRegularExpression start;                ///< Matches what precedes a value, and captures the tag.
    std::string_view first;                  ///< The tag that starts a record.
    std::string_view last;                   ///< The one that ends it; empty if there is none.
    std::string_view database;               ///< Where such files come from, unless they say otherwise.
    std::vector<std::string_view> lineLists; ///< The tags whose continued lines are further values.
    std::map<std::string_view, std::string_view> risTags; ///< By its own tag: that of RIS, or a field's name.

    /// As a Record names the field: "medline_STAT" for one that RIS has no place for.
    [[nodiscard]] std::string risTagOf(std::string_view tag) const;

    /// The line's tag, with which the line is left holding the value; empty if it has none.
    std::string_view takeTag(std::string_view& line) const;
};

/// "medline", "ovid", "wos" or "endnote"; RIS for any other name.
[[nodiscard]] const TaggedFormat& taggedFormat(std::string_view name);

} // namespace plateau
