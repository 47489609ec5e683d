#pragma once

#include <QDialog>

#include <optional>

class QButtonGroup;
class QRadioButton;

namespace plateau {

class Notice;
class PathField;
struct Snapshot;

/// Chooses what the model learns from: the built-in features, a pretrained encoder, or the user's own
/// vectors.
class FeaturesDialog final : public QDialog
{
    Q_OBJECT

public:
    struct Choice
    {
        std::string encoder;
        /// Set if the user's own vectors change; empty if they are dropped.
        std::optional<QString> embeddings;
        QString testEmbeddings;
    };

    /// @throws Error if the project cannot be read.
    FeaturesDialog(const Snapshot& project, QWidget* parent);

    /// Valid once the dialog is accepted.
    [[nodiscard]] const Choice& choice() const { return m_choice; }

    void accept() override;

private:
    QRadioButton* addOption(const QString& name, const QString& title, const QString& about);

    Choice m_choice;
    bool m_hasOwn;
    QButtonGroup* m_options;
    PathField* m_folder;
    PathField* m_embeddings;
    PathField* m_testEmbeddings;
    Notice* m_notice;
};

} // namespace plateau
