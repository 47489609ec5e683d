#pragma once

#include <QTableView>

#include <functional>

namespace plateau {

/// A read-only table of plain text. Only the cells in view are worked out, so it may be large.
class TextTable final : public QTableView
{
public:
    struct Content
    {
        QStringList rows;
        QStringList columns;
        std::function<QString(int row, int column)> text;
        std::function<QColor(int row, int column)> tint; ///< Optional.
        Qt::Alignment alignment = Qt::AlignCenter;
    };

    explicit TextTable(const QString& name, QWidget* parent = nullptr);

    /// The selection stays as long as the headers do.
    void setContent(Content content);
    /// The first row and the first column are the headers.
    void setRows(const QList<QStringList>& rows);

    [[nodiscard]] QSize sizeHint() const override;

private:
    class Model;
    Model* m_model;
};

} // namespace plateau
