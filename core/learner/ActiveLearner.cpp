#include "core/learner/ActiveLearner.h"

#include "core/loop/History.h"
#include "core/loop/KernelChoice.h"
#include "core/models/kernel/KernelModel.h"

#include <algorithm>
#include <cmath>

namespace plateau {

ActiveLearner::ActiveLearner(Dataset data, std::size_t classCount, Settings settings)
    : m_settings(std::move(settings))
    , m_columns(data.columns())
    , m_examples{.classCount = classCount}
    , m_isLabeled(std::size_t(data.rows()))
    , m_rankCount(m_settings.batch)
{
    validate(m_settings);
    if (m_settings.task == Task::Regress ? classCount != 0 : classCount < 2 || classCount > classLimit)
        throw Error("There are {} classes. Give 2 to {}, or 0 with the settings for numbers.", classCount,
                    classLimit);
    if (data.rows() == 0 || m_columns == 0 || !data.norms().allFinite())
        throw Error("The data is empty, or has a value that is not finite. Give a row of numbers an item.");
    m_map = nystromFor(m_settings, data);
    m_data = m_map ? m_map->apply(data) : std::move(data);
}

std::vector<ItemId> ActiveLearner::ask(std::size_t count, const Progress& progress)
{
    count = std::min(count, m_isLabeled.size() - m_examples.size());
    m_isTrained = m_isTrained && count <= m_rankCount;
    m_rankCount = std::max(m_rankCount, count);
    train(progress);
    std::vector<ItemId> items(std::min(count, m_round.ranking.size()));
    std::ranges::transform(std::span(m_round.ranking).first(items.size()), items.begin(), &Question::item);
    return items;
}

void ActiveLearner::tell(ItemId item, Target target)
{
    if (item < 0 || item >= m_data.rows())
        throw Error("There is no item {}. The items are 0 to {}.", item, m_data.rows() - 1);
    if (!std::isfinite(target))
        throw Error("The label of item {} is {}. Give a finite number.", item, target);
    const std::size_t classes = m_examples.classCount;
    if (classes > 0 && (target < 0 || target >= double(classes) || target != std::floor(target)))
        throw Error("There is no class {}. The classes are 0 to {}.", target, classes - 1);
    if (m_isLabeled[item])
        m_examples.targets[std::ranges::find(m_examples.items, item) - m_examples.items.begin()] = target;
    else
        m_examples.add(item, target);
    m_isLabeled[item] = true;
    m_isTrained = false;
}

Advice ActiveLearner::advice(const Progress& progress)
{
    train(progress);
    Advice advice = advise(m_history, m_settings);
    if (m_examples.size() == m_isLabeled.size()) {
        advice.kind = Advice::Kind::Finished;
        advice.progress = 1;
    }
    return advice;
}

std::shared_ptr<const Model> ActiveLearner::model(const Progress& progress)
{
    train(progress);
    if (!m_round.model)
        throw Error("There is no model to predict with yet. Label more items, and not all alike.");
    return m_map ? std::make_shared<KernelModel>(m_map, m_round.model) : m_round.model;
}

Scores ActiveLearner::predict(const Dataset& rows, const Progress& progress)
{
    if (rows.columns() != m_columns)
        throw Error("The rows have {} columns, but the model learned from {}. Give it the same columns.",
                    rows.columns(), m_columns);
    return model(progress)->score(rows);
}

void ActiveLearner::train(const Progress& progress)
{
    if (m_isTrained)
        return;
    // After a correction, or for a longer ranking, this round takes the place of the last one.
    const bool repeats = !m_history.empty() && m_history.back().labels == m_examples.size();
    RoundRequest request{.data = m_data,
                         .settings = m_settings,
                         .examples = m_examples,
                         .history = history().first(m_history.size() - (repeats ? 1 : 0)),
                         .warmStart = &m_round.warmStart,
                         .previousModel = m_round.model,
                         .rankCount = m_rankCount};
    for (ItemId item = 0; item < m_data.rows(); ++item) {
        if (!m_isLabeled[item])
            request.pool.push_back(item);
    }
    m_round = runRound(request, progress);
    appendRound(m_history, m_round.summary);
    m_isTrained = true;
}

} // namespace plateau
