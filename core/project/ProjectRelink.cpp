#include "core/data/Cells.h"
#include "core/io/images/Pictures.h"
#include "core/project/Project.h"
#include "core/project/file/Store.h"

#include <QFileInfo>

namespace plateau {

void Project::relinkImages(const QString& folder)
{
    const std::vector<std::size_t> positions = columnsWith(columns(), Role::Image);
    if (positions.empty())
        throw Error("{} has no pictures, so there is nothing to relink.", path().toStdString());
    if (!QFileInfo(folder).isDir())
        throw Error("{} is not a folder. Choose the folder that holds the pictures.", folder.toStdString());
    Snapshot moved = m_now;
    moved.imageFolder = QFileInfo(folder).canonicalFilePath();
    if (m_now.sourcePath == m_now.imageFolder)
        moved.sourcePath = moved.imageFolder;

    // A sample keeps this instant. A few pictures may be gone for good; most must be there.
    const std::size_t count = labels().items().count();
    std::size_t tried = 0;
    std::vector<std::string> absent;
    for (std::size_t item = 0; item < count; item += 1 + count / 200) {
        const std::string cell = cells(ItemId(item))[positions.front()];
        if (isMissing(cell))
            continue;
        ++tried;
        if (!QFileInfo(picturePath(moved.imageFolder, cell)).isFile())
            absent.push_back(cell);
    }
    if (absent.size() * 2 > tried)
        throw Error("Most of the project's pictures are not in {}. Choose the folder that holds {}.",
                    folder.toStdString(), absent.front());
    write([&] { writePaths(*m_database, moved); });
    m_now.imageFolder = moved.imageFolder;
    m_now.sourcePath = moved.sourcePath;
}

} // namespace plateau
