#pragma once

#include "core/base/Ids.h"
#include "core/io/Source.h"
#include "ui/widgets/Dialog.h"

#include <memory>

class QCheckBox;

namespace plateau {

class Job;
class PathField;
class ReadOptionsBar;

/// Reads more data for a project in the background, and lets the user correct how it was understood.
class AddDataDialog : public Dialog
{
    Q_OBJECT

public:
    /// @param needsEmbeddings also ask for the new items' embeddings.
    AddDataDialog(const QString& dataPath, bool needsEmbeddings, QWidget* parent = nullptr, Task task = {},
                  std::vector<std::string> classes = {});

    /// Null until the file is read.
    [[nodiscard]] std::shared_ptr<Source> source() const { return m_source; }
    [[nodiscard]] bool keepsLabels() const;
    [[nodiscard]] QString embeddingsPath() const;

    void accept() override;

private:
    void read();
    void showSource();

    QString m_dataPath;
    std::shared_ptr<Source> m_source;
    Job* m_job;
    QLabel* m_summary;
    ReadOptionsBar* m_options;
    QCheckBox* m_keep;
    PathField* m_embeddings;
    QPushButton* m_add = nullptr;
};

} // namespace plateau
