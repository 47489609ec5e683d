#pragma once

#include "core/project/team/Team.h"
#include "tests/project/Clouds.h"

namespace plateau::test {

/// An open copy of `project` for `annotator`, beside it.
inline std::unique_ptr<Project> copyFor(const OpenProject& project, const ShareOptions& options)
{
    const QString path = project.path(QString::fromStdString(options.annotator) + ".plateau");
    writeShare(project->snapshot(), path, options);
    return std::make_unique<Project>(path);
}

inline MergePlan mergeInto(Project& project, const Project& other)
{
    MergePlan plan = planMerge(project.snapshot(), other.path());
    project.merge(plan);
    return plan;
}

/// Labels the first items by their classes' first letters, as one action; "." passes over one.
inline void labelByLetters(Project& project, std::string_view letters)
{
    project.asOneAction([&] {
        for (std::size_t item = 0; item < letters.size(); ++item) {
            for (const LabelClass& each : project.labels().classes()) {
                if (each.name.front() == letters[item])
                    project.label(ItemId(item), each.id);
            }
        }
    });
}

} // namespace plateau::test
