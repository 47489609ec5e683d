#pragma once

#include <QDialog>

namespace plateau {

struct MergePlan;

/// Says what merging a copy would bring, and how well the annotators agree, before anything changes.
class MergeDialog : public QDialog
{
    Q_OBJECT

public:
    MergeDialog(const QString& copyPath, const MergePlan& plan, QWidget* parent = nullptr);
};

} // namespace plateau
