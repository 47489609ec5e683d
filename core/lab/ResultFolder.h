#pragma once

#include "core/experiment/GridSummary.h"

#include <QStringList>

namespace plateau {

/// A folder with experiment.json, which holds a grid and its fingerprint, and a file a run under runs/.
class ResultFolder
{
public:
    /// @throws Error if it is no result folder.
    explicit ResultFolder(QString path);

    /// Makes the folder, unless it already belongs to this grid. Of several processes, the first wins.
    /// @param dataPrints a fingerprint of each data set's content.
    /// @throws Error if it belongs to another grid, other data or another version of the program.
    [[nodiscard]] static ResultFolder claim(const QString& path, const ExperimentGrid& grid,
                                            const QStringList& dataPrints);

    [[nodiscard]] const ExperimentGrid& grid() const { return m_grid; }

    /// Nothing if the file is missing, damaged or from another experiment.
    [[nodiscard]] std::optional<RunResult> read(RunId id) const;
    /// Atomic, and safe from several threads. @throws Error.
    void write(const RunResult& result) const;
    /// Copies those of the `missing` runs that another experiment has done too, and strikes them off.
    void borrow(const ResultFolder& other, std::vector<RunId>& missing,
                const std::function<void(const RunResult&)>& onResult) const;

private:
    [[nodiscard]] QString runPath(RunId id) const;

    QString m_path;
    ExperimentGrid m_grid;
    QStringList m_dataPrints;
    QString m_fingerprint;
    QString m_version; ///< Of the program that began it.
};

} // namespace plateau
