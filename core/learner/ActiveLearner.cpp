#include "core/learner/ActiveLearner.h"

#include "core/goals/Goal.h"
#include "core/loop/Guessing.h"
#include "core/loop/Schedule.h"

#include <algorithm>
#include <utility>

namespace plateau {

namespace {

std::vector<std::string> numberedClasses(std::size_t count)
{
    std::vector<std::string> names(std::min(count, classLimit + 1));
    for (std::size_t id = 0; id < names.size(); ++id)
        names[id] = std::to_string(id);
    return names;
}

LabelLog startingLog(Items items, Eigen::Index rows, std::span<const std::string> classes,
                     const Settings& settings)
{
    if (items.originals.empty())
        items.originals = itemsBetween(0, rows);
    const auto isRow = [&](ItemId item) { return item >= 0 && item < rows; };
    if (std::cmp_not_equal(items.count(), rows) || !std::ranges::all_of(items.originals, isRow) ||
        !std::ranges::all_of(items.reserve, isRow))
        throw Error("The items are not those of the data. Give one original for each row.");
    if (items.reserve.empty() && settings.checks > 0)
        items.reserve = drawReserve(distinctItems(items.originals), settings.seed);
    LabelLog log(std::make_shared<const Items>(std::move(items)));
    std::vector<Event> events;
    for (const std::string& name : classes)
        events.push_back({.kind = EventKind::AddClass,
                          .target = Target(events.size()),
                          .text = name,
                          .reason = Reason::Given});
    log.append(std::move(events));
    return log;
}

} // namespace

ActiveLearner::ActiveLearner(Dataset data, std::size_t classCount, Settings settings, Items items)
    : ActiveLearner({std::move(data)}, numberedClasses(classCount), std::move(settings), std::move(items), {})
{
}

ActiveLearner::ActiveLearner(LoopFeatures features, std::span<const std::string> classes, Settings settings,
                             Items items, std::vector<ItemId> described, const Progress& progress,
                             Purpose purpose, const std::shared_ptr<const LoopFeatures>& topics)
    : m_state{startingLog(std::move(items), features.items.rows(), classes, settings), std::move(settings)}
    , m_purpose(purpose)
{
    const Settings& chosen = m_state.settings;
    const Labels& labels = m_state.log.labels();
    validate(chosen);
    if (!task().suitsClassCount(classes.size()))
        throw Error("Give 2 to {} classes, or none with the settings for numbers.", classLimit);
    if (features.items.rows() == 0 || features.items.columns() == 0 || !features.items.norms().allFinite())
        throw Error(
            "The data is empty, or has a value that is not finite. Give a row of numbers for each item.");
    checkWantedClass(labels, chosen);
    if (!features.vectorMap)
        refuseSettings(chosen, {"encoder"}, "the data has no vectors from it");
    if (described.empty())
        refuseSettings(chosen, {"describe"}, "no text has a word of it");

    if (features.checks.rows() == 0)
        features.checks = features.items.subset(labels.items().reserve);
    m_state.guesses = features.guesses;
    m_space.emplace(withGuesses(std::make_shared<const LoopFeatures>(std::move(features)), m_state), chosen,
                    progress);
    m_roundSpace = topics ? FeatureSpace(withGuesses(topics, m_state), chosen, progress) : *m_space;
    m_roundSpace->described = [items = std::move(described)] { return items; };
    catchUp(progress);
    m_state.shown = firstInQueue(m_state);
}

std::vector<ItemId> ActiveLearner::ask(std::size_t count, const Progress& progress)
{
    catchUp(progress);
    count = std::min(count, m_state.log.labels().items().count());
    if (count > m_state.ranking.size() && m_state.ranking.size() < m_state.history.back().pool)
        m_state.ranking = rankingOf(m_state, *m_roundSpace, count, progress);
    m_asked.clear();
    for (const Question& question : upcomingQuestions(m_state, count))
        m_asked.push_back(question.item);
    return m_asked;
}

void ActiveLearner::tell(ItemId item, const Label& label)
{
    checkItem(item);
    record({labelEvent(m_state, item, label)});
}

void ActiveLearner::tellMany(std::span<const std::pair<ItemId, Label>> labels)
{
    std::vector<Event> events;
    for (const auto& [item, label] : labels) {
        checkItem(item);
        events.push_back(labelEvent(m_state, item, label));
    }
    if (labels.empty())
        return;
    const ItemId first = labels.front().first;
    if (std::ranges::count(m_asked, first) == 0 && !(m_state.shown && m_state.shown->item == first))
        return record(std::move(events));
    for (const auto& [item, label] : labels)
        tell(item, label);
}

void ActiveLearner::skip(ItemId item)
{
    checkItem(item);
    if (canPutOff(m_state.log.labels(), item))
        record({markEvent(m_state, EventKind::Skip, item)});
    else if (m_state.shown && m_state.shown->item == item)
        m_state.shown = firstInQueue(m_state);
}

void ActiveLearner::exclude(ItemId item)
{
    checkItem(item);
    record({markEvent(m_state, EventKind::Exclude, item)});
}

bool ActiveLearner::undo()
{
    if (m_state.log.undoable().empty())
        return false;
    record({{.kind = EventKind::Retract}});
    return true;
}

bool ActiveLearner::redo()
{
    if (m_state.log.redoable().empty())
        return false;
    record({{.kind = EventKind::Restore}});
    return true;
}

void ActiveLearner::setRules(std::vector<std::string> rules)
{
    Settings settings = m_state.settings;
    settings.rules = std::move(rules);
    if (!settings.rules.empty())
        validate(settings, m_state.settings);
    m_state.settings = std::move(settings);
}

Advice ActiveLearner::advice(const Progress& progress)
{
    catchUp(progress);
    return adviceOf(m_state);
}

Status ActiveLearner::status(const Progress& progress)
{
    catchUp(progress);
    return statusOf(m_state);
}

std::vector<Mistake> ActiveLearner::mistakes(const Progress& progress) const
{
    return likelyMistakes(m_state.log.labels(), m_state.settings, m_space->plain->items, progress);
}

std::vector<std::optional<Label>> ActiveLearner::finalLabels(const Progress& progress)
{
    catchUp(progress);
    const Labels& labels = m_state.log.labels();
    const RoundSummary* frozen = frozenRound(m_state.history, m_state.log.basis());
    std::vector<Prediction> predictions;
    std::vector<std::optional<Label>> all(labels.items().count());
    for (ItemId item = 0; item < ItemId(all.size()); ++item) {
        const Mark mark = labels.markOf(item);
        if (mark.state == Mark::State::Labeled) {
            all[item] = mark.label;
        } else if (mark.waits() && frozen && frozen->audit->predictions[item] >= 0) {
            all[item] = ClassId(frozen->audit->predictions[item]);
        } else if (mark.waits()) {
            if (predictions.empty())
                predictions = task().predict(*model(progress), m_space->plain->items, labels);
            all[item] = predictions[item].label;
        }
    }
    return all;
}

std::shared_ptr<const Model> ActiveLearner::model(const Progress& progress)
{
    catchUp(progress);
    if (!m_model)
        m_model = modelFor(m_state, *m_space, progress);
    return m_model;
}

std::shared_ptr<const Model> ActiveLearner::modelForRows(const Dataset& rows, const Progress& progress)
{
    std::shared_ptr<const Model> guided = model(progress);
    if (!m_state.guesses || !rows.guesses().empty())
        return guided;
    if (m_plainAndTeacher.second != guided) {
        LoopState taught = m_state;
        replaceGuesses(taught, task().predict(*guided, m_space->plain->items, m_state.log.labels()));
        auto features = std::make_shared<LoopFeatures>(*m_space->plain);
        features->items = std::move(features->items).withGuesses({});
        m_plainAndTeacher = {modelFor(taught, FeatureSpace(features, taught.settings, progress), progress),
                             guided};
    }
    return m_plainAndTeacher.first;
}

Scores ActiveLearner::predict(const Dataset& rows, const Progress& progress)
{
    if (const Eigen::Index columns = m_space->plain->items.columns(); rows.columns() != columns)
        throw Error("The rows have {} columns, but the model learned from {}. Give it the same columns.",
                    rows.columns(), columns);
    return modelForRows(rows, progress)->score(rows);
}

Examples ActiveLearner::examples() const
{
    return trainingExamples(m_state.log.labels(), m_state.settings.task, true);
}

void ActiveLearner::checkItem(ItemId item) const
{
    if (const std::size_t count = m_state.log.labels().items().count();
        item < 0 || std::size_t(item) >= count)
        throw Error("There is no item {}. The items are 0 to {}.", item, count - 1);
}

void ActiveLearner::record(std::vector<Event> action)
{
    const Revision before = m_state.log.revision();
    m_state.log.append(std::move(action));
    m_state.shown = questionAfter(m_state, before);
    m_model.reset();
}

void ActiveLearner::catchUp(const Progress& progress)
{
    m_runner->catchUp(m_state, *m_roundSpace, m_purpose, progress);
}

} // namespace plateau
