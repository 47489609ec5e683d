#include "ui/dialogs/Dialogs.h"
#include "ui/item/ItemWords.h"

#include <QFileInfo>
#include <QListWidget>

namespace plateau {

QDialog* Dialogs::merge(QWidget* parent, const QString& copyPath, const MergePlan& plan)
{
    auto* dialog = new Dialog(tr("Merge a Copy"), 500, parent);
    dialog->setObjectName("mergeDialog");
    QFormLayout* form = dialog->addForm();
    form->addRow(headingLabel(shortText(QFileInfo(copyPath).fileName().toStdString(), 60), 1.4));
    const auto add = [form](const QString& name, const QString& value, const char* objectName) {
        QLabel* label = plainLabel(value);
        label->setObjectName(objectName);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        form->addRow(name, label);
    };
    add(tr("New or changed"), itemsText(plan.labels), "mergeLabels");
    add(tr("Labeled by both"),
        plan.overlap == 0
            ? tr("None, so agreement is unknown")
            : tr("%1, with the same label on %2").arg(itemsText(plan.overlap), countText(plan.agreed)),
        "mergeOverlap");
    if (plan.kappa)
        add(tr("Cohen’s kappa"),
            tr("%1  (1 is full agreement, 0 is chance)").arg(QLocale().toString(*plan.kappa, 'f', 2)),
            "mergeKappa");
    if (!plan.classKappas.empty()) {
        QStringList lines;
        for (const auto& [name, kappa] : plan.classKappas)
            lines << tr("%1: %2").arg(shortText(name, 40), kappa ? QLocale().toString(*kappa, 'f', 2) : "–");
        auto* list = new QListWidget;
        list->addItems(lines);
        form->addRow(tr("Kappa for each class"), list);
    }
    add(tr("Conflicts to settle"), countText(plan.conflicts), "mergeConflicts");
    if (!plan.newClasses.empty())
        add(tr("New classes"), namesText(plan.newClasses), "mergeClasses");

    const bool news = !plan.events.empty();
    form->addRow(theme::quietLabel(news ? tr("An item in conflict is neither learned from nor exported as "
                                             "labeled until it is settled. The merge can be undone.")
                                        : tr("This copy has nothing that the project lacks.")));
    dialog->notice->say(warningLines(plan.warnings, 5), theme::Tone::Warning);
    if (news)
        dialog->addButtons(tr("&Merge"));
    else
        dialog->addButtonBox(QDialogButtonBox::Close);
    return dialog;
}

} // namespace plateau
