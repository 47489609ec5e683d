#pragma once

#include "core/base/Ids.h"

#include <QCoreApplication>

#include <functional>
#include <memory>
#include <vector>

namespace plateau {

class MainWindow;
class Project;
struct ExportOffer;
struct Snapshot;
enum class ModelRows;

/// Each opens a dialog on the window's project, returns at once, and carries out what the user chooses.
class ProjectCommands
{
    Q_DECLARE_TR_FUNCTIONS(plateau::ProjectCommands)

public:
    static void exportLabels(MainWindow& window);
    /// The same for the items that Review lists, and for the records that a review has included so far.
    static void exportListed(MainWindow& window, const std::vector<ItemId>& items);
    static void exportIncluded(MainWindow& window);
    static void exportModel(MainWindow& window);
    static void exportReport(MainWindow& window);
    static void exportResults(MainWindow& window);
    static void predict(MainWindow& window);
    static void saveAs(MainWindow& window);

    static void editGuidelines(MainWindow& window);
    static void editReasons(MainWindow& window);
    static void editAnnotator(MainWindow& window);
    /// Of the item at hand.
    static void editNote(MainWindow& window);
    static void editSettings(MainWindow& window);
    /// @param offered the goal to show at first, if not the project's.
    static void chooseGoal(MainWindow& window, std::string_view offered = {});
    static void chooseFeatures(MainWindow& window);
    static void allowSeveralClasses(MainWindow& window);

    /// Asks before `edit` changes that many items of the Review view.
    static void confirmLargeEdit(MainWindow& window, std::size_t items,
                                 const std::function<void(Project&)>& edit);

    /// Asks before a step that would take away a standing claim.
    static void confirmLoss(MainWindow& window, const QString& warning, const std::function<void()>& act);

    /// Where to offer saving NAME + `ending`: beside the project, unless the user would never look there.
    [[nodiscard]] static QString suggestedPath(MainWindow& window, const QString& ending);

private:
    static void askToExport(MainWindow& window, const ExportOffer& offer, const QString& ending);
    static void writeModel(MainWindow& window, const std::shared_ptr<const Snapshot>& snapshot,
                           const QString& path, ModelRows rows);
    /// Asks where to save NAME + `ending`.
    static void askToSave(MainWindow& window, const QString& title, const QStringList& filters,
                          const QString& ending, const std::function<void(const QString&)>& use);
    /// Asks before a step that is slow, or cannot be undone. @param name the object name of the button
    /// `action`.
    static void confirm(MainWindow& window, const QString& title, const QString& question,
                        const QString& action, const char* name, const std::function<void()>& act);
};

} // namespace plateau
