#include "core/project/review/Explainer.h"

#include "core/features/FeatureMap.h"
#include "core/loop/FeatureSpace.h"
#include "core/models/Model.h"
#include "core/project/file/Store.h"

#include <algorithm>

namespace plateau {
namespace {

/// The features of an item that stand for one word or column.
struct NamedFeatures
{
    Influence influence;
    std::vector<Eigen::Index> features;
};

Influence termInfluence(std::string_view term)
{
    if (term.size() > 1 && term.front() == '#')
        return {"digits in a word", std::string(term.substr(1))};
    return {.name = std::string(term), .isWord = true};
}

/// Names the features of `row` that are not zero. Those of pictures have no names.
std::vector<NamedFeatures> nameFeatures(const FeatureMap& map, const DenseRows& row,
                                        std::span<const Column> columns,
                                        const std::vector<std::string>& cells)
{
    std::vector<NamedFeatures> named;
    std::map<std::size_t, NamedFeatures> byColumn;
    Eigen::Index feature = 0;
    for (const auto& encoder : map.encoders()) {
        for (std::size_t at = 0; at < encoder->width() && feature < row.cols(); ++at, ++feature) {
            if (row(0, feature) == 0)
                continue;
            const FeatureOrigin origin = encoder->originOf(at);
            if (!origin.term.empty())
                named.push_back({termInfluence(origin.term), {feature}});
            else if (origin.column && origin.index)
                named.push_back({{fmt::format("{} {}", columns[*origin.column].name, *origin.index),
                                  fmt::format("{:.4g}", row(0, feature) * origin.scale)},
                                 {feature}});
            else if (origin.column)
                byColumn[*origin.column].features.push_back(feature);
        }
    }
    for (auto& [column, each] : byColumn)
        named.push_back({{columns[column].name, cells[column]}, std::move(each.features)});
    return named;
}

/// One output a class, also for two classes; or the number.
Eigen::RowVectorXf outputsFor(const Model& model, const Dataset& row, std::size_t classCount)
{
    const DenseRows outputs = model.outputs(row, 0, 1);
    Eigen::RowVectorXf all = Eigen::RowVectorXf::Zero(std::max<Eigen::Index>(1, Eigen::Index(classCount)));
    all.tail(outputs.cols()) = outputs.row(0);
    return all;
}

Dataset rowWithout(const Dataset& row, std::span<const Eigen::Index> features)
{
    const auto zeroed = [&](auto values) {
        for (const Eigen::Index feature : features)
            values.coeffRef(0, feature) = 0;
        return Dataset(std::move(values)).withGuesses(row.guesses());
    };
    return row.isSparse() ? zeroed(row.sparse()) : zeroed(row.dense());
}

} // namespace

Explanation Explainer::explain(const Snapshot& snapshot, Learner& learner, ItemId item, std::size_t count,
                               const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    if (std::size_t(item) >= labels.items().count())
        throw Error("There is no item {}.", std::int64_t(item) + 1);
    const std::shared_ptr<const Model> model = learner.model(snapshot, progress);
    const Dataset row = learner.features(snapshot, progress)->items.subset({&item, 1});
    Explanation explanation{.prediction =
                                traitsOf(snapshot.settings.task).predict(*model, row, labels).front()};

    // `lean` weighs the outputs so that they sum to the prediction's lead over the runner-up, or to the
    // number.
    const std::size_t classCount = labels.classes().size();
    const Eigen::RowVectorXf whole = outputsFor(*model, row, classCount);
    Eigen::RowVectorXf lean = Eigen::RowVectorXf::Unit(whole.size(), 0);
    if (model->setThreshold()) {
        Eigen::Index likeliest = 0;
        whole.maxCoeff(&likeliest);
        lean = Eigen::RowVectorXf::Unit(whole.size(), likeliest);
        explanation.caveat = fmt::format("The weights are for and against the likeliest class, {}.",
                                         labels.classes()[std::size_t(likeliest)].name);
    } else if (classCount > 0) {
        const auto best = Eigen::Index(*labels.classIndex(explanation.prediction.label.classId()));
        Eigen::RowVectorXf others = whole;
        others[best] = -std::numeric_limits<float>::infinity();
        Eigen::Index second = 0;
        others.maxCoeff(&second);
        explanation.runnerUp = labels.classes()[std::size_t(second)].id;
        lean.setZero();
        lean[best] = 1;
        lean[second] = -1;
    }

    const Database database = openReader(snapshot);
    if (readEmbeddingWidth(database) > 0) {
        explanation.caveat = "The model sees only the embeddings, whose numbers have no names.";
        return explanation;
    }
    const bool namesClass = !explanation.caveat.empty();
    if (!columnsWith(snapshot.columns, Role::Image).empty())
        explanation.caveat = "What the model sees in a picture cannot be put into words.";
    else if (!namesClass && snapshot.guesses)
        explanation.caveat = "The model starts from another model's guess, which is not listed here.";
    else if (!namesClass && !snapshot.log.encoder().empty())
        explanation.caveat = "The model also weighs the meaning of the whole text, which no "
                             "single word stands for.";
    else if (!namesClass && !model->isAdditive())
        explanation.caveat = "This model weighs things together, so their effects do not add up.";
    if (std::ranges::all_of(snapshot.columns, [](const Column& column) {
            return column.role == Role::Image || !isFeature(column.role);
        }))
        return explanation;

    Table cells;
    cells.columns = snapshot.columns;
    cells.appendPacked(readCells(database, item));
    // A weight is what the lean loses without the word, or with the column at its mean.
    for (NamedFeatures& each : nameFeatures(*learner.featureMap(snapshot, progress),
                                            row.isSparse() ? DenseRows(row.sparse()) : row.dense(),
                                            snapshot.columns, cells.row(0))) {
        progress.check();
        each.influence.weight =
            lean.dot(whole - outputsFor(*model, rowWithout(row, each.features), classCount));
        if (each.influence.weight != 0)
            explanation.influences.push_back(std::move(each.influence));
    }
    std::ranges::stable_sort(explanation.influences, std::greater(),
                             [](const Influence& each) { return std::abs(each.weight); });
    explanation.influences.resize(std::min(count, explanation.influences.size()));
    return explanation;
}

} // namespace plateau
