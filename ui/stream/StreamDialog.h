#pragma once

#include "core/io/stream/StreamReader.h"
#include "ui/widgets/Dialog.h"

class QCheckBox;
class QComboBox;
class QPlainTextEdit;
class QSpinBox;

namespace plateau {

class PathField;
class PreviewTable;

/// Asks for a stream's file, classes and learner. It is accepted once it has made the project.
class StreamDialog final : public Dialog
{
    Q_OBJECT

public:
    explicit StreamDialog(QWidget* parent = nullptr);

    [[nodiscard]] QString projectPath() const;

private:
    [[nodiscard]] QFormLayout* makeLearning();
    void preview();
    void read();
    void makeProject();
    void setRole(std::size_t column, Role role);

    PathField* m_source;
    QCheckBox* m_follows;
    PreviewTable* m_preview;
    QPlainTextEdit* m_classes;
    QComboBox* m_learner;
    QSpinBox* m_budget;
    QSpinBox* m_checks;
    QCheckBox* m_guard;
    QCheckBox* m_rests;
    PathField* m_project;
    std::optional<StreamLayout> m_layout;
};

} // namespace plateau
