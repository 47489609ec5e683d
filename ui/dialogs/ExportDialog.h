#pragma once

#include "ui/session/Session.h"
#include "ui/widgets/Dialog.h"

class QCheckBox;
class QComboBox;
class QRadioButton;

namespace plateau {

struct Format;
class PathField;

/// Asks what to export and where. It has the user confirm before an existing file is chosen.
class ExportDialog : public Dialog
{
    Q_OBJECT

public:
    /// The path starts as NAME-labels.csv beside the project.
    ExportDialog(const QString& projectPath, const ExportOffer& offer, QWidget* parent = nullptr);

    [[nodiscard]] QString path() const;
    void setPath(const QString& path);
    [[nodiscard]] ExportOptions options() const;

    void accept() override;

private:
    [[nodiscard]] const Format& format() const;
    void followFormat();
    void followPath();
    [[nodiscard]] ExportOptions optionsWith(const QRadioButton* choice) const;
    void showCounts();

    ExportOffer m_offer;
    PathField* m_path;
    QComboBox* m_format;
    QRadioButton* m_chosen;
    QRadioButton* m_goal;
    QRadioButton* m_labeled;
    QRadioButton* m_predictions;
    QRadioButton* m_all;
    QComboBox* m_class;
    QCheckBox* m_unique;
    QCheckBox* m_decisions;
    QCheckBox* m_annotator;
    QCheckBox* m_time;
    QCheckBox* m_notes;
    QCheckBox* m_safe;
    QCheckBox* m_probabilities;
    QCheckBox* m_classColumns;
    QPushButton* m_export = nullptr;
    QString m_confirmed;
};

} // namespace plateau
