#include "app/python/binding/Binding.h"

#include "core/features/FeatureMap.h"
#include "core/goals/Goal.h"

namespace plateau::python {
namespace {

using NumberCells = py::array_t<double, py::array::forcecast>;

/// @param columns each a name, a role, whether it has decimal commas, and its cells: numbers or texts.
Table tableOfColumns(const std::vector<std::tuple<std::string, std::string, bool, py::object>>& columns,
                     std::size_t rows, const std::optional<DenseRows>& embeddings)
{
    Table table;
    std::vector<std::variant<std::vector<std::string>, NumberCells>> values;
    for (const auto& [name, role, decimalComma, cells] : columns) {
        table.columns.push_back({name, roleNamed(role), decimalComma});
        if (py::len(cells) != rows)
            throw Error("The column \"{}\" has {} cells, not {}.", name, py::len(cells), rows);
        if (py::isinstance<py::array>(cells))
            values.emplace_back(cells.cast<NumberCells>());
        else
            values.emplace_back(cells.cast<std::vector<std::string>>());
    }
    runInterruptibly([&](const Progress& progress) {
        std::vector<std::string> cells(columns.size());
        for (std::size_t row = 0; row < rows; ++row) {
            progress.check();
            for (std::size_t at = 0; at < cells.size(); ++at) {
                if (const auto* numbers = std::get_if<NumberCells>(&values[at])) {
                    const double number = *numbers->data(row);
                    cells[at] = std::isnan(number) ? "" : fmt::to_string(number);
                    if (table.columns[at].decimalComma)
                        std::ranges::replace(cells[at], '.', ',');
                } else {
                    cells[at] = std::get<0>(values[at])[row];
                }
            }
            table.append(std::span<const std::string>(cells));
        }
    });
    if (embeddings)
        table.embeddings = {std::size_t(embeddings->cols()),
                            {embeddings->data(), embeddings->data() + embeddings->size()}};
    return table;
}

/// The inverse of the export's JSON, in which an empty list has no type.
Description descriptionOf(const py::dict& object)
{
    Description description;
    for (const auto& [key, value] : object) {
        Property& property = description.emplace_back(Property{key.cast<std::string>()});
        if (py::isinstance<py::str>(value)) {
            property.value = value.cast<std::string>();
        } else if (!py::isinstance<py::list>(value)) {
            property.value = value.cast<double>();
        } else if (const auto list = value.cast<py::list>();
                   list.empty() || py::isinstance<py::str>(list[0])) {
            property.value = list.cast<std::vector<std::string>>();
        } else if (py::isinstance<py::dict>(list[0])) {
            std::vector<Description> parts;
            for (const py::handle part : list)
                parts.push_back(descriptionOf(part.cast<py::dict>()));
            property.value = std::move(parts);
        } else {
            property.value = list.cast<Property::Numbers>();
        }
    }
    return description;
}

} // namespace

py::object matrixOf(const Dataset& data)
{
    return data.isSparse() ? py::cast(SparseRows(data.sparse())) : py::cast(DenseRows(data.dense()));
}

void bindFeatures(py::module_& module)
{
    py::class_<Table>(module, "Table").def(py::init(&tableOfColumns));

    py::class_<ItemFeatures>(module, "Features")
        .def_static("dense", [](DenseRows rows) { return ItemFeatures{Dataset(std::move(rows))}; })
        .def_static("sparse", [](const SparseRows& rows) { return ItemFeatures{Dataset(rows)}; })
        .def("matrix", [](const ItemFeatures& features) { return matrixOf(features.rows); });

    py::class_<FeatureMap>(module, "FeatureMap")
        .def(py::init([](const Table& table, const Settings& settings, bool paper) {
            const Scaling usual = paper ? Scaling::Unit : Scaling::Standard;
            const Scaling scaling =
                ranksByTopic(settings, table.columns, table.rowCount()) ? Scaling::Topics : usual;
            return interruptibly(
                [&](const Progress& progress) { return FeatureMap(table, {}, progress, scaling); });
        }))
        .def_static("described",
                    [](const std::vector<py::dict>& blocks, const Table& table) {
                        std::vector<Description> states(blocks.size());
                        std::ranges::transform(blocks, states.begin(), descriptionOf);
                        return FeatureMap(states, table.columns);
                    })
        .def("apply", [](const FeatureMap& map, const Table& table) {
            return interruptibly([&](const Progress& progress) {
                return ItemFeatures{map.apply(table, {}, progress), findOriginals(table)};
            });
        });
}

} // namespace plateau::python
