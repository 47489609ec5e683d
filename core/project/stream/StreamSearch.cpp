#include "core/project/stream/StreamSearch.h"

#include "core/project/stream/StreamStore.h"

#include <QStringList>

#include <algorithm>

namespace plateau {

std::vector<ItemId> searchStream(const QString& project, std::size_t count, const StreamQuery& query,
                                 const Progress& progress)
{
    const Database database(project, Database::Mode::Watch);
    const StreamSetup setup = readStreamSetup(database);
    const QStringList words = query.words.split(' ', Qt::SkipEmptyParts);
    std::vector<ItemId> found;
    const auto look = [&](const StreamItem& item) {
        const bool isLabeled = item.label >= 0;
        const ClassId id = isLabeled ? item.label : item.prediction;
        if (std::size_t(item.id) >= count || query.isLabeled.value_or(isLabeled) != isLabeled ||
            query.ofClass.value_or(id) != id)
            return;
        QString text;
        for (std::size_t column = 0; column < item.cells.size() && !words.isEmpty(); ++column) {
            if (!tellsAnswer(setup.layout.columns[column].role))
                text += QString::fromStdString(item.cells[column]) + '\n';
        }
        if (std::ranges::all_of(
                words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); }))
            found.push_back(item.id);
    };
    visitStreamItems(database, setup, readStreamEvents(database, setup.classes.size()), look, progress);
    std::ranges::reverse(found);
    return found;
}

} // namespace plateau
