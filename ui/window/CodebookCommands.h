#pragma once

#include <QCoreApplication>

namespace plateau {

class MainWindow;

/// As ProjectCommands, for the classes of the window's project.
class CodebookCommands
{
    Q_DECLARE_TR_FUNCTIONS(plateau::CodebookCommands)

public:
    static void editClasses(MainWindow& window);
    static void showThemes(MainWindow& window);
    static void askChatModel(MainWindow& window);
    static void exportCodebook(MainWindow& window);

    /// From now on, whenever a class is added late, the window offers the earlier items that may belong to
    /// it.
    static void offerEarlierItems(MainWindow& window);
};

} // namespace plateau
