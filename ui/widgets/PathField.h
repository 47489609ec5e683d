#pragma once

#include <QFileDialog>
#include <QLineEdit>

namespace plateau {

/// A path to type, with a button that browses for it.
class PathField : public QWidget
{
    Q_OBJECT

public:
    enum class Purpose { Open, Save, Folder };

    /// @param name the text box's object name.
    PathField(const QString& name, const QString& title, Purpose purpose, QStringList filters);

    /// For the vectors of the items, or of the test file's.
    [[nodiscard]] static PathField* forEmbeddings(bool ofTestFile = false);

    /// Absolute, or empty. A relative path starts in the folder of the last setPath().
    [[nodiscard]] QString path() const;
    /// The same, with `ending` added if it lacks that.
    [[nodiscard]] QString pathEnding(const QString& ending) const;
    void setPath(const QString& path);
    /// True the first time that it is asked about a file that exists, so that the user can be warned once.
    [[nodiscard]] bool needsConsent();
    void setFolder(const QString& folder) { m_folder = folder; }
    [[nodiscard]] QLineEdit* edit() const { return m_edit; }

private:
    void browse();

    QLineEdit* m_edit;
    Purpose m_purpose;
    QStringList m_filters;
    QString m_folder;
    QString m_warnedOf;
};

[[nodiscard]] QStringList projectFilters();

/// A file dialog that is yet to be opened, and deletes itself once closed. A name to save gets the ending of
/// the chosen filter. @param start a folder or a file; empty for the folder where the user last opened
/// something.
[[nodiscard]] QFileDialog* fileDialog(QWidget* parent, const QString& title, PathField::Purpose purpose,
                                      const QStringList& filters, const QString& start = {});

} // namespace plateau
