#pragma once

#include "ui/session/Workspace.h"
#include "ui/widgets/Dialog.h"

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QTreeWidget;

namespace plateau {

/// Adds, describes, splits, merges and removes classes. Each edit is saved at once,
/// and can be undone here or later.
class ClassesDialog : public Dialog
{
    Q_OBJECT

public:
    explicit ClassesDialog(Workspace& workspace, QWidget* parent = nullptr);

    void done(int result) override;

signals:
    /// The dialog has closed, for a look at the earlier items that may belong to `id`.
    /// @param among only those of this class; -1 for all.
    void revisitRequested(plateau::ClassId id, plateau::ClassId among);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QLayout* makeEditor();
    void showClasses();
    void showChosen();
    [[nodiscard]] const std::vector<LabelClass>& classes() const;
    [[nodiscard]] LabelClass chosen() const;
    [[nodiscard]] QString labelsOfChosen() const;

    /// @param outcome said if it works; otherwise the reason is.
    bool apply(const Workspace::Edit& change, const QString& outcome = {});
    void add();
    void rename();
    void bind(const QString& key);
    void askForColour();
    void saveTexts();
    void split();
    void merge();
    void remove();
    void undo();

    Workspace& m_workspace;
    QTreeWidget* m_list;
    QLineEdit* m_newName;
    QLineEdit* m_name;
    QLineEdit* m_key;
    QLineEdit* m_keywords;
    QPlainTextEdit* m_definition;
    QPlainTextEdit* m_examples;
    QLineEdit* m_splitName;
    QPushButton* m_split = nullptr;
    QPushButton* m_revisit = nullptr;
    QPushButton* m_colour = nullptr;
    QComboBox* m_into;
    QPushButton* m_merge = nullptr;
    QPushButton* m_remove = nullptr;
    QPushButton* m_undo = nullptr;
    ClassId m_shown = -1; ///< Whose texts are in the fields.
    int m_edits = 0;      ///< Made here, and still standing.
};

} // namespace plateau
