#include "core/project/intake/Addition.h"

#include "core/data/References.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/features/FeatureMap.h"
#include "core/io/images/Pictures.h"
#include "core/io/table/Layouts.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"
#include "core/project/intake/AddedGuesses.h"
#include "core/project/intake/Encoding.h"
#include "core/project/intake/GuessedClasses.h"
#include "core/project/intake/HiddenOrder.h"
#include "core/project/intake/KnownRows.h"
#include "core/project/intake/MatchColumns.h"
#include "core/project/intake/RowTargets.h"
#include "core/project/review/Flow.h"
#include "core/task/TaskTraits.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFileInfo>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace plateau {
namespace {

void checkEmbeddingsFit(const Source& source, std::size_t width)
{
    const std::size_t given = source.table.embeddings.width;
    if (given != width && width == 0)
        throw Error("The project does not learn from embeddings. Add {} without them.",
                    source.path.toStdString());
    if (given != width)
        throw Error(
            "The project learns from embeddings of {} numbers, but {} has {}. Give it embeddings that "
            "were made in the same way.",
            width, source.path.toStdString(), given == 0 ? "none" : std::to_string(given));
}

void warnOfColumns(const Source& source, std::span<const Column> columns, std::vector<std::string>& warnings)
{
    if (columnNamed(columns, otherFieldsName))
        return;
    std::string unknown;
    for (const Column& column : source.table.columns) {
        const auto same = std::ranges::find(columns, column.name, &Column::name);
        const std::string_view field = referenceField(column.name);
        const bool isMatched =
            same != columns.end() ||
            (!field.empty() && referenceColumn(columns, "abstract") && referenceColumn(columns, field));
        if (!isMatched && !identifyingColumns({&column, 1}).empty() &&
            columnsWith(columns, Role::Vector).empty())
            unknown += fmt::format("{}\"{}\"", unknown.empty() ? "" : ", ", column.name);
    }
    if (!unknown.empty())
        warnings.push_back(fmt::format("Columns that the project does not have are left out: {}.", unknown));
}

/// What has become of the class that was last called `name`.
std::optional<ClassId> classOnceCalled(const LabelLog& log, const std::string& name)
{
    const auto found = std::find_if(log.events().rbegin(), log.events().rend(), [&](const Event& event) {
        return (event.kind == EventKind::AddClass || event.kind == EventKind::RenameClass) &&
               event.text == name;
    });
    return found == log.events().rend() ? std::nullopt : log.labels().successorOf(ClassId(found->target));
}

/// The rows' labels, as numbers or ClassIds. Adds events for the classes that are new.
RowTargets addedTargets(const Snapshot& snapshot, const Source& source, RowVotes& votes, Addition& addition)
{
    const Labels& labels = snapshot.log.labels();
    std::vector<std::string> names;
    std::vector<ClassId> ids;
    for (const LabelClass& each : labels.classes()) {
        names.push_back(each.name);
        ids.push_back(each.id);
    }
    const bool hasOwnColumn = !columnsWith(source.table.columns, Role::Label).empty();

    RowTargets targets =
        readTargets(hasOwnColumn ? source.table : addition.rows, source.path, snapshot.settings.task, names);
    votes = readVotes(source, snapshot.settings.task, names);
    for (const std::string& name : std::span(names).subspan(ids.size())) {
        if (const std::optional<ClassId> id = classOnceCalled(snapshot.log, name)) {
            ids.push_back(*id);
            addition.warnings.push_back(
                fmt::format("The label \"{}\" is read as \"{}\", which that class has become.", name,
                            labels.findClass(*id)->name));
            continue;
        }
        ids.push_back(snapshot.log.nextClassId() + ClassId(addition.newClasses.size()));
        addition.newClasses.push_back(name);
        addition.events.push_back({.kind = EventKind::AddClass, .target = Target(ids.back()), .text = name});
    }
    if (ids.empty())
        return targets;
    const auto translate = [&](Label& label) {
        ClassSet classes = label.classes();
        for (ClassId& id : classes)
            id = ids[id];
        label = Label::ofClasses(std::move(classes));
    };
    for (std::optional<Label>& target : targets) {
        if (target)
            translate(*target);
    }
    for (auto& [row, answers] : votes)
        std::ranges::for_each(answers, translate, &std::pair<std::string, Label>::second);
    return targets;
}

/// For each row, the classes that its label says nothing of.
std::vector<ClassSet> addedUnknowns(const Snapshot& snapshot, const Table& rows, const Addition& addition)
{
    const auto idOf = [&](const std::string& name) -> std::optional<ClassId> {
        if (const auto added = std::ranges::find(addition.newClasses, name);
            added != addition.newClasses.end())
            return snapshot.log.nextClassId() + ClassId(added - addition.newClasses.begin());
        const LabelClass* known = snapshot.log.labels().classOnceNamed(name);
        return known ? std::optional(known->id) : std::nullopt;
    };
    std::vector<ClassSet> unknowns(rows.rowCount());
    for (std::size_t row = 0; row < unknowns.size(); ++row)
        unknowns[row] = importedUnknowns(rows, row, snapshot.settings.task, idOf);
    return unknowns;
}

/// Takes the rows that the project has out of `addition`, `targets` and `unknowns`, and keeps the labels that
/// they bring. @return foundAgainLines().
std::string takeOutKnownRows(const LabelLog& log, const Table& items, const KnownRows& known,
                             RowTargets& targets, std::vector<ClassSet>& unknowns, RowVotes& votes,
                             Addition& addition)
{
    const Labels& labels = log.labels();
    std::string foundAgain = foundAgainLines(items, addition.rows, known.items);
    Table fresh;
    fresh.columns = addition.rows.columns;
    fresh.embeddings.width = addition.rows.embeddings.width;
    RowTargets freshTargets;
    RowVotes freshVotes;
    std::vector<ItemId> kept;
    std::size_t replaced = 0;
    targets.resize(known.items.size());
    for (std::size_t row = 0; row < known.items.size(); ++row) {
        const ItemId item = known.items[row];
        if (item < 0) {
            fresh.appendPacked(addition.rows.packed(row));
            std::ranges::copy(addition.rows.embeddings.row(row), std::back_inserter(fresh.embeddings.values));
            unknowns[freshTargets.size()] = ClassSet(unknowns[row]);
            if (votes.contains(row))
                freshVotes[freshTargets.size()] = votes[row];
            freshTargets.push_back(targets[row]);
            continue;
        }
        const Mark mark = labels.markOf(item);
        const bool isLabeled = mark.state == Mark::State::Labeled;
        if (!targets[row] || (isLabeled && mark.label == *targets[row]))
            continue;
        const bool isImported =
            isLabeled && !mark.confirmed && log.events()[mark.event].reason == Reason::Given;
        replaced += isImported ? 1 : 0;
        if (mark.waits() || isImported)
            addition.updates.push_back(withAnswer({.item = item}, *targets[row], unknowns[row]));
        else
            kept.push_back(item + 1);
    }
    addition.items = fresh.rowCount();
    addition.known = known.items.size() - fresh.rowCount();
    addition.rows = std::move(fresh);
    targets = std::move(freshTargets);
    votes = std::move(freshVotes);

    constexpr std::size_t mostNamed = 20;
    if (!kept.empty())
        addition.warnings.push_back(
            fmt::format("Items that keep the answer given in the project, though the file has another: {} "
                        "(numbers {}{}).",
                        kept.size(), fmt::join(std::span(kept).first(std::min(kept.size(), mostNamed)), ", "),
                        kept.size() > mostNamed ? " and more" : ""));
    if (replaced > 0)
        addition.warnings.push_back(
            fmt::format("Labels from an earlier file that this one replaces: {}.", replaced));
    if (known.reusedIds > 0)
        addition.warnings.push_back(
            fmt::format("Rows that have the id of an item but other content, and are added as new items: {}.",
                        known.reusedIds));
    return foundAgain;
}

/// Rows whose adding was undone are in `all` too, but are nobody's original.
/// @return the joins that have a fuller new record asked in the place of an older one.
std::vector<Event> extendOriginals(const Labels& labels, const Table& all, const RowTargets& targets,
                                   Items& facts)
{
    const std::vector<ItemId> groups = findOriginals(all);
    const ItemId first = facts.additions.back();
    // A new record might belong on either side of a split, so it is left for a person to place.
    std::set<ItemId> split;
    for (const auto& [one, other] : labels.splits()) {
        if (facts.originals[one] == facts.originals[other])
            split.insert(facts.originals[one]);
    }
    std::vector<ItemId> standIns(groups.size(), -1);
    for (ItemId item = first; item-- > 0;) {
        if (labels.isPresent(item) && !split.contains(facts.originals[item]))
            standIns[groups[item]] = facts.originals[item];
    }
    const bool areReferences = holdsReferences(all.columns);
    std::vector<Event> joins;
    for (ItemId item = first; item < ItemId(groups.size()); ++item) {
        ItemId& original = standIns[groups[item]];
        if (original < 0)
            original = std::max(item, groups[item]);
        // A file's label must not overrule the decision on a work. The pair is then listed as doubtful.
        if (const std::optional<Label>& given = targets[std::size_t(item - first)];
            areReferences && given && original < first && !labels.sharedMark(original).waits() &&
            labels.sharedMark(original).label != *given) {
            facts.originals.push_back(item);
            continue;
        }
        facts.originals.push_back(original);
        if (groups[item] == item && original < first && labels.sharedMark(original).waits())
            joins.push_back(
                {.kind = EventKind::Join, .item = original, .target = Target(item), .reason = Reason::Given});
    }
    return joins;
}

/// As at the import, the reserve stands for the originals that came without a label, if there were any.
void mixIntoReserve(const Snapshot& snapshot, const RowTargets& targets, Items& facts)
{
    const Labels& labels = snapshot.log.labels();
    const ItemId first = facts.additions.back();
    std::vector<bool> given(facts.count());
    for (const Event& event : snapshot.log.events()) {
        if (event.kind == EventKind::Label && event.reason == Reason::Given && labels.isPresent(event.item))
            given[facts.originals[event.item]] = true;
    }
    std::erase_if(facts.reserve, [&](ItemId item) { return !labels.isPresent(item); });
    const bool takesAll = !facts.reserve.empty() &&
                          std::ranges::all_of(facts.reserve, [&](ItemId item) { return bool(given[item]); });
    std::size_t population = 0;
    for (ItemId item = 0; item < first; ++item) {
        if (facts.originals[item] == item && labels.isPresent(item) &&
            (takesAll || !given[item] || labels.isReserved(item)))
            ++population;
    }
    for (std::size_t row = 0; row < targets.size(); ++row) {
        if (targets[row])
            given[facts.originals[first + row]] = true;
    }
    std::vector<ItemId> candidates;
    for (ItemId item = first; item < ItemId(facts.count()); ++item) {
        if (facts.originals[item] == item && (takesAll || !given[item]))
            candidates.push_back(item);
    }
    if (!candidates.empty())
        facts.reserve =
            extendReserve(facts.reserve, population, std::move(candidates), snapshot.settings.seed);
}

void addLabelEvents(const Labels& labels, const RowTargets& targets, const std::vector<ClassSet>& unknowns,
                    const RowVotes& votes, Addition& addition)
{
    const ItemId first = addition.facts->additions.back();
    const std::int64_t now = QDateTime::currentMSecsSinceEpoch();
    std::size_t differing = 0;
    for (std::size_t row = 0; row < targets.size(); ++row) {
        addition.labeled += targets[row] ? 1 : 0;
        const ItemId item = first + ItemId(row);
        const ItemId original = addition.facts->originals[item];
        if (targets[row] && original < first && labels.sharedMark(original).state == Mark::State::Labeled) {
            // It shares that label anyway, and a second one would count twice in training.
            if (labels.sharedMark(original).label == *targets[row])
                continue;
            ++differing;
        }
        std::ranges::copy(importedAnswers({.item = item, .reason = Reason::Given, .time = now}, targets[row],
                                          unknowns[row], votes, row),
                          std::back_inserter(addition.events));
    }
    if (differing > 0)
        addition.warnings.push_back(fmt::format(
            "Items whose label differs from that of an exact duplicate: {}. Each keeps its own label.",
            differing));
}

template <typename Rows>
Dataset stackedRows(const Rows& top, const Rows& bottom)
{
    Rows rows(top.rows() + bottom.rows(), top.cols());
    rows.topRows(top.rows()) = top;
    rows.bottomRows(bottom.rows()) = bottom;
    return Dataset(std::move(rows));
}

/// The old items keep their features. Their pictures are slow to read, and may be out of reach just now.
LoopFeatures extendedFeatures(const Snapshot& snapshot, const Addition& addition, const Progress& progress)
{
    const Database database = openReader(snapshot);
    const PictureLoader pictures = pictureLoader(snapshot.imageFolder);
    std::shared_ptr<const FeatureMap> map = readFeatureMap(database, snapshot, progress);
    std::optional<LoopFeatures> old = map ? readFeatures(database, snapshot, progress) : std::nullopt;
    if (!old) {
        old = buildFeatures(snapshot, readItems(database, snapshot, progress),
                            readTestItems(database, snapshot, progress), progress);
        map = old->map;
    }
    const Dataset added = map->apply(addition.rows, pictures, progress);
    LoopFeatures features{.items = added.isSparse() ? stackedRows(old->items.sparse(), added.sparse())
                                                    : stackedRows(old->items.dense(), added.dense()),
                          .map = map};
    features.checks =
        snapshot.testLabels.empty() ? features.items.subset(addition.facts->reserve) : old->checks;
    return features;
}

/// Lets a merge tell whether two copies added the same rows, under the same numbers.
std::string additionFingerprint(const Addition& addition)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (std::size_t row = 0; row < addition.rows.rowCount(); ++row) {
        hash.addData(QByteArrayView(addition.rows.packed(row)));
        hash.addData(QByteArrayView("\xfe"));
    }
    hash.addData(QByteArrayView(Blob::of(addition.rows.embeddings.values).bytes));
    return fmt::format("{} {} {}", addition.facts->additions.back(), addition.labeled,
                       hash.result().toHex().toStdString());
}

