#include "ui/dialogs/Dialogs.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QDir>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace plateau {

QDialog* Dialogs::share(QWidget* parent, const QString& stem, const Use<std::vector<Copy>>& use, bool blind)
{
    auto* dialog = new Dialog(blind ? tr("Set Up Two Screeners") : tr("Share with Annotators"), 600, parent);
    auto* annotators = new QPlainTextEdit;
    auto* divide = new QCheckBox(tr("&Divide the unlabeled items among them"));
    auto* overlap = new QSpinBox;
    auto* folder = new PathField("shareFolder", tr("Folder for the copies"), PathField::Purpose::Folder, {});
    QLabel* files = theme::quietLabel();
    annotators->setObjectName("annotators");
    annotators->setPlaceholderText(blind
                                       ? tr("One name a line. Leave out your own to screen in this project.")
                                       : tr("One name a line. Add your own to label a share yourself."));
    annotators->setTabChangesFocus(true);
    annotators->setFixedHeight(dialog->fontMetrics().lineSpacing() * 5 + 14);
    divide->setChecked(!blind);
    overlap->setObjectName("overlap");
    overlap->setRange(0, 100'000);
    overlap->setValue(int(ShareOptions().overlap));
    overlap->setSuffix(tr(" items that all of them label, to measure agreement"));
    folder->setPath(QFileInfo(stem).absolutePath());

    QFormLayout* form = dialog->addForm();
    form->addRow(theme::quietLabel(
        blind ? tr("Each screener gets a copy with every item, and sees no one else’s decisions. When a copy "
                   "comes back, take it in with File > Merge a Copy. Plateau then measures the agreement, "
                   "and lists the conflicts to settle.")
              : tr("Each annotator labels a copy of the project. When a copy comes back, "
                   "take it in with File > Merge a Copy.")));
    form->addRow(blind ? tr("&Screeners") : tr("&Annotators"), annotators);
    form->addRow(QString(), divide);
    form->addRow(tr("&Overlap"), overlap);
    form->setRowVisible(divide, !blind);
    form->setRowVisible(overlap, !blind);
    form->addRow(tr("&Folder"), folder);
    form->addRow(QString(), files);
    dialog->addButtons(tr("&Make Copies"));

    const auto copies = [=] {
        QStringList names;
        for (const QString& line : annotators->toPlainText().split('\n'))
            names << line.simplified();
        names.removeAll(QString());
        const bool divided = divide->isChecked();
        std::vector<Copy> result;
        for (const QString& name : names)
            result.push_back(
                {copyPath(QDir(folder->path()).filePath(QFileInfo(stem).fileName()), name),
                 {name.toStdString(), divided ? result.size() : 0, divided ? std::size_t(names.size()) : 1,
                  std::size_t(overlap->value()), blind}});
        return result;
    };
    const auto fileNames = [copies] {
        QStringList names;
        for (const Copy& copy : copies())
            names << QFileInfo(copy.path).fileName();
        return names;
    };
    QObject::connect(annotators, &QPlainTextEdit::textChanged, dialog, [=] {
        files->setText(
            files->fontMetrics().elidedText(fileNames().join(", "), Qt::ElideRight, folder->width()));
    });
    dialog->setCheck([=] {
        if (copies().empty())
            return tr("Name at least one annotator.");
        if (!QFileInfo(folder->path()).isDir())
            return tr("Choose a folder that exists.");
        return objectionToCopies(copies());
    });
    QObject::connect(dialog, &QDialog::accepted, parent, [=] { use(copies()); });
    return dialog;
}

} // namespace plateau
