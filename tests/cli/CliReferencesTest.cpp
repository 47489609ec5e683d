#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace plateau::test;

/// References from each database's export to RIS, and their duplicates.
class CliReferencesTest : public QObject
{
    Q_OBJECT

    /// One work, as seven databases export it.
    static QMap<QString, QByteArray> exports()
    {
        return {
            {"a.nbib",
             "PMID- 1234\nOWN - NLM\nVI  - 12\nDP  - 2019 Mar 15\nTI  - Moss on the roofs of northern "
             "towns.\nPG  - 101-10\nLID - e2020\nLID - 10.1000/a [doi]\nFAU - Müller, Anna\nAU  - Müller A\n"
             "JT  - Field notes\n"},
            {"b.txt",
             "PT\tAU\tTI\tSO\tSP\tAB\tPY\tBP\tEP\tDI\tUT\tDA\nJ\tMuller, A\tMoss on the roofs of northern "
             "towns\tFIELD NOTES\tA Sponsor\tWe climbed up.\t2019\t101\t110\t10.1000/a\tWOS:1\t2026-11-30\n"},
            {"c.bib",
             "Scopus\nEXPORT DATE: 1 May 2026\n\n@string{fn = {Field Notes}}\n@ARTICLE{k,\n author = "
             "{M{\\\"u}ller, Anna},\n title = \"{M}oss on the roofs of \\textit{northern} towns\",\n year = "
             "2019,"
             "\n journal = fn, pages = {101--110}, doi = {10.1000/a}, source = {Scopus}\n}\n"},
            {"d.xml",
             "<?xml version=\"1.0\"?><xml><records><record><ref-type name=\"Journal Article\">17</ref-type>"
             "<contributors><authors><author><style>Müller, A.</style></author></authors></contributors>"
             "<titles><title><style>Moss on the roofs </style><style>of northern "
             "towns</style></title></titles>"
             "<pages>101-110</pages><dates><year>2019</year></dates><electronic-resource-num>10.1000/a"
             "</electronic-resource-num><remote-database-name>Embase</remote-database-name></record></"
             "records></xml>"},
            {"e.nbib",
             "OWN - ERIC\nTI  - Moss on the Roofs of Northern Towns\nAU  - Müller, Anna\nPG  - 101-110\n"
             "AID - http://dx.doi.org/10.1000/a\nDP  - Mar 2019\n"},
            {"f.txt",
             "<1>\nVN  - Ovid Technologies\nDB  - APA PsycInfo <2019>\nAU  - Muller A\nTI  - Moss on the "
             "roofs of northern towns.\nPG  - 101-110\nDO  - https://dx.doi.org/10.1000/a\nYR  - 2019\n"},
            {"g.xml",
             "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1234</"
             "PMID><Article><Journal><JournalIssue>"
             "<PubDate><MedlineDate>2019 "
             "Spring</MedlineDate></PubDate></JournalIssue></Journal><ArticleTitle>Moss on "
             "the roofs of <i>northern</i> "
             "towns.</ArticleTitle><Pagination><MedlinePgn>101-10</MedlinePgn></Pagination>"
             "<ELocationID "
             "EIdType=\"doi\">10.1000/a</ELocationID><AuthorList><Author><LastName>Müller</LastName>"
             "<ForeName>Anna</ForeName><Initials>A</Initials></Author></AuthorList></Article></"
             "MedlineCitation>"
             "<PubmedData><ReferenceList><Reference><ArticleIdList><ArticleId "
             "IdType=\"doi\">10.1000/cited</ArticleId>"
             "</ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle></PubmedArticleSet>"}};
    }

    /// Items 1 and 2 are one work, of which 2 has the abstract. Items 3 and 4 are in doubt.
    static void makeProject(const CliFolder& folder)
    {
        folder.write("r.csv", "title,abstract,authors,year\n"
                              "Moss on the roofs of northern towns,,Reed A,2019\n"
                              "Moss on the roofs of northern twons,We climbed up.,A. Reed,2019\n"
                              "Trams in cities and their timetables,,Stone B,2019\n"
                              "Trams in cities and their timetables,We rode.,Stone B,2020\n"
                              "Ferns,We dug.,Oak C,2001\n");
        QCOMPARE(folder.run("new p r.csv --goal find --class in --class out").status, 0);
    }

