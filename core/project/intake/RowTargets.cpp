#include "core/project/intake/RowTargets.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/data/NumberLabels.h"
#include "core/labels/Labels.h"
#include "core/task/TaskTraits.h"

#include <algorithm>

namespace plateau {

RowTargets readTargets(const Table& table, const QString& path, Task task, std::vector<std::string>& classes,
                       LabelSets& sets)
{
    const GivenLabels given = traitsOf(task).given(table);
    RowTargets targets(table.rowCount());
    if (given.unlabeled == table.rowCount())
        return targets;
    const Column& column = table.columns[columnsWith(table.columns, Role::Label).front()];

    RowTargets byName;
    for (const std::string& name : given.classes) {
        if (!traitsOf(task).hasClasses) {
            byName.push_back(parseNumber(name, column.decimalComma));
            if (!byName.back() && !isMissing(name))
                throw Error("{}: the label \"{}\" in the column \"{}\" is not a number. Correct it, or label "
                            "with classes.",
                            path.toStdString(), name, column.name);
            if (std::abs(byName.back().value_or(0)) > largestNumberLabel)
                throw Error(
                    "{}: the label {} of item {} is past the limit of {}. Correct it, or use a larger unit.",
                    path.toStdString(), name,
                    std::ranges::find(given.rows, int(byName.size() - 1)) - given.rows.begin() + 1,
                    largestNumberLabel);
            continue;
        }
        auto same = std::ranges::find(classes, name);
        if (same == classes.end())
            same = std::ranges::find(classes, labelKey(name), labelKey);
        const auto position = std::size_t(same - classes.begin());
        if (position == classLimit)
            throw Error("{}: the column \"{}\" has {} different labels, and a project can have at most {} "
                        "classes. Choose another label column, or none.",
                        path.toStdString(), column.name, given.classes.size(), classLimit);
        if (position == classes.size())
            classes.push_back(name);
        byName.emplace_back(Target(position));
    }
    RowTargets bySet;
    for (ClassSet set : given.sets) {
        for (ClassId& id : set)
            id = ClassId(*byName[id]);
        bySet.emplace_back(classes.empty() ? std::nullopt : std::optional(sets.targetOf(set)));
    }
    for (std::size_t row = 0; row < targets.size(); ++row) {
        if (given.rows[row] >= 0)
            targets[row] = (bySet.empty() ? byName : bySet)[given.rows[row]];
    }
    return targets;
}

} // namespace plateau
