#include "core/models/sets/SetModel.h"

#include "core/analysis/CrossValidation.h"
#include "core/analysis/OutOfTurn.h"
#include "core/base/Parallel.h"

#include <algorithm>

namespace plateau {
namespace {

Examples examplesOfClass(const Examples& all, std::size_t position, const std::vector<bool>& outOfTurn)
{
    Examples own{.classCount = 2};
    std::vector<bool> chosen;
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (all.memberOf(at, position) == Examples::Member::Unknown)
            continue;
        own.add(all.items[at], all.has(at, position) ? 1 : 0);
        chosen.push_back(!outOfTurn.empty() && outOfTurn[at]);
    }
    if (!outOfTurn.empty())
        own.weights = balancingWeights(own, chosen);
    return own;
}

/// Leaves the members' outputs as they are.
SetCalibration identityFor(std::size_t classCount)
{
    return {.offsets = std::vector<float>(classCount)};
}

} // namespace

std::shared_ptr<const SetModel> SetModel::fit(const FitRequest& request, const Fitter& fitOne,
                                              const std::vector<bool>& outOfTurn)
{
    const std::size_t classes = request.examples.classCount;
    auto model = std::make_shared<SetModel>();
    model->m_members.resize(classes);
    model->m_calibration = identityFor(classes);
    model->m_columns = request.data.columns();
    const auto width = std::ptrdiff_t(model->m_columns + 1);
    const bool isWarm =
        request.warmStart && request.warmStart->weights.size() == classes * std::size_t(width);
    parallelFor(classes, [&](std::size_t position) {
        const Examples own = examplesOfClass(request.examples, position, outOfTurn);
        const std::vector<std::size_t> counts = own.perClass();
        if (counts[1] > 0 && counts[1] == request.examples.size())
            model->m_members[position].constant = SetCalibration::certain;
        if (counts[0] == 0 || counts[1] == 0)
            return;
        WarmStart start;
        if (isWarm) {
            const auto first = request.warmStart->weights.begin() + std::ptrdiff_t(position) * width;
            start.weights.assign(first, first + width);
        }
        FitRequest part = request.with(own);
        part.warmStart = &start;
        std::vector<int> isThisClass(request.guessPositions.size());
        std::ranges::transform(request.guessPositions, isThisClass.begin(),
                               [&](int guessed) { return std::cmp_equal(guessed, position) ? 1 : 0; });
        part.guessPositions = isThisClass;
        model->m_members[position].model = fitOne(part);
    });
    return model;
}

DenseRows SetModel::heldOut(const FitRequest& request, const Fitter& fitOne)
{
    constexpr std::size_t folds = 4;
    return crossValidatedOutputs(request, [&](const FitRequest& fold) { return fit(fold, fitOne); }, folds);
}

DenseRows SetModel::rawOutputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    DenseRows raw(count, m_members.size());
    parallelFor(m_members.size(), [&](std::size_t position) {
        if (const Member& member = m_members[position]; member.model)
            raw.col(Eigen::Index(position)) = member.model->outputs(data, first, count).col(0);
        else
            raw.col(Eigen::Index(position)).setConstant(member.constant);
    });
    return raw;
}

Scores SetModel::scoresOf(const DenseRows& raw, const float* norms) const
{
    const DenseRows odds = m_calibration.logOdds(raw);
    const DenseRows chances = sigmoidOf(odds);
    const DenseRows own = sigmoidOf(raw);
    Scores scores;
    scores.resize(std::size_t(raw.rows()));
    for (Eigen::Index row = 0; row < raw.rows(); ++row) {
        const Eigen::ArrayXf chance = chances.row(row).array().max(1e-6F).min(1 - 1e-6F);
        Eigen::Index likeliest = 0;
        odds.row(row).maxCoeff(&likeliest);
        scores.prediction[row] = float(likeliest);
        scores.confidence[row] = (chance > m_calibration.threshold).select(chance, 1 - chance).prod();
        scores.gap[row] = scores.lead[row] = (odds.row(row).array() - m_calibration.cut()).abs().minCoeff();
        scores.margin[row] = raw.row(row).cwiseAbs().minCoeff();
        scores.change[row] = 2 * (own.row(row).array() * (1 - own.row(row).array())).maxCoeff() * norms[row];
        scores.entropy[row] = -(chance * chance.log() + (1 - chance) * (1 - chance).log()).sum();
    }
    return scores;
}

std::shared_ptr<const SetModel> SetModel::with(SetCalibration calibration) const
{
    auto copy = std::make_shared<SetModel>(*this);
    copy->m_calibration = std::move(calibration);
    return copy;
}

std::shared_ptr<const Model> SetModel::leaning(std::span<const float> offsets) const
{
    SetCalibration calibration = m_calibration;
    std::ranges::transform(calibration.offsets, offsets, calibration.offsets.begin(), std::plus());
    return with(std::move(calibration));
}

DenseRows SetModel::outputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    return m_calibration.logOdds(rawOutputs(data, first, count));
}

DenseRows SetModel::probabilities(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    return sigmoidOf(outputs(data, first, count));
}

void SetModel::scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count, Scores& scores) const
{
    scores = scoresOf(rawOutputs(data, first, count), data.norms().data() + first);
}

WarmStart SetModel::warmStart() const
{
    WarmStart start;
    for (const Member& member : m_members) {
        std::vector<double> weights =
            member.model ? member.model->warmStart().weights : std::vector<double>();
        weights.resize(std::size_t(m_columns + 1));
        start.weights.insert(start.weights.end(), weights.begin(), weights.end());
    }
    return start;
}

Description SetModel::describe() const
{
    std::vector<Description> members;
    members.reserve(m_members.size());
    for (const Member& member : m_members)
        members.push_back(member.model
                              ? member.model->describe()
                              : Description{{"kind", "constant"}, {"output", double(member.constant)}});
    return {{"kind", "sets"},
            {"members", members},
            {"slope", double(m_calibration.slope)},
            {"rival", double(m_calibration.rival)},
            {"offsets", numberList(m_calibration.offsets)},
            {"threshold", double(m_calibration.threshold)}};
}

} // namespace plateau
