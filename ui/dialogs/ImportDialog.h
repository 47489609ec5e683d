#pragma once

#include "core/project/NewProject.h"

#include <QDialog>

#include <memory>

namespace plateau {

/// What the user settled on. It owns its data, so it can be handed to a Job:
/// `createProject(choice.projectPath, *choice.source, choice.options, progress)`.
struct ImportChoice
{
    QString projectPath; ///< No file had this name when the dialog was accepted.
    std::shared_ptr<const Source> source;
    std::shared_ptr<const Source> test; ///< Null if there is none. Keeps `options.test` alive.
    NewProject options;
};

/// Reads a data file in the background, shows how it was understood, and lets the user correct that.
class ImportDialog : public QDialog
{
    Q_OBJECT

public:
    explicit ImportDialog(const QString& dataPath, QWidget* parent = nullptr);

    /// For a file dialog that picks data.
    [[nodiscard]] static QString fileFilter();
    /// A name beside `dataPath` that no file has.
    [[nodiscard]] static QString freeProjectPath(const QString& dataPath);

    /// Whether a file is being read. accept() does nothing until that is over.
    [[nodiscard]] bool isBusy() const;
    /// Valid once the dialog is accepted.
    [[nodiscard]] ImportChoice choice() const;

    /// Stays open, and says why, while something is missing.
    void accept() override;
};

} // namespace plateau
