#include "ui/dialogs/MergeDialog.h"

#include "core/project/team/Team.h"
#include "ui/item/ItemWords.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Notice.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QListWidget>

namespace plateau {

MergeDialog::MergeDialog(const QString& copyPath, const MergePlan& plan, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Merge a Copy"));
    setMinimumWidth(500);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(20, 16, 20, 16);
    form->setHorizontalSpacing(20);
    form->setVerticalSpacing(10);
    QLabel* title = plainLabel();
    title->setText(shortText(QFileInfo(copyPath).fileName().toStdString(), 60));
    theme::makeHeading(title, 1.4);
    form->addRow(title);
    const auto add = [form](const QString& name, const QString& value, const char* objectName) {
        QLabel* label = plainLabel();
        label->setObjectName(objectName);
        label->setText(value);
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
            tr("%1  (1 is full agreement, 0 is chance)").arg(locale().toString(*plan.kappa, 'f', 2)),
            "mergeKappa");
    if (!plan.classKappas.empty()) {
        QStringList lines;
        for (const auto& [name, kappa] : plan.classKappas)
            lines << tr("%1: %2").arg(shortText(name, 40), kappa ? locale().toString(*kappa, 'f', 2) : "–");
        auto* list = new QListWidget;
        list->setObjectName("mergeClassKappas");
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
    auto* notice = new Notice;
    form->addRow(notice);
    QStringList warnings;
    for (const std::string& warning :
         std::span(plan.warnings).first(std::min<std::size_t>(plan.warnings.size(), 5)))
        warnings << QString::fromStdString(warning);
    if (plan.warnings.size() > 5)
        warnings << tr("More warnings not shown: %1.").arg(countText(plan.warnings.size() - 5));
    notice->say(warnings.join('\n'), theme::Tone::Warning);

    auto* buttons = new QDialogButtonBox(news ? QDialogButtonBox::Ok | QDialogButtonBox::Cancel
                                              : QDialogButtonBox::Close);
    if (news)
        buttons->button(QDialogButtonBox::Ok)->setText(tr("&Merge"));
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace plateau