    static QByteArray groups(const CliFolder& folder, const char* words)
    {
        QByteArrayList found;
        for (const auto& group : folder.json(words).array()) {
            found << QJsonDocument(group.toObject()["items"].toArray()).toJson(QJsonDocument::Compact) +
                         (group.toObject()["joined"].toBool() ? "" : "?");
        }
        return found.join(' ');
    }

    /// The first letter of each item's label, or a dash.
    static QByteArray labels(const CliFolder& folder)
    {
        QByteArray letters;
        for (const auto& item : folder.json("list p").array())
            letters += item.toObject()["label"].toString("-").left(1).toUtf8();
        return letters;
    }

private slots:
    void everyFormatGivesTheSameFields()
    {
        for (const QString& name : exports().keys()) {
            const CliFolder folder;
            folder.write(name, exports()[name]);
            QCOMPARE(folder.run({"new", "p", name}).status, 0);
            QCOMPARE(folder.run("export p out.ris --all").status, 0);
            const QByteArray ris = folder.read("out.ris");
            for (const char* line :
                 {"TY  - JOUR\r", "PY  - 2019\r", "SP  - 101\r", "EP  - 110\r", "DO  - 10.1000/a\r"})
                QVERIFY2(ris.count(line) == 1, qPrintable(name + " lacks " + line + '\n' + ris));
            QVERIFY2(ris.count("AU  - M") == 1 && ris.count("DO  - ") == 1 && !ris.contains("DA  - 2026"),
                     ris.constData());
        }
    }

    void bibtexMayHaveOtherSpacesAndLineEnds()
    {
        const CliFolder folder;
        folder.write("a.bib",
                     "% A search\r@article{a,\r\u00a0title\u00a0= {Moss}}\r@book{b, title = {Oaks}}\r");
        QCOMPARE(folder.run("new p a.bib").status, 0);
        QCOMPARE(folder.json("list p")[0]["cells"]["title"].toString(), "Moss");
    }

    void aFolderIsOneProjectThatKnowsItsSearches()
    {
        const CliFolder folder;
        for (const QString& name : exports().keys())
            folder.write(name, exports()[name]);
        QCOMPARE(folder.json("new p .")["items"].toInt(), 7);
        QCOMPARE(groups(folder, "duplicates p"), "[2,1,3,4,5,6,7]");
        QCOMPARE(folder.run("export p out.ris --all").status, 0);
        QCOMPARE(folder.run("new q out.ris").status, 0);
        QCOMPARE(folder.run("export q out.jsonl --all").status, 0);
        QStringList sources;
        for (const QByteArray& line : folder.read("out.jsonl").trimmed().split('\n')) {
            const QJsonDocument record = QJsonDocument::fromJson(line);
            sources << record["search"].toString() + ' ' + record["database"].toString();
        }
        QCOMPARE(sources.join(", "),
                 "a.nbib PubMed, b.txt Web of Science, c.bib Scopus, d.xml Embase, e.nbib ERIC, "
                 "f.txt PsycInfo, g.xml PubMed");

        // Two exports of one import are one search in the diagram, and an added one is another.
        folder.write("more.txt", "PMID- 9\nTI  - Ferns\n");
        QCOMPARE(folder.run("settings p --goal find").status + folder.run("add p more.txt").status, 0);
        QVERIFY(folder.run("results p")
                    .out.contains("PubMed (n = 3)\n    Search 1 (n = 2)\n    Search 2 (n = 1)\n"));

        folder.write("cut.xml", exports()["d.xml"].left(200));
        QVERIFY(folder.run("inspect .").err.contains("cut.xml, line 1"));
    }

