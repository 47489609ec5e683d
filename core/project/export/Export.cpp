#include "core/project/export/Export.h"

#include "core/io/exported/ExportColumns.h"
#include "core/io/libsvm/Libsvm.h"
#include "core/labels/Decisions.h"
#include "core/loop/Guessing.h"
#include "core/loop/Status.h"
#include "core/project/export/ExportParts.h"
#include "core/project/export/ExportRows.h"
#include "core/project/export/LabelWriter.h"
#include "core/project/export/StageColumns.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"
#include "core/wording/GoalText.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace plateau {
namespace {

/// What a project took from the label column of its data.
class ImportedLabels
{
public:
    explicit ImportedLabels(const LabelLog& log)
        : m_labels(log.labels())
        , m_items(m_labels.items().count())
    {
        for (const Event& event : log.events()) {
            if (event.kind != EventKind::Label || event.reason != Reason::Given)
                continue;
            m_items[event.item] = true;
            for (const ClassId id : m_labels.answerOf(event).classes())
                m_classes.insert(m_labels.successorOf(id).value_or(id));
        }
    }

    /// Whether the mark keeps or corrects an imported label. If the labels were hidden, or the item now has a
    /// class that the column never had, its cell is data that an export must keep.
    [[nodiscard]] bool isContinuedBy(ItemId item, const Mark& mark) const
    {
        const auto isImported = [&](ClassId id) { return m_classes.contains(id); };
        return m_items[item] &&
               (mark.state != Mark::State::Labeled || std::ranges::all_of(mark.label.classes(), isImported));
    }

private:
    const Labels& m_labels;
    std::vector<bool> m_items;
    std::set<ClassId> m_classes;
};

/// A project that was made from an export has the column already.
std::size_t guessedColumn(std::vector<Column>& columns)
{
    const auto own = std::ranges::find(columns, guessColumnName, &Column::name);
    return own != columns.end() && own->role == Role::Guess
               ? std::size_t(own - columns.begin())
               : addExportColumn(columns, std::string(guessColumnName), Role::Ignored);
}

} // namespace

