#pragma once

#include "core/data/SameWorks.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/Dialog.h"

#include <array>

class QComboBox;
class QListWidget;
class QSpinBox;
class QTextBrowser;

namespace plateau {

/// Shows two items side by side, to be joined as duplicates or kept apart: a doubtful pair, a joined one, or
/// any two by their numbers.
class DuplicatesDialog final : public Dialog
{
    Q_OBJECT

public:
    explicit DuplicatesDialog(Workspace& workspace, QWidget* parent = nullptr);

private:
    void listPairs();
    void choosePair();
    void showPair();
    void join();
    void apply(const Workspace::Edit& change);
    [[nodiscard]] std::array<ItemId, 2> shown() const;

    Workspace& m_workspace;
    Job* m_job;
    QComboBox* m_kind;
    QListWidget* m_list;
    QSpinBox* m_left;
    QSpinBox* m_right;
    QLabel* m_state;
    QTextBrowser* m_fields;
    QComboBox* m_label; ///< Asks which label holds, where the two items have different ones.
    QPushButton* m_join;
    QPushButton* m_split;
    QPushButton* m_undo;
    Revision m_start; ///< Only what was done after it is undone here.
    std::vector<DoubtfulPair> m_alike;
    std::vector<DoubtfulPair> m_listed;
};

} // namespace plateau
