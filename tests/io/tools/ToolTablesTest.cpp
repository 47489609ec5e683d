#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QImage>

namespace plateau::test {

class ToolTablesTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    /// In `text`, ` stands for a quotation mark.
    Source read(const char* name, const char* text, const ReadOptions& options = {}) const
    {
        return readSource(m_scratch.write(QString(text).replace('`', '"').toStdString(), name), options);
    }

    /// Each item's label, with its annotators' answers in brackets.
    static QString labelsOf(const Source& source)
    {
        const std::vector<std::size_t> label = columnsWith(source.table.columns, Role::Label);
        QStringList items;
        for (std::size_t row = 0; row < source.table.rowCount() && !label.empty(); ++row) {
            items << QString::fromUtf8(source.table.cell(row, label.front()));
            for (const GivenAnswer& answer :
                 source.answers.contains(row) ? source.answers.at(row) : std::vector<GivenAnswer>())
                items.back() +=
                    QString::fromStdString(fmt::format("({}:{})", answer.annotator, answer.label));
        }
        return items.join(" / ");
    }

    static QString featuresOf(const Source& source)
    {
        QStringList names;
        for (const Column& column : source.table.columns) {
            if (column.role != Role::Label && column.role != Role::Ignored)
                names << QString::fromStdString(column.name);
        }
        return names.join(' ');
    }

private slots:
    void readsEachTool_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("labels");
        QTest::addColumn<QString>("features");
        const auto row = [](const char* name, const char* text, const char* labels,
                            const char* features = "text") {
            QTest::newRow(name) << QByteArray(text) << labels << features;
        };
        row("turk.csv",
            "HITId,WorkerId,AssignmentStatus,Input.text,Answer.why,Answer.kind,Approve\n"
            "h1,w1,Rejected,it broke,dunno,b\nh1,w2,Approved,it broke,sad,a\nh2,w1,Approved,it "
            "works,,b\nh2,w2,Approved,it works,meh,a\n",
            "a(w2:a) / (w1:b)(w2:a)", "Input.text");
        row("turk boxes.csv",
            "HITId,WorkerId,Input.text,Answer.bad.on,Answer.good.on\nh1,w1,it broke,true,false\nh2,w1,it "
            "works,false,true\n",
            "bad(w1:bad) / good(w1:good)", "Input.text");
        row("turk form.csv",
            "HITId,WorkerId,Input.text,Answer.taskAnswers\nh1,w1,it "
            "broke,`[{``q``:{``label``:``bad``}}]`\nh2,w1,it "
            "works,`[{``q``:{``bad``:false,``good``:true}}]`\n",
            "bad(w1:bad) / good(w1:good)", "Input.text");
        row("toloka.tsv",
            "INPUT:text\tOUTPUT:kind\tGOLDEN:kind\tASSIGNMENT:worker_id\nit broke\ta\ta\tw1\nit "
            "works\tb\tb\tw1\nit broke\ta\ta\tw2\n",
            "a(w1:a)(w2:a) / b(w1:b)", "INPUT:text");
        row("ground truth.manifest",
            "{`source`:`it broke`,`job`:0,`job-metadata`:{`class-name`:`a`,`human-annotated`:`yes`}}\n"
            "{`source`:`it works`,`job`:1,`job-metadata`:{`class-name`:`b`,`human-annotated`:`no`}}",
            "a / ", "source");
        row("sleuth one.csv",
            "workspace_id,category_name,text,uri,label,label_type\nw,a,it broke,u1,True,Standard\nw,a,it "
            "works,u2,False,Standard\nw,a,it came,u3,False,Weak\n",
            "a / not a / ");
        row("sleuth two.csv",
            "workspace_id,category_name,text,uri,label\nw,a,it broke,u1,True\nw,b,it works,u2,False\n",
            "a / ");
        row("sleuth classes.csv", "workspace_id,text,uri,label\nw,it broke,u1,a\nw,it works,u2,b\n", "a / b");
        row("argilla.json",
            "[{`fields`:{`text`:`it "
            "broke`},`status`:`completed`,`responses`:{`kind`:[{`value`:`a`,`user_id`:`u`},{`value`:`b`,`"
            "user_id`:`v`}]}},"
            "{`fields`:{`text`:`it "
            "works`},`status`:`pending`,`responses`:{},`suggestions`:{`kind`:{`value`:`b`,`score`:0.5}}}]",
            "(u:a)(v:b) / ", "fields.text");
        row("argilla flat.csv",
            "text,kind.responses,kind.responses.users,kind.responses.status,kind.suggestion\n"
            "it broke,`['a', 'b']`,`['u', 'v']`,`['submitted', 'discarded']`,b\nit works,,,,a\n",
            "a(u:a) / ");
        row("argilla 1.jsonl",
            "{`text`:`it "
            "broke`,`prediction`:[{`label`:`b`,`score`:1}],`prediction_agent`:`m`,`annotation`:`a`,`"
            "annotation_agent`:`u`,`status`:`Validated`}\n"
            "{`text`:`it works`,`prediction_agent`:`n`,`annotation`:null,`status`:`Default`}",
            "a(u:a) / ");
        row("argilla feedback.jsonl",
            "{`text`:`it "
            "broke`,`label`:[{`user_id`:`u`,`value`:`a`}],`label-suggestion`:`b`,`external_id`:null}\n{`text`"
            ":`it works`,`label`:[],`label-suggestion`:`a`}",
            "a(u:a) / ");
        row("spacy.jsonl",
            "{`text`:`it broke`,`cats`:{`a`:true,`b`:false}}\n{`text`:`it "
            "works`,`cats`:{`a`:0.02,`b`:1.0}}\n{`text`:`it came`,`cats`:{`a`:1,`b`:1}}",
            "a /  / ");
        row("spacy pairs.json", "[[`it broke`,{`cats`:{`a`:1}}],[`it works`,{`cats`:{`a`:0}}]]", "a / not a");
        row("taxonomy.json",
            "[{`data`:{`text`:`it "
            "broke`},`annotations`:[{`completed_by`:7,`result`:[{`type`:`taxonomy`,`value`:{`taxonomy`:[[`a`,"
            "`b`]]}}]}]}]",
            "a > b(annotator 7:a > b)");
        row("taxonomy.csv",
            "annotation_id,annotator,id,lead_time,text,topic\n1,u,1,2,it "
            "broke,`[{``taxonomy``:[[``a``,``b``]]}]`\n,,2,,it works,\n",
            "a > b(u:a > b) / ");
        row("prodigy.jsonl",
            "{`text`:`it broke`,`label`:`a`,`answer`:`accept`,`_session_id`:`u`}\n{`text`:`it "
            "broke`,`label`:`a`,`answer`:`reject`,`_session_id`:`v`}",
            "(u:a)(v:not a)");
        row("orange.tab",
            "size\tkind\tshop\ttext\nc\tx y\td\ts\n\tclass\tmeta\tmeta\n1\tx\tp\tit broke\n5\ty\tq\tit "
            "works\n",
            "x / y", "size text");
        row("orange prefixes.csv", "C#size,cD#kind,i#shop\n1,x,p\n5,y,q\n", "x / y", "size");
        row("studio again.csv",
            "annotation_id,annotator,id,lead_time,sentiment,text,all_label\n1,,1,2,,it broke,x\n,,2,,b,it "
            "works,\n",
            " / b");
        row("ticks again.csv", "text,a,b,label\nit broke,1,0,a\nit works,0,1,b\nit came,0,0,c\n",
            "a / b / c");
        row("coders.csv", "text,coder_1,coder_2,prediction\nit broke,a,a,b\nit works,b,a,a\nit came,NA,b,a\n",
            "a(coder_1:a)(coder_2:a) / (coder_1:b)(coder_2:a) / b(coder_2:b)");
        row("coders' names.csv", "text,coder_1,coder_2\nit broke,u,v\nit works,v,w\n", "");
        row("a row an answer.csv",
            "id,text,rater,time,label\n1,it broke,u,5,a\n2,it works,u,6,b\n3,it works,u,9,a\n1,it "
            "broke,v,7,a\n2,it works,v,8,a\n",
            "a(u:a)(v:a) / (u:b)(v:a) / a(u:a)");
        row("no item twice.csv", "text,annotator,label\nit broke,u,a\nit works,v,b\nit works,v,b\n",
            "a / b / b");
        row("crowdflower.csv",
            "_unit_id,_tainted,_worker_id,_trust,tone,tone_gold,text\n1,false,u,0.9,a,,it "
            "broke\n1,true,v,0.2,b,,it broke\n"
            "2,false,u,0.9,b,b,it works\n",
            "a(u:a) / b(u:b)");
        row("zooniverse.csv",
            "classification_id,user_name,workflow_id,annotations,subject_data,subject_ids\n"
            "1,u,5,`[{``task``:``T0``,``task_label``:``What?``,``value``:``a``}]`,the first one,7\n"
            "2,v,5,`[{``task``:``T0``,``task_label``:``What?``,``value``:``a``}]`,the first one,7\n"
            "3,v,5,`[{``task``:``T0``,``task_label``:``What?``,``value``:``b``}]`,the other one,8\n",
            "a(u:a)(v:a) / b(v:b)", "subject_data");
        row("no header.tsv",
            "a\tIt broke within a week.\nb\tIt works well at home.\na\tIt came late and wet.\n", "",
            "Column 2");
        row("two codes.tsv",
            "a\t1\tIt broke within a week.\nb\t0\tIt works well at home.\na\t1\tIt came late and wet.\n", "",
            "Column 3");
        row("no-break space.txt", "__label__a\u00a0it broke\n__label__b it works\n", "a / b");
        row("splits.csv", "text,part,intent\nit broke,train,a\nit works,test,b\n", "a / b");
        row("spacy 2.json",
            "[{`paragraphs`:[{`raw`:`it broke`,`cats`:[{`label`:`a`,`value`:1},{`label`:`b`,`value`:0}]}]},"
            "{`paragraphs`:[{`raw`:`it works`,`cats`:[{`label`:`a`,`value`:0},{`label`:`b`,`value`:1}]}]}]",
            "a / b");
        row("orange.tab",
            "tone\ttext\tseen\ndiscrete\tstring\tyes\nclass\tmeta\tyes\na\tit broke\tyes\nb\tit works\tyes\n",
            "a / b");
        row("sure.csv", "text,label,label_confidence\nit broke,a,0.7\nit works,b,1\n", "a / b");
        row("pandas.csv", "text,label\nit broke,a\nit works,b\nit came,NaN\n", "a / b / ");
        row("decisions.csv", "text,annotator,decision\nit broke,u,a\nit works,v,b\n", "");
    }

    void aColumnCalledLlmHoldsGuessesUnlessItNamesModels()
    {
        const auto roleOf = [&](const char* text) { return read("a.csv", text).table.columns[1].role; };
        QCOMPARE(roleOf("text,llm\nit broke,bad\nit works,good\nit tore,bad\nit fits,good\n"), Role::Guess);
        QCOMPARE(roleOf("text,llm\nit broke,GPT-4o\nit works,human\nit tore,GPT-4o\nit fits,human\n"),
                 Role::Categorical);
    }

    void aTableBesideDocumentsGivesTheirLabels()
    {
        const Scratch folder;
        for (const char* name : {"new/1.txt", "new/2.txt", "new/3.txt", "new/4.txt", "old/4.txt"}) {
            QVERIFY(QDir(folder.path("")).mkpath(QFileInfo(name).path()));
            QVERIFY(!folder.write("It came late.", name).isEmpty());
        }
        const auto labelsWith = [&](const char* table) {
            return labelsOf(readSource(QFileInfo(folder.write(table, "list.csv")).path()));
        };
        QCOMPARE(labelsWith("file,label\n2,a\n1,b\n4,a\n"), "b / a /  /  / ");
        QCOMPARE(labelsWith("file,row,label\n3.txt,1,a\n1.txt,2,b\nold/4.txt,3,b\n"), "b /  / a /  / b");
        QCOMPARE(labelsWith("file,label\n1,a\n2,b\n3,b\n1,b\n"), " / b / b /  / ");
        QCOMPARE(labelsWith("town,label\nRome,a\nOslo,b\n"), "new / new / new / new / old");
    }

    void readsEachTool()
    {
        QFETCH(QByteArray, text);
        const Source source = read(QTest::currentDataTag(), text.constData());
        QTEST(labelsOf(source), "labels");
        QTEST(featuresOf(source), "features");
    }

    void theUserChoosesAmongQuestions()
    {
        const char* text = "HITId,WorkerId,Input.text,Answer.label,Answer.tone\nh1,w1,it "
                           "broke,a,calm\nh1,w2,it broke,a,rude\n";
        QCOMPARE(labelsOf(read("a.csv", text)), "a(w1:a)(w2:a)");
        QCOMPARE(labelsOf(read("a.csv", text, {.labelColumn = "Answer.tone"})), "(w1:calm)(w2:rude)");
    }

    void aClassThatNobodyJudgedIsUnknown()
    {
        const Source source = read("a.csv",
                                   "workspace_id,category_name,text,uri,label\nw,a,it broke,u1,True\nw,b,it "
                                   "works,u2,False\nw,a,it works,u2,False\n",
                                   {.labelSets = true});
        QCOMPARE(tableText(source.table), "workspace_id|category_name|text|uri|label|unknown_classes / w||it "
                                          "broke|u1|[\"a\"]|b / w||it works|u2|[]|");
    }

    void readsRoboflowsSplits()
    {
        QImage picture(8, 8, QImage::Format_RGB32);
        picture.fill(Qt::red);
        for (const QString split : {"set/train/", "set/valid/"}) {
            QVERIFY(QDir().mkpath(m_scratch.path(split)));
            QVERIFY(picture.save(m_scratch.path(split + "a.png")) &&
                    picture.save(m_scratch.path(split + "b.png")));
            m_scratch.write("filename, Unlabeled, cat, dog\na.png, 0, 0, 1\nb.png, 1, 0, 0\n",
                            split + "_classes.csv");
        }
        const Source source = readSource(m_scratch.path("set"));
        QCOMPARE(labelsOf(source), "dog /  / dog / ");
        QCOMPARE(featuresOf(source), "file_name");
    }

    void aFileForEachPersonGivesAnnotators()
    {
        QVERIFY(QDir().mkpath(m_scratch.path("team")) && QDir().mkpath(m_scratch.path("doccano")));
        m_scratch.write("text,label\nit broke,a\nit works,b\nit came,\n", "team/u.csv");
        m_scratch.write("text,label\nit broke,a\nit works,a\nit came,b\n", "team/v.csv");
        QCOMPARE(labelsOf(readSource(m_scratch.path("team"))), "a(u:a)(v:a) / (u:b)(v:a) / b(v:b)");
        m_scratch.write(R"([{"text":"it broke","label":["a"]},{"text":"it works","label":[]}])",
                        "doccano/u.json");
        m_scratch.write(R"([{"text":"it broke","label":["b"]},{"text":"it works","label":["b"]}])",
                        "doccano/v.json");
        QCOMPARE(labelsOf(readSource(m_scratch.path("doccano"))), "(u:a)(v:b) / b(v:b)");
    }

    void refusesWhatIsNoListOfItems()
    {
        for (const auto& [text, kind] :
             {std::pair("<!DOCTYPE html>\n<p>Not found, sorry</p>\n", "a web page"),
              {"<rows>\n  <row>it broke</row>\n</rows>\n", "XML"},
              {"{'text': 'it broke', 'label': 1}\n{'text': 'it works', 'label': 0}\n", "Python"},
              {"record\n{`text`:`it broke`}\n{`text`:`it works`}\n", "raw JSON"},
              {"1\n00:00:01,000 --> 00:00:02,000\nIt broke\n", "subtitles"},
              {"`id,text,label`,seen\n`1,it broke,a`,yes\n`2,it works,b`,no\n",
               "rows each stand in one cell"},
              {"version: 3\nnlu:\n- intent: greet\n  examples: |\n    - hi there\n", "YAML"},
              {"window.posts = [\n{`text`: `it broke`}\n]\n", "JavaScript"},
              {"-- dump\nINSERT INTO t VALUES (1, 'it broke');\n", "SQL"}}) {
            PLATEAU_FAILS_WITH(read("a.csv", text), kind);
            QVERIFY(read("a.csv", text, {.format = "text"}).table.rowCount() > 1);
        }
        QVERIFY(read("a.csv", "text,label\n<p>it broke</p>,a\n<p>it works</p>,b\n").warnings.empty());
    }

    void tellsOfItemsWithinRecords()
    {
        const Source source = read("a.json", "[{`title`:`A`,`parts`:[{`text`:`It broke within a week.`}]},"
                                             "{`title`:`B`,`parts`:[{`text`:`It works well at home.`}]}]");
        QVERIFY(source.warnings.at(0).message.starts_with("Most of the text is in \"parts\""));
    }

    void tellsOfLabelsWithoutAName()
    {
        std::string lines = "20 5\n";
        for (int line = 0; line < 20; ++line)
            lines += fmt::format("{0} {1}.5 {1} {0}.5 A{2}\n", line * 7 % 11, line * 5 % 13, line % 2);
        const Source source = read("a.dat", lines.c_str());
        QCOMPARE(source.table.rowCount(), 20U);
        QCOMPARE(roleLetters(source.table), "NNNN-");
        QVERIFY(QString::fromStdString(source.warnings.at(0).message).contains("\"Column 5\" seems to hold"));
    }

    void tellsOfLabelsInTheText()
    {
        std::string lines;
        for (int line = 0; line < 10; ++line)
            lines += fmt::format("{}: this is text {}\n", line % 2 == 0 ? "ham" : "spam", line);
        QVERIFY(QString::fromStdString(read("a.txt", lines.c_str()).warnings.at(0).message)
                    .contains("\"ham\", \"spam\""));
    }
};

const Suite<ToolTablesTest> toolTablesTest;

} // namespace plateau::test

#include "ToolTablesTest.moc"
