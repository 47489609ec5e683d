#pragma once

#include "core/io/exported/ExportColumns.h"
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
        std::string_view by = byPerson; ///< Or byDuplicate, or byModel.
        std::string unknown;            ///< The classes that the label says nothing of.
        bool replacesLabel = false; ///< The item's cell in the label column is an earlier label, not data.
    };

    /// Adds the columns that `options` ask for to `output`, which must outlive the writer.
    /// @param confidenceName for that column, if not the usual one.
    LabelWriter(Output& output, const QString& path, const ExportOptions& options,
                const std::string& confidenceName = {});

    [[nodiscard]] const Column& labelColumn() const { return m_output.table.columns[m_labelAt]; }
    /// @param cells one for each column of the output.
    void add(ItemId item, std::span<std::string_view> cells, const Answer& answer);
    /// @param warnings are passed on, after those of the format.
    /// @param namesEverySource adds the column labeled_by even if people gave every label.
    [[nodiscard]] ExportSummary write(const Progress& progress, const std::vector<std::string>& warnings = {},
                                      bool namesEverySource = false);

private:
    /// The cells of a row in the columns that not every export needs.
    struct Row
    {
        std::string_view by;
        std::string original;
        std::string unknown;
    };

    /// Adds those of ExportColumns.h without which these rows would be misread, or data lost.
    void addExplainingColumns(bool namesEverySource);
    /// The label column's name in the file, if a reader could not guess that it is the one; else empty.
    [[nodiscard]] std::string hiddenLabelName() const;
    /// For the column label_kind; empty if a reader would take the labels for what they are without it.
    [[nodiscard]] std::string_view labelKind() const;
    /// Empty if the export needs none.
    [[nodiscard]] std::string wayToPictures() const;

    Output& m_output;
    QString m_path;
    WriteOptions m_options;
    std::string_view m_format;
    bool m_isNarrowed;
    std::size_t m_labelAt = 0;
    std::vector<Row> m_rows;
    bool m_losesData = false;
    bool m_joinsClasses = false;
    std::size_t m_leftOut = 0;
    ExportSummary m_summary;
};

} // namespace plateau
