#pragma once

#include "core/io/stream/StreamReader.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QPlainTextEdit;
class QSpinBox;

namespace plateau {

class Notice;
class PathField;
class PreviewTable;

/// Asks for a stream's file, classes and learner. It is accepted once it has made the project.
class StreamDialog final : public QDialog
{
    Q_OBJECT

public:
    explicit StreamDialog(QWidget* parent = nullptr);

    [[nodiscard]] QString projectPath() const;

    void accept() override;

private:
    [[nodiscard]] QFormLayout* makeLearning();
    void preview();
    void read();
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
    Notice* m_notice;
    std::optional<StreamLayout> m_layout;
};

} // namespace plateau
