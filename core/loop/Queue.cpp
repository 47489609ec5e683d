#include "core/loop/Queue.h"

#include "core/base/Random.h"
#include "core/goals/Goal.h"

#include <algorithm>
#include <unordered_set>

namespace plateau {
namespace {

class QuestionQueue
{
public:
    QuestionQueue(const Labels& labels, std::span<const Question> ranking, const Settings& settings,
                  std::size_t count)
        : m_labels(labels)
        , m_settings(settings)
        , m_count(count)
        , m_ranking(ranking)
        , m_reserve(labels.items().reserve)
        , m_common(labels.items().share.common)
    {
        std::size_t afterLastCheck = 0;
        const std::size_t fair = fairReserve(labels);
        const std::size_t asked = askedReserve(labels);
        for (std::size_t row = 0; row < m_reserve.size(); ++row) {
            const Mark mark = labels.markOf(m_reserve[row]);
            // A search or an audit asks items of the reserve out of their order, which is no fair sample.
            const std::size_t counted = mark.servedGoal() ? asked : fair;
            m_checks += mark.checks() && row < counted ? 1 : 0;
            if (mark.reason == Reason::Check)
                afterLastCheck = std::max(afterLastCheck, mark.event + 1);
        }
        if (!m_asksChecks || m_checks >= std::min(settings.checks, m_reserve.size()))
            return;
        m_sinceCheck = std::size_t(std::ranges::count_if(labels.marks(), [&](const Mark& mark) {
            return mark.event >= afterLastCheck && mark.reason != Reason::Given;
        }));
    }

    std::vector<Question> fill(std::optional<Question> shown)
    {
        std::vector<Question> questions;
        while (questions.size() < m_count) {
            const std::optional<Question> question = shown && questions.empty() ? shown : next();
            if (!question)
                break;
            questions.push_back(*question);
            m_asked.insert(m_labels.items().originals[question->item]);
            const bool isCheck = question->reason == Reason::Check;
            m_checks += isCheck ? 1 : 0;
            m_sinceCheck = isCheck ? 0 : m_sinceCheck + 1;
        }
        return questions;
    }

private:
    std::optional<Question> next()
    {
        constexpr std::size_t questionsBetweenChecks = 4;
        std::optional<Question> question;
        const bool isDue = m_checks < m_settings.checks && m_sinceCheck >= questionsBetweenChecks;
        if (m_asksChecks && (isDue || m_checks < m_settings.checksNow))
            question = fromReserve();
        if (!question)
            question = firstOpen(m_common, Reason::Explore);
        if (!question)
            question = fromRanking();
        if (!question)
            question = fromPool();
        if (!question)
            question = fromReserve();
        return question ? question : fromLater();
    }

    [[nodiscard]] bool wasAsked(ItemId item) const
    {
        return m_asked.contains(m_labels.items().originals[item]);
    }

    [[nodiscard]] bool isOpen(ItemId item) const
    {
        return m_labels.markOf(item).state == Mark::State::Open && m_labels.isAssigned(item) &&
               !wasAsked(item);
    }

    std::optional<Question> firstOpen(std::span<const ItemId>& items, Reason reason) const
    {
        for (; !items.empty(); items = items.subspan(1)) {
            if (isOpen(items.front()))
                return Question{m_labels.items().originals[items.front()], reason};
        }
        return std::nullopt;
    }

    std::optional<Question> fromReserve() { return firstOpen(m_reserve, Reason::Check); }

    std::optional<Question> fromRanking()
    {
        for (; !m_ranking.empty(); m_ranking = m_ranking.subspan(1)) {
            const auto [item, reason] = m_ranking.front();
            const bool isDueAgain =
                reason == Reason::Later && m_labels.markOf(item).waits() && !wasAsked(item);
            if (isDueAgain || isOpen(item))
                return m_ranking.front();
        }
        return std::nullopt;
    }

    std::optional<Question> fromPool()
    {
        if (!m_lottery)
            drawLots();
        if (m_lottery->empty())
            return std::nullopt;
        const ItemId item = m_lottery->back().second;
        m_lottery->pop_back();
        return Question{item, Reason::Explore};
    }

    /// Each item has a fixed lot, so the order of the rest stays the same as items are labeled.
    void drawLots()
    {
        auto& lowest = m_lottery.emplace();
        for (ItemId item = 0; m_labels.poolSize() > 0 && item < ItemId(m_labels.items().count()); ++item) {
            const std::uint64_t lot = Random(~m_settings.seed, std::uint64_t(item)).next();
            if ((lowest.size() == m_count && lot > lowest.front().first) || !m_labels.inPool(item) ||
                !isOpen(item))
                continue;
            lowest.emplace_back(lot, item);
            std::ranges::push_heap(lowest);
            if (lowest.size() > m_count) {
                std::ranges::pop_heap(lowest);
                lowest.pop_back();
            }
        }
        std::ranges::sort(lowest, std::greater());
    }

    std::optional<Question> fromLater()
    {
        if (!m_later) {
            m_later.emplace();
            for (const Mark& mark : m_labels.marks()) {
                if (mark.state == Mark::State::Later && m_labels.markOf(mark.item) == mark &&
                    m_labels.isAssigned(mark.item) && !wasAsked(mark.item))
                    m_later->push_back(mark);
            }
            std::ranges::sort(*m_later, std::greater(), &Mark::event);
        }
        if (m_later->empty())
            return std::nullopt;
        const ItemId item = m_later->back().item;
        m_later->pop_back();
        // Leaving out the check items that were hard to label would flatter the model.
        return Question{item, m_labels.isReserved(item) ? Reason::Check : Reason::Later};
    }

    const Labels& m_labels;
    const Settings& m_settings;
    std::size_t m_count;
    std::span<const Question> m_ranking;
    std::span<const ItemId> m_reserve;
    std::span<const ItemId> m_common;
    std::optional<std::vector<std::pair<std::uint64_t, ItemId>>> m_lottery; ///< The next is at the back.
    std::optional<std::vector<Mark>> m_later;                               ///< The next is at the back.
    std::unordered_set<ItemId> m_asked;
    bool m_asksChecks = goalNamed(m_settings.goal).asksChecks;
    std::size_t m_checks = 0;
    std::size_t m_sinceCheck = 0;
};

} // namespace

std::size_t distinctLeft(const Labels& labels)
{
    std::unordered_set<ItemId> reserved;
    for (const ItemId item : labels.items().reserve) {
        if (labels.sharedMark(item).waits() && labels.isAssigned(item))
            reserved.insert(labels.items().originals[item]);
    }
    return labels.poolSize() + reserved.size();
}

std::size_t askedReserve(const Labels& labels)
{
    const std::vector<ItemId>& reserve = labels.items().reserve;
    const auto isUnasked = [&](ItemId item) {
        return labels.isAssigned(item) && labels.markOf(item).state == Mark::State::Open;
    };
    return std::size_t(std::ranges::find_if(reserve, isUnasked) - reserve.begin());
}

bool hasAddedData(const Labels& labels)
{
    const auto& additions = labels.items().additions;
    return !additions.empty() && labels.presentCount() != std::size_t(additions.front());
}

std::size_t fairReserve(const Labels& labels)
{
    return hasAddedData(labels) ? askedReserve(labels) : labels.items().reserve.size();
}

std::vector<Question> nextQuestions(const Labels& labels, std::span<const Question> ranking,
                                    const Settings& settings, std::size_t count,
                                    std::optional<Question> shown)
{
    return QuestionQueue(labels, ranking, settings, count).fill(shown);
}

} // namespace plateau
