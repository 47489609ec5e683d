#pragma once

#include "ui/session/Workspace.h"
#include "ui/widgets/Dialog.h"

class QComboBox;
class QLineEdit;
class QTreeWidget;

namespace plateau {

/// Adds, renames, merges and removes classes, and sets their keys and colours. Each edit is saved at once,
/// and can be undone here or later.
class ClassesDialog : public Dialog
{
    Q_OBJECT

public:
    explicit ClassesDialog(Workspace& workspace, QWidget* parent = nullptr);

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
    void merge();
    void remove();
    void undo();

    Workspace& m_workspace;
    QTreeWidget* m_list;
    QLineEdit* m_newName;
    QLineEdit* m_name;
    QLineEdit* m_key;
    QLineEdit* m_keywords;
    QPushButton* m_colour = nullptr;
    QComboBox* m_into;
    QPushButton* m_merge = nullptr;
    QPushButton* m_remove = nullptr;
    QPushButton* m_undo = nullptr;
    int m_edits = 0; ///< Made here, and still standing.
};

} // namespace plateau