Addition onlyGuesses(const Snapshot& snapshot, const Source& source, const Table& items)
{
    Addition addition{.revision = snapshot.log.revision()};
    checkGuesses(givenGuesses(source.table), snapshot, source.path, addition.warnings);
    addition.guesses = guessesById(source, items, snapshot.log.labels(), addition.warnings);
    addition.known = addition.guesses.size();
    keepNewGuesses(addition.guesses, snapshot);
    return addition;
}

} // namespace

Addition prepareAddition(const Snapshot& snapshot, const Source& source, bool keepLabels,
                         const Progress& progress)
{
    if (const std::optional<Source> mixed = keepLabels ? std::nullopt : inHiddenOrder(source))
        return prepareAddition(snapshot, *mixed, keepLabels, progress);
    if (source.table.rowCount() == 0)
        throw Error("{} has no items. Choose another file.", source.path.toStdString());
    const Labels& labels = snapshot.log.labels();
    const Database database = openReader(snapshot);
    if (holdsOnlyGuesses(source, snapshot.columns))
        return onlyGuesses(snapshot, source, readItems(database, snapshot, progress));
    checkEmbeddingsFit(source, readEmbeddingWidth(database));
    keepPicturesBeside(source, snapshot.path);

    Addition addition{.revision = snapshot.log.revision(),
                      .rows = matchColumns(source, snapshot.columns, snapshot.imageFolder)};
    warnOfColumns(source, snapshot.columns, addition.warnings);
    RowVotes votes;
    RowTargets targets = keepLabels ? addedTargets(snapshot, source, votes, addition) : RowTargets();
    Table all = readItems(database, snapshot, progress);
    std::vector<ClassSet> unknowns = addedUnknowns(snapshot, source.table, addition);
    const KnownRows known = findKnownRows(all, labels, addition.rows);
    const bool hasOwnGuesses = !columnsWith(source.table.columns, Role::Guess).empty();
    const std::vector<GivenGuess> guesses = givenGuesses(hasOwnGuesses ? source.table : addition.rows);
    checkGuesses(guesses, snapshot, source.path, addition.warnings);
    addition.guesses = guessesByRow(guesses, known.items, ItemId(labels.items().count()));
    keepNewGuesses(addition.guesses, snapshot);
    const std::string foundAgain =
        takeOutKnownRows(snapshot.log, all, known, targets, unknowns, votes, addition);
    if (addition.items == 0) {
        if (addition.updates.empty())
            addition.newClasses.clear();
        return addition;
    }

    addition.events.insert(addition.events.begin(),
                           {.kind = EventKind::AddItems, .target = Target(labels.items().additions.size())});
    std::ranges::copy(unfamiliarColumns(all, addition.rows, source.path),
                      std::back_inserter(addition.warnings));
    addition.sourcePath = QFileInfo(source.path).canonicalFilePath();
    for (std::size_t row = 0; row < addition.items; ++row)
        all.appendPacked(addition.rows.packed(row));
    std::ranges::copy(addition.rows.embeddings.values, std::back_inserter(all.embeddings.values));

    progress.step("Finding duplicates", 0, 1);
    const auto first = ItemId(labels.items().count());
    const auto facts = std::make_shared<Items>(labels.importedItems());
    facts->additions.push_back(first);
    std::ranges::copy(extendOriginals(labels, all, targets, *facts), std::back_inserter(addition.events));
    if (snapshot.testLabels.empty() && (snapshot.settings.checks > 0 || !facts->reserve.empty()))
        mixIntoReserve(snapshot, targets, *facts);
    addition.facts = facts;
    for (ItemId item = first; item < ItemId(facts->count()); ++item)
        addition.duplicates += facts->originals[item] != item ? 1 : 0;
    addition.reserved =
        std::size_t(std::ranges::count_if(facts->reserve, [&](ItemId item) { return item >= first; }));
    addLabelEvents(labels, targets, unknowns, votes, addition);
    addition.events.front().text = additionFingerprint(addition) + foundAgain;

    if (const auto encoder = encoderInUse(snapshot, progress))
        addition.vectors = {
            snapshot.log.encoder(), encoder->fingerprint(), false, std::size_t(first),
            encoder->itemVectors(addition.rows, snapshot.imageFolder, addition.newClasses, progress)};
    Snapshot after{LabelLog(facts)};
    after.imageFolder = snapshot.imageFolder;
    const bool readsPictures =
        !columnsWith(snapshot.columns, Role::Image).empty() && all.embeddings.width == 0;
    addition.features = std::make_shared<const LoopFeatures>(
        readsPictures ? extendedFeatures(snapshot, addition, progress)
                      : buildFeatures(after, all, readTestItems(database, snapshot, progress), progress));
    return addition;
}

} // namespace plateau