ExportSummary exportProject(const Snapshot& snapshot, Learner& learner, const QString& path,
                            const ExportOptions& options, const Progress& progress)
{
    checkExportTarget(snapshot, path);
    const Labels& labels = snapshot.log.labels();
    const Counts counts = countLabels(labels);
    const LabelClass* only = exportedClass(labels, options);
    std::shared_ptr<const Model> model;
    std::vector<Prediction> predictions;
    const bool writesGuesses = options.predictions && snapshot.guesses;
    if (options.predictions && std::ranges::any_of(exportedItems(labels, options, false), [&](ItemId item) {
            return labels.markOf(item).state != Mark::State::Labeled;
        })) {
        try {
            model = learner.model(snapshot, progress);
            predictions = traitsOf(snapshot.settings.task)
                              .predict(*model, learner.features(snapshot, progress)->items, labels);
        } catch (const NoModelYet&) {
            if (!writesGuesses)
                throw;
        }
    }

    const auto goalColumns = goalText(snapshot.settings.goal).columns;
    GoalColumns goal =
        options.forGoal && goalColumns ? goalColumns(snapshot, learner, progress) : GoalColumns();
    // An unread item has a rank, but no class.
    if (only != nullptr && goal.ranks && !options.predictions)
        goal = {};
    const std::vector<ItemId> written = exportedItems(labels, options, goal.ranks || goal.labelsAll);
    std::erase_if(goal.unread, [&](ItemId item) { return !std::ranges::binary_search(written, item); });
    Output output = outputFor(snapshot, snapshot.columns);
    if (const std::string excel = readMeta(openReader(snapshot), "excel_delimiter"); !excel.empty())
        output.excelDelimiter = excel.front();
    std::vector<Column>& columns = output.table.columns;
    LabelWriter writer(output, path, options);
    const std::size_t noteAt = options.notes ? addExportColumn(columns, "note", Role::Ignored) : 0;
    const std::size_t flagAt = options.notes ? addExportColumn(columns, "flagged", Role::Ignored) : 0;
    const std::size_t guessAt = writesGuesses ? guessedColumn(columns) : 0;
    GuessReader readGuess(labels, snapshot.settings.task);
    std::string guessed;
    StageColumns stages(snapshot, columns);
    const Decisions decisions = options.byAnnotator ? decisionsOf(snapshot.log) : Decisions();
    const std::size_t decisionsAt = columns.size();
    for (const std::string& name : decisions.people)
        addExportColumn(columns, std::string(decisionColumnPrefix) + name, Role::Ignored);
    std::vector<std::string> decided(decisions.people.size());
    if (goal.ranks)
        output.rankColumn = addExportColumn(columns, "rank", Role::Ignored);
    if (options.write.classColumns && !output.answeredColumn)
        throw Error(
            "A column for each class is for projects in which an item may have several. Leave it out.");
    const std::size_t classesAt = options.write.classColumns ? addClassColumns(output, classColumnPrefix) : 0;
    std::optional<ProbabilityColumns> probabilities;
    if (options.write.probabilities && !predictions.empty())
        probabilities.emplace(output, *model, learner.features(snapshot, progress)->items);

    const ImportedLabels imported(snapshot.log);
    std::vector<std::string_view> cells(columns.size());
    const auto addRow = [&](ItemId item, std::string_view packed, std::string_view rank) {
        const Mark mark = labels.markOf(item);
        const bool isLabeled = mark.state == Mark::State::Labeled;
        for (std::string_view& cell : cells) {
            cell = packed.substr(0, packed.find(Table::separator));
            packed.remove_prefix(std::min(packed.size(), cell.size() + 1));
        }
        const std::optional<Prediction> modelLabel =
            goal.labelsAll && mark.waits() ? goal.modelLabels[item] : std::nullopt;
        if (only != nullptr && !isLabeled &&
            !(modelLabel ? modelLabel->label.has(only->id) : model && predictions[item].label.has(only->id)))
            return;
        LabelWriter::Answer answer;
        answer.replacesLabel = imported.isContinuedBy(item, mark);
        if (isLabeled) {
            answer.by = mark.item == item || options.unique ? byPerson : byDuplicate;
            answer.label = labelCell(labels, mark.label, writer.labelColumn());
            // Who gave an imported label, and when, is not known.
            if (const Event& event = snapshot.log.events()[mark.event]; event.reason != Reason::Given)
                answer.event = &event;
            const ClassSet unknown = output.answeredColumn ? labels.unknownOf(mark) : ClassSet();
            if (!unknown.empty())
                answer.unknown = labelCell(labels, Label::ofClasses(unknown), writer.labelColumn());
            for (std::size_t at = 0; options.write.classColumns && at < labels.classes().size(); ++at) {
                const ClassId id = labels.classes()[at].id;
                cells[classesAt + at] = mark.label.has(id)                        ? "1"
                                        : std::ranges::binary_search(unknown, id) ? ""
                                                                                  : "0";
            }
        } else if (model) {
            const Prediction& predicted = modelLabel ? *modelLabel : predictions[item];
            answer.prediction = predictedText(labels, predicted.label, writer.labelColumn());
            answer.confidence = confidenceText(labels, predicted.confidence);
            if (probabilities)
                probabilities->fill(std::size_t(item), cells);
        }
        if (modelLabel) {
            answer.label = labelCell(labels, modelLabel->label, writer.labelColumn());
            answer.by = byModel;
        }
        if (writesGuesses) {
            const std::optional<Label>& guess = readGuess(snapshot.guesses->items[item].answer);
            cells[guessAt] = guessed =
                guess ? labelCell(labels, *guess, writer.labelColumn()) : std::string();
        }
        if (output.rankColumn)
            cells[*output.rankColumn] = rank;
        if (options.notes) {
            cells[noteAt] = labels.noteOf(item);
            cells[flagAt] = labels.flags().contains(item) ? "yes" : "";
        }
        if (const auto said = decisions.byItem.find(labels.items().originals[item]);
            said != decisions.byItem.end()) {
            for (const Decision& decision : said->second)
                cells[decisionsAt + decision.person] = decided[decision.person] =
                    labelCell(labels, decision.label, writer.labelColumn());
        }
        stages.fill(item, cells);
        writer.add(item, cells, answer);
    };
    std::unordered_map<ItemId, std::string> unread;
    for (const ItemId item : goal.unread)
        unread[item];
    const auto visit = [&](ItemId item, std::string_view packed) {
        if (const auto held = unread.find(item); held != unread.end())
            held->second = packed;
        else if (std::ranges::binary_search(written, item))
            addRow(item, packed, {});
    };
    visitItems(openReader(snapshot), snapshot, visit, progress);
    for (std::size_t rank = 0; rank < goal.unread.size(); ++rank)
        addRow(goal.unread[rank], unread[goal.unread[rank]], std::to_string(rank + 1));

    if (outputFormat(path, options.write.format).write == writeLibsvm &&
        (libsvmNeedsFeatures(output.table) || readEmbeddingWidth(openReader(snapshot)) > 0)) {
        const std::shared_ptr<const LoopFeatures> features = learner.features(snapshot, progress);
        output.features = {features, &features->items};
    }

    std::vector<std::string> warnings = goal.warnings;
    if (counts.conflicts > 0)
        warnings.push_back(fmt::format(
            "Items that annotators disagree on have no label until that is settled: {}.", counts.conflicts));
    return writer.write(progress, warnings, goal.labelsAll);
}

} // namespace plateau
