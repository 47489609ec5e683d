#include "core/data/SameWorks.h"
#include "core/data/References.h"
#include "tests/support/Suite.h"

#include <numeric>

using namespace plateau;
using namespace plateau::test;

class SameWorksTest : public QObject
{
    Q_OBJECT

    static constexpr const char* work =
        "How mowing changes moth numbers in meadows|We counted the moths of "
        "forty meadows.|Müller, Anna; Reed, B|2020|Field Notes|101-110|10.1/a";

    /// A record has "|" between its cells, and "=" for a cell that is as in `work`.
    static Table tableOfRecords(const QStringList& records)
    {
        Table table;
        for (const char* name : {"title", "abstract", "authors", "year", "journal", "pages", "doi"})
            table.columns.push_back({name, table.columns.size() < 2 ? Role::Text : Role::Ignored});
        for (const QString& record : records) {
            std::vector<std::string> cells;
            for (QString cell : record.split('|'))
                cells.push_back(
                    cell.replace('=', QString(work).split('|').at(std::ssize(cells))).toStdString());
            table.append(cells);
        }
        return table;
    }

    static std::vector<ItemId> originalsOf(const QStringList& records, std::size_t* doubtful = nullptr)
    {
        std::vector<ItemId> originals(std::size_t(records.size()));
        std::iota(originals.begin(), originals.end(), 0);
        const std::size_t pairs = joinSameWorks(tableOfRecords(records), originals).size();
        if (doubtful)
            *doubtful = pairs;
        return originals;
    }

private slots:
    void judgesAPair_data()
    {
        QTest::addColumn<QString>("one");
        QTest::addColumn<QString>("other");
        QTest::addColumn<QString>("verdict");
        const auto add = [](const char* verdict, const char* other, const char* one = work) {
            QTest::newRow(other) << one << other << verdict;
        };
        add("joined", "How mowing chagnes moth numbers in meadows||Mueller A|=");
        add("joined", "How mowing changes <i>moth</i> numbers in meadows.||A. Muller|=||101-10");
        add("joined", "[=]. [Article in German]||MULLER A, REED B|=|Field Not.");
        add("joined", "=|Aim: to count.|Anna Müller|2021|||https://doi.org/10.1/A");
        add("joined", "=|Background: = (c) 2020");
        add("joined", "=: a survey|=|=");
        add("joined",
            "Randomized pediatric trial of TNF-alpha||=|=", "Randomised paediatric trial of TNF-α||=|=");
        add("joined", "=||=|=|=|Suppl-10");
        add("doubtful", "=");
        add("doubtful", "=|A second study.|=|=");
        add("doubtful", "=||=|2021");
        add("doubtful", "=|=|=|=|=||10.1/b");
        add("doubtful", "=||=|=|=|340");
        add("doubtful", "Wie das Mähen die Falter ändert|=|=|=|=|=|=");
        add("doubtful", "= in women||=|=|=|=|=", "= in men||=|=|=|=|=");
        add("doubtful", "= with hypotension||=|=|=|=|=", "= with hypertension||=|=|=|=|=");
        add("doubtful", "Preface||Anna S|=|=||=", "Preface||=|=|=||=");
        add("apart", "=||Stone, C|=|=|340");
        add("apart", "Erratum: =|=|=|=|=||=");
        add("apart", "= [Reply]||=|=|=|=|=");
        add("apart", "= (vol 12, pg 101, 2020)||=|=|=");
        add("apart", "=. Part II|=|=|=|=", "=. Part I|=|=|=|=");
        add("apart", "= 2|=|=|=|=", "= 1|=|=|=|=");
        add("apart", "= and hepatitis C|=|=|=|=", "= and hepatitis B|=|=|=|=");
        add("apart", "How grazing helps bats||=|=|=||=");
        add("apart", "Preface||Stone, C|=|=||=", "Preface||=|=|=||=");
        add("apart", "Preface||||||10.1/b", "Preface||||||=");
    }

    void judgesAPair()
    {
        QFETCH(const QString, one);
        QFETCH(const QString, other);
        for (const QStringList& records : {QStringList{one, other}, QStringList{other, one}}) {
            std::size_t doubtful = 0;
            const std::vector<ItemId> originals = originalsOf(records, &doubtful);
            QTEST(QString(originals[0] == originals[1] ? "joined"
                          : doubtful > 0               ? "doubtful"
                                                       : "apart"),
                  "verdict");
        }
    }

    void aSparseRecordDoesNotMakeTwoWorksOne()
    {
        QCOMPARE(originalsOf({"=|=", "=|=|||||10.1/a", "=|=|||||10.1/b"}), (std::vector<ItemId>{0, 0, 2}));
    }

    void theFullestRecordIsTheOriginal()
    {
        QCOMPARE(originalsOf({"=|[No abstract available]|=|=", work, "=|= (c) 2020|=|=|="}),
                 (std::vector<ItemId>{1, 1, 1}));
    }

    void aLostSubtitleIsJoinedOnlyOnALongArticle()
    {
        for (const std::string pages : {"101-10", "101"}) {
            Table table = tableOfRecords({});
            table.columns.push_back({"volume", Role::Ignored});
            for (const char* end : {"", " of the north"})
                table.append(
                    std::vector<std::string>{std::string("How mowing changes moths in meadows") + end, "",
                                             "Reed A", "2020", "", pages, "", "12"});
            std::vector<ItemId> originals{0, 1};
            joinSameWorks(table, originals);
            QCOMPARE(originals[1], pages == "101" ? 1 : 0);
        }
    }

    void namesAreToldApartInEachDatabasesForm()
    {
        for (const char* two : {"Reed, A.; Moss, B.; ", "Reed, A. and Moss, B.", "Reed A, O'Moss BC.",
                                "de Reed A.-B., Moss B."})
            QVERIFY2(authorsIn(two).size() == 2, two);
        for (const char* one : {"Reed, Anna B", "van Reed, A. B.", "Centre for Moths and Bats", "REED JR, A"})
            QVERIFY2(authorsIn(one) == std::vector<std::string_view>{one}, one);
    }

    void markupGoesButMeaningStays()
    {
        QCOMPARE(withoutMarkup("<p>CO<sub>2</sub> &amp; 10<sup>-5</sup> &lt;i&gt;E.&#160;coli&lt;/i&gt;</p>"),
                 "CO₂ & 10⁻⁵ E.\u00a0coli");
        QCOMPARE(withoutMarkup("p<0.05, a<b and c>d, R&D; <jats:italic>x</jats:italic>"),
                 "p<0.05, a<b and c>d, R&D; x");
    }
};

const Suite<SameWorksTest> sameWorksTest;

#include "SameWorksTest.moc"
