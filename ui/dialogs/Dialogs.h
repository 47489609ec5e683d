#pragma once

#include "core/project/Backups.h"
#include "core/project/team/Copies.h"
#include "ui/widgets/Dialog.h"

#include <QCoreApplication>

class QMenuBar;

namespace plateau {

class Project;

/// The dialogs that ask one thing. Each is returned unopened, and calls `use` with the answer if it is
/// accepted.
class Dialogs
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Dialogs)

public:
    template <typename Answer>
    using Use = std::function<void(const Answer&)>;

    /// The version, the licence, the papers behind the methods, and the samples' credits.
    static QDialog* about(QWidget* parent);
    /// The manual, from the guide on. It is not modal, and deletes itself when it is closed.
    static QDialog* guide(QWidget* parent);
    /// Lists the keys, those of the menus included.
    static QDialog* shortcuts(QWidget* parent, const QMenuBar& menus);

    /// Edits a few lines of plain text, such as a note. The answer has no space around it.
    static QDialog* text(QWidget* parent, const QString& title, const QString& hint, const QString& text,
                         const Use<std::string>& use);
    /// Changes the goal in the project's settings. @param offered the goal to show at first; empty for the
    /// project's.
    static QDialog* goal(QWidget* parent, const Project& project, std::string_view offered,
                         const Use<Settings>& use);
    /// Lists a project's backups, newest first, to choose one.
    static QDialog* restore(QWidget* parent, const QString& projectPath, const Use<Backup>& use);
    /// Says what merging a copy would bring, and how well the annotators agree, before anything changes.
    static QDialog* merge(QWidget* parent, const QString& copyPath, const MergePlan& plan);

    struct NewData
    {
        QString data;
        QString embeddings;
        QString output;
        bool probabilities = false;
    };
    /// Asks for a file of new items, and where to write them with the model's predictions.
    /// @throws Error if the project cannot be read.
    static QDialog* predict(QWidget* parent, const Snapshot& project, const QString& suggestedOutput,
                            const Use<NewData>& use);

    using Copy = AnnotatorCopy;
    /// Asks who is to label, and how the work is divided. The answer has a copy for each annotator.
    /// @param stem the folder to suggest, and the start of the copies' names.
    /// @param blind each is to screen everything, without seeing the others' decisions.
    static QDialog* share(QWidget* parent, const QString& stem, const Use<std::vector<Copy>>& use,
                          bool blind = false);

    struct Features
    {
        std::string encoder;
        /// Set if the user's own vectors change; empty if they are dropped.
        std::optional<QString> embeddings;
        QString testEmbeddings;
    };
    /// Chooses what the model learns from: the built-in features, a pretrained encoder, or the user's own
    /// vectors.
    /// @throws Error if the project cannot be read.
    static QDialog* features(QWidget* parent, const Snapshot& project, const Use<Features>& use);
};

} // namespace plateau
