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

/// Each text with its place in the order of the user's language, so that text is compared only once.
using TextRanks = std::unordered_map<std::string_view, double>;

TextRanks rankedTexts(const LabelLog& log, ReviewSort::By by)
{
    TextRanks ranks;
    if (by == ReviewSort::By::Annotator) {
        for (const Event& event : log.events())
            ranks.try_emplace(event.annotator);
    } else if (by == ReviewSort::By::Note) {
        for (const auto& [item, note] : log.labels().notes())
            ranks.try_emplace(note);
    } else {
        for (const LabelClass& each : log.labels().classes())
            ranks.try_emplace(each.name);
    }
    // The C locale, which scripts and servers have, collates by code point.
    QCollator collator(QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale());
    collator.setNumericMode(true);
    std::vector<std::pair<QString, double*>> texts;
    texts.reserve(ranks.size());
    for (auto& [text, rank] : ranks)
        texts.emplace_back(QString::fromUtf8(text), &rank);
    std::ranges::sort(texts, [&](const auto& a, const auto& b) { return collator(a.first, b.first); });
    for (std::size_t rank = 0; rank < texts.size(); ++rank)
        *texts[rank].second = double(rank);
    return ranks;
}

std::optional<double> labelSortKey(const Labels& labels, const TextRanks& ranks, const Label& label)
{
    if (label.isNumber())
        return label.number();
    const ClassSet classes = labels.today(label).value_or(Label()).classes();
    if (classes.empty())
        return std::nullopt;
    // A set goes by its first class, and the fraction keeps it with its equals.
    double fraction = 0;
    for (const ClassId id : std::span(classes).subspan(1))
        fraction = (fraction + 1 - 1 / (2 + std::sqrt(id))) / 2;
    return ranks.at(labels.findClass(classes.front())->name) + fraction;
}

/// A number that sorts as the item's value does; nothing if it has no value.
std::optional<double> itemSortKey(const LabelLog& log, std::span<const Prediction> predictions,
                                  const TextRanks& ranks, ReviewSort::By by, ItemId item)
{
    const Labels& labels = log.labels();
    const bool isPredicted = std::size_t(item) < predictions.size() && predictions[item].confidence >= 0;
    const Event* source = log.sourceOf(item);
    const bool hasAuthor = source != nullptr && source->reason != Reason::Given;
    const auto ofText = [&](std::string_view text) {
        return text.empty() ? std::nullopt : std::optional(ranks.at(text));
    };
    switch (by) {
    case ReviewSort::By::Label:
        return source != nullptr ? labelSortKey(labels, ranks, labels.markOf(item).label) : std::nullopt;
    case ReviewSort::By::Prediction:
        return isPredicted ? labelSortKey(labels, ranks, predictions[item].label) : std::nullopt;
    case ReviewSort::By::Confidence:
        return isPredicted ? std::optional(predictions[item].confidence) : std::nullopt;
    case ReviewSort::By::Annotator:
        return hasAuthor ? ofText(source->annotator) : std::nullopt;
    case ReviewSort::By::Time:
        return hasAuthor ? std::optional(double(source->time)) : std::nullopt;
    case ReviewSort::By::Note:
        return ofText(labels.noteOf(item));
    default:
        return item;
    }
}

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
    const TextRanks ranks = rankedTexts(snapshot.log, sort.by);
    std::vector<std::pair<double, ItemId>> keyed;
    std::vector<ItemId> blank;
    for (const ItemId item : items) {
        if (const std::optional<double> key = itemSortKey(snapshot.log, predictions, ranks, sort.by, item))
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
