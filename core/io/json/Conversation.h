#pragma once

#include <QString>

#include <string_view>
#include <vector>

namespace plateau {

struct Turn
{
    QString speaker;
    QString text;
};

/// The turns of a cell that holds a JSON list of chat messages; none for any other cell.
[[nodiscard]] std::vector<Turn> turnsOf(std::string_view cell);

} // namespace plateau
