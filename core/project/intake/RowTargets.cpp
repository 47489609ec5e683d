#include "core/project/intake/RowTargets.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/data/NumberLabels.h"
#include "core/labels/Labels.h"
#include "core/task/TaskTraits.h"

#include <algorithm>
#include <unordered_map>

namespace plateau {

RowTargets readTargets(const Table& table, const QString& path, Task task, std::vector<std::string>& classes)
{
    const GivenLabels given = traitsOf(task).given(table);
    RowTargets targets(table.rowCount());
    if (given.unlabeled == table.rowCount())
        return targets;
    const std::size_t labelColumn = columnsWith(table.columns, Role::Label).front();
    const Column& column = table.columns[labelColumn];

    RowTargets byName;
    for (const std::string& name : given.classes) {
        if (!traitsOf(task).hasClasses) {
            const std::optional<double> number = parseNumber(name, column.decimalComma);
            byName.push_back(number ? std::optional(Label::ofNumber(*number)) : std::nullopt);
            if (!number && !isMissing(name))
                throw Error("{}: the label \"{}\" in the column \"{}\" is not a number. Correct it, or label "
                            "with classes.",
                            path.toStdString(), name, column.name);
            if (std::abs(number.value_or(0)) > largestNumberLabel)
                throw Error(
                    "{}: the label {} of item {} is past the limit of {}. Correct it, or use a larger unit.",
                    path.toStdString(), name,
                    std::ranges::find(given.rows, int(byName.size() - 1)) - given.rows.begin() + 1,
                    largestNumberLabel);
            continue;
        }
        const auto position = std::size_t(findSpelling(classes, name) - classes.begin());
        if (position == classLimit)
            throw Error(
                "{}: the label \"{}\" in the column \"{}\" would be class number {}, and a project can "
                "have at most {} classes. Use fewer, or choose another label column.",
                path.toStdString(), name, column.name, classLimit + 1, classLimit);
        if (position == classes.size())
            classes.push_back(name);
        byName.emplace_back(position);
    }
    RowTargets bySet;
    for (ClassSet set : given.sets) {
        for (ClassId& id : set)
            id = byName[id]->classId();
        bySet.emplace_back(classes.empty() ? std::nullopt : std::optional(Label::ofClasses(set)));
    }
    // Classes that were declared apart, such as "A" and "a", stay apart.
    std::unordered_map<std::string_view, Label> exact;
    for (std::size_t position = 0; bySet.empty() && position < classes.size(); ++position)
        exact.emplace(classes[position], position);
    for (std::size_t row = 0; row < targets.size(); ++row) {
        if (given.rows[row] < 0)
            continue;
        const auto same = exact.find(trimmed(table.cell(row, labelColumn)));
        targets[row] = same != exact.end() ? same->second : (bySet.empty() ? byName : bySet)[given.rows[row]];
    }
    return targets;
}

} // namespace plateau
