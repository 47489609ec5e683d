#include "core/data/LabelLists.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/Telltales.h"
#include "core/project/intake/RowTargets.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QImage>

#include <array>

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

    /// A table of 40 texts in which `label` gives the label cells.
    Source labeled(const std::function<std::string(int)>& label, const ReadOptions& options = {}) const
    {
        return m_scratch.read(
            rows("text,label", 40, [&](int i) { return fmt::format("this is text {},{}", i, label(i)); }),
            options);
    }

    static QString classesOf(const Source& source)
    {
        QStringList names;
        for (const std::string& name : givenLabels(source.table).classes)
            names << QString::fromStdString(name);
        return names.join(' ');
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

    void knowsDates()
    {
        for (const char* date :
             {"12/Mar/24 3:45 PM", "2024-03-12T15:45:00.000+0100", "12-Mar", "Mar-24", "12. März 2024",
              "12.03.2024  15:45", "Tuesday, March 12, 2024 at 3:45\u202fPM", "Tue Mar 12 15:45:00 PST 2024",
              "2024-Mar-12", "12/mrt/24 15:45", "12. 3. 2024", "12 de marzo de 2024",
              "2024. 3. 12. 오후 3:45:00"})
            QVERIFY2(isDate(date), date);
        for (const char* other : {"marker-12", "12-market", "3/4", "2 dice"})
            QVERIFY2(!isDate(other), other);
    }

    void tellsIdsFromMeasurements()
    {
        QCOMPARE(roles(rows("line,PassengerId,sku,population,year,shop_id", 40,
                            [](int i) {
                                return fmt::format("{},{},A-{},{},{},{}", i + 1, 900 - i, i, 100000 + i * i,
                                                   1980 + i, i % 3);
                            })),
                 "---NNC");
        QCOMPARE(roles(rows("mass,ticket,shuffled,gaps,text", 40,
                            [](int i) {
                                return fmt::format("{},{},{},{},this is text {}", i * i, 1001 + i, i * 7 % 40,
                                                   i + i / 9, i);
                            })),
                 "N---T");
        QCOMPARE(roles("ticket,text\n71,it came too late\n72,it never came\n73,it was broken\n"), "-T");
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

    void spellingsAreOneClass()
    {
        const Source source =
            m_scratch.read("text,label\na,CAFÉ\nb,café\nc,cafe\u0301\nd,café.\ne, café\nf,tea\n");
        QCOMPARE(classesOf(source), "café tea");
        QCOMPARE(source.warnings.size(), 3U);
        QCOMPARE(givenSets(m_scratch.read("text,label\na,x;Y\nb,y;z\nc,y\n").table).classes.size(), 3U);

        const Table table = m_scratch.read("text,label\none,A\ntwo,a\nthree,b\n").table;

        std::vector<std::string> classes{"B", "a"};
        QCOMPARE(readTargets(table, "", Task::Classify, classes), (RowTargets{1, 1, 0}));
        classes = {"B", "a", "A"};
        QCOMPARE(readTargets(table, "", Task::Classify, classes), (RowTargets{2, 1, 0}));
        classes.assign(1000, "other");
        PLATEAU_FAILS_WITH(static_cast<void>(readTargets(table, "", Task::Classify, classes)),
                           "would be class number 1001");
    }

    void aPlaceholderInMostRowsIsNoLabel()
    {
        for (const std::string word : {"NA", "?", "-1", "N/A", "null", "None", "TODO", "unlabeled"}) {
            const auto mostly = [&](int i) { return i < 30 ? word : i % 2 == 0 ? "ham" : "spam"; };
            const auto seldom = [&](int i) { return mostly(i + 25); };
            QCOMPARE(classesOf(labeled(mostly)), "ham spam");
            QCOMPARE(givenLabels(labeled(mostly, {.classes = {word}}).table).unlabeled, 0U);
            QCOMPARE(classesOf(labeled(seldom, {.classes = {"spam", "ham"}})), "ham spam");
            QCOMPARE(labeled(seldom).doubtfulLabel, word);
            QCOMPARE(labeled(seldom).doubtfulIsUnlabeled, word == "unlabeled");
        }
        QCOMPARE(classesOf(labeled([](int i) { return i < 30 ? "-1" : "1"; })), "-1 1");
        QCOMPARE(classesOf(labeled([](int i) { return i < 30 ? "None" : "Mild"; })), "Mild None");
    }

    void declaredClassesTellDataFromLabels()
    {
        const std::string bytes = "n,category,sentiment\n1,books,Good\n5,toys,\n7,other,\n";
        QCOMPARE(roles(bytes), "NLC");
        QCOMPARE(roles(bytes, {.classes = {"toys"}}), "NLC");
        QCOMPARE(roles(bytes, {.classes = {"good", "bad"}}), "NCL");
        QCOMPARE(roles(bytes, {.classes = {"spam", "ham", "other"}}), "NCC");
        QCOMPARE(roles(bytes, {.labelColumn = "category", .classes = {"spam", "ham"}}), "NLC");
    }

    void learnsFromNoLabelThatLacksAName()
    {
        const auto table = [](std::string_view pattern) {
            const auto row = [&](int i) {
                return fmt::format(fmt::runtime(pattern), fmt::arg("x", 0.1 + i * i % 53),
                                   fmt::arg("word", "MB"[i % 2]), fmt::arg("code", i % 2),
                                   fmt::arg("kind", "pqr"[i % 3]));
            };
            return rows(row(60), 60, row);
        };
        QCOMPARE(roles(table("{x},{x},{code}")), "NN-");
        QCOMPARE(roles(table("{x},{word},{x}")), "N-N");
        QCOMPARE(roles(table("{word},{kind},{x},{kind},{x}")), "-CNCN");
        QCOMPARE(roles(table("{x},{kind},{x},{word}")), "NCN-");
        QCOMPARE(roles(table("{kind},{word}"), {.header = false}), "C-");
        QCOMPARE(roles(table("{x},{x},{code}"), {.labelColumn = "3"}), "NNL");
        QCOMPARE(roles(table("{x},{x},{code}"), {.labelColumn = ""}), "NNN");
        QCOMPARE(roles(table("{x},{x},{code}"), {.roles = {{2, Role::Numeric}}}), "NNN");
    }

    void ignoresTheVotesThatMadeTheLabel()
    {
        const auto table = [](int strays) {
            return rows("likes,calm,rude,hateful,text,label", 90, [=](int i) {
                std::array votes{i % 2, i / 2 % 2, i / 4 % 2};
                votes.at(std::size_t(i % 3)) = 2 + i % 5;
                return fmt::format("{},{},{},{},this is text {},{}", i * 7 % 11, votes[0], votes[1], votes[2],
                                   i, (i < strays ? i + 1 : i) % 3);
            });
        };
        QCOMPARE(roles(table(0)), "N---TL");
        QCOMPARE(roles(table(15)), "NNNNTL");
        QCOMPARE(roles(table(0), {.ignoredColumns = {"text"}}), "NNNN-L");
    }

    void ignoresACopyOfTheLabel()
    {
        const std::string classes = rows("mass,code,name,hint,label", 200, [](int i) {
            return fmt::format("{},{},{},{},{}", i % 17, i == 8 ? 1 : i % 3, "xyz"[i % 3],
                               i % 10 == 0 ? 0 : i % 3, "abc"[i % 3]);
        });
        QCOMPARE(roles(classes), "N--NL");
        QCOMPARE(roleLetters(readSource(sourcePath("tests/files/exports/42_train_flags.csv")).table), "-NL");
        const Source alone = m_scratch.read(
            rows("code,label", 40, [](int i) { return fmt::format("{},{}", i % 2, "ab"[i % 2]); }));
        PLATEAU_FAILS_WITH(refuseLoneTelltale(alone), "\"code\" gives the label away");
        QCOMPARE(roles(classes, {.roles = {{1, Role::Numeric}}}), "NN-NL");
        QCOMPARE(roles(rows("size,cents,label", 50,
                            [](int i) { return fmt::format("{},{},{}.5", i * i, 100 * i + 50, i); })),
                 "N-L");
    }

    void findsLabelStudiosAnswers()
    {
        const auto read = [&](const std::function<std::string(int)>& answer) {
            return m_scratch.read(
                rows("annotation_id,annotator,id,lead_time,source,text,topic", 12, [&](int i) {
                    return fmt::format("{0},1,{1},1.5,web,kettle {0} leaks,{2}", i, i / 2, answer(i));
                }));
        };
        const Source choices = read([](int i) { return i % 2 == 0 ? "a" : "b"; });
        QCOMPARE(choices.table.rowCount(), 12U);
        QCOMPARE(roleLetters(choices.table), "-----TL");
        QCOMPARE(classesOf(read([](int i) { return fmt::format(R"("[{{""rating"": {}}}]")", i % 3); })),
                 "0 1 2");
        QCOMPARE(classesOf(read([](int) { return R"("[{""number"":1.5}]")"; })), "1.5");
    }

    void shortOpenAnswersAreText()
    {
        QCOMPARE(roles(rows("Q5,region", 400,
                            [](int i) {
                                const std::array words{"fees", "staff", "stock",  "range", "cost",
                                                       "too",  "just",  "really", "slow"};
                                return fmt::format("{} {},Region {}", words[i % 9], words[i / 9 % 9], i % 30);
                            })),
                 "TC");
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
