#include "core/project/NewProject.h"

#include "core/encoders/Recommendation.h"
#include "core/goals/Goal.h"
#include "core/goals/find/Stages.h"
#include "core/io/csv/Csv.h"
#include "core/io/table/Telltales.h"
#include "core/loop/History.h"
#include "core/project/ClassNames.h"
#include "core/project/Learner.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Schema.h"
#include "core/project/file/Store.h"
#include "core/project/file/WriteBehind.h"
#include "core/project/intake/GuessedClasses.h"
#include "core/project/intake/HiddenOrder.h"
#include "core/project/intake/MatchColumns.h"
#include "core/project/intake/RowTargets.h"
#include "core/task/TaskTraits.h"

#include <QDateTime>
#include <QFileInfo>
#include <QUuid>

#include <algorithm>
#include <atomic>
#include <future>
#include <utility>

namespace plateau {
namespace {

std::vector<std::string> declaredClasses(const NewProject& options)
{
    traitsOf(options.settings.task).checkRoomForClasses(options.classes.size(), "Declare fewer.");
    std::vector<std::string> classes;
    for (const std::string& typed : options.classes) {
        std::string name = cleanClassName(typed);
        if (std::ranges::find(classes, name) != classes.end())
            throw Error("The class \"{}\" is named twice. Give each class its own name.", name);
        classes.push_back(std::move(name));
    }
    return classes;
}

struct TestRows
{
    Table table;
    std::vector<Label> targets;
};

TestRows readTestRows(const Source& source, const NewProject& options, std::vector<std::string>& classes,
                      std::vector<std::string>& warnings)
{
    TestRows rows;
    rows.table.columns = source.table.columns;
    if (options.test == nullptr)
        return rows;
    const Source& test = *options.test;
    const Table matched = matchColumns(test, source.table.columns, imageFolderOf(source));
    std::ranges::copy(unfamiliarColumns(source.table, matched, test.path), std::back_inserter(warnings));
    const bool hasOwnColumn = !columnsWith(test.table.columns, Role::Label).empty();
    const RowTargets targets =
        readTargets(hasOwnColumn ? test.table : matched, test.path, options.settings.task, classes);
    rows.table.embeddings.width = matched.embeddings.width;
    for (std::size_t row = 0; row < targets.size(); ++row) {
        if (targets[row]) {
            rows.table.appendPacked(matched.packed(row));
            std::ranges::copy(matched.embeddings.row(row), std::back_inserter(rows.table.embeddings.values));
            rows.targets.push_back(*targets[row]);
        }
    }
    if (rows.targets.empty())
        throw Error("The test file {} has no labels. Choose its label column, or another file.",
                    test.path.toStdString());
    if (rows.targets.size() < targets.size())
        warnings.push_back(fmt::format("Rows of the test file that have no label are left out: {} of {}.",
                                       targets.size() - rows.targets.size(), targets.size()));
    return rows;
}

/// The originals that have no label, own or shared; all of them if there is no such original.
std::vector<ItemId> reserveCandidates(const std::vector<ItemId>& originals, const RowTargets& targets,
                                      const RowVotes& votes)
{
    std::vector<bool> labeled(originals.size());
    for (std::size_t item = 0; item < targets.size(); ++item) {
        if (targets[item] || votes.contains(item))
            labeled[originals[item]] = true;
    }
    std::vector<ItemId> all;
    std::vector<ItemId> unlabeled;
    for (ItemId item = 0; item < ItemId(originals.size()); ++item) {
        if (originals[item] != item)
            continue;
        all.push_back(item);
        if (!labeled[item])
            unlabeled.push_back(item);
    }
    return unlabeled.empty() ? all : unlabeled;
}

LabelLog importLog(const Table& table, const std::vector<std::string>& classes, const RowTargets& targets,
                   const RowVotes& votes, const NewProject& options)
{
    const auto items = std::make_shared<Items>();
    items->originals = findOriginals(table);
    if (options.test == nullptr && options.settings.checks > 0)
        items->reserve =
            drawReserve(reserveCandidates(items->originals, targets, votes), options.settings.seed);

    std::vector<Event> events;
    const std::int64_t now = QDateTime::currentMSecsSinceEpoch();
    const auto add = [&](Event event) {
        event.reason = Reason::Given;
        event.time = now;
        event.continues = !events.empty();
        events.push_back(std::move(event));
    };
    for (std::size_t id = 0; id < classes.size(); ++id)
        add({.kind = EventKind::AddClass, .target = Target(id), .text = classes[id]});
    const auto idOf = [&](const std::string& name) {
        const auto found = std::ranges::find(classes, name);
        return found == classes.end() ? std::nullopt : std::optional(ClassId(found - classes.begin()));
    };
    for (std::size_t item = 0; item < targets.size(); ++item) {
        const ClassSet unknown =
            targets[item] ? importedUnknowns(table, item, options.settings.task, idOf) : ClassSet();
        std::ranges::for_each(importedAnswers({.item = ItemId(item)}, targets[item], unknown, votes, item),
                              add);
    }
    return {items, std::move(events)};
}

void warnOfDuplicates(const Labels& labels, std::vector<std::string>& warnings)
{
    const auto conflicts = std::ranges::count_if(
        labels.marks(), [&](const Mark& mark) { return labels.sharedMark(mark.item).label != mark.label; });
    if (conflicts > 0)
        warnings.push_back(fmt::format(
            "Items whose label differs from that of an exact duplicate: {}. Each keeps its own label.",
            conflicts));
}

/// A model of few labels takes no time to speak of, and then chooses the first question. One of many is left
/// to whoever opens the project.
bool trainsAtOnce(const LabelLog& log)
{
    constexpr std::size_t quickFit = 2000;
    return log.labels().marks().size() * std::max<std::size_t>(2, log.labels().classes().size()) <= quickFit;
}

QString canonicalPathOf(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() ? file.canonicalFilePath() : QString();
}

} // namespace

std::vector<std::string> createProject(const QString& path, const Source& source, const NewProject& options,
                                       const Progress& progress)
{
    if (const std::optional<Source> mixed = options.keepLabels ? std::nullopt : inHiddenOrder(source))
        return createProject(path, *mixed, options, progress);
    validate(options.settings);
    DraftFile draft(path);
    const Table& table = source.table;
    if (table.rowCount() == 0)
        throw Error("{} has no items. Choose another file.", source.path.toStdString());
    refuseLoneTelltale(source);
    keepPicturesBeside(source, path);
    if (options.test != nullptr)
        keepPicturesBeside(*options.test, path);

    std::vector<std::string> warnings;
    std::vector<std::string> classes = declaredClasses(options);
    const std::size_t declared = classes.size();

    RowTargets targets = readTargets(table, source.path, options.settings.task, classes);
    const auto isDeclared = [&](const std::optional<Label>& label) {
        return label &&
               std::ranges::any_of(label->classes(), [&](ClassId id) { return std::cmp_less(id, declared); });
    };
    if ((source.hasClassFolders || source.format == "text-folder") && declared >= 2 &&
        classes.size() > declared && std::ranges::none_of(targets, isDeclared)) {
        warnings.push_back(fmt::format(
            "No folder, such as \"{}\", is named after a class, so the folders are not taken as labels.",
            classes.back()));
        classes.resize(declared);
        targets.clear();
    }
    const RowVotes votes = readVotes(source, options.settings.task, classes);
    addUnknownClasses(table, options.settings.task, classes);
    std::vector<GivenGuess> guesses = givenGuesses(table);
    if (declared == 0)
        addGuessedClasses(guesses, options.settings.task, classes);
    if (!options.keepLabels)
        targets.clear();
    const TestRows test = readTestRows(source, options, classes, warnings);
    const std::string& wanted = options.settings.findClass;
    if (classes.empty()) {
        for (const char* name : goalNamed(options.settings.goal).classes)
            classes.emplace_back(classes.empty() && !wanted.empty() ? wanted : name);
    }
    if (declared == 0 && screensRecords(options.settings))
        addMissingDecision(classes);
    if (!wanted.empty() && std::ranges::count(classes, wanted) == 0)
        throw Error("There is no class \"{}\" to find. Declare it, or name one of the others.", wanted);
    {
        // Opened before the slow work, so that a folder that cannot be written is reported at once.
        Database database(draft.path(), Database::Mode::Create, path);
        const WriteBehind writeBehind(draft.path());
        progress.step("Finding duplicates", 0, 1);
        Snapshot snapshot(importLog(table, classes, targets, votes, options));
        snapshot.path = path;
        snapshot.id = QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
        snapshot.testPath = options.test != nullptr ? canonicalPathOf(options.test->path) : QString();
        snapshot.sourcePath = canonicalPathOf(source.path);
        snapshot.imageFolder = imageFolderOf(source);
        snapshot.columns = table.columns;
        snapshot.testLabels = test.targets;
        snapshot.settings = options.settings;
        snapshot.settings.encoder = resolvedEncoder(options.settings.encoder, table);
        warnOfDuplicates(snapshot.log.labels(), warnings);
        if (!guesses.empty()) {
            checkGuesses(guesses, snapshot, source.path, warnings);
            snapshot.guesses =
                std::make_shared<const Guesses>(Guesses{std::move(guesses), givenGuesses(test.table)});
        }

        // The cells go to the disk while the features are computed, and report only if they take longer.
        std::atomic<bool> isAwaited = false;
        const auto report = [&](std::string_view stage, double fraction) {
            if (isAwaited && progress.report)
                progress.report(stage, fraction);
        };
        std::future<void> cellsSaved = std::async(std::launch::async, [&] {
            database.transaction([&] {
                createSchema(database);
                writeImport(database, snapshot, table, test.table, {progress.stop, report});
                writeMeta(database, "duplicates_checked", std::string_view("yes"));
            });
        });
        const auto features =
            std::make_shared<const LoopFeatures>(buildFeatures(snapshot, table, test.table, progress));
        LoopState state = snapshot;
        if (trainsAtOnce(state.log)) {
            const bool byTopic = ranksByTopic(state.settings, table.columns, table.rowCount());
            Learner(byTopic ? topicFeatures(table, progress) : features)
                .catchUp(snapshot, [&](const auto& round) { takeRound(state, *round); }, progress);
        }
        progress.step("Saving", 0, 1);
        isAwaited = true;
        cellsSaved.get();
        database.transaction([&] {
            writeSettings(database, snapshot.settings);
            if (const char delimiter = excelDelimiterOf(source))
                writeMeta(database, "excel_delimiter", std::string(1, delimiter));
            writeEvents(database, snapshot.log, 0);
            writeFeatures(database, snapshot, *features, progress);
            if (!state.history.empty()) {
                writeHistory(database, {}, state.history);
                writeRanking(database, state.ranking, state.warmStart);
            }
            writeShown(database, firstInQueue(state));
        });
    }
    progress.check();
    draft.publish();
    return warnings;
}

} // namespace plateau
