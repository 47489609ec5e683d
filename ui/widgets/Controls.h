#pragma once

#include "core/wording/Phrases.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

class QTableView;

namespace plateau {

[[nodiscard]] QFont scaledFont(QFont font, double factor, QFont::Weight weight = QFont::Normal);
/// A label that never reads its text as markup.
[[nodiscard]] QLabel* plainLabel(const QString& text = {});
/// The same, as a heading of `scale` times the usual size.
[[nodiscard]] QLabel* headingLabel(const QString& text, double scale = 1.15);
/// A label whose Alt key leads to `buddy`.
[[nodiscard]] QLabel* labelFor(QWidget* buddy, const QString& text);
/// A button that Enter presses while it has the focus.
[[nodiscard]] QPushButton* pushButton(const QString& text, const QString& objectName);
/// Gives a table the look of all the others: read-only, striped, without a grid, and one stop for Tab.
void makePlain(QTableView* table);
/// Has a screen reader say what `widget` shows now.
void alertReader(QWidget* widget);
/// The first `most` warnings, each on its own line, and how many more there are.
[[nodiscard]] QString warningLines(const std::vector<std::string>& warnings, std::size_t most);

/// A slim bar without text.
class ProgressBar final : public QProgressBar
{
public:
    explicit ProgressBar(const QString& accessibleName, int height = 8);
    /// Without a fraction, it shows only that work is going on.
    void setFraction(std::optional<double> fraction);
};

/// One line of plain text of second rank, cut short rather than widening the window.
class QuietLine : public QLabel
{
public:
    explicit QuietLine(QWidget* parent = nullptr);
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A button beside the item. A click leaves the focus on the item; reached with Tab, it answers to Enter
/// and to Space, which otherwise means "later".
class PageButton : public QPushButton
{
public:
    explicit PageButton(const QString& text, QWidget* parent = nullptr);

protected:
    bool event(QEvent* event) override;
};

/// A PageButton that looks like a link.
class QuietLink final : public PageButton
{
public:
    explicit QuietLink(const QString& text);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace plateau
