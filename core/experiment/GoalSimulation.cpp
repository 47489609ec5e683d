#include "core/experiment/GoalSimulation.h"

#include "core/base/Random.h"
#include "core/labels/LabelLog.h"
#include "core/loop/History.h"
#include "core/loop/Queue.h"
#include "core/loop/RunRound.h"
#include "core/loop/Schedule.h"
#include "core/loop/goals/Goal.h"
#include "core/models/Model.h"

#include <algorithm>

namespace plateau {

namespace {

LabelLog emptyLog(const GivenLabels& truth, std::vector<ItemId> originals, std::uint64_t seed)
{
    std::vector<ItemId> distinct = originals;
    std::ranges::sort(distinct);
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    LabelLog log(
        std::make_shared<const Items>(Items{std::move(originals), drawReserve(std::move(distinct), seed)}));
    for (std::size_t id = 0; id < truth.classes.size(); ++id)
        log.append({{.kind = EventKind::AddClass, .target = double(id), .text = truth.classes[id]}});
    return log;
}

class GoalReplay
{
public:
    GoalReplay(const Dataset& data, const GivenLabels& truth, std::vector<ItemId> originals,
               Settings settings)
        : m_data(data)
        , m_truth(truth.rows)
        , m_settings(std::move(settings))
        , m_log(emptyLog(truth, std::move(originals), m_settings.seed))
    {
        checkWantedClass(labels(), m_settings);
        if (&m_goal != &findGoal)
            return;
        const LabelClass* wanted = labels().findClass(m_settings.findClass);
        if (!wanted)
            wanted = &*std::ranges::min_element(labels().classes(), {}, [&](const LabelClass& each) {
                return std::ranges::count(m_truth, each.id);
            });
        m_settings.findClass = wanted->name;
        m_wanted = wanted->id;
        const std::vector<ItemId> shuffled =
            Random(m_settings.seed).sample(itemsBetween(0, data.rows()), m_truth.size());
        for (const bool isWanted : {true, false})
            answer({*std::ranges::find(shuffled, isWanted,
                                       [&](ItemId item) { return m_truth[item] == m_wanted; }),
                    Reason::Chosen});
    }

    Run run(const Progress& progress, const std::function<bool(const Run&)>& goesOn)
    {
        Run run{.items = m_truth.size()};
        std::optional<RunPoint> hindsight;
        const auto observe = [&] {
            const RunPoint point = score();
            if (!hindsight && point.recall.value_or(point.accuracy) >= targetOf(m_settings))
                hindsight = point;
            Status status{.counts = countLabels(labels())};
            m_goal.assess(labels(), m_history, m_settings, status);
            if (status.advice.advisesStop())
                run.stops.try_emplace("goal", RunStop{point, status.counts.left > 0});
            return status.counts.left > 0 && (!hindsight || run.stops.empty());
        };
        for (bool isOpen = true; isOpen;) {
            learn(progress);
            isOpen = observe();
            run.curve.push_back(score());
            isOpen = isOpen && (!goesOn || goesOn(run));
            const std::size_t batch = std::max(m_settings.batch, m_asked / (m_wanted ? 40 : 20));
            const std::vector<Question> agenda =
                m_goal.agenda(labels(), frozenRound(m_history, m_log.basis()), m_round.ranking, m_settings);
            for (const Question& question : nextQuestions(labels(), agenda, m_settings, isOpen ? batch : 0)) {
                answer(question);
                if (isOpen = observe(); !isOpen)
                    break;
            }
        }
        if (run.curve.back().labels < m_asked)
            run.curve.push_back(score());
        run.hpp = hindsight.value_or(run.curve.back());
        run.stops.try_emplace("goal", RunStop{run.curve.back(), false});
        run.all = {
            .labels = m_truth.size(), .accuracy = 1, .recall = m_wanted ? std::optional(1.0) : std::nullopt};
        return run;
    }

private:
    [[nodiscard]] const Labels& labels() const { return m_log.labels(); }

    void answer(Question question)
    {
        m_log.append(
            {{.item = question.item, .target = double(m_truth[question.item]), .reason = question.reason}});
        ++m_asked;
    }

    void learn(const Progress& progress)
    {
        const WarmStart warmStart = std::move(m_round.warmStart);
        RoundRequest request{.data = m_data,
                             .settings = m_settings,
                             .examples = trainingExamples(labels()),
                             .pool = poolItems(labels()),
                             .history = m_history,
                             .warmStart = &warmStart,
                             .previousModel = m_round.model,
                             .revision = m_log.revision(),
                             .basis = m_log.basis(),
                             .rankCount = 200 + m_asked / 20,
                             .purpose = Purpose::Simulation};
        request.checkLabels = m_asked - request.examples.size();
        for (const LabelClass& each : labels().classes())
            request.classIds.push_back(each.id);
        // As in a project, no round is due for check labels alone.
        if (!m_history.empty() && m_history.back().labels == request.examples.size() && !m_wanted &&
            request.pool.size() == m_history.back().pool)
            return;
        m_round = m_goal.round(request, labels(), progress);
        appendRound(m_history, m_round.summary);
        if (const RoundSummary* frozen = frozenRound(m_history, m_log.basis()))
            m_predictions = frozen->audit->predictions;
        else if (m_round.model && !m_wanted)
            m_predictions = m_round.model->score(m_data).prediction;
    }

    /// The share of the class that has been seen, or of the labels and predictions that are right.
    [[nodiscard]] RunPoint score() const
    {
        double hits = 0;
        double all = 0;
        for (ItemId item = 0; item < ItemId(m_truth.size()); ++item) {
            if (m_wanted && m_truth[item] != m_wanted)
                continue;
            const Mark mark = labels().markOf(item);
            const double predicted = m_predictions.empty() ? -1 : m_predictions[item];
            hits += (m_wanted ? !mark.waits() : (mark.waits() ? predicted : mark.target) == m_truth[item])
                        ? 1
                        : 0;
            ++all;
        }
        RunPoint point{.labels = m_asked, .stability = m_round.summary.stability};
        (m_wanted ? point.recall.emplace() : point.accuracy) = hits / all;
        return point;
    }

    const Dataset& m_data;
    const std::vector<int>& m_truth;
    Settings m_settings;
    const Goal& m_goal = goalNamed(m_settings.goal);
    LabelLog m_log;
    std::optional<ClassId> m_wanted;
    std::size_t m_asked = 0;
    Round m_round;
    std::vector<RoundSummary> m_history;
    std::vector<float> m_predictions;
};

} // namespace

Run simulateGoal(const Dataset& data, const GivenLabels& truth, std::vector<ItemId> originals,
                 Settings settings, const Progress& progress, const std::function<bool(const Run&)>& goesOn)
{
    // The goal decides the stop, so no rule's statistics are needed.
    settings.rules = {"budget"};
    return GoalReplay(data, truth, std::move(originals), std::move(settings)).run(progress, goesOn);
}

} // namespace plateau