    void aRecordCountsForTheDatabaseThatWasSearched()
    {
        const CliFolder folder;
        const auto write = [&](const QString& name, const QByteArray& fields) {
            folder.write(name, "TY  - JOUR\nTI  - On " + name.toUtf8() + '\n' + fields + "\nER  - \n");
        };
        write("a.ris", "DB  - psyh\nDP  - EBSCOhost");
        write("b.ris", "DB  - Medline\nUR  - https://www.embase.com/search/results?id=1");
        write("c.ris", "DB  - Ovid MEDLINE(R) PubMed-not-MEDLINE <2020>");
        write("d.ris", "UR  - https://lens.org/1");
        write("environment.ris", "DB  - egh\nDP  - EBSCOhost");
        folder.write("google scholar.csv",
                     "Authors,Title,Publication,Volume,Number,Pages,Year\n"
                     "Reed A,Moss,Notes,4,2,10-12,2019\nOak C,Ferns,Notes,5,1,3-9,2020\n");
        QCOMPARE(folder.run("new p .").status, 0);
        QCOMPARE(folder.run("export p out.ris --all").status, 0);
        QCOMPARE(folder.run("new q out.ris --goal find").status, 0);
        QStringList names;
        for (const auto& database : folder.json("results q")["prisma"]["databases"].toArray())
            names << database.toObject()["name"].toString();
        QCOMPARE(names.join(", "), "PsycInfo, Embase, MEDLINE, The Lens, environment, Google Scholar");
    }

    void aScreeningBegunInRayyanStillLooksForTheIncluded()
    {
        const CliFolder folder;
        folder.write("articles.csv", "key,title,year,journal,authors,abstract,notes\n"
                                     "rayyan-1,Ferns,2001,Notes,\"Oak, C and Ash, D\",We dug.,"
                                     "\"RAYYAN-INCLUSION: {\"\"first\"\"=>\"\"Excluded\"\"}\"\n"
                                     "rayyan-2,Oaks,2002,Notes,\"Elm, E\",We sawed.,\n");
        QCOMPARE(folder.run("new p articles.csv --goal find").status, 0);
        QCOMPARE(folder.json("status p")["find_class"].toString(), "Included");
        QCOMPARE(folder.run("export p out.ris").status, 0);
        for (const char* line : {"AU  - Oak, C\r\nAU  - Ash, D\r", "DB  - Rayyan\r"})
            QVERIFY2(folder.read("out.ris").contains(line), line);
    }

    void risKeepsEachTagAlsoOfAnAddedFile()
    {
        const CliFolder folder;
        folder.write("a.enw", "%0 Thesis\n%T Ferns\n%A Oak, C\n%D 2001\n");
        const QByteArray fields =
            "TY  - CHAP\nTI  - Oaks\nT2  - Trees\nA2  - Ash, D\nA2  - Elm, E\nAD  - Here; there\n"
            "AD  - Elsewhere\nC1  - 7";
        folder.write("b.ris", fields + "\nN1  - RAYYAN-INCLUSION: {\"first\"=>\"Included\"}\nER  - \n");
        folder.write("a.csv", "title,authors,year,doi,type\nFerns,Oak C,2001,10.1000/f,Thesis\n");
        QCOMPARE(folder.run("new q a.csv").status + folder.run("add q b.ris").status, 0);
        QCOMPARE(folder.run("export q out.ris --all").status, 0);
        QVERIFY(folder.read("out.ris").contains("A2  - Elm, E\r"));

        QCOMPARE(folder.run("new p a.enw").status, 0);
        QCOMPARE(folder.json("add p b.ris")["labeled"].toInt(), 1);
        QCOMPARE(folder.run("export p out.ris --all").status, 0);
        const QByteArray ris = folder.read("out.ris");
        for (const QByteArray& line : (fields + "\nTY  - THES").split('\n'))
            QVERIFY2(ris.count(line + '\r') == 1, line.constData());
        QCOMPARE(ris.count("Trees"), 1);
    }

    void joinsAndSplitsNeitherLoseNorInventALabel()
    {
        const CliFolder folder;
        makeProject(folder);
        QCOMPARE(groups(folder, "duplicates p"), "[3,4]? [2,1]");
        for (const char* words : {"label p 2 in", "label p 3 out", "label p 5 in"})
            QCOMPARE(folder.run(words).status, 0);
        QCOMPARE(groups(folder, "duplicates p --join 3 4"), "[2,1] [4,3]");
        QCOMPARE(labels(folder), "iiooi");
        QVERIFY(folder.run("duplicates p --join 4 5").err.contains("different labels"));

        QCOMPARE(groups(folder, "duplicates p --split 2 4"), "");
        QCOMPARE(labels(folder), "-io-i");
        QCOMPARE(folder.json("next p -n 9").array().size(), 2);
        QCOMPARE(folder.run("undo p").status, 0);
        QCOMPARE(labels(folder), "iiooi");
        QCOMPARE(folder.run("undo p").status, 0);
        QCOMPARE(labels(folder), "iio-i");
        QCOMPARE(groups(folder, "duplicates p --split 3 4"), "[2,1]");
    }

