#include "ui/widgets/GoalChooser.h"

#include "core/goals/Goal.h"
#include "core/wording/GoalText.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>

namespace plateau {

namespace {

const Goal& goalIn(const QComboBox& box)
{
    return goalNamed(box.currentData().toString().toStdString());
}

} // namespace

GoalChooser::GoalChooser(QWidget* parent)
    : QWidget(parent)
    , m_goal(new QComboBox)
    , m_class(new QComboBox)
    , m_target(new QDoubleSpinBox)
    , m_description(new QLineEdit)
    , m_about(theme::quietLabel())
{
    m_goal->setObjectName("goal");

    m_class->setObjectName("findClass");
    m_class->setAccessibleName(tr("Class to find"));
    m_class->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_class->setMinimumContentsLength(12);
    m_target->setObjectName("target");
    m_target->setAccessibleName(tr("Target"));

    m_target->setDecimals(1);

    m_description->setAccessibleName(tr("Description"));
    m_description->setPlaceholderText(tr("Describe it in a sentence (optional)"));
    m_description->setMinimumWidth(240);

    QLabel* question = labelFor(m_goal, tr("What do you want to &get?"));
    withLayout(
        this,
        vbox({hbox({question, m_goal, m_class, m_target, {m_description, 100}, Stretch{1}}, 8), m_about}, 4));

    connect(m_goal, &QComboBox::currentIndexChanged, this, &GoalChooser::showGoal);
    connect(m_goal, &QComboBox::activated, this, [this] { m_goalChosen = true; });
    connect(m_class, &QComboBox::activated, this, [this] { m_classChosen = true; });
    setTask(Settings().task);
}

void GoalChooser::setTask(Task task)
{
    const QVariant chosen = m_goal->currentData();
    {
        const QSignalBlocker quiet(m_goal);
        m_goal->clear();
        for (const Method& goal : goalCatalog()) {
            if (goal.fits(task))
                m_goal->addItem(QString::fromUtf8(goal.title), QString::fromUtf8(goal.name));
        }
        m_goal->setCurrentIndex(std::max(0, m_goal->findData(chosen)));
    }
    if (m_goal->currentData() != chosen)
        showGoal();
}

void GoalChooser::showGoal()
{
    const Goal& goal = goalIn(*m_goal);
    m_class->setVisible(goal.takes("find-class"));
    m_description->setVisible(goal.takes("describe"));
    m_target->setVisible(goal.defaultTarget > 0);
    m_target->setRange(100 * goal.leastTarget, 100 * goal.mostTarget);
    m_target->setPrefix(goalText(goal.method.name).targetPrefix);
    m_target->setSuffix(goalText(goal.method.name).targetUnit);
    m_target->setValue(100 * goal.defaultTarget);
    m_about->setText(QString::fromUtf8(goal.method.description));
    emit goalChosen();
}

void GoalChooser::setClasses(const QStringList& names)
{
    const QString chosen = m_class->currentText();
    m_class->clear();
    m_class->addItems(names);
    for (const QString& name : names) {
        if (soundsWanted(name.toStdString()))
            m_class->setCurrentText(name);
    }
    if (m_classChosen)
        m_class->setCurrentText(chosen);
}

void GoalChooser::suggest(const QString& goal)
{
    if (const int index = m_goal->findData(goal); index >= 0 && !std::exchange(m_goalChosen, true))
        m_goal->setCurrentIndex(index);
}

void GoalChooser::load(const Settings& settings)
{
    m_goal->setCurrentIndex(m_goal->findData(QString::fromStdString(settings.goal)));
    m_class->setCurrentText(QString::fromStdString(settings.findClass));
    m_target->setValue(100 * targetOf(settings));
    m_description->setText(QString::fromStdString(settings.description));
}

void GoalChooser::store(Settings& settings) const
{
    const Goal& goal = goalIn(*m_goal);
    if (std::exchange(settings.goal, std::string(goal.method.name)) != goal.method.name)
        settings.target.reset();
    // The box rounds, and a target that was not touched must not change.
    if (goal.defaultTarget > 0 && std::abs(m_target->value() - 100 * targetOf(settings)) > 0.051)
        settings.target = m_target->value() / 100;
    if (goal.takes("find-class"))
        settings.findClass = m_class->currentText().toStdString();
    if (goal.takes("describe"))
        settings.description = m_description->text().trimmed().toStdString();
}

} // namespace plateau
