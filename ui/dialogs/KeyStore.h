#pragma once

#include <QCoreApplication>
#include <QUrl>

#include <functional>

namespace plateau {

/// Keeps one key for each service in the system's key store. The settings note only which services have one,
/// so that nobody is asked to unlock the store for nothing.
///
/// Each `done` is called later, unless `owner` is gone by then. Its `failure` is empty if all went well.
class KeyStore
{
    Q_DECLARE_TR_FUNCTIONS(plateau::KeyStore)

public:
    using Done = std::function<void(const QString& key, const QString& failure)>;

    [[nodiscard]] static bool has(const QUrl& address);
    static void read(const QUrl& address, QObject* owner, const Done& done);
    static void write(const QUrl& address, const QString& key, QObject* owner, const Done& done);
    static void remove(const QUrl& address, QObject* owner, const Done& done);
};

} // namespace plateau
