#include "core/learner/ActiveLearner.h"

#include "core/loop/History.h"
#include "core/loop/KernelChoice.h"
#include "core/loop/Queue.h"
#include "core/loop/Registry.h"
#include "core/loop/Schedule.h"
#include "core/loop/goals/Goal.h"
#include "core/models/kernel/KernelModel.h"

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

std::shared_ptr<const Items> checkedItems(Items items, Eigen::Index rows)
{
    if (items.originals.empty())
        items.originals = itemsBetween(0, rows);
    const auto isRow = [&](ItemId item) { return item >= 0 && item < rows; };
    if (std::cmp_not_equal(items.count(), rows) || !std::ranges::all_of(items.originals, isRow) ||
        !std::ranges::all_of(items.reserve, isRow))
        throw Error("The items are not those of the data. Give one original for each row.");
    return std::make_shared<const Items>(std::move(items));
}

} // namespace

ActiveLearner::ActiveLearner(Dataset data, std::size_t classCount, Settings settings)
    : ActiveLearner(std::move(data), classCount, std::move(settings), {})
{
}

ActiveLearner::ActiveLearner(Dataset data, std::size_t classCount, Settings settings, Items items)
    : m_settings(std::move(settings))
    , m_columns(data.columns())
    , m_log(checkedItems(std::move(items), data.rows()))
    , m_rankCount(m_settings.batch)
{
    validate(m_settings);
    if (traitsOf(m_settings.task).hasClasses ? classCount < 2 || classCount > classLimit : classCount != 0)
        throw Error("There are {} classes. Give 2 to {}, or 0 with the settings for numbers.", classCount,
                    classLimit);
    if (data.rows() == 0 || m_columns == 0 || !data.norms().allFinite())
        throw Error("The data is empty, or has a value that is not finite. Give a row of numbers an item.");
    for (std::size_t id = 0; id < classCount; ++id)
        m_log.append({{.kind = EventKind::AddClass, .target = Target(id), .text = std::to_string(id)}});
    checkWantedClass(m_log.labels(), m_settings);
    m_map = nystromFor(m_settings, data);
    m_data = m_map ? m_map->apply(data) : std::move(data);
    m_checkRows = m_data.subset(m_log.labels().items().reserve);
}

std::vector<ItemId> ActiveLearner::ask(std::size_t count, const Progress& progress)
{
    const Labels& labels = m_log.labels();
    count = std::min(count, labels.items().count());
    m_isTrained = m_isTrained && count <= m_rankCount;
    m_rankCount = std::max(m_rankCount, count);
    train(progress);
    const std::vector<Question> agenda =
        goalNamed(m_settings.goal)
            .agenda(labels, frozenRound(m_history, m_log.basis()), m_round.ranking, m_settings);
    std::vector<ItemId> items;
    for (const Question& question : nextQuestions(labels, agenda, m_settings, count)) {
        items.push_back(question.item);
        m_asked[question.item] = question.reason;
    }
    return items;
}

void ActiveLearner::tell(ItemId item, Target target)
{
    const std::size_t classes = m_log.labels().classes().size();
    if (!std::isfinite(target))
        throw Error("The label of item {} is {}. Give a finite number.", item, target);
    if (classes > 0 && !classTask.accepts(m_log.labels(), target))
        throw Error("There is no class {}. The classes are 0 to {}.", target, classes - 1);
    record(item, target);
}

void ActiveLearner::tellSet(ItemId item, const ClassSet& classes)
{
    const Labels& labels = m_log.labels();
    if (std::ranges::any_of(classes, [&](ClassId id) { return !labels.findClass(id); }) ||
        !traitsOf(m_settings.task).hasSets)
        throw Error("Item {} cannot have those classes. Give known ones, with the task multilabel.", item);
    record(item, labels.targetOf(classes));
}

void ActiveLearner::record(ItemId item, Target target)
{
    if (item < 0 || item >= m_data.rows())
        throw Error("There is no item {}. The items are 0 to {}.", item, m_data.rows() - 1);
    const auto asked = m_asked.extract(item);
    m_log.append({{.item = item, .target = target, .reason = asked ? asked.mapped() : Reason::Chosen}});
    m_isTrained = false;
}

