#pragma once

#include <QCoreApplication>

#include <memory>

namespace plateau {

class MainWindow;
struct Addition;
struct MergePlan;

/// More data and more people for the window's project. Each function opens a dialog and returns at once.
class JoinCommands
{
    Q_DECLARE_TR_FUNCTIONS(plateau::JoinCommands)

public:
    static void askToAddFile(MainWindow& window);
    static void askToAddFolder(MainWindow& window);
    static void askToShare(MainWindow& window);
    static void askForScreeners(MainWindow& window);
    static void askToMerge(MainWindow& window);

private:
    static void askForCopies(MainWindow& window, bool blind);
    static void addData(MainWindow& window, const QString& path);
    static void takeIn(MainWindow& window, const std::shared_ptr<const Addition>& addition);
    static void merge(MainWindow& window, const QString& path);
    static void takeIn(MainWindow& window, const std::shared_ptr<const MergePlan>& plan);
};

} // namespace plateau
