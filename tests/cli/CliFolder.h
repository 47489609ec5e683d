#pragma once

#include <QCoreApplication>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace plateau::test {

struct CliResult
{
    int status = -1; ///< -1 if the program crashed or hung.
    QByteArray out;
    QByteArray err;
};

/// Whether a running `status --follow --json` comes to report that many labels.
inline bool sees(QProcess& watcher, int labeled)
{
    while (watcher.canReadLine() || watcher.waitForReadyRead(60'000)) {
        if (watcher.canReadLine() && QJsonDocument::fromJson(watcher.readLine())["labeled"] == labeled)
            return true;
    }
    return false;
}

/// A temporary folder in which the real plateau-cli runs, with no display.
class CliFolder
{
public:
    void start(QProcess& process, const QStringList& arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(QCoreApplication::applicationDirPath() + "/plateau-cli", arguments);
    }

    CliResult run(const QStringList& arguments, const QByteArray& input = {}) const
    {
        QProcess process;
        start(process, arguments);
        process.write(input);
        process.closeWriteChannel();
        const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    CliResult run(const char* words, const QByteArray& input = {}) const
    {
        return run(QProcess::splitCommand(QString(words)), input);
    }

    /// What the command prints with --json; null if it fails.
    [[nodiscard]] QJsonDocument json(const char* words) const
    {
        const CliResult result = run(QProcess::splitCommand(QString(words)) << "--json");
        if (result.status != 0)
            qWarning("%s", result.err.constData());
        return result.status == 0 ? QJsonDocument::fromJson(result.out) : QJsonDocument();
    }

    void write(const QString& name, const QByteArray& bytes) const
    {
        QFile file(m_folder.filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
            qFatal("A test file cannot be written.");
    }

    [[nodiscard]] QByteArray read(const QString& name) const
    {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// The class of an item of points.csv.
    static QByteArray classOf(int item) { return item % 2 == 0 ? "1" : "-1"; }

    /// Writes points.csv: 200 distinct points in two clusters that lie far apart.
    void writePoints(bool labeled) const
    {
        QByteArray table = labeled ? "x,y,label\n" : "x,y\n";
        for (int item = 1; item <= 200; ++item) {
            const double centre = 5 * classOf(item).toInt();
            table += QByteArray::number(centre + item * 37 % 101 / 100.0) + ',' +
                     QByteArray::number(centre + item * 53 % 103 / 100.0) +
                     (labeled ? ',' + classOf(item) : QByteArray()) + '\n';
        }
        write("points.csv", table);
    }

private:
    QTemporaryDir m_folder;
};

} // namespace plateau::test
