#pragma once

#include "core/base/Ids.h"

#include <QWidget>

#include <string>
#include <vector>

class QGridLayout;

namespace plateau {

class KeyButton;
class QuietLine;
class Workspace;

/// A button for each reason to exclude a record. The first have the digits that no class uses as their keys.
class ReasonBar : public QWidget
{
    Q_OBJECT

public:
    explicit ReasonBar(Workspace& session);

    /// Needs an open project. @param given the reason to tick.
    void offer(const QString& caption, bool isEnabled, const std::string& given);

signals:
    void chosen(const std::string& reason);
    void editRequested();

protected:
    Workspace& workspace;

private:
    void makeButtons();

    QuietLine* m_caption;
    QGridLayout* m_grid;
    std::vector<std::string> m_reasons;
    QString m_keys;
    std::vector<KeyButton*> m_buttons;
};

/// Gives records that were excluded in screening their reason. It never holds the next record back, and is
/// hidden unless the project looks like a review.
class ScreeningReasons final : public ReasonBar
{
    Q_OBJECT

public:
    explicit ScreeningReasons(Workspace& session);

    /// The keys then apply to the excluded ones among these.
    void setItems(std::vector<ItemId> items);
    /// The same for those that the latest action answered.
    void followLastAction();

private:
    void refresh();
    [[nodiscard]] std::vector<ItemId> excludedItems() const;
    /// Empty unless all have the same.
    [[nodiscard]] std::string reasonOf(const std::vector<ItemId>& items) const;

    std::vector<ItemId> m_items;
};

} // namespace plateau
