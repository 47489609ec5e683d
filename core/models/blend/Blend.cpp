#include "core/models/blend/Blend.h"

#include "core/analysis/CrossValidation.h"
#include "core/features/NystromMap.h"
#include "core/models/kernel/KernelModel.h"
#include "core/models/linear/LogisticRegression.h"

namespace plateau {

bool Blend::suits(const Dataset& data)
{
    constexpr Eigen::Index narrow = 250;
    const double valuesInRow =
        data.isSparse() ? double(data.sparse().nonZeros()) / double(data.rows()) : double(data.columns());
    return data.columns() <= narrow ||
           (data.rmsNorm() > 1.3 && data.rmsNorm() * data.rmsNorm() >= valuesInRow / 4);
}

Blend::Weights Blend::weigh(const DenseRows& likelihoods, const Examples& examples)
{
    constexpr double madeUpLabels = 2;
    constexpr int steps = 50;
    Eigen::Array3d weights = Eigen::Array3d::Ones();
    for (int step = 0; step < steps; ++step) {
        Eigen::Array3d credit = Eigen::Array3d::Constant(madeUpLabels);
        for (Eigen::Index row = 0; row < likelihoods.rows(); ++row) {
            const Eigen::Array3d parts = weights * Eigen::Array3f::Map(&likelihoods(row, 0)).cast<double>();
            credit += examples.weightOf(row) * parts / parts.sum();
        }
        weights = credit / credit.sum();
    }
    return {float(weights[0]), float(weights[1]), float(weights[2])};
}

std::shared_ptr<const Model> Blend::fit(const FitRequest& request)
{
    if (!suits(request.data))
        return LogisticRegression::fit(request);
    const std::shared_ptr<Blend> blend = fitMembers(request);
    if (request.memberWeights.size() == memberCount) {
        std::ranges::copy(request.memberWeights, blend->m_weights.begin());
    } else if (request.probabilities && !blend->heldOutOutputs()) {
        const Examples some = request.examples.sample(mostHeldOut, request.seed);
        FitRequest smaller = request.with(some);
        smaller.probabilities = true;
        blend->m_weights = fitMembers(smaller)->m_weights;
    }
    return blend;
}

std::shared_ptr<Blend> Blend::fitMembers(const FitRequest& request)
{
    const Examples& examples = request.examples;
    auto blend = std::make_shared<Blend>();
    blend->m_classCount = examples.classCount;
    const auto linear = LogisticRegression::fit(request);

    // The landmarks are labeled items, which gather where the classes meet.
    Examples kernelExamples = examples.sample(Forest::mostJudged, request.seed);
    const Dataset rows = request.data.subset(kernelExamples.items);
    kernelExamples.items = itemsBetween(0, rows.rows());
    const auto map =
        std::make_shared<const NystromMap>(rows, Kernel::suitedTo(rows, Kernel::Kind::Rbf), request.seed);
    const Dataset curved = map->apply(rows, {.stop = request.progress.stop});
    constexpr double kernelC = 100;
    FitRequest kernelRequest{.data = curved,
                             .examples = kernelExamples,
                             .c = kernelC,
                             .progress = request.progress,
                             .guessPositions = request.guessPositions};
    const auto kernel = LogisticRegression::fit(kernelRequest);

    const auto forest = Forest::fit(request);
    blend->m_members = {linear, std::make_shared<KernelModel>(map, kernel), forest};
    if (!request.probabilities || !forest->heldOutOutputs())
        return blend;

    const auto heldOut = [](const FitRequest& of, const Model& whole) {
        constexpr std::size_t folds = 4;
        return probabilitiesOfOutputs(heldOutOutputsOf(whole, of, Fitter(LogisticRegression::fit), folds));
    };
    const std::array opinions{heldOut(request, *linear), heldOut(kernelRequest, *kernel),
                              probabilitiesOfOutputs(*forest->heldOutOutputs())};
    DenseRows likelihoods(examples.size(), memberCount);
    for (Eigen::Index row = 0; row < likelihoods.rows(); ++row) {
        for (std::size_t member = 0; member < memberCount; ++member)
            likelihoods(row, Eigen::Index(member)) =
                opinions[member](row, Eigen::Index(examples.targets[row]));
    }
    const Weights& weights = blend->m_weights = weigh(likelihoods, examples);
    blend->m_heldOut = outputsOfProbabilities(weights[0] * opinions[0] + weights[1] * opinions[1] +
                                              weights[2] * opinions[2]);
    return blend;
}

DenseRows Blend::probabilities(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    DenseRows sum = DenseRows::Zero(count, Eigen::Index(m_classCount));
    for (std::size_t member = 0; member < memberCount; ++member)
        sum += m_weights[member] * probabilitiesOfOutputs(m_members[member]->outputs(data, first, count));
    return sum;
}

void Blend::scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count, Scores& scores) const
{
    ProbabilityModel::scoreRows(data, first, count, scores);
    scores.change = m_members[0]->score(data.subset(itemsBetween(first, first + count))).change;
}

Description Blend::describe() const
{
    std::vector<Description> members;
    members.reserve(memberCount);
    for (const auto& member : m_members)
        members.push_back(member->describe());
    return {{"kind", "blend"},
            {"weights", numberList(m_weights)},
            {"members", members},
            describeOffsets(m_classCount)};
}

} // namespace plateau
