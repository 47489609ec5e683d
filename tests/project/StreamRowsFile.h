#pragma once

#include "core/base/Error.h"

#include <QFile>

namespace plateau::test {

/// Rows of two numbers whose class is 1 where the first is positive.
struct StreamRowsFile
{
    static int x(int item) { return (item * 7919 + 13) % 2003 - 1001; }
    static int classOf(int item) { return x(item) > 0 ? 1 : 0; }

    static QByteArray rows(int first, int end)
    {
        QByteArray text = first == 0 ? "x,y\n" : "";
        for (int item = first; item < end; ++item)
            text += QByteArray::number(x(item)) + ".5," + QByteArray::number(item * 53 % 103) + ".25\n";
        return text;
    }

    static void write(const QString& path, const QByteArray& bytes,
                      QIODevice::OpenMode mode = QIODevice::Append)
    {
        QFile file(path);
        if (!file.open(mode) || file.write(bytes) != bytes.size())
            throw Error("A test file cannot be written.");
    }
};

} // namespace plateau::test
