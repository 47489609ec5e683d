#pragma once

#include "core/project/file/ProjectKind.h"
#include "ui/session/StreamSession.h"
#include "ui/session/Workspace.h"

namespace plateau {

/// A window's sessions, one of each kind. At most one is open: opening or closing the pool ends the stream.
struct Sessions
{
    Sessions()
    {
        QObject::connect(&pool, &Session::projectChanged, &stream, [this] { stream.adopt(nullptr); });
    }

    /// The one that is open; with none, the pool.
    [[nodiscard]] Session& current() { return stream.isOpen() ? static_cast<Session&>(stream) : pool; }

    /// @throws Error, and the project that was open stays open.
    void open(const QString& path)
    {
        if (projectKind(path) == ProjectKind::Pool)
            return pool.open(path);
        auto project = std::make_unique<StreamProject>(path);
        pool.close();
        stream.adopt(std::move(project));
    }

    /// Connects that signal of every session.
    template <typename Receiver, typename Slot>
    void connect(void (Session::*signal)(), Receiver* receiver, const Slot& slot)
    {
        QObject::connect(&pool, signal, receiver, slot);
        QObject::connect(&stream, signal, receiver, slot);
    }

    Workspace pool;
    StreamSession stream;
};

} // namespace plateau
