#pragma once

#include "tests/support/Suite.h"

#include <fmt/format.h>

namespace plateau::test {

/// The folder of a tiny random model: "bert", "xlm-roberta" or "dinov2".
inline std::string tinyEncoder(const QString& family = "bert")
{
    return QDir(sourcePath("tests/files/encoders/" + family)).canonicalPath().toStdString();
}

inline void copyTinyEncoder(const QString& folder, const QString& family = "bert")
{
    const QDir original(QString::fromStdString(tinyEncoder(family)));
    QDir().mkpath(folder);
    for (const QString& name : original.entryList(QDir::Files)) {
        QFile::copy(original.filePath(name), folder + '/' + name);
        QFile::setPermissions(folder + '/' + name, QFile::ReadOwner | QFile::WriteOwner);
    }
}

/// Distinct texts in the tiny BERT's words: even items are of the class "apple" (0), odd ones of "stone" (1).
inline std::string orchardCsv(int rows, int first = 0)
{
    std::string csv = "text,label\n";
    for (int row = first; row < first + rows; ++row)
        csv += fmt::format("{0} {0} {0} fell on the {1} {2},{0}\n", row % 2 == 0 ? "apple" : "stone",
                           char('a' + row % 26), char('a' + row / 26 % 26));
    return csv;
}

} // namespace plateau::test
