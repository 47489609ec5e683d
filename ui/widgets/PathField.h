#pragma once

#include <QWidget>

class QLineEdit;

namespace plateau {

/// A path to type, with a button that browses for it. It never asks about replacing a file.
class PathField : public QWidget
{
    Q_OBJECT

public:
    enum class Purpose { Open, Save, Folder };

    /// @param name the text box's object name.
    PathField(const QString& name, const QString& title, Purpose purpose, QStringList filters);

    /// Absolute, or empty. A relative path starts in the folder of the last setPath().
    [[nodiscard]] QString path() const;
    void setPath(const QString& path);
    void setFolder(const QString& folder) { m_folder = folder; }
    [[nodiscard]] QLineEdit* edit() const { return m_edit; }

private:
    void browse();

    QLineEdit* m_edit;
    Purpose m_purpose;
    QStringList m_filters;
    QString m_folder;
};

} // namespace plateau
