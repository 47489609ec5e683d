#pragma once

#include "core/analysis/Themes.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/Dialog.h"

class QComboBox;
class QListWidget;
class QSpinBox;

namespace plateau {

class PictureCache;

/// Lists the project's themes, and shows one theme's items a page at a time, most typical first. A page never
/// scrolls, and only its ticked items can be labeled, so no item gets a label unseen.
class ThemesDialog final : public Dialog
{
    Q_OBJECT

public:
    explicit ThemesDialog(Workspace& workspace, QWidget* parent = nullptr);

private:
    void search();
    void showThemes(std::vector<Theme> themes);
    void showTheme();
    /// @param ticks whether the items that still need a label start out ticked.
    void showPage(std::size_t first, bool ticks = true);
    void showPicture(const QString& path, const QImage& image);
    void showChoices();
    void makeClass(bool labels);
    /// Whether the typed name can be used as it is. If it may be a typo, this asks about it once.
    bool checkName(const QString& name);
    [[nodiscard]] const Theme* chosen() const;
    [[nodiscard]] std::vector<ItemId> ticked() const;

    Workspace& m_workspace;
    Job* m_job;
    PictureCache* m_pictures;
    QSpinBox* m_count;
    ProgressBar* m_progress;
    QListWidget* m_list;
    QListWidget* m_page;
    QLabel* m_place;
    QPushButton* m_back;
    QPushButton* m_next;
    QComboBox* m_name;
    QPushButton* m_make;
    QPushButton* m_label;
    std::vector<Theme> m_themes;
    std::vector<QString> m_names; ///< For each theme: the class that was last given to it.
    std::size_t m_first = 0;      ///< The position in its theme of the page's first item.
    QString m_queried;            ///< The name that checkName() last asked about.
};

} // namespace plateau
