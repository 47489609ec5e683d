#pragma once

#include "core/data/GivenLabels.h"
#include "core/project/NewProject.h"
#include "ui/widgets/Dialog.h"

#include <memory>

class QCheckBox;
class QComboBox;
class QPlainTextEdit;

namespace plateau {

struct TaskTraits;
struct KnownEncoder;
class GoalChooser;
class Job;
class PathField;
class PreviewTable;
class ReadOptionsBar;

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
class ImportDialog : public Dialog
{
    Q_OBJECT

public:
    explicit ImportDialog(const QString& dataPath, QWidget* parent = nullptr);

    /// A name beside `dataPath` that no file has.
    [[nodiscard]] static QString freeProjectPath(const QString& dataPath);

    /// Whether a file is being read. accept() does nothing until that is over.
    [[nodiscard]] bool isBusy() const { return m_busy; }
    /// Valid once the dialog is accepted.
    [[nodiscard]] ImportChoice choice() const;

    /// Stays open, and says why, while something is missing.
    void accept() override;
    void reject() override;

private:
    QLayout* makeProjectFields();
    void read();
    /// Reads the file again with the roles in `m_roles`, and with `thenAccept` goes on to accept it.
    void readWithRoles(bool thenAccept);
    /// Whether the typed classes would have the labels read in another way.
    [[nodiscard]] bool classesChangeReading() const;
    void setBusy(bool busy);
    void chooseRole(std::size_t column, Role role);
    void showLabels(GivenLabels given);
    /// Recommends the encoder that suits the rows, if any. It starts ticked only if that downloads nothing.
    void offerEncoder(const Table& rows);
    [[nodiscard]] const TaskTraits& task() const;
    [[nodiscard]] std::vector<std::string> typedClasses() const;
    /// Says what is missing, if anything.
    bool isComplete();

    QString m_dataPath;
    ReadOptions m_roles; ///< Only the choices about columns and classes.
    std::shared_ptr<Source> m_source;
    std::shared_ptr<const Source> m_test;
    GivenLabels m_given;
    Job* m_job;
    bool m_busy = false;
    bool m_taskChosen = false; ///< By the user, so it is no longer guessed.

    QLabel* m_summary;
    ReadOptionsBar* m_options;
    ProgressBar* m_progress;
    PreviewTable* m_preview;
    QPlainTextEdit* m_warnings;
    QPlainTextEdit* m_classes;
    QComboBox* m_task;
    QCheckBox* m_keep;
    QCheckBox* m_encoder;
    const KnownEncoder* m_offered = nullptr;
    PathField* m_project;
    PathField* m_testPath;
    PathField* m_embeddings;
    PathField* m_testEmbeddings;
    GoalChooser* m_goal;
    QPushButton* m_start = nullptr;
};

} // namespace plateau
