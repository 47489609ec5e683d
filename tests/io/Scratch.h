#pragma once

#include "core/io/Source.h"

#include <QFile>
#include <QStringList>
#include <QTemporaryDir>

#include <string_view>

namespace plateau::test {

/// A temporary folder in which a test writes the files that it reads.
class Scratch
{
public:
    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    QString write(std::string_view bytes, const QString& name = "data.csv") const
    {
        QFile file(path(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), qint64(bytes.size())) < 0)
            qFatal("Cannot write a test file.");
        return file.fileName();
    }

    Source read(std::string_view bytes, const ReadOptions& options = {}) const
    {
        return readSource(write(bytes), options);
    }

    [[nodiscard]] QByteArray content(const QString& name) const
    {
        QFile file(path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private:
    QTemporaryDir m_folder;
};

/// The header and the rows, as "a|b / 1|2".
inline QString tableText(const Table& table)
{
    QStringList cells;
    for (const Column& column : table.columns)
        cells << QString::fromStdString(column.name);
    QStringList rows{cells.join('|')};
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        cells.clear();
        for (const std::string& cell : table.row(row))
            cells << QString::fromStdString(cell);
        rows << cells.join('|');
    }
    return rows.join(" / ");
}

/// A letter a column: Numeric, Categorical, Text, Image, Label, Vector, or - for ignored.
inline QString roleLetters(const Table& table)
{
    QString letters;
    for (const Column& column : table.columns)
        letters += "NCTIL-V"[std::size_t(column.role)];
    return letters;
}

/// The lines that were warned of, as "0 3 4".
inline QString warnedLines(const Source& source)
{
    QStringList lines;
    for (const Warning& warning : source.warnings)
        lines << QString::number(warning.line);
    return lines.join(' ');
}

} // namespace plateau::test
