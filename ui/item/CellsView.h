#pragma once

#include "ui/item/FieldLayout.h"

#include <QTextEdit>

#include <vector>

namespace plateau {

/// An item's texts at a readable width, then its other cells as names and values. Cells are never markup.
class CellsView final : public QTextEdit
{
    Q_OBJECT

public:
    explicit CellsView(QWidget* parent = nullptr);

    void setCells(std::vector<NamedCell> texts, std::vector<NamedCell> fields);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void insertTexts(QTextCursor& cursor) const;
    void insertFields(QTextCursor& cursor);
    [[nodiscard]] QTextCharFormat quietFormat() const;

    std::vector<NamedCell> m_texts;
    std::vector<NamedCell> m_fields;
    int m_builtWidth = 0;
};

} // namespace plateau
