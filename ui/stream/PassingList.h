#pragma once

#include "core/base/Ids.h"

#include <QFrame>

#include <vector>

namespace plateau {

class StreamProject;

/// The latest items of a stream, newest first, each with its prediction or its label.
class PassingList final : public QFrame
{
    Q_OBJECT

public:
    explicit PassingList(QWidget* parent = nullptr);

    void showLatest(const StreamProject& project);

    [[nodiscard]] QSize sizeHint() const override;

signals:
    /// By a click on its line.
    void opened(plateau::ItemId item);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Entry
    {
        QString number;
        QColor colour; ///< Unset if there is no class.
        QString name;
        QString origin;
        QString content;
        ItemId id = 0;
    };

    std::vector<Entry> m_entries;
};

} // namespace plateau
