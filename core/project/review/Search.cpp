#include "core/project/review/Search.h"

#include "core/data/Cells.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/io/system/System.h"
#include "core/io/table/ColumnNames.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"
#include "core/project/intake/Encoding.h"
#include "core/project/review/SearchWords.h"

#include <QFile>

#include <algorithm>

namespace plateau {
namespace {

/// An index is rebuilt unless it holds this. Raise the number whenever the same cells give other words.
std::string indexStamp(const Snapshot& snapshot)
{
    std::string stamp = "2 " + snapshot.id;
    for (const Event& event : std::span(snapshot.log.events()).first(snapshot.log.lastAddition())) {
        if (event.kind == EventKind::AddItems)
            stamp += ' ' + event.text;
    }
    return stamp;
}

std::string rowWords(std::span<const Column> columns, std::string_view packed)
{
    std::string words;
    for (const Column& column : columns) {
        const std::string_view cell = takeUntil(packed, Table::separator);
        if (cell.empty() || showsAnswer(column) || column.role == Role::Vector)
            continue;
        appendSearchWords(cell, words);
        // No query has this word, so no phrase runs from one cell into the next.
        words += " \xc2\xb6";
    }
    return words;
}

void buildIndex(const Snapshot& snapshot, const QString& path, const Progress& progress)
{
    DraftFile draft(path, snapshot.path);
    {
        Database index(draft.path(), Database::Mode::Create, path);
        index.transaction([&] {
            index.execute("CREATE TABLE stamp (text TEXT);"
                          "CREATE VIRTUAL TABLE cells USING fts5(words, content='', tokenize='ascii')");
            Statement(index, "INSERT INTO stamp VALUES (?)").run(indexStamp(snapshot));
            Statement add(index, "INSERT INTO cells (rowid, words) VALUES (?, ?)");
            const auto report = [&](std::string_view, double fraction) {
                if (progress.report)
                    progress.report("Indexing", fraction);
            };
            visitItems(openReader(snapshot), snapshot,
                       [&](ItemId item, std::string_view packed) {
                           add.run(item, rowWords(snapshot.columns, packed));
                       },
                       {progress.stop, report});
        });
    }
    draft.publish();
}

std::vector<ItemId> matchesIn(const Database& index, std::string_view table, const std::string& expression,
                              const Progress& progress)
{
    std::vector<std::pair<double, ItemId>> scored;
    Statement query(index, fmt::format("SELECT bm25({0}), rowid FROM {0} WHERE {0} MATCH ?", table));
    for (query.bind(expression); query.next(); progress.check())
        scored.emplace_back(query.real(0), ItemId(query.integer(1)));
    std::ranges::sort(scored);
    std::vector<ItemId> items(scored.size());
    std::ranges::transform(scored, items.begin(), &std::pair<double, ItemId>::second);
    return items;
}

/// The items with the smallest distances, nearest first.
std::vector<ItemId> nearestOf(std::vector<std::pair<float, ItemId>> near, std::size_t count)
{
    std::vector<ItemId> items(std::min(count, near.size()));
    std::ranges::partial_sort(near, near.begin() + std::ptrdiff_t(items.size()));
    for (std::size_t at = 0; at < items.size(); ++at)
        items[at] = near[at].second;
    return items;
}

/// Notes change, so the items that have one are indexed anew each time. Their hits come first.
std::vector<ItemId> searchIndex(const Snapshot& snapshot, const QString& path, const std::string& expression,
                                const Progress& progress)
{
    Database index(path, Database::Mode::Read);
    if (Statement stamp(index, "SELECT text FROM stamp");
        !stamp.next() || stamp.bytes(0) != indexStamp(snapshot))
        index.damaged("it is the index of other data");
    const Labels& labels = snapshot.log.labels();
    index.execute("PRAGMA temp_store = MEMORY;"
                  "CREATE VIRTUAL TABLE temp.noted USING fts5(words, content='', tokenize='ascii')");
    const Database project = openReader(snapshot);
    Statement add(index, "INSERT INTO noted (rowid, words) VALUES (?, ?)");
    for (const auto& [item, note] : labels.notes()) {
        std::string words = rowWords(snapshot.columns, readCells(project, item));
        appendSearchWords(note, words);
        add.run(item, words);
    }
    std::vector<ItemId> items = matchesIn(index, "noted", expression, progress);
    for (const ItemId item : matchesIn(index, "cells", expression, progress)) {
        if (std::size_t(item) < labels.items().count() && labels.isPresent(item) &&
            !labels.notes().contains(item))
            items.push_back(item);
    }
    return items;
}

} // namespace

std::vector<ItemId> searchItems(const Snapshot& snapshot, std::string_view query, WordMatch match,
                                const Progress& progress)
{
    const std::string expression = searchExpression(query, match == WordMatch::Any);
    if (expression.empty())
        return {};
    static std::mutex oneAtATime;
    const std::scoped_lock lock(oneAtATime);
    const QString path = searchIndexPath(snapshot.path);
    if (QFile::exists(path)) {
        makeAsPrivateAs(path, snapshot.path);
        try {
            return searchIndex(snapshot, path, expression, progress);
        } catch (const Error&) {
            QFile::remove(path); // It is outdated or damaged. Any other trouble comes up again.
        }
    }
    try {
        buildIndex(snapshot, path, progress);
    } catch (const Error&) {
        // Another command may have built it first.
        if (!QFile::exists(path))
            throw;
    }
    return searchIndex(snapshot, path, expression, progress);
}

QString searchIndexPath(const QString& project)
{
    return project + ".search";
}

std::vector<ItemId> similarItems(const Snapshot& snapshot, Learner& learner, ItemId item, std::size_t count,
                                 const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    const std::vector<ItemId>& originals = labels.items().originals;
    if (std::size_t(item) >= originals.size())
        throw Error("There is no item {}.", std::int64_t(item) + 1);
    const std::shared_ptr<const LoopFeatures> features = learner.features(snapshot, progress);
    const Dataset& data = features->items;
    const DenseRows row =
        data.isSparse() ? DenseRows(data.sparse().row(item)) : DenseRows(data.dense().row(item));
    const DenseRows dots = data.times(row.transpose(), 0, data.rows());
    progress.check();

    std::vector<std::pair<float, ItemId>> near;
    for (ItemId other = 0; other < ItemId(originals.size()); ++other) {
        if (originals[other] != other || other == originals[item] || !labels.isPresent(other))
            continue;
        // By distance, a text with no known word would be near to every other; so sparse rows go by angle.
        const float norm = data.norms()[other];
        if (!data.isSparse())
            near.emplace_back(norm * norm - 2 * dots(other, 0), other);
        else if (dots(other, 0) > 0)
            near.emplace_back(-dots(other, 0) / norm, other);
    }
    return nearestOf(std::move(near), count);
}

std::vector<ItemId> nearestLabeled(const Snapshot& snapshot, Learner& learner, ItemId item, std::size_t count,
                                   const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    std::vector<ItemId> labeled;
    for (const Mark& mark : labels.marks()) {
        if (mark.state == Mark::State::Labeled && mark.item != item)
            labeled.push_back(mark.item);
    }
    const std::shared_ptr<const LoopFeatures> features = learner.features(snapshot, progress);
    const DenseRows distances =
        features->items.subset(labeled).squaredDistances(features->items.subset({&item, 1}));
    std::vector<std::pair<float, ItemId>> near(labeled.size());
    for (std::size_t at = 0; at < near.size(); ++at)
        near[at] = {distances(Eigen::Index(at), 0), labeled[at]};
    return nearestOf(std::move(near), count);
}

std::vector<ItemId> searchByMeaning(const Snapshot& snapshot, Learner& learner, const std::string& phrase,
                                    std::size_t count, const Progress& progress)
{
    const auto encoder = encoderInUse(snapshot, progress);
    const std::shared_ptr<const LoopFeatures> features = learner.features(snapshot, progress);
    if (!features->vectorMap || encoder->role() != Role::Text)
        throw Error(
            "A search by meaning needs a pretrained encoder of texts. Choose one for the project, or search "
            "for words.");
    const Eigen::VectorXf likeness =
        features->vectorMap->likeness(features->items, encoder->encode({&phrase, 1}).values);
    const Labels& labels = snapshot.log.labels();
    std::vector<std::pair<float, ItemId>> near;
    for (ItemId item = 0; item < ItemId(likeness.size()); ++item) {
        if (labels.items().originals[item] == item && labels.isPresent(item))
            near.emplace_back(-likeness[item], item);
    }
    return nearestOf(std::move(near), count);
}

} // namespace plateau
