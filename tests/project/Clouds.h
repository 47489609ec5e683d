#pragma once

#include "core/base/Random.h"
#include "core/project/Learner.h"
#include "core/project/NewProject.h"
#include "core/project/Project.h"
#include "core/project/file/Database.h"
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

using ItemIds = std::vector<ItemId>;

/// A project of `csv`, open, in a folder of its own.
class OpenProject : public Scratch
{
public:
    explicit OpenProject(const std::string& csv, const NewProject& options = {.settings = {.checks = 0}},
                         const ReadOptions& reading = {})
    {
        createProject(path("p.plateau"), read(csv, reading), options);
        reopen();
    }

    void reopen()
    {
        m_project.reset();
        m_project = std::make_unique<Project>(path("p.plateau"));
    }

    Project& operator*() const { return *m_project; }
    Project* operator->() const { return m_project.get(); }

private:
    std::unique_ptr<Project> m_project;
};

/// A character an item: its class's first letter, or . open, ~ later, - excluded, ! in conflict.
inline std::string markLetters(const Labels& labels, std::size_t count)
{
    std::string letters;
    for (ItemId item = 0; item < ItemId(count); ++item) {
        const Mark mark = labels.markOf(item);
        letters += mark.state == Mark::State::Labeled ? labels.findClass(mark.label.classId())->name.front()
                                                      : ". ~-!"[std::size_t(mark.state)];
    }
    return letters;
}

/// Gives the next `count` questions their right labels.
inline void answerClouds(Project& project, int count)
{
    for (int done = 0; done < count; ++done) {
        const ItemId item = project.current().value().item;
        project.label(item, item % 2);
    }
}

} // namespace plateau::test
