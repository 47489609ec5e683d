#include "core/features/Words.h"
#include "core/features/TextEncoder.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class WordsTest : public QObject
{
    Q_OBJECT

private slots:
    void splits_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        QTest::newRow("nothing") << " ,.- " << "";
        QTest::newRow("English") << "WIN $100, now!" << "win|$|100|now|!";
        QTest::newRow("German") << "Straße ÄRGER" << "strasse|ärger";
        QTest::newRow("combining accent") << "cafe\u0301" << "caf\u00e9";
        QTest::newRow("Russian") << "Привет, МИР" << "привет|мир";
        QTest::newRow("Arabic") << "مرحبا بالعالم" << "مرحبا|بالعالم";
        QTest::newRow("Hindi") << "नमस्ते दुनिया।" << "नमस्ते|दुनिया";
        QTest::newRow("Chinese") << "我们喜欢音乐。" << "我们|喜欢|音乐";
        QTest::newRow("Thai") << "ภาษาไทย" << "ภาษา|ไทย";
        QTest::newRow("Korean") << "좋은 아침" << "좋은|아침";
        QTest::newRow("full width") << "ＡＢＣ！" << "abc|!";
        QTest::newRow("signs") << "€5 😀" << "€|5|😀";
    }

    void splits()
    {
        QFETCH(QString, text);
        QFETCH(QString, words);
        QStringList found;
        for (const std::string& word : splitWords(text.toStdString()))
            found << QString::fromStdString(word);
        QCOMPARE(found.join('|'), words);
    }

    void asciiWordsDoNotDependOnTheirNeighbours()
    {
        std::vector<std::string> expected = splitWords("Don't pay 3.50 at a_b.com?");
        expected.emplace_back("é");
        QCOMPARE(splitWords("Don’t pay 3.50 at a_b.com? é"), expected);
    }

    void termsAreWordsPairsAndDigitCounts()
    {
        std::vector<std::string> terms;
        forEachTerm("Call 0800", TextEncoder::Reading::Words,
                    [&](std::string_view term) { terms.emplace_back(term); });
        QCOMPARE(terms, (std::vector<std::string>{"call", "0800", "#4", "call 0800"}));
    }

    void vocabularyKeepsTheMostFrequent()
    {
        const TermCounts counts{{"z", 9}, {"c", 3}, {"b", 3}, {"a", 1}};
        QCOMPARE(Vocabulary(counts, 2, 10).terms(), (std::vector<std::string>{"b", "c", "z"}));
        const Vocabulary two(counts, 1, 2);
        QCOMPARE(two.terms(), (std::vector<std::string>{"b", "z"}));
        QVERIFY(two.find("z") == 1 && !two.find("c"));
    }
};

const Suite<WordsTest> wordsTest;

} // namespace plateau::test

#include "WordsTest.moc"
