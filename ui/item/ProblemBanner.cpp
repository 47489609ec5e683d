#include "ui/item/ProblemBanner.h"

#include "ui/session/Workspace.h"

namespace plateau {

ProblemBanner::ProblemBanner(Workspace& workspace)
    : Banner(theme::Tone::Danger)
{
    setObjectName("problemBanner");
    connect(addButton(tr("Try again")), &QPushButton::clicked, this, [this, &workspace] {
        emit retrying();
        workspace.retry();
    });
    connect(addButton(tr("Save as…")), &QPushButton::clicked, this, &ProblemBanner::saveAsRequested);

    const auto refresh = [this, &workspace] {
        const Workspace::Problem& problem = workspace.problem();
        switch (problem.kind) {
        case Workspace::Problem::Kind::None:
            hide();
            break;
        case Workspace::Problem::Kind::NotSaved:
            say(tr("That was not saved. Everything before it was."), problem.message);
            break;
        case Workspace::Problem::Kind::NotTrained:
            say(tr("The model could not be updated. Your labels are saved."), problem.message);
            break;
        }
    };
    connect(&workspace, &Workspace::problemChanged, this, refresh);
    refresh();
}

} // namespace plateau
