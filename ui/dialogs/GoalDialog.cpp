#include "ui/dialogs/GoalDialog.h"

#include "core/goals/Goal.h"
#include "core/project/Project.h"
#include "ui/widgets/GoalChooser.h"
#include "ui/widgets/Theme.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QVBoxLayout>

namespace plateau {

GoalDialog::GoalDialog(const Project& project, std::string_view offered, QWidget* parent)
    : QDialog(parent)
    , m_chooser(new GoalChooser)
{
    setWindowTitle(tr("Goal"));
    setMinimumWidth(900);
    const Labels& labels = project.labels();
    QStringList names;
    for (const LabelClass& each : labels.classes())
        names << QString::fromStdString(each.name);
    m_chooser->setClasses(names);

    Settings shown = project.settings();
    const LabelClass* wanted = wantedClass(labels, shown);
    if (wanted && !offered.empty()) {
        shown = {.goal = std::string(offered)};
        wanted = &*std::ranges::min_element(
            labels.classes(), {}, [&](const LabelClass& each) { return labels.examplesOf(each.id); });
    }
    shown.findClass = wanted ? wanted->name : "";
    m_chooser->load(shown);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->addWidget(m_chooser);
    layout->addWidget(theme::quietLabel(tr("Every label is kept. The advice, and any audit, start afresh.")));
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

Settings GoalDialog::applied(Settings settings) const
{
    m_chooser->store(settings);
    return settings;
}

} // namespace plateau
