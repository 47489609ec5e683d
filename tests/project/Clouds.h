#pragma once

#include "core/data/Random.h"
#include "core/project/Database.h"
#include "core/project/Learner.h"
#include "core/project/NewProject.h"
#include "core/project/Project.h"
#include "tests/io/Scratch.h"

#include <QDir>

namespace plateau::test {

/// A CSV file of two well separated clouds of points: even items are "ham" (0), odd ones "spam" (1).
inline std::string cloudsCsv(std::size_t rows = 200)
{
    Random random(3);
    std::string csv = "x,y,label\n";
    for (std::size_t row = 0; row < rows; ++row) {
        const double x = random.normal() + (row % 2 == 0 ? -4 : 4);
        csv += fmt::format("{:.4f},{:.4f},{}\n", x, random.normal(), row % 2 == 0 ? "ham" : "spam");
    }
    return csv;
}

/// A folder with the clouds in data.csv, and a project of them with no labels in p.plateau.
class Clouds : public Scratch
{
public:
    explicit Clouds(const NewProject& options = {.keepLabels = false})
    {
        createProject(project(), read(cloudsCsv()), options);
    }

    [[nodiscard]] QString project() const { return path("p.plateau"); }
    [[nodiscard]] QStringList files() const { return QDir(path("")).entryList(QDir::Files | QDir::Hidden); }

    /// Changes the project file as another program would.
    void execute(const char* sql) const { Database(project(), Database::Mode::Write).execute(sql); }
};

/// Gives the next `count` questions their right labels.
inline void answerClouds(Project& project, int count)
{
    for (int done = 0; done < count; ++done) {
        const ItemId item = project.current().value().item;
        project.label(item, item % 2);
    }
}

} // namespace plateau::test
