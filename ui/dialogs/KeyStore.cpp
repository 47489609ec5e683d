#include "ui/dialogs/KeyStore.h"

#include <QSettings>
#include <qt6keychain/keychain.h>

namespace plateau {
namespace {

constexpr auto keyedServices = "chat/servicesWithKey";

/// A key goes only to the scheme, host and port that it was given for.
QString keyEntryOf(const QUrl& address)
{
    return address.scheme() + "://" + address.authority();
}

void noteStoredKey(const QUrl& address, bool isStored)
{
    QStringList entries = QSettings().value(keyedServices).toStringList();
    entries.removeAll(keyEntryOf(address));
    if (isStored)
        entries << keyEntryOf(address);
    QSettings().setValue(keyedServices, entries);
}

/// The job deletes itself once it has finished.
template <typename KeyJob>
KeyJob* keyJobFor(const QUrl& address)
{
    auto* job = new KeyJob("Plateau");
    job->setKey(keyEntryOf(address));
    return job;
}

} // namespace

bool KeyStore::has(const QUrl& address)
{
    return QSettings().value(keyedServices).toStringList().contains(keyEntryOf(address));
}

void KeyStore::read(const QUrl& address, QObject* owner, const Done& done)
{
    auto* job = keyJobFor<QKeychain::ReadPasswordJob>(address);
    QObject::connect(job, &QKeychain::Job::finished, owner, [=] {
        if (job->error() == QKeychain::NoError && !job->textData().isEmpty())
            return done(job->textData(), {});
        if (job->error() == QKeychain::EntryNotFound)
            noteStoredKey(address, false);
        done({}, tr("The system’s key store gave no key: %1. Type the key.").arg(job->errorString()));
    });
    job->start();
}

void KeyStore::write(const QUrl& address, const QString& key, QObject* owner, const Done& done)
{
    auto* job = keyJobFor<QKeychain::WritePasswordJob>(address);
    job->setTextData(key);
    QObject::connect(job, &QKeychain::Job::finished, job, [=] {
        if (job->error() == QKeychain::NoError)
            noteStoredKey(address, true);
    });
    QObject::connect(job, &QKeychain::Job::finished, owner, [=] {
        done(key, job->error() == QKeychain::NoError
                      ? QString()
                      : tr("The system’s key store did not take the key: %1. Untick the box to go on without "
                           "keeping it.")
                            .arg(job->errorString()));
    });
    job->start();
}

void KeyStore::remove(const QUrl& address, QObject* owner, const Done& done)
{
    noteStoredKey(address, false);
    auto* job = keyJobFor<QKeychain::DeletePasswordJob>(address);
    QObject::connect(job, &QKeychain::Job::finished, owner, [=] {
        done({}, job->error() == QKeychain::NoError || job->error() == QKeychain::EntryNotFound
                     ? QString()
                     : tr("The key is still in the system’s key store: %1.").arg(job->errorString()));
    });
    job->start();
}

} // namespace plateau
