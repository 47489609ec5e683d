#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace plateau::test {

class RemedyTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void noStringInTheCoreNamesAFlag()
    {
        // Comments and characters are matched too, so that a quotation mark in them opens no string.
        const QRegularExpression token("//.*|'(?:\\\\.|[^'\\\\])'|\"(?:\\\\.|[^\"\\\\\\n])*\"");
        const QRegularExpression flag("^\".*(?<![\\w-])--[a-z]");
        int strings = 0;
        QDirIterator files(sourcePath("core"), {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext()) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            for (auto found = token.globalMatch(QString::fromUtf8(file.readAll())); found.hasNext();) {
                const QString text = found.next().captured();
                strings += text.startsWith('"') ? 1 : 0;
                QVERIFY2(!text.contains(flag), qPrintable(file.fileName() + ": " + text));
            }
        }
        QVERIFY(strings > 1000);
    }

    void aWarningCarriesItsOption()
    {
        for (const auto& [bytes, option] : {std::pair{"text\ncaf\xe9\n", FileOption::Encoding},
                                            std::pair{"text,label\n\"Hi\" there,a\n", FileOption::Quotes},
                                            std::pair{"1,5\n2,7\n", FileOption::Header}}) {
            const Warning warning = m_scratch.read(bytes).warnings.at(0);
            QCOMPARE(warning.remedy.option, option);
            QVERIFY(warning.message.find(warning.remedy.words) != std::string::npos);
        }
    }
};

const Suite<RemedyTest> remedyTest;

} // namespace plateau::test

#include "RemedyTest.moc"
