#include "core/project/intake/RowTargets.h"

#include "core/data/LabelLists.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/exported/ReadBack.h"
#include "core/labels/Labels.h"

#include <algorithm>

namespace plateau {
namespace {

std::vector<std::string> unknownNamesIn(const Table& table, std::size_t row, Task task)
{
    // Where an item has one class, naming it settles all the others.
    const auto column =
        traitsOf(task).hasSets ? exportedColumn(table.columns, unknownColumnName) : std::nullopt;
    return column ? splitLabels(table.cell(row, *column), ';') : std::vector<std::string>();
}

} // namespace

ReadOptions readOptionsFor(Task task)
{
    return {.labelSets = traitsOf(task).hasSets};
}

RowTargets readTargets(const Table& table, const QString& path, Task task, std::vector<std::string>& classes)
{
    const std::vector<std::size_t> columns = columnsWith(table.columns, Role::Label);
    try {
        return columns.empty() ? RowTargets(table.rowCount())
                               : traitsOf(task).read(table, columns.front(), classes);
    } catch (const Error& error) {
        throw Error("{}: {}", path.toStdString(), error.what());
    }
}

RowVotes readVotes(const Source& source, Task task, std::vector<std::string>& classes)
{
    const auto label = std::ranges::find_if(source.declaredRoles,
                                            [](const auto& entry) { return entry.second == Role::Label; });
    if (source.answers.empty() || label == source.declaredRoles.end() ||
        source.table.columns[label->first].role != Role::Label)
        return {};
    Table cells;
    cells.columns = {source.table.columns[label->first]};
    for (const auto& [row, answers] : source.answers) {
        for (const GivenAnswer& answer : answers)
            cells.appendPacked(answer.label);
    }
    const RowTargets targets = readTargets(cells, source.path, task, classes);
    RowVotes votes;
    auto target = targets.begin();
    for (const auto& [row, answers] : source.answers) {
        for (const GivenAnswer& answer : answers) {
            if (const std::optional<Label>& read = *target++)
                votes[row].emplace_back(answer.annotator, *read);
        }
    }
    return votes;
}

std::vector<Event> importedAnswers(Event given, const std::optional<Label>& target, const ClassSet& unknown,
                                   const RowVotes& votes, std::size_t row)
{
    const auto own = votes.find(row);
    if (own == votes.end())
        return target ? std::vector{withAnswer(given, *target, unknown)} : std::vector<Event>();
    std::vector<Event> events;
    for (const auto& [annotator, label] : own->second) {
        given.kind = events.empty() ? EventKind::Label : EventKind::Vote;
        given.annotator = annotator;
        events.push_back(withAnswer(given, label, unknown));
    }
    return events;
}

ClassSet importedUnknowns(const Table& table, std::size_t row, Task task,
                          const std::function<std::optional<ClassId>(const std::string&)>& idOf)
{
    ClassSet unknown;
    for (const std::string& name : unknownNamesIn(table, row, task)) {
        if (const std::optional<ClassId> id = idOf(name))
            unknown.push_back(*id);
    }
    return unknown;
}

void addUnknownClasses(const Table& table, Task task, std::vector<std::string>& classes)
{
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (std::string& name : unknownNamesIn(table, row, task)) {
            if (classes.size() < classLimit && std::ranges::count(classes, name) == 0)
                classes.push_back(std::move(name));
        }
    }
}

} // namespace plateau
