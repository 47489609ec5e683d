#include "ui/labeling/LikelyKeys.h"

#include "core/goals/Goal.h"
#include "core/loop/Measuring.h"
#include "ui/item/ClassBar.h"
#include "ui/session/Workspace.h"

#include <QAction>

#include <algorithm>

namespace plateau {

LikelyKeys::LikelyKeys(Workspace& workspace, QAction* wanted, QObject* parent)
    : QObject(parent)
    , m_workspace(workspace)
    , m_wanted(wanted)
{
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        m_job.abandon();
        m_likely.reset();
        m_round.reset();
        m_classes.clear();
        m_digits.clear();
        m_item = -1;
        m_offered.clear();
    });
    connect(&workspace, &Workspace::statusChanged, this, &LikelyKeys::followModel);
    connect(wanted, &QAction::toggled, this, [this] {
        followModel();
        emit changed();
    });
    connect(&m_job, &Job::finished, this, [this] {
        // With too few labels there is no model. Any other failure is the trainer's to report.
        if (!m_likely)
            m_likely.emplace();
        if (m_item < 0)
            emit changed();
    });
}

const QString& LikelyKeys::digits()
{
    if (!m_workspace.isOpen())
        return m_digits;
    // Where every item is drawn at random, none would have suggestions.
    const bool isWanted =
        m_wanted->isChecked() && !goalNamed(m_workspace.project().settings().goal).drawsLots;
    if (std::exchange(m_isWanted, isWanted) == isWanted && m_workspace.classes() == m_classes)
        return m_digits;
    m_classes = m_workspace.classes();
    m_item = -1;
    m_offered.clear();
    const auto hasNoKey = [](const LabelClass& each) { return each.key.empty(); };
    const bool applies = m_classes.size() > ClassBar::mostOnKeys &&
                         3 * std::size_t(std::ranges::count_if(m_classes, hasNoKey)) > m_classes.size();
    m_digits = applies && isWanted ? "123456789" : "";
    const Project& project = m_workspace.project();
    for (const Event& event : project.log().events()) {
        const LabelClass* owner =
            event.kind == EventKind::ClassKey ? project.labels().findClass(ClassId(event.target)) : nullptr;
        if (owner && owner->key == event.text)
            m_digits.remove(QString::fromStdString(event.text));
    }
    // So few would tell the guess.
    constexpr qsizetype fewestDigits = 3;
    if (m_digits.size() < fewestDigits)
        m_digits.clear();
    return m_digits;
}

const ClassSet& LikelyKeys::classesFor(ItemId item)
{
    const auto count = std::size_t(digits().size());
    // Another goal may have made it an item that measures.
    if (item == m_item &&
        (m_offered.empty() || !MeasuringItems(m_workspace.project().state()).contains(item)))
        return m_offered;
    m_item = m_likely ? item : -1;
    m_offered.clear();
    // The card says why an item cannot be read.
    if (m_item >= 0 && count > 0)
        std::ignore = failureOf([&] { m_offered = m_likely->of(m_workspace.project(), item, count); });
    return m_offered;
}

void LikelyKeys::followModel()
{
    if (digits().isEmpty())
        return;
    std::shared_ptr<const Round> round = m_workspace.latestRound();
    if (round && round->summary.basis != m_workspace.project().log().basis())
        round.reset();
    if ((m_likely || m_job.busy()) && (!round || round == m_round))
        return;
    m_round = round;
    m_job.run(
        [round, snapshot = m_workspace.project().snapshot(), learner = m_workspace.learner()](
            const Progress& progress) { return LikelyClasses(snapshot, *learner, round.get(), progress); },
        [this](LikelyClasses likely) { m_likely = std::move(likely); });
}

} // namespace plateau
