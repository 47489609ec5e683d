#pragma once

#include "core/labels/Labels.h"
#include "ui/item/TextMarks.h"

#include <QFrame>
#include <QHash>
#include <QImage>

class QTextEdit;

namespace plateau {

class LabelActions;
class Job;
class PictureCache;
class Workspace;
struct Explanation;

/// What stands beside an item: the answers in conflict, its note, why the model leans as it does, the
/// guidelines and the codebook. It is hidden while there is none of these.
class Aside final : public QFrame
{
    Q_OBJECT

public:
    Aside(const Workspace& workspace, const LabelActions& actions);

    /// @param item -1 for none.
    void showItem(ItemId item);
    /// For a project that is no pool.
    void showGuidelines(const QString& text);

signals:
    /// The words that speak for and against the guess; none once that is no longer on show.
    void reasonsChanged(const std::vector<plateau::TextMark>& reasons);

protected:
    void changeEvent(QEvent* event) override;

private:
    void explain();
    void refresh();
    void followCodebook();
    [[nodiscard]] QString examplesHtml(const LabelClass& entry, QStringList& pictures) const;
    [[nodiscard]] QString section(const QString& title, const QString& html) const;
    [[nodiscard]] QString whyHtml(const Explanation& explanation) const;
    [[nodiscard]] QString neighboursHtml(const std::vector<ItemId>& items) const;
    void markReasons(const Explanation& explanation);

    const Workspace& m_workspace;
    const LabelActions& m_actions;
    QTextEdit* m_text;
    Job* m_job;
    PictureCache* m_pictures;
    ItemId m_item = -1;
    std::vector<LabelClass> m_classes;
    QString m_codebook; ///< HTML, made from m_classes only when they change, so that it slows no key.
    QHash<QString, QImage> m_thumbnails; ///< Of examples, by file.
    QString m_guidelines;
    QString m_why;  ///< HTML; empty unless it was asked for.
    QString m_html; ///< What is on show, so that the guidelines keep their scroll position.
};

} // namespace plateau
