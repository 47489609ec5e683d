#include "core/project/review/Review.h"

#include <QCollator>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace plateau {
namespace {

bool isListed(const Labels& labels, ItemId item, const ReviewFilter& filter)
{
    const Mark mark = labels.markOf(item);
    if (filter.labelClass && (mark.state != Mark::State::Labeled || !mark.label.has(*filter.labelClass)))
        return false;
    switch (filter.show) {
    case ReviewFilter::Show::Labeled:
        return mark.state == Mark::State::Labeled;
    case ReviewFilter::Show::Unlabeled:
        return mark.waits();
    case ReviewFilter::Show::Later:
        return mark.state == Mark::State::Later;
    case ReviewFilter::Show::Excluded:
        return mark.state == Mark::State::Excluded;
    case ReviewFilter::Show::Flagged:
        return labels.flags().contains(item);
    case ReviewFilter::Show::Noted:
        return labels.notes().contains(item);
    case ReviewFilter::Show::Conflict:
        return mark.state == Mark::State::Conflict;
    case ReviewFilter::Show::All:
        break;
    }
    return true;
}

/// Turns each item's value into a number that sorts as the value does, so that text is compared only once.
class ReviewKeys
{
public:
    ReviewKeys(const LabelLog& log, std::span<const Prediction> predictions, ReviewSort::By by)
        : m_log(log)
        , m_labels(log.labels())
        , m_predictions(predictions)
        , m_by(by)
    {
        if (by == ReviewSort::By::Annotator) {
            for (const Event& event : log.events())
                m_ranks.try_emplace(event.annotator);
        } else if (by == ReviewSort::By::Note) {
            for (const auto& [item, note] : m_labels.notes())
                m_ranks.try_emplace(note);
        } else {
            for (const LabelClass& each : m_labels.classes())
                m_ranks.try_emplace(each.name);
        }
        rankTexts();
    }

    [[nodiscard]] std::optional<double> of(ItemId item) const
    {
        const bool isPredicted = std::size_t(item) < m_predictions.size();
        const Event* source = m_log.sourceOf(item);
        const bool hasAuthor = source != nullptr && source->reason != Reason::Given;
        switch (m_by) {
        case ReviewSort::By::Label:
            return source != nullptr ? ofLabel(m_labels.markOf(item).label) : std::nullopt;
        case ReviewSort::By::Prediction:
            return isPredicted ? ofLabel(m_predictions[item].label) : std::nullopt;
        case ReviewSort::By::Confidence:
            return isPredicted ? std::optional(m_predictions[item].confidence) : std::nullopt;
        case ReviewSort::By::Annotator:
            return hasAuthor ? ofText(source->annotator) : std::nullopt;
        case ReviewSort::By::Time:
            return hasAuthor ? std::optional(double(source->time)) : std::nullopt;
        case ReviewSort::By::Note:
            return ofText(m_labels.noteOf(item));
        case ReviewSort::By::Listed:
        case ReviewSort::By::Item:
            break;
        }
        return item;
    }

private:
    void rankTexts()
    {
        // The C locale, which scripts and servers have, collates by code point.
        QCollator collator(QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale());
        collator.setNumericMode(true);
        std::vector<std::pair<QString, double*>> texts;
        texts.reserve(m_ranks.size());
        for (auto& [text, rank] : m_ranks)
            texts.emplace_back(QString::fromUtf8(text), &rank);
        std::ranges::sort(texts, [&](const auto& a, const auto& b) { return collator(a.first, b.first); });
        for (std::size_t rank = 0; rank < texts.size(); ++rank)
            *texts[rank].second = double(rank);
    }

    [[nodiscard]] std::optional<double> ofText(std::string_view text) const
    {
        return text.empty() ? std::nullopt : std::optional(m_ranks.at(text));
    }

    [[nodiscard]] std::optional<double> ofLabel(const Label& label) const
    {
        if (label.isNumber())
            return label.number();
        const ClassSet classes = m_labels.today(label).value_or(Label()).classes();
        if (classes.empty())
            return std::nullopt;
        // A set goes by its first class, and the fraction keeps it with its equals.
        double fraction = 0;
        for (const ClassId id : std::span(classes).subspan(1))
            fraction = (fraction + 1 - 1 / (2 + std::sqrt(id))) / 2;
        return m_ranks.at(m_labels.findClass(classes.front())->name) + fraction;
    }

    const LabelLog& m_log;
    const Labels& m_labels;
    std::span<const Prediction> m_predictions;
    ReviewSort::By m_by;
    std::unordered_map<std::string_view, double> m_ranks;
};

} // namespace

std::vector<ItemId> reviewItems(const Snapshot& snapshot, std::span<const Prediction> predictions,
                                const ReviewFilter& filter, const ReviewSort& sort, const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    const std::size_t count = labels.items().count();
    const auto isPredicted = [&](ItemId item) {
        const std::optional<Label> now =
            std::size_t(item) < predictions.size() ? labels.today(predictions[item].label) : std::nullopt;
        return now && now->has(*filter.predictedClass);
    };
    progress.check();
    std::vector<ItemId> items;
    for (std::size_t at = 0; at < (filter.among ? filter.among->size() : count); ++at) {
        const ItemId item = filter.among ? (*filter.among)[at] : ItemId(at);
        if (std::size_t(item) < count && labels.isPresent(item) && isListed(labels, item, filter) &&
            (!filter.predictedClass || isPredicted(item)))
            items.push_back(item);
    }
    if (sort.by == ReviewSort::By::Listed || (sort.by == ReviewSort::By::Item && !filter.among)) {
        if (sort.descending)
            std::ranges::reverse(items);
        return items;
    }

    progress.check();
    const ReviewKeys keys(snapshot.log, predictions, sort.by);
    std::vector<std::pair<double, ItemId>> keyed;
    std::vector<ItemId> blank;
    for (const ItemId item : items) {
        if (const std::optional<double> key = keys.of(item))
            keyed.emplace_back(sort.descending ? -*key : *key, item);
        else
            blank.push_back(item);
    }
    progress.check();
    std::ranges::stable_sort(keyed, {}, &std::pair<double, ItemId>::first);
    std::ranges::copy(blank,
                      std::ranges::transform(keyed, items.begin(), &std::pair<double, ItemId>::second).out);
    return items;
}

} // namespace plateau
