#include "ui/dialogs/Dialogs.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QDir>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSpinBox>

namespace plateau {

QDialog* Dialogs::share(QWidget* parent, const QString& stem, const Use<std::vector<Copy>>& use)
{
    auto* dialog = new Dialog(tr("Share with Annotators"), 600, parent);
    auto* annotators = new QPlainTextEdit;
    auto* divide = new QCheckBox(tr("&Divide the unlabeled items among them"));
    auto* overlap = new QSpinBox;
    auto* folder = new PathField("shareFolder", tr("Folder for the copies"), PathField::Purpose::Folder, {});
    QLabel* files = theme::quietLabel();
    annotators->setObjectName("annotators");
    annotators->setPlaceholderText(tr("One name a line. Add your own to label a share yourself."));
    annotators->setTabChangesFocus(true);
    annotators->setFixedHeight(dialog->fontMetrics().lineSpacing() * 5 + 14);
    divide->setChecked(true);
    overlap->setObjectName("overlap");
    overlap->setRange(0, 100'000);
    overlap->setValue(int(ShareOptions().overlap));
    overlap->setSuffix(tr(" items that all of them label, to measure agreement"));
    folder->setPath(QFileInfo(stem).absolutePath());

    QFormLayout* form = dialog->addForm();
    form->addRow(theme::quietLabel(tr("Each annotator labels a copy of the project. When a copy comes back, "
                                      "take it in with File > Merge a Copy.")));
    form->addRow(tr("&Annotators"), annotators);
    form->addRow(QString(), divide);
    form->addRow(tr("&Overlap"), overlap);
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
        for (const QString& name : names) {
            // A name is text, never a path.
            const QString ending =
                QString('-' + name.left(40)).replace(QRegularExpression(R"([^\p{L}\p{M}\p{N}]+)"), "-");
            result.push_back({QDir(folder->path()).filePath(QFileInfo(stem).fileName() + ending + ".plateau"),
                              {name.toStdString(), divided ? result.size() : 0,
                               divided ? std::size_t(names.size()) : 1, std::size_t(overlap->value())}});
        }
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
        for (QStringList seen; const QString& file : fileNames()) {
            if (QDir(folder->path()).exists(file))
                return tr("%1 already exists. Choose another name or folder.").arg(file);
            if (seen.contains(file, Qt::CaseInsensitive))
                return tr("Two annotators would get %1. Give them different names.").arg(file);
            seen << file;
        }
        return QString();
    });
    QObject::connect(dialog, &QDialog::accepted, parent, [=] { use(copies()); });
    return dialog;
}

} // namespace plateau
