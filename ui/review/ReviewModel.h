#pragma once

#include "ui/review/ReviewQuery.h"

#include <QAbstractTableModel>
#include <QCache>
#include <QDeadlineTimer>

namespace plateau {

class Workspace;

/// A list of items as a table. It holds only their numbers: cells are read as rows come into sight, and
/// labels are those of the moment. So it emits no dataChanged(), which would visit every row; repaint after
/// an edit.
class ReviewModel final : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Field { Number, Content, Label, Predicted, Confidence, Annotator, Time, Note, FieldCount };
    /// The file of the item's first picture, for any field.
    static constexpr int pictureRole = Qt::UserRole;

    ReviewModel(const Workspace& workspace, QObject* parent);

    /// A project with no text and no picture is shown as its own table: these of its columns follow the
    /// fields.
    [[nodiscard]] const std::vector<std::size_t>& dataColumns() const { return m_dataColumns; }
    void takeColumns();
    /// The content then starts near the first hit.
    void setSearch(const QString& query) { m_search = query; }

    void setItems(std::vector<ItemId> items);
    [[nodiscard]] const std::vector<ItemId>& items() const { return m_items; }
    /// May be null.
    void setSuggestions(std::shared_ptr<const Suggestions> suggestions);
    [[nodiscard]] const std::shared_ptr<const Suggestions>& suggestions() const { return m_suggestions; }
    /// Call it when pictures have moved.
    void forgetCells() { m_previews.clear(); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Preview
    {
        QString text;
        QString picture;
        QStringList cells; ///< Of dataColumns().
    };

    [[nodiscard]] Preview previewOf(ItemId item) const;
    [[nodiscard]] QString text(ItemId item, Field field) const;
    [[nodiscard]] QString markText(ItemId item) const;
    [[nodiscard]] QString annotators(ItemId item) const;
    [[nodiscard]] QVariant colour(ItemId item, Field field) const;

    const Workspace& m_workspace;
    std::vector<ItemId> m_items;
    std::vector<std::size_t> m_dataColumns;
    QString m_search;
    std::shared_ptr<const Suggestions> m_suggestions;
    mutable QCache<ItemId, Preview> m_previews{2000};
    mutable QDeadlineTimer m_pause; ///< After a failed read: a locked file would stall once for every row.
};

} // namespace plateau
