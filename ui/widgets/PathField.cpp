#include "ui/widgets/PathField.h"

#include "ui/widgets/Layouts.h"

#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

namespace plateau {

PathField::PathField(const QString& name, const QString& title, Purpose purpose, QStringList filters)
    : m_edit(new QLineEdit)
    , m_purpose(purpose)
    , m_filters(std::move(filters))
{
    m_edit->setObjectName(name);
    m_edit->setAccessibleName(title);
    auto* button = new QPushButton(tr("Browse…"));
    button->setAccessibleName(tr("Browse: %1").arg(title));
    button->setAutoDefault(false);
    withLayout(this, hbox({{m_edit, 1}, button}));
    // A label's Alt key passes over a buddy that takes no focus itself.
    setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(m_edit);
    connect(button, &QPushButton::clicked, this, &PathField::browse);
}

PathField* PathField::forEmbeddings(bool ofTestFile)
{
    auto* field = new PathField(ofTestFile ? "testEmbeddingsPath" : "embeddingsPath",
                                ofTestFile ? tr("Embeddings of the test file") : tr("Embeddings"),
                                Purpose::Open, {tr("NumPy arrays (*.npy)")});
    field->setToolTip("<qt>" +
                      tr("Embeddings: numbers that a model of your own has worked out from the items. "
                         "They come as a NumPy .npy file, with one row for each item."));
    return field;
}

QString PathField::path() const
{
    QString text = QDir::fromNativeSeparators(m_edit->text().trimmed());
    if (text.startsWith("~/"))
        text.replace(0, 1, QDir::homePath());
    return text.isEmpty() ? text : QDir(m_folder).absoluteFilePath(text);
}

QString PathField::pathEnding(const QString& ending) const
{
    return path().isEmpty() || path().endsWith(ending) ? path() : path() + ending;
}

void PathField::setPath(const QString& path)
{
    m_folder = QFileInfo(path).absolutePath();
    m_edit->setText(QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath()));
}

bool PathField::needsConsent()
{
    return QFileInfo::exists(path()) && std::exchange(m_warnedOf, path()) != path();
}

void PathField::browse()
{
    QFileDialog* dialog = fileDialog(this, m_edit->accessibleName(), m_purpose, m_filters,
                                     path().isEmpty() ? m_folder : path());
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    connect(dialog, &QFileDialog::fileSelected, this, &PathField::setPath);
    dialog->open();
}

QStringList projectFilters()
{
    return {PathField::tr("Plateau projects (*.plateau)")};
}

QFileDialog* fileDialog(QWidget* parent, const QString& title, PathField::Purpose purpose,
                        const QStringList& filters, const QString& start)
{
    auto* dialog =
        new QFileDialog(parent, title, start.isEmpty() ? QSettings().value("lastFolder").toString() : start,
                        filters.join(";;"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (purpose != PathField::Purpose::Save) {
        dialog->setFileMode(purpose == PathField::Purpose::Open ? QFileDialog::ExistingFile
                                                                : QFileDialog::Directory);
        return dialog;
    }
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto follow = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
    };
    follow(filters.value(0));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow);
    return dialog;
}

} // namespace plateau
