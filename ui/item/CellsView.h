#pragma once

#include "ui/item/FieldLayout.h"
#include "ui/item/TextMarks.h"

#include <QTextEdit>

#include <vector>

namespace plateau {

/// An item's texts at a readable width, then its other cells as names and values. Cells are never markup.
class CellsView final : public QTextEdit
{
    Q_OBJECT

public:
    explicit CellsView(QWidget* parent = nullptr);

    /// @param byline stands under the first text, as the authors do under a title.
    void setCells(std::vector<NamedCell> texts, std::vector<NamedCell> fields, const QString& byline = {});
    /// They stay for later items. It scrolls to the first search hit.
    void setMarks(std::vector<TextMark> marks);
    /// Multiplies the size of the text, for every item and from now on; 0 gives the usual size.
    void zoom(double factor);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void showMore();
    void showFirstHit();
    void centre();
    void insertTexts(QTextCursor& cursor) const;
    void insertFields(QTextCursor& cursor);
    [[nodiscard]] QTextCharFormat quietFormat() const;

    std::vector<NamedCell> m_texts;
    std::vector<NamedCell> m_fields;
    QString m_byline;
    int m_builtWidth = 0;
    std::vector<TextMark> m_marks;
    /// How many helpings of a long item are laid out. Scrolling to the end doubles them.
    qsizetype m_helpings = 1;
    bool m_isBuilding = false;
};

} // namespace plateau
