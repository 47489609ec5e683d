#pragma once

#include "core/base/Description.h"
#include "core/data/Table.h"
#include "core/features/Picture.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

struct Feature
{
    std::int32_t index = 0; ///< Within its encoder's run.
    float value = 0;
};

/// The row that is being encoded.
struct EncoderInput
{
    std::size_t row = 0;
    std::span<const std::string_view> cells;
    const PictureLoader& pictures;
    std::span<const float> embedding = {};
};

/// What a feature stands for, to explain a prediction. All is unset if that cannot be put into words.
struct FeatureOrigin
{
    std::string_view term;             ///< A word, or another term of a text.
    std::optional<std::size_t> column; ///< Or the column that it comes from.
    std::optional<std::int32_t> index; ///< In a column of `index:value` pairs, which pair.
    double scale = 1;                  ///< Turns the feature back into that pair's value.
};

/// Makes a run of features from some columns. Read-only once built, so threads can share it.
class Encoder
{
public:
    virtual ~Encoder() = default;

    [[nodiscard]] virtual std::size_t width() const = 0;

    /// About how many of a row's features are not zero.
    [[nodiscard]] virtual std::size_t filled() const { return width(); }

    /// Appends the row's features in ascending order of index. Zeros may be left out.
    virtual void encode(const EncoderInput& input, std::vector<Feature>& features) const = 0;

    /// All that it takes to encode a row, as in docs/file-formats.md. `columns` are those of the table.
    [[nodiscard]] virtual Description describe(std::span<const Column> /*columns*/) const { return {}; }

    [[nodiscard]] virtual FeatureOrigin originOf(std::size_t /*feature*/) const { return {}; }
    /// What its constructor from a Description takes: describe(), and anything that an export leaves out.
    [[nodiscard]] virtual Description state(std::span<const Column> columns) const
    {
        return describe(columns);
    }
};

/// The position of the column that a description names. @throws Error if there is none.
inline std::size_t describedColumn(std::span<const Column> columns, std::string_view name)
{
    const auto found = std::ranges::find(columns, name, &Column::name);
    if (found == columns.end())
        throw Error("There is no column \"{}\", which the model needs.", name);
    return std::size_t(found - columns.begin());
}

/// Up to `limit` evenly spaced positions in [0, count), for learning an encoder from a large table.
inline std::vector<std::size_t> spreadRows(std::size_t count, std::size_t limit)
{
    std::vector<std::size_t> rows(count < limit ? count : limit);
    for (std::size_t i = 0; i < rows.size(); ++i)
        rows[i] = i * count / rows.size();
    return rows;
}

} // namespace plateau
