#pragma once

#include <QTextEdit>

#include <vector>

namespace plateau {

struct NamedCell
{
    QString name;
    QString value;
};

/// An item's texts at a readable width, then its other cells as names and values. Cells are never markup.
class CellsView final : public QTextEdit
{
    Q_OBJECT

public:
    explicit CellsView(QWidget* parent = nullptr);

    void setCells(std::vector<NamedCell> texts, std::vector<NamedCell> fields);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void insertTexts(QTextCursor& cursor) const;
    void insertFields(QTextCursor& cursor) const;
    [[nodiscard]] QTextCharFormat quietFormat() const;

    std::vector<NamedCell> m_texts;
    std::vector<NamedCell> m_fields;
    int m_builtWidth = 0;
};

} // namespace plateau
