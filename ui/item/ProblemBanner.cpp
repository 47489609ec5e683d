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
        using enum Session::Problem::Kind;
        const auto& [kind, message] = session.problem();
        if (kind == None)
            hide();
        else if (kind == NotSaved)
            say(tr("That was not saved. Everything before it was."), message);
        else if (kind == NotRead)
            say(tr("The stream has stopped. Your labels are saved."), message);
        else
            say(tr("The model could not be updated. Your labels are saved."), message);
    };
    connect(&session, &Session::problemChanged, this, refresh);
    refresh();
}

} // namespace plateau
