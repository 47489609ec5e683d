#include "core/goals/Goal.h"
#include "core/project/Project.h"
#include "ui/dialogs/Dialogs.h"
#include "ui/widgets/GoalChooser.h"

namespace plateau {

QDialog* Dialogs::goal(QWidget* parent, const Project& project, std::string_view offered,
                       const Use<Settings>& use)
{
    auto* chooser = new GoalChooser;
    const Labels& labels = project.labels();
    QStringList names;
    for (const LabelClass& each : labels.classes())
        names << QString::fromStdString(each.name);
    chooser->setTask(project.settings().task);
    chooser->setClasses(names);

    Settings shown = project.settings();
    const LabelClass* wanted = wantedClass(labels, shown);
    if (wanted && !offered.empty()) {
        shown = {.goal = std::string(offered)};
        const auto rarest =
            std::ranges::find(labels.classes(), project.status().rarestClass, &LabelClass::name);
        wanted = rarest == labels.classes().end() ? wanted : &*rarest;
    }
    shown.findClass = wanted ? wanted->name : "";
    chooser->load(shown);

    auto* dialog = new Dialog(tr("Goal"), 900, parent);
    dialog->body->addWidget(chooser);
    dialog->body->addWidget(
        theme::quietLabel(tr("Every label is kept. The advice, and any audit, start afresh.")));
    dialog->addButtons();
    QObject::connect(dialog, &QDialog::accepted, parent, [chooser, use, &project] {
        Settings settings = project.settings();
        chooser->store(settings);
        use(settings);
    });
    return dialog;
}

} // namespace plateau
