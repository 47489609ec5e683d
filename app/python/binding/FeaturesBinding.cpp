#include "app/python/binding/Binding.h"

#include "core/analysis/Themes.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/encoders/Recommendation.h"
#include "core/encoders/SourceVectors.h"
#include "core/features/FeatureMap.h"
#include "core/goals/Goal.h"
#include "core/io/images/Pictures.h"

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

/// Makes the settings' encoder ready for `table`, and names it in them.
void settleEncoder(Settings& settings, const Table& table)
{
    settings.encoder = interruptibly([&](const Progress& progress) {
        const KnownEncoder* known = findEncoder(resolvedEncoder(settings.encoder, table));
        const bool downloads = known && !firstUnsoundFile(*known, encoderFolder(known->name)).isEmpty();
        const auto application = downloads ? std::make_unique<NetworkApplication>() : nullptr;
        return prepareEncoder(settings.encoder, table, progress);
    });
}

ItemFeatures learnFeatures(const Table& table, const Settings& settings,
                           const std::vector<std::string>& classes, bool paper)
{
    return interruptibly([&](const Progress& progress) {
        const PictureLoader pictures = pictureLoader(".");
        const auto map = std::make_shared<const FeatureMap>(table, pictures, progress,
                                                            paper ? Scaling::Unit : Scaling::Standard);
        ItemFeatures features{{.items = map->apply(table, pictures, progress), .map = map}};
        LoopFeatures& loop = features.loop;
        features.originals = findOriginals(table);
        if (ranksByTopic(settings, table.columns, table.rowCount()))
            features.topics = topicFeatures(table, progress);
        const LoopFeatures& words = features.topics ? *features.topics : loop;
        features.described = itemsLike(settings.description, *words.map, table.columns, words.items);
        if (settings.encoder != builtInEncoder) {
            features.encoder = PretrainedEncoder::shared(settings.encoder, progress);
            loop.names = features.encoder->itemVectors(table, ".", classes, progress);
            loop.vectorMap.emplace(loop.items, loop.names);
            loop.items = loop.vectorMap->apply(loop.items, std::exchange(loop.names.items, {}));
        }
        return features;
    });
}

ItemFeatures featuresLike(const ItemFeatures& known, const Table& table)
{
    return interruptibly([&](const Progress& progress) {
        Dataset rows = known.loop.map->apply(table, pictureLoader("."), progress);
        if (known.encoder)
            rows = known.loop.vectorMap->apply(rows, known.encoder->encode(table, ".", progress));
        return ItemFeatures{{std::move(rows)}};
    });
}

void setGuesses(ItemFeatures& features,
                const std::vector<std::pair<std::string, std::optional<float>>>& given)
{
    if (std::ssize(given) != features.loop.items.rows())
        throw Error("There are {} rows, but {} guesses. Give None where there is no guess.",
                    features.loop.items.rows(), given.size());
    auto guesses = std::make_shared<Guesses>();
    for (const auto& [answer, confidence] : given)
        guesses->items.push_back({answer, confidence});
    features.loop.guesses = std::move(guesses);
}

/// `table` has the items' cells, or else no columns.
py::list themesOf(const ItemFeatures& features, const Table& table, std::size_t count)
{
    const LoopFeatures& loop = features.loop;
    const std::vector<ItemId> originals =
        features.originals.empty() ? itemsBetween(0, loop.items.rows()) : features.originals;
    const auto cells = [&](ItemId item) {
        return table.columns.empty() ? std::string() : std::string(table.packed(std::size_t(item)));
    };
    const std::vector<Theme> themes = interruptibly([&](const Progress& progress) {
        return findThemes({loop.items, loop.map.get(), originals, table.columns, cells}, count, progress);
    });
    return listOf(themes, [](const Theme& theme) { return py::make_tuple(theme.words, theme.items); });
}

} // namespace

py::object matrixOf(const Dataset& data)
{
    return data.isSparse() ? py::cast(SparseRows(data.sparse())) : py::cast(DenseRows(data.dense()));
}

void bindFeatures(py::module_& module)
{
    py::class_<Table>(module, "Table").def(py::init(&tableOfColumns));
    module.def("settle_encoder", &settleEncoder);
    py::class_<ItemFeatures>(module, "Features")
        .def(py::init(&learnFeatures))
        .def_static("dense", [](DenseRows rows) { return ItemFeatures{{Dataset(std::move(rows))}}; })
        .def_static("sparse", [](const SparseRows& rows) { return ItemFeatures{{Dataset(rows)}}; })
        .def_static("exported",
                    [](const std::vector<py::dict>& blocks, const Table& table) {
                        std::vector<Description> states(blocks.size());
                        std::ranges::transform(blocks, states.begin(), descriptionOf);
                        return ItemFeatures{
                            {.map = std::make_shared<const FeatureMap>(states, table.columns)}};
                    })
        .def("set_guesses", &setGuesses)
        .def("like", &featuresLike)
        .def("themes", &themesOf)
        .def("matrix", [](const ItemFeatures& features) { return matrixOf(features.loop.items); });
}

} // namespace plateau::python
