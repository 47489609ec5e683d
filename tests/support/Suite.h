#pragma once

#include "core/base/Error.h"

#include <QDir>
#include <QTest>

#include <cmath>
#include <functional>
#include <map>
#include <memory>

namespace plateau::test {

/// A file or folder of the source tree.
[[nodiscard]] QString sourcePath(const QString& relative = {});

using SuiteFactory = std::function<std::unique_ptr<QObject>()>;

inline std::map<QString, SuiteFactory>& suites()
{
    static std::map<QString, SuiteFactory> all;
    return all;
}

/// `const Suite<FooTest> fooTest;` at the end of a file adds that class to its test program.
template <typename T>
struct Suite
{
    Suite() noexcept
    {
        const QString name = QString::fromLatin1(T::staticMetaObject.className()).section("::", -1);
        suites()[name] = [] { return std::make_unique<T>(); };
    }
};

/// The message of the Error that `action` throws; empty if it throws none.
inline QString errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

/// A file in the optional folder of public data sets. Call PLATEAU_NEEDS_DATA() first.
inline QString dataFile(const QString& relative)
{
    return QDir(qEnvironmentVariable("PLATEAU_TEST_DATA")).filePath(relative);
}

} // namespace plateau::test

#define PLATEAU_NEEDS_DATA()                                                                                 \
    if (qEnvironmentVariableIsEmpty("PLATEAU_TEST_DATA"))                                                    \
    QSKIP("PLATEAU_TEST_DATA is not set")

#define PLATEAU_NEAR(actual, expected, tolerance)                                                            \
    QVERIFY2(std::abs(double(actual) - double(expected)) <= (tolerance),                                     \
             qPrintable(QString("%1 is %2, expected %3")                                                     \
                            .arg(#actual)                                                                    \
                            .arg(double(actual), 0, 'g', 10)                                                 \
                            .arg(double(expected), 0, 'g', 10)))

/// Fails unless `statement` throws an Error whose message holds `words`.
#define PLATEAU_FAILS_WITH(statement, words)                                                                 \
    do {                                                                                                     \
        const QString message = plateau::test::errorOf([&] { static_cast<void>(statement); });               \
        QVERIFY2(message.contains(words), qPrintable("the error was: \"" + message + '"'));                  \
    } while (false)
