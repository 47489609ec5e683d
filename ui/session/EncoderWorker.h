#pragma once

#include "ui/session/Job.h"

#include <memory>

namespace plateau {

struct Snapshot;
class Workspace;

/// Gets the vectors that the open project's settings call for, while labeling goes on.
class EncoderWorker final : public QObject
{
    Q_OBJECT

public:
    enum class State {
        Idle,
        Absent, ///< The encoder is not on this computer, and nobody has asked for it here.
        Downloading,
        Encoding,
        Failed
    };

    explicit EncoderWorker(Workspace& workspace);

    [[nodiscard]] State state() const { return m_state; }
    /// The finished share of the download, or of the encoding.
    [[nodiscard]] double fraction() const { return m_fraction; }
    [[nodiscard]] const QString& failure() const { return m_failure; }

    /// Makes it the project's encoder, and downloads it if need be. Only a user's click may lead here.
    void choose(const std::string& encoder);
    /// The same for the one that the settings name already.
    void start();
    /// Stays with the features in use. What was downloaded or encoded is kept for another time.
    void giveUp();

signals:
    void changed();

private:
    void follow();
    void fillBlanks();
    void encodeNext(const std::shared_ptr<const Snapshot>& snapshot);
    void enter(State state);

    Workspace& m_workspace;
    Job m_job;
    Job m_blanksJob;
    std::string m_encoder; ///< The one that the state is about.
    State m_state = State::Idle;
    double m_fraction = 0;
    QString m_failure;
};

} // namespace plateau
