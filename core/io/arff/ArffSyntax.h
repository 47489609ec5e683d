#pragma once

#include "core/io/files/LineWalk.h"

#include <QString>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace plateau {

struct ArffAttribute
{
    enum class Type { Numeric, Nominal, String, Date, Relational };

    std::string name;
    Type type = Type::Numeric;
    std::string zero;                          ///< What a sparse row means by leaving it out.
    std::set<std::string, std::less<>> values; ///< Of a nominal attribute.
};

struct ArffHeader
{
    std::vector<ArffAttribute> attributes;
    std::optional<std::string> className; ///< From the comment of an export.
};

struct ArffValue
{
    std::size_t attribute = 0;
    std::string text; ///< Empty if it is missing.
};

struct ArffRow
{
    std::vector<ArffValue> values; ///< In ascending order of attribute.
    bool hasWeight = false;
};

/// Reads up to and including the @data line.
/// @throws Error, which names `path` and the line.
[[nodiscard]] ArffHeader readArffHeader(LineWalk& lines, const QString& path);

/// @return what is wrong with the row; empty if all is well.
[[nodiscard]] std::string_view readArffRow(std::string_view line, std::size_t attributes, ArffRow& row);

/// A name or a value as it must be written.
[[nodiscard]] std::string arffQuoted(std::string_view text);

} // namespace plateau
