#pragma once

#include "core/io/Source.h"
#include "core/io/json/JsonNode.h"

#include <unordered_map>

namespace plateau {

struct JsonRecord
{
    std::size_t line = 0;
    JsonNode node;
};

/// Builds a table from JSON objects. Columns come in the order in which their keys are first seen.
class JsonRows
{
public:
    explicit JsonRows(Source& source);

    /// Puts a value into the row at hand. An object's members become the columns `name.member`.
    /// @throws Error past a limit, as do the next two.
    void put(const std::string& name, const JsonNode& value);
    void put(const std::string& name, std::string cell, std::optional<Role> role = {});
    void endRow();

    /// Sets the line that messages name.
    void setLine(std::size_t line) { m_line = line; }

    /// Call once, after the last row.
    void finish();

private:
    void putLabels(const std::string& name, const JsonNode& list);

    Source& m_source;
    std::unordered_map<std::string, std::size_t> m_positions;
    std::vector<std::string> m_cells;
    std::size_t m_line = 0;
    std::size_t m_emptyCells = 0;
    std::size_t m_filledCells = 0;
    std::vector<std::size_t> m_repeatLines;
    std::vector<std::size_t> m_multiLabelLines;
};

} // namespace plateau
