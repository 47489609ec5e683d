#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QImage>

namespace plateau::test {

class RolesTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    QString roles(std::string_view bytes, const ReadOptions& options = {}) const
    {
        return roleLetters(m_scratch.read(bytes, options).table);
    }

    static std::string rows(std::string header, int count, const std::function<std::string(int)>& row)
    {
        for (int i = 0; i < count; ++i)
            header += '\n' + row(i);
        return header;
    }

private slots:
    void tellsKindsApart()
    {
        QImage picture(8, 8, QImage::Format_RGB32);
        picture.fill(Qt::red);
        for (const char* name : {"b.JPG", "c.png", "d.png"})
            QVERIFY(picture.save(m_scratch.path(name)));

        QCOMPARE(roles("mass,colour,remark,photo,when,unit,blank\n1.5,red,it came in two "
                       "parts,b.JPG,2024-01-02,kg,\n"
                       "NA,blue,the lid does not close,c.png,3 Feb 2024,kg,\n$4,red,works as it "
                       "should,d.png,1/2/24 10:00,kg,\n"),
                 "NCTI---");
        QCOMPARE(roles("n,评论\n5,送货很快包装也很好\n3,房间太小而且很吵闹\n"), "NT");
        QCOMPARE(roles("word,label\napple,a\npear,b\n"), "TL");
    }

    void tellsIdsFromMeasurements()
    {
        QCOMPARE(roles(rows("line,PassengerId,sku,population,year,shop_id", 40,
                            [](int i) {
                                return fmt::format("{},{},A-{},{},{},{}", i + 1, 900 - i, i, 100000 + i * i,
                                                   1980 + i, i % 3);
                            })),
                 "---NNC");
    }

    void findsTheLabelByNameAlone()
    {
        QCOMPARE(roles("a,kind\n1,x\n5,y\n"), "NC");
        QCOMPARE(roles(" CLASS ,a\nx,1\ny,5\n"), "LN");
        QCOMPARE(roles("category,a,Label\nx,1,\ny,5,\n"), "CNL");
        QCOMPARE(roles("x,y\n1.5,2.5\n3.5,0.1\n"), "NN");
        QCOMPARE(roles("x,y\n1.5,0\n3.5,1\n2,0\n4,1\n"), "NL");
        QCOMPARE(
            roles(
                ",title,included,asreview_label,asreview_note\n0,Moss,1.0,1,a\n2,Trams,0.0,0,b\n1,Owls,,,\n"),
            "-T-L-");
    }

    void warnsOfLabelsSpelledAlmostAlike()
    {
        const Source source =
            m_scratch.read("text,label\na,café\nb,CAFÉ\nc,cafe\u0301\nd,café.\ne, café\nf,tea\n");
        QCOMPARE(source.warnings.size(), 3U);
        QVERIFY(source.warnings[0].message.starts_with("The label \"CAFÉ\" of item 2"));
    }

    void ignoresWhatAnExportAdded()
    {
        QCOMPARE(roles("a,label,predicted_label,confidence,annotator,time\n1,x,x,0.9,p,5\n4,,y,0.7,q,6\n"),
                 "NL----");
        QCOMPARE(roles("confidence,time\n0.9,5\n0.7,6\n"), "NN");
    }

    void looksPastTheSample()
    {
        const Source source = m_scratch.read(rows("rare,a,label", 20000, [](int i) {
            return fmt::format("{},{},x", int(i == 12345), i == 17000 ? "oops" : std::to_string(i % 7));
        }));
        QCOMPARE(roleLetters(source.table), "NNL");
        QCOMPARE(source.warnings.size(), 1U);
        QVERIFY(QString::fromStdString(source.warnings[0].message).contains("\"oops\" in item 17001"));
    }

    void settlesTheDecimalMark()
    {
        const Source german = m_scratch.read("a;b\n1,5;1.234\n2,25;5.678\n");
        QVERIFY(german.table.columns[0].decimalComma && german.table.columns[1].decimalComma);
        const Source doubtful = m_scratch.read("a,b\n\"1,234\",1\n\"5,678\",7\n");
        QVERIFY(!doubtful.table.columns[0].decimalComma);
        QVERIFY(QString::fromStdString(doubtful.warnings.at(0).message).contains("read as 1234."));
    }

    void letsTheFileAndThenTheUserDecide()
    {
        Source source = m_scratch.read("a,b,label\n1,2,x\n4,7,y\n");
        const auto with = [&](const ReadOptions& options) {
            assignRoles(source, options);
            return roleLetters(source.table);
        };
        QCOMPARE(with({.labelColumn = ""}), "NN-");
        QCOMPARE(with({.labelColumn = "B", .textColumns = {"1"}}), "TL-");
        QCOMPARE(with({.ignoredColumns = {"a", "b"}, .roles = {{1, Role::Categorical}}}), "-CL");
        PLATEAU_FAILS_WITH(with({.labelColumn = "c"}), "has no column \"c\"");
        PLATEAU_FAILS_WITH(with({.roles = {{0, Role::Label}, {1, Role::Label}}}), "Only one column");
        source.declaredRoles = {{0, Role::Categorical}, {1, Role::Label}};
        QCOMPARE(with({}), "CL-");
        QCOMPARE(with({.labelColumn = "label"}), "CNL");
    }

    void understandsPublicData()
    {
        PLATEAU_NEEDS_DATA();
        const std::map<QString, QString> expected{{"tabular/adult", "NCNCNCCCCCNNNCL"},
                                                  {"paper/spambase", QString(57, 'N') + 'L'},
                                                  {"text/screening_nudging", "TTL"},
                                                  {"text/chinese_hotel_reviews", "TL"},
                                                  {"regression/airfoil", "NNNNNL"}};
        for (const auto& [name, letters] : expected)
            QCOMPARE(roleLetters(readSource(dataFile("data/" + name + ".csv")).table), letters);
    }
};

const Suite<RolesTest> rolesTest;

} // namespace plateau::test

#include "RolesTest.moc"
