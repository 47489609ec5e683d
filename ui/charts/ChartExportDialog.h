#pragma once

#include "core/wording/ChartData.h"

#include <QDialog>

class QLineEdit;
class QSpinBox;

namespace plateau {

class Notice;
class PathField;

/// Asks for a chart's file, title, size and font size, and writes it. It deletes itself when it is closed.
class ChartExportDialog final : public QDialog
{
    Q_OBJECT

public:
    ChartExportDialog(ChartData data, QWidget* parent);

    void accept() override;

private:
    ChartData m_data;
    PathField* m_path;
    QLineEdit* m_title;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_fontSize;
    Notice* m_notice;
    QString m_agreedToReplace;
};

} // namespace plateau
