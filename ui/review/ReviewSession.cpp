#include "ui/review/ReviewSession.h"

#include "ui/session/Workspace.h"

namespace plateau {

ReviewSession::ReviewSession(const Workspace& workspace, QObject* parent)
    : QObject(parent)
    , m_workspace(workspace)
    , m_model(workspace, nullptr)
{
    connect(&m_list, &Job::progressed, this, &ReviewSession::progressed);
    connect(&m_list, &Job::failed, this, [this](const QString& message) { finish({}, message); });
    connect(&workspace, &Workspace::statusChanged, this, &ReviewSession::predict);
    connect(&workspace, &Workspace::trainingChanged, this, &ReviewSession::predict);
}

bool ReviewSession::hasModel() const
{
    return m_workspace.status().advice.kind != Advice::Kind::Starting;
}

std::shared_ptr<const Suggestions> ReviewSession::freshSuggestions() const
{
    const auto& known = m_model.suggestions();
    return known && known->ofMistakes == m_query.mistakes &&
                   known->revision == m_workspace.project().log().revision()
               ? known
               : nullptr;
}

void ReviewSession::list(const ReviewQuery& query)
{
    // The first search builds the index, which the next letter must not throw away.
    const bool interrupt = m_query.words.empty() || query.words.empty();
    m_query = query;
    if (query.mistakes)
        m_predict.abandon();
    const bool wanted = query.mistakes || (query.needsSuggestions() && hasModel());
    using Listing = std::pair<std::vector<ItemId>, std::shared_ptr<const Suggestions>>;
    auto work = [snapshot = m_workspace.project().snapshot(), learner = m_workspace.learner(), query, wanted,
                 known = freshSuggestions()](const Progress& progress) {
        const auto suggestions =
            known || !wanted ? known : makeSuggestions(snapshot, *learner, query.mistakes, progress);
        return Listing(runQuery(snapshot, *learner, query, suggestions.get(), progress), suggestions);
    };
    m_list.run(
        std::move(work),
        [this](Listing listing) {
            if (listing.second)
                m_model.setSuggestions(std::move(listing.second));
            finish(std::move(listing.first), {});
        },
        interrupt);
}

void ReviewSession::finish(std::vector<ItemId> items, const QString& failure)
{
    m_failure = failure;
    if (m_model.suggestions() && m_model.suggestions()->ofMistakes != m_query.mistakes)
        m_model.setSuggestions(nullptr);
    m_model.setSearch(m_query.match == ReviewQuery::Match::Meaning ? QString()
                                                                   : QString::fromStdString(m_query.words));
    m_model.setItems(std::move(items));
    emit listed();
    predict();
}

void ReviewSession::cancel()
{
    m_list.abandon();
    finish({}, tr("Cancelled. F5 tries again."));
}

void ReviewSession::clear()
{
    m_list.abandon();
    m_predict.abandon();
    m_query = {};
    m_failure.clear();
    m_model.setItems({});
    m_model.takeColumns();
    m_model.setSuggestions(nullptr);
}

void ReviewSession::setActive(bool active)
{
    m_active = active;
    if (!active)
        m_predict.abandon();
}

void ReviewSession::predict()
{
    if (!m_active || !m_workspace.isOpen() || m_query.mistakes || listing() || predicting() ||
        m_workspace.training() || freshSuggestions())
        return;
    if (!hasModel()) {
        m_model.setSuggestions(nullptr);
        emit predicted();
        return;
    }
    // A failure leaves the column as it is: the trainer meets the same one, and reports it.
    auto work = [snapshot = m_workspace.project().snapshot(),
                 learner = m_workspace.learner()](const Progress& progress) {
        return makeSuggestions(snapshot, *learner, false, progress);
    };
    m_predict.run(std::move(work), [this](std::shared_ptr<const Suggestions> suggestions) {
        m_model.setSuggestions(std::move(suggestions));
        emit predicted();
        predict();
    });
}

} // namespace plateau