Advice ActiveLearner::advice(const Progress& progress)
{
    train(progress);
    Status status{.task = m_settings.task, .counts = countLabels(m_log.labels())};
    goalNamed(m_settings.goal).assess(m_log.labels(), m_history, m_settings, status);
    return status.advice;
}

Status ActiveLearner::status(const Progress& progress)
{
    train(progress);
    return assess(m_log.labels(), m_history, m_settings, {});
}

std::vector<Target> ActiveLearner::finalLabels(const Progress& progress)
{
    if (traitsOf(m_settings.task).hasSets)
        throw Error(
            "An item has several classes here. Take the model's probabilities in place of one label.");
    train(progress);
    const RoundSummary* frozen = frozenRound(m_history, m_log.basis());
    const std::vector<float> predictions =
        frozen ? frozen->audit->predictions : innerModel(progress)->score(m_data).prediction;
    std::vector<Target> targets(predictions.begin(), predictions.end());
    for (ItemId item = 0; item < m_data.rows(); ++item) {
        if (const Mark mark = m_log.labels().markOf(item); mark.state == Mark::State::Labeled)
            targets[item] = mark.target;
    }
    return targets;
}

Examples ActiveLearner::examples() const
{
    return trainingExamples(m_log.labels(), m_settings.task);
}

std::shared_ptr<const Model> ActiveLearner::innerModel(const Progress& progress)
{
    train(progress);
    // A search's own model knows only its class against the rest, and a quick round leaves out probabilities
    // that cost extra.
    const bool suffices = m_round.model && &goalNamed(m_settings.goal) != &findGoal &&
                          ((needsOf(m_settings) & NeedsProbabilities) || m_round.model->logistic());
    if (!m_predictor)
        m_predictor = suffices ? m_round.model : runRound(request(Purpose::Prediction), progress).model;
    if (!m_predictor)
        throw Error("There is no model to predict with yet. Label more items, and not all alike.");
    return m_predictor;
}

std::shared_ptr<const Model> ActiveLearner::model(const Progress& progress)
{
    std::shared_ptr<const Model> inner = innerModel(progress);
    return m_map ? std::make_shared<KernelModel>(m_map, inner) : inner;
}

Scores ActiveLearner::predict(const Dataset& rows, const Progress& progress)
{
    if (rows.columns() != m_columns)
        throw Error("The rows have {} columns, but the model learned from {}. Give it the same columns.",
                    rows.columns(), m_columns);
    return model(progress)->score(rows);
}

RoundRequest ActiveLearner::request(Purpose purpose) const
{
    RoundRequest request{.data = m_data,
                         .settings = m_settings,
                         .examples = examples(),
                         .pool = poolItems(m_log.labels()),
                         .warmStart = &m_round.warmStart,
                         .previousModel = m_round.model,
                         .revision = m_log.revision(),
                         .basis = m_log.basis(),
                         .rankCount = m_rankCount,
                         .purpose = purpose};
    request.classIds = itemsBetween(0, Eigen::Index(request.examples.classCount));
    request.outOfTurn = givenOutOfTurn(m_log, request.examples);
    request.checkRows = m_checkRows.rows() > 0 ? &m_checkRows : nullptr;
    request.checkLabels = std::size_t(std::ranges::count_if(m_log.labels().marks(), &Mark::checks));
    // After a correction, or for a longer ranking, a round takes the place of the last one.
    const bool repeats = !m_history.empty() && m_history.back().labels == request.examples.size();
    request.history = history().first(m_history.size() - (repeats ? 1 : 0));
    return request;
}

void ActiveLearner::train(const Progress& progress)
{
    if (m_isTrained)
        return;
    m_predictor.reset();
    m_round = goalNamed(m_settings.goal).round(request(Purpose::Simulation), m_log.labels(), progress);
    appendRound(m_history, m_round.summary);
    m_isTrained = true;
}

} // namespace plateau
