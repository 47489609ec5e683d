#include "core/project/Project.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"
#include "core/project/intake/Addition.h"
#include "core/project/team/Team.h"

#include <algorithm>

namespace plateau {
namespace {

/// Moves each round's predictions for the reserve to where its items are now.
void followReserve(std::vector<RoundSummary>& history, const std::vector<ItemId>& before,
                   const std::vector<ItemId>& after)
{
    std::vector<std::size_t> rows(after.size());
    std::ranges::transform(after, rows.begin(), [&](ItemId item) {
        return std::size_t(std::ranges::find(before, item) - before.begin());
    });
    for (RoundSummary& round : history) {
        const std::vector<float> old = std::exchange(round.checkPredictions, {});
        for (std::size_t at = 0; at < rows.size() && !old.empty(); ++at)
            round.checkPredictions.push_back(rows[at] < old.size() ? old[rows[at]] : noPrediction);
    }
}

} // namespace

void Project::addData(const Addition& addition, const Progress& progress)
{
    checkRevision(addition.revision);
    const auto recordEvents = [&] {
        recordAll(addition.events);
        // These are answers like any other, which a merge passes on to other copies.
        for (const Event& update : addition.updates)
            record(labelEvent(m_now, update.item, labels().answerOf(update), unknownIn(update)));
    };
    if (addition.items == 0) {
        if (!addition.guesses.empty()) {
            storeGuesses(addition.guesses);
            useGuesses();
        }
        if (!addition.updates.empty())
            asOneAction(recordEvents);
        return;
    }
    Snapshot other = m_now;
    other.log = LabelLog(addition.facts, log().events());
    other.warmStart = {};
    if (other.testLabels.empty())
        followReserve(other.history, labels().items().reserve, addition.facts->reserve);

    std::swap(m_now, other);
    try {
        asOneAction([&] {
            recordEvents();
            writeItems(*m_database, *addition.facts, addition.rows, progress);
            writeGuesses(*m_database, addition.guesses);
            m_now.guesses = readGuesses(*m_database, addition.facts->count());
            writePath(*m_database, path(), fmt::format("added_{}", addition.facts->additions.size()),
                      addition.sourcePath);
            if (addition.vectors)
                writeVectors(*m_database, *addition.vectors);
            writeFeatures(*m_database, m_now, *addition.features, progress);
            replaceHistory(*m_database, history());
            writeRanking(*m_database, m_now.ranking, m_now.warmStart);
        });
    } catch (...) {
        std::swap(m_now, other);
        throw;
    }
}

void Project::merge(const MergePlan& plan)
{
    checkRevision(plan.revision);
    recordAll(plan.events);
}

void Project::checkRevision(Revision revision) const
{
    if (m_actionStart || revision != log().revision())
        throw Error("{} was edited in the meantime. Start again.", path().toStdString());
}

} // namespace plateau
