#pragma once

#include <QCoreApplication>

#include <memory>

namespace plateau {

class Job;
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
    static void askToMerge(MainWindow& window);

private:
    static void addData(MainWindow& window, const QString& path);
    static void takeIn(MainWindow& window, const std::shared_ptr<const Addition>& addition);
    static void merge(MainWindow& window, const QString& path);
    static void takeIn(MainWindow& window, const std::shared_ptr<const MergePlan>& plan);
    /// Shows its progress and its failure.
    static void watch(MainWindow& window, Job* job, const QString& title, const QString& failure);
};

} // namespace plateau