    void aWorkHasOneDecisionWhicheverRecordIsLabeled()
    {
        const CliFolder folder;
        makeProject(folder);
        folder.write("q", folder.read("p"));
        for (const char* words : {"label p 2 in", "label p 1 out", "label q 1 in"})
            QCOMPARE(folder.run(words).status, 0);
        QCOMPARE(labels(folder), "oo---");
        QCOMPARE(folder.json("merge p q")["conflicts"].toInt(), 1);
    }

    void aJoinInOneCopyHidesNoLabelOfTheOther()
    {
        for (const bool labelsBoth : {false, true}) {
            const CliFolder folder;
            makeProject(folder);
            folder.write("q", folder.read("p"));
            for (const char* words : {"duplicates p --join 3 4", "label p 4 out",
                                      labelsBoth ? "label q 4 in" : "skip q 4", "label q 3 in"})
                QCOMPARE(folder.run(words).status, 0);
            QCOMPARE(folder.run("merge p q").err.contains("apart again"), !labelsBoth);
            QCOMPARE(labels(folder), labelsBoth ? "-----" : "--io-");
            QCOMPARE(folder.json("results p")["prisma"]["stages"]["conflict"].toInt(), labelsBoth ? 1 : 0);
            QCOMPARE(folder.run("merge q p").status, 0);
            QCOMPARE(folder.json("results q")["prisma"], folder.json("results p")["prisma"]);
        }
    }

    void twinsThatCameWithDifferentLabelsAreLeftInDoubt()
    {
        const CliFolder folder;
        const QByteArray moss = "Moss on the roofs of northern towns,We climbed up.,Reed A,2019,";
        const QByteArray header = "title,abstract,authors,year,key,label\n";
        folder.write("two.csv", header + moss + "a,in\n" + moss + "b,out\n");
        QCOMPARE(folder.run("new two two.csv").status, 0);
        QCOMPARE(groups(folder, "duplicates two"), "[1,2]?");

        folder.write("one.csv", header + moss + "a,\nFerns,We dug.,Oak C,2001,c,out\n");
        folder.write("later.csv", header + "The " + moss + "b,out\n" + moss.toUpper() + "d,out\n");
        for (const char* words : {"new p one.csv --class in --class out", "label p 1 in", "add p later.csv"})
            QCOMPARE(folder.run(words).status, 0);
        QVERIFY(groups(folder, "duplicates p").contains("[1,4]?"));
    }

    void correctionsSurviveAddingAndMerging()
    {
        const CliFolder folder;
        makeProject(folder);
        folder.write("q", folder.read("p"));
        QCOMPARE(groups(folder, "duplicates q --join 3 4"), "[2,1] [4,3]");
        QCOMPARE(groups(folder, "duplicates p --split 1"), "[3,4]?");
        QCOMPARE(folder.run("merge p q").status, 0);
        QCOMPARE(groups(folder, "duplicates p"), "[4,3]");

        folder.write("more.csv",
                     "title,abstract,authors,year\nFerns,We dug. Then we counted the fronds of every fern "
                     "that we had found.,Oak C,2001\n");
        QCOMPARE(folder.json("add p more.csv")["duplicates"].toInt(), 1);
        QCOMPARE(groups(folder, "duplicates p"), "[4,3] [6,5]");
        QCOMPARE(folder.run("undo p").status, 0);
        QCOMPARE(groups(folder, "duplicates p"), "[4,3]");
        QCOMPARE(folder.json("next p -n 9").array().size(), 4);
    }
};

const Suite<CliReferencesTest> cliReferencesTest;

#include "CliReferencesTest.moc"
