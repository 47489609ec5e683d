#pragma once

#include "core/io/Source.h"

#include <QDialog>

namespace plateau {

struct Snapshot;

/// More data for a project, as the user wants it read.
struct MoreData
{
    std::shared_ptr<Source> source;
    bool keepsLabels = true;
    QString embeddings; ///< Empty unless the project learns from embeddings.
};

/// Reads the data in the background, and lets the user correct how it was understood. It is returned
/// unopened.
/// @throws Error if the project cannot be read.
[[nodiscard]] QDialog* addDataDialog(QWidget* parent, const Snapshot& project, const QString& path,
                                     const std::function<void(const MoreData&)>& use);

} // namespace plateau
