#include "core/features/CommonTerms.h"

#include "core/base/Random.h"

#include <algorithm>
#include <unordered_set>

namespace plateau {
namespace {

/// For each of the encoder's features, how many of the rows have it.
std::vector<std::size_t> rowsWithFeature(const Encoder& encoder, const Table& table,
                                         std::span<const ItemId> rows, bool countsRepeats,
                                         const Progress& progress)
{
    std::vector<std::size_t> counts(encoder.width());
    std::unordered_set<std::uint64_t> seen;
    std::vector<std::string_view> cells;
    std::vector<Feature> features;
    for (const ItemId row : rows) {
        progress.check();
        table.split(row, cells);
        features.clear();
        encoder.encode({std::size_t(row), cells, PictureLoader()}, features);
        std::uint64_t hash = 0;
        for (const Feature& feature : features)
            hash = Random(hash, std::uint64_t(feature.index)).next();
        if (!countsRepeats && !seen.insert(hash).second)
            continue;
        for (const Feature& feature : features)
            counts[feature.index] += feature.value != 0 ? 1 : 0;
    }
    return counts;
}

/// Shortens the lists of `state` that have an entry for each feature.
void keepFeatures(Description& state, const std::vector<std::size_t>& kept)
{
    const auto shorten = [&]<typename List>(List* list) {
        if (!list)
            return;
        List shorter(kept.size());
        std::ranges::transform(kept, shorter.begin(), [&](std::size_t at) { return (*list)[at]; });
        *list = std::move(shorter);
    };
    for (Property& property : state) {
        shorten(std::get_if<Property::Numbers>(&property.value));
        if (property.name != "columns")
            shorten(std::get_if<std::vector<std::string>>(&property.value));
    }
}

} // namespace

std::shared_ptr<const FeatureMap> withCommonTerms(const FeatureMap& map, const Table& table,
                                                  std::span<const ItemId> rows, const Progress& progress)
{
    // Names may repeat, so the states know the columns by their positions.
    std::vector<Column> columns = table.columns;
    for (std::size_t at = 0; at < columns.size(); ++at)
        columns[at].name = std::to_string(at);

    std::vector<Description> states;
    bool isShorter = false;
    for (const auto& encoder : map.encoders()) {
        Description& state = states.emplace_back(encoder->state(columns));
        const std::string kind = propertyOf<std::string>(state, "kind");
        if (kind != "text" && kind != "categorical" && kind != "vector")
            continue;
        const std::vector<std::size_t> counts =
            rowsWithFeature(*encoder, table, rows, kind != "text", progress);
        std::vector<std::size_t> kept;
        for (std::size_t feature = 0; feature < counts.size(); ++feature) {
            if (counts[feature] >= 2)
                kept.push_back(feature);
        }
        isShorter = isShorter || kept.size() < counts.size();
        keepFeatures(state, kept);
        if (kept.empty())
            states.pop_back();
    }
    if (states.empty())
        throw Error("No two items have a word or a category in common, so the model would only list them. "
                    "Add more data.");
    return isShorter ? std::make_shared<const FeatureMap>(states, columns) : nullptr;
}

} // namespace plateau
