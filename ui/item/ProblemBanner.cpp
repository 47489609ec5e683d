#include "ui/item/ProblemBanner.h"

#include "ui/session/Session.h"

namespace plateau {

ProblemBanner::ProblemBanner(Session& session)
    : Banner(theme::Tone::Danger)
{
    setObjectName("problemBanner");
    connect(addButton(tr("Try again")), &QPushButton::clicked, this, [this, &session] {
        emit retrying();
        session.retry();
    });
    connect(addButton(tr("Save as…")), &QPushButton::clicked, this, &ProblemBanner::saveAsRequested);

    const auto refresh = [this, &session] {
        const Session::Problem& problem = session.problem();
        switch (problem.kind) {
        case Session::Problem::Kind::None:
            hide();
            break;
        case Session::Problem::Kind::NotSaved:
            say(tr("That was not saved. Everything before it was."), problem.message);
            break;
        case Session::Problem::Kind::NotRead:
            say(tr("The stream has stopped. Your labels are saved."), problem.message);
            break;
        case Session::Problem::Kind::NotTrained:
            say(tr("The model could not be updated. Your labels are saved."), problem.message);
            break;
        }
    };
    connect(&session, &Session::problemChanged, this, refresh);
    refresh();
}

} // namespace plateau
