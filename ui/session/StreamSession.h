#pragma once

#include "core/project/stream/StreamProject.h"
#include "core/wording/StreamReadout.h"
#include "ui/session/Session.h"

namespace plateau {

/// Moves an open stream along in slices of a few milliseconds, so that the window never waits. After each
/// question items pass slowly enough to be seen, and then ever faster.
class StreamSession final : public Session
{
    Q_OBJECT

public:
    StreamSession();

    /// @param project null to close the stream.
    void adopt(std::unique_ptr<StreamProject> project);
    [[nodiscard]] const StreamProject& project() const { return *m_project; }

    [[nodiscard]] bool isOpen() const override { return m_project != nullptr; }
    [[nodiscard]] QString path() const override { return m_project ? m_project->path() : QString(); }
    [[nodiscard]] ItemId asked() const override
    {
        return m_project && m_project->question() ? m_project->question()->id : -1;
    }
    [[nodiscard]] bool canUndo() const override { return m_project && m_project->canUndo(); }
    [[nodiscard]] bool canRedo() const override { return m_project && m_project->canRedo(); }
    [[nodiscard]] const std::vector<LabelClass>& classes() const override { return m_project->classes(); }
    [[nodiscard]] Readout readout() const override { return streamReadout(*m_project); }
    [[nodiscard]] const std::string& guidelines() const override { return m_project->guidelines(); }
    bool setGuidelines(const std::string& text) override
    {
        return commit([this, text] { m_project->setGuidelines(text); });
    }
    bool correct(ItemId item, ClassId label)
    {
        return commit([this, item, label] { m_project->correct(item, label); });
    }

    /// Pauses until release(), which resumes unless the user had paused it already.
    void hold();
    void release();
    void endExport() override { release(); }
    [[nodiscard]] ExportOffer prepareExport() override;
    [[nodiscard]] Exporter exporter() const override;

    bool label(const Label& answer) override;
    bool skip();
    bool undo() override;
    bool redo() override;

    [[nodiscard]] bool paused() const { return m_paused; }
    void setPaused(bool paused);

private:
    void proceed() override;
    void moveTo(const QString& path) override { m_project->saveAs(path); }

    std::unique_ptr<StreamProject> m_project;
    QTimer m_timer;
    double m_pace = 1; ///< The items in the next slice.
    bool m_paused = false;
    bool m_held = false;
};

} // namespace plateau
