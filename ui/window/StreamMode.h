#pragma once

#include <QObject>
#include <QPointer>

#include <memory>

class QAction;

namespace plateau {

class MainWindow;
class StreamPage;
class StreamSession;

/// The window's stream, if one is open: its page, its actions and its dialogs. A stream takes the place of
/// the workspace's project, and is closed whenever that is opened or closed.
class StreamMode final : public QObject
{
    Q_OBJECT

public:
    explicit StreamMode(MainWindow& window);
    ~StreamMode() override;

    /// Null while no stream is open.
    [[nodiscard]] StreamSession* session() const { return m_session.get(); }
    /// Of the project; empty while no stream is open.
    [[nodiscard]] QString path() const;

    /// @throws Error, leaving open what was open.
    void open(const QString& path);
    void askForStream();
    void askToExport();
    void askToSaveAs();
    void setShowsIgnoredColumns(bool shown);

    /// Visible only while a stream is open.
    QAction* const pause;
    QAction* const skip;
    QAction* const undo;
    QAction* const redo;

signals:
    void openChanged();

private:
    [[nodiscard]] QAction* make(const QString& text, const QList<QKeySequence>& keys);
    void close();
    void refresh();

    MainWindow& m_window;
    std::unique_ptr<StreamSession> m_session;
    QPointer<StreamPage> m_page;
    bool m_showsIgnored = false;
};

} // namespace plateau
