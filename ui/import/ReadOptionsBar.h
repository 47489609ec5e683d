#pragma once

#include "core/io/Source.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace plateau {

class Job;

/// The sheet, the encoding, the separator, the header and the quotes of a file: what was guessed, or chosen.
class ReadOptionsBar : public QWidget
{
    Q_OBJECT

public:
    explicit ReadOptionsBar(QWidget* parent = nullptr);

    [[nodiscard]] const ReadOptions& options() const { return m_options; }
    /// readSource(), for the work of `job`. If a sheet has to be chosen first, the bar then offers them.
    [[nodiscard]] Source read(Job& job, const QString& path, const ReadOptions& options,
                              const Progress& progress);
    /// Shows how `source` was understood.
    void showSource(const Source& source);
    /// Whether an item may have several classes. It does not emit changed().
    void setLabelSets(bool sets) { m_options.labelSets = sets; }
    /// The classes of the project that the data joins. It does not emit changed().
    void setProjectClasses(std::vector<std::string> classes)
    {
        m_options.classes = std::move(classes);
        m_options.joinsProject = true;
    }
    /// The tick box for a label that may mean none, for a dialog that shows it beside its warning instead.
    [[nodiscard]] QCheckBox* unlabeledBox() const { return m_unlabeled; }

signals:
    void changed();

private:
    void showSheets(const std::vector<std::string>& sheets, const std::string& chosen);

    ReadOptions m_options;
    QComboBox* m_sheet;
    QComboBox* m_encoding;
    QComboBox* m_separator;
    QCheckBox* m_header = nullptr;
    QCheckBox* m_fromZero = nullptr;
    QCheckBox* m_folderLabels = nullptr;
    QCheckBox* m_quotes = nullptr;
    QCheckBox* m_unlabeled = nullptr;
    std::string m_doubtfulLabel;
    bool m_isLabelSettled = false; ///< The user has said what `m_doubtfulLabel` means.
};

} // namespace plateau
