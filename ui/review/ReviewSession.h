#pragma once

#include "ui/review/ReviewModel.h"
#include "ui/session/Job.h"

namespace plateau {

/// Fills a ReviewModel in the background: first the items, then the model's predictions, which follow each
/// round. A list stays as it is while its items are edited, so that nobody loses their place.
class ReviewSession final : public QObject
{
    Q_OBJECT

public:
    ReviewSession(const Workspace& workspace, QObject* parent);

    [[nodiscard]] ReviewModel& model() { return m_model; }
    /// The one that was last asked for.
    [[nodiscard]] const ReviewQuery& query() const { return m_query; }
    /// Whether the model still holds an earlier list.
    [[nodiscard]] bool listing() const { return m_list.busy(); }
    [[nodiscard]] bool predicting() const { return m_predict.busy(); }
    /// Why the list is empty, if it failed or was cancelled.
    [[nodiscard]] const QString& failure() const { return m_failure; }

    /// Leads to listed().
    void list(const ReviewQuery& query);
    /// Gives up the list that is under way.
    void cancel();
    /// Forgets everything, as for another project.
    void clear();
    /// Predictions are kept up only while the session is active.
    void setActive(bool active);

signals:
    void listed();
    void predicted();
    void progressed(const QString& stage, double fraction);

private:
    void finish(std::vector<ItemId> items, const QString& failure);
    void predict();
    [[nodiscard]] bool hasModel() const;
    [[nodiscard]] std::shared_ptr<const Suggestions> freshSuggestions() const;

    const Workspace& m_workspace;
    ReviewModel m_model;
    ReviewQuery m_query;
    QString m_failure;
    bool m_active = false;
    Job m_list;
    Job m_predict;
};

} // namespace plateau
