#pragma once

#include "core/io/Source.h"

#include <QMultiHash>
#include <QTableWidget>

namespace plateau {

class PictureCache;

/// The first rows of a table, under a role chooser for each column. Of a very wide table it shows the first
/// columns, the last, and the label column.
class PreviewTable : public QTableWidget
{
    Q_OBJECT

public:
    explicit PreviewTable(QWidget* parent = nullptr);

    void showTable(const Table& table);
    /// Adds thumbnails to the columns that have the role of pictures, as they are decoded.
    void showPictures(const Table& table, const QString& folder);
    void showRoles(const std::vector<Column>& columns);
    /// Marks the columns that a warning names, as their choosers settle it, and scrolls to the first.
    void showWarnings(const Source& source);
    void showNothing();

signals:
    void roleChosen(std::size_t column, plateau::Role role);

private:
    std::vector<std::size_t> m_columns; ///< For each column shown, its position in the table.
    PictureCache* m_pictures;
    QMultiHash<QString, QPoint> m_waiting; ///< The cells that each picture is for.
    bool m_hasRevealed = false;            ///< Only once a table, as the user scrolls it afterwards.
};

} // namespace plateau
