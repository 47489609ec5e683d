#include "core/project/ClassNames.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Schema.h"
#include "core/project/stream/StreamProject.h"

#include <QDateTime>
#include <QFileInfo>

#include <algorithm>

namespace plateau {

void createStreamProject(const QString& path, StreamSetup setup)
{
    if (!QFileInfo(setup.source).isFile())
        throw Error("{} is not a file. Choose a CSV, TSV or JSON Lines file.", setup.source.toStdString());
    setup.source = QFileInfo(setup.source).canonicalFilePath();
    if (setup.classes.size() < 2 || setup.classes.size() > StreamLearner::classLimit)
        throw Error("A stream needs from 2 to {} classes. Give their names, one a line.",
                    StreamLearner::classLimit);
    for (std::string& name : setup.classes)
        name = cleanClassName(name);
    std::vector<Event> events;
    for (const std::string& name : setup.classes) {
        if (std::ranges::count(setup.classes, name) > 1)
            throw Error("The class \"{}\" is named twice. Give each class its own name.", name);
        events.push_back({.kind = EventKind::AddClass,
                          .target = Target(events.size()),
                          .text = name,
                          .reason = Reason::Given,
                          .annotator = loginName(),
                          .time = QDateTime::currentMSecsSinceEpoch()});
    }
    for (const Column& column : setup.layout.columns) {
        if (column.role == Role::Image)
            throw Error("A stream cannot show pictures. Give the column \"{}\" another role.", column.name);
    }
    const StreamLearner learner(setup.layout.columns, setup.options);

    DraftFile draft(path);
    {
        Database database(draft.path(), Database::Mode::Create, path);
        database.transaction([&] {
            createSchema(database);
            writeStreamSetup(database, path, setup);
            writeStreamCursor(database, {});
            writeStreamState(database, presentState, {learner.save(), {}});
            appendEvents(database, events, 0);
        });
    }
    draft.publish();
}

} // namespace plateau
