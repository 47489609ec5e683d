#include "core/wording/ConfusedPairs.h"

#include "core/loop/FeatureSpace.h"
#include "core/loop/LikelyMistakes.h"
#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QJsonObject>

#include <algorithm>

namespace plateau {
namespace {

struct PairWords
{
    Q_DECLARE_TR_FUNCTIONS(plateau::PairWords)
};

} // namespace

std::vector<ConfusedPair> confusedPairs(const Confusion& confusion, std::span<const std::string> names)
{
    constexpr std::size_t mostPairs = 10;
    std::vector<ConfusedPair> pairs;
    for (std::size_t first = 0; first < confusion.classCount(); ++first) {
        for (std::size_t second = first + 1; second < confusion.classCount(); ++second) {
            if (const double items = confusion.count(first, second) + confusion.count(second, first);
                items > 0)
                pairs.push_back({names[first], names[second], std::size_t(items)});
        }
    }
    std::ranges::stable_sort(pairs, std::greater(), &ConfusedPair::items);
    pairs.resize(std::min(pairs.size(), mostPairs));
    return pairs;
}

std::vector<ConfusedPair> confusedPairs(const Snapshot& snapshot, Learner& learner, const Progress& progress)
{
    // With fewer, nearly every pair would have one item.
    constexpr std::size_t fewestLabels = 40;
    const Labels& labels = snapshot.log.labels();
    const TaskTraits& task = traitsOf(snapshot.settings.task);
    const auto hasExamples = [&](const LabelClass& each) { return labels.examplesOf(each.id) > 0; };
    if (task.hasSets || labels.classes().size() <= mostClassesInMatrix ||
        labels.exampleCount() < fewestLabels || std::ranges::count_if(labels.classes(), hasExamples) < 2)
        return {};
    Confusion confusion(labels.classes().size());
    for (const Mistake& mistake :
         likelyMistakes(labels, snapshot.settings, learner.features(snapshot, progress)->items, progress,
                        Confirmed::Included))
        confusion.add(*labels.classIndex(mistake.label.classId()),
                      *labels.classIndex(mistake.suggested.classId()));
    std::vector<std::string> names(labels.classes().size());
    std::ranges::transform(labels.classes(), names.begin(), &LabelClass::name);
    return confusedPairs(confusion, names);
}

QString confusedTitle()
{
    return PairWords::tr("The classes that the model confuses most");
}

QList<QStringList> confusedTable(std::span<const ConfusedPair> pairs)
{
    QList<QStringList> rows{{PairWords::tr("Classes"), PairWords::tr("Items")}};
    for (const ConfusedPair& pair : pairs)
        rows.append({PairWords::tr("%1 and %2").arg(shortText(pair.first, 50), shortText(pair.second, 50)),
                     countText(pair.items)});
    return rows;
}

QString confusedNote()
{
    return PairWords::tr(
        "Each labeled item was predicted without its own label, and is counted if one class of "
        "a pair was taken for the other. Such a pair may need clearer definitions, or merging.");
}

QJsonArray confusedJson(std::span<const ConfusedPair> pairs)
{
    QJsonArray list;
    for (const ConfusedPair& pair : pairs)
        list.append(QJsonObject{
            {"classes", QJsonArray{QString::fromStdString(pair.first), QString::fromStdString(pair.second)}},
            {"items", qint64(pair.items)}});
    return list;
}

} // namespace plateau
