#pragma once

#include "core/experiment/GridSummary.h"
#include "ui/session/Job.h"

namespace plateau {

/// The result folder that the Lab shows, and the work on it, which is all off the GUI thread, one piece at a
/// time. Deleting the session cancels the work; finished runs are on disk by then.
class LabSession final : public QObject
{
    Q_OBJECT

public:
    struct Results
    {
        ExperimentGrid grid;
        QString folder; ///< Empty before the first run.
        GridSummary summary;
        std::size_t done = 0; ///< Runs.

        [[nodiscard]] std::size_t total() const { return done + summary.missing.size(); }
    };

    explicit LabSession(QObject* parent = nullptr);

    [[nodiscard]] const Results& results() const { return m_results; }
    [[nodiscard]] bool busy() const { return m_job.busy(); }
    [[nodiscard]] bool running() const { return busy() && m_running; }

    /// Does the runs that are missing: in the folder that was opened or saved if `grid` is that folder's,
    /// else in a folder of scratchFolder() that the same grid and data will find again. Runs that another
    /// grid has done are taken over.
    void run(const ExperimentGrid& grid);
    /// How many of those there are, given the runs that are on show.
    [[nodiscard]] std::size_t runsToDo(const ExperimentGrid& grid) const;
    void cancel() { m_job.cancel(); }
    /// While the folder lacks runs, those that another program adds are shown as they come.
    void open(const QString& folder);
    /// Copies the results to a new or empty folder, and goes on there.
    void saveAs(const QString& folder);
    /// Writes the report and its figures into the folder `path`. `format` is as for reportFormatNamed().
    void exportReport(const QString& path, const std::string& format);

    [[nodiscard]] static QString scratchFolder();

signals:
    void busyChanged();
    void resultsChanged();
    /// Work that comes before the runs, such as reading. The stage is empty once they begin.
    void prepared(const QString& stage, double fraction);
    void opened();
    void failed(const QString& message);
    void noted(const QString& message, bool warning);

private:
    template <typename Work, typename Done>
    void begin(Work work, Done done, bool running = false);
    void adopt(Results results);
    void lookForNews();

    Results m_results;
    bool m_scratch = true;
    bool m_running = false;
    QTimer m_poll;
    QTimer m_announcement; ///< Runs may end faster than charts can be drawn.
    Job m_job;
    Job m_news;
};

} // namespace plateau
