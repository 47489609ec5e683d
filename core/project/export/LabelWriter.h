#pragma once

#include "core/project/export/Export.h"

namespace plateau {

/// Gathers and writes an export of labels, for a project of any kind.
class LabelWriter
{
public:
    /// What the export adds to an item.
    struct Answer
    {
        std::optional<std::string> label;
        const Event* event = nullptr; ///< That gave the label; null if who and when are not known.
        std::optional<std::string> prediction;
        std::string confidence;
        bool isModels = false; ///< No person gave the label.
    };

    /// Adds the columns that `options` ask for to `output`, which must outlive the writer.
    /// @param confidenceName for that column, if not the usual one.
    LabelWriter(Output& output, const ExportOptions& options, const std::string& confidenceName = {});

    [[nodiscard]] const Column& labelColumn() const { return m_output.table.columns[m_labelAt]; }
    /// @param cells one for each column of the output.
    void add(ItemId item, std::span<std::string_view> cells, const Answer& answer);
    /// @param warnings are passed on, after those of the format.
    [[nodiscard]] ExportSummary write(const QString& path, const Progress& progress,
                                      const std::vector<std::string>& warnings = {});

private:
    Output& m_output;
    WriteOptions m_options;
    std::size_t m_labelAt = 0;
    ExportSummary m_summary;
};

} // namespace plateau
