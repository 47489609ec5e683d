#include "core/loop/History.h"
#include "core/loop/goals/Goal.h"

namespace plateau {
namespace {

Advice adviseTraining(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings,
                      const Status& status)
{
    Advice advice = advise(history, settings);
    for (const LabelClass& labelClass : labels.classes()) {
        if (labels.examplesOf(labelClass.id) == 0)
            advice.missingClasses.push_back(labelClass.name);
    }
    // The rounds may lag behind the labels, so the labels have the last word.
    if (status.counts.left == 0) {
        advice.kind = Advice::Kind::Finished;
        advice.progress = 1;
    } else if (!advice.missingClasses.empty()) {
        const bool hasTwo = labels.classes().size() - advice.missingClasses.size() >= 2;
        advice.kind = hasTwo ? Advice::Kind::MissingClass : Advice::Kind::Starting;
        advice.stopAt.reset();
        advice.progress = 0;
    } else if (advice.kind == Advice::Kind::MissingClass) {
        advice.kind = Advice::Kind::KeepGoing;
    }
    return advice;
}

} // namespace

constinit const Goal trainGoal{
    {"train", "Train a model", "Stops when more labels would no longer make the model better.", Suits::Both},
    defaultSettings,
    true,
    adviseTraining};

} // namespace plateau
