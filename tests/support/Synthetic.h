#pragma once

#include "core/base/Random.h"
#include "core/data/Dataset.h"
#include "core/data/Table.h"
#include "core/models/Examples.h"

namespace plateau::test {

inline DenseRows rowsOf(std::initializer_list<std::initializer_list<float>> values)
{
    return DenseRows(values);
}

inline Dataset datasetOf(const DenseRows& rows, bool sparse = false)
{
    return sparse ? Dataset(SparseRows(rows.sparseView())) : Dataset(rows);
}

inline DenseRows denseOf(const Dataset& data)
{
    return data.isSparse() ? DenseRows(data.sparse()) : data.dense();
}

inline Table tableOf(std::vector<Column> columns, const std::vector<std::vector<std::string>>& rows)
{
    Table table;
    table.columns = std::move(columns);
    for (const std::vector<std::string>& row : rows)
        table.append(row);
    return table;
}

/// Gaussian clouds of deviation 1. Item i has class i % classCount; class k lies `distance` along axis k.
struct Blobs
{
    Blobs(ItemId count, int classes, double distance = 4, std::uint64_t seed = 1)
        : rows(count, classes + 1)
        , classCount(classes)
    {
        Random random(seed);
        for (ItemId item = 0; item < count; ++item) {
            for (int axis = 0; axis < rows.cols(); ++axis)
                rows(item, axis) = float(random.normal() + (axis == classOf(item) ? distance : 0));
        }
    }

    [[nodiscard]] int classOf(ItemId item) const { return item % classCount; }

    /// The first `count` items, with their classes.
    [[nodiscard]] Examples examples(ItemId count) const
    {
        Examples result{.classCount = std::size_t(classCount)};
        for (ItemId item = 0; item < count; ++item)
            result.add(item, classOf(item));
        return result;
    }

    /// Numeric columns and a last one of labels "c0", "c1", ...; the items in `wrong` get the next class.
    [[nodiscard]] Table table(std::span<const ItemId> wrong = {}) const
    {
        std::vector<std::vector<std::string>> cells(std::size_t(rows.rows()));
        std::vector<Column> columns;
        for (int axis = 0; axis < rows.cols(); ++axis) {
            columns.push_back({"x" + std::to_string(axis), Role::Numeric});
            // Whole numbers are written the same in every locale.
            for (ItemId item = 0; item < rows.rows(); ++item)
                cells[item].push_back(std::to_string(int(1000 * rows(item, axis))));
        }
        columns.push_back({"label", Role::Label});
        for (ItemId item = 0; item < rows.rows(); ++item)
            cells[item].push_back("c" + std::to_string(classOf(item)));
        for (const ItemId item : wrong)
            cells[item].back() = "c" + std::to_string(classOf(item + 1));
        return tableOf(std::move(columns), cells);
    }

    DenseRows rows;
    int classCount;
};

} // namespace plateau::test
