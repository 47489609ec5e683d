#pragma once

#include <QTextFormat>

#include <optional>
#include <span>

class QTextCursor;
class QTextEdit;

namespace plateau {

struct NamedCell
{
    QString name;
    QString value;
    std::optional<double> place = {}; ///< Of a number in its column, from 0 to 1.
};

/// Writes names and values at the end of a text view, in striped rows and as many columns as suit its width.
class FieldLayout
{
public:
    /// A longer value would hold up the next key.
    static constexpr qsizetype longestValue = 500;

    /// @param fields must not be empty, and must outlive the grid.
    FieldLayout(std::span<const NamedCell> fields, QTextEdit& view, QTextCharFormat nameFormat);

    void insert(QTextCursor& cursor) const;

    /// Call it before the view paints its text.
    static void paintStripes(QTextEdit& view);

private:
    [[nodiscard]] bool fitsOnLines() const;
    void insertLines(QTextCursor& cursor) const;
    void insertTable(QTextCursor& cursor) const;
    [[nodiscard]] QTextCharFormat valueFormat(const NamedCell& field) const;

    std::span<const NamedCell> m_fields;
    QTextEdit& m_view;
    bool m_belowText;
    int m_widestName = 0;
    int m_across = 1;
    int m_rows = 0;
    double m_nameShare = 0; ///< Of the width of a name and its value.
    double m_pairWidth = 0;
    QTextCharFormat m_nameFormat;
    QTextCharFormat m_valueFormat;
};

} // namespace plateau
