#include "core/io/Limits.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class JsonReaderTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    Source read(std::string_view json, const QString& name = "data.json") const
    {
        return readSource(m_scratch.write(json, name));
    }

private slots:
    void reads_data()
    {
        QTest::addColumn<QString>("json");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("lines");
        const auto row = [](const char* name, const char* json, const char* table, const char* lines = "") {
            QTest::newRow(name) << QString(json).replace('\'', '"') << table << lines;
        };
        row("digits", "{'z':123456789012345678901234,'a':1.50}\n{'a':1e999 ,'b':false}",
            "z|a|b / 123456789012345678901234|1.50| / |1e999|false");
        row("python", "[{'text':'NaN \\ud83d','label':NaN},{'text':'\\ud83d\\ude00','label':0}]",
            "text|label / NaN \ufffd| / 😀|0");
        row("nested", "{'text':'a','m':{'k':{'j':1}},'t':['x',null],'x':[1,2]}",
            "text|m.k.j|t|x.1|x.2 / a|1|[\"x\",null]|1|2");
        row("wrapped", "{'n':2,'data':[{'text':'a'},{'text':'b'}]}", "text / a / b");
        row("columns", "{'text':{'0':'a','1':'b'},'label':{'0':1,'1':null}}", "text|label / a|1 / b|");
        row("split", "{'columns':['text','label'],'index':[0],'data':[['a',1]]}", "text|label / a|1");
        row("keyed", "{'p':{'text':'a'},'q':{'text':'b'}}", "id|text / p|a / q|b");
        row("last comma", "[{'text':'a', },]", "text / a");
        row("strings", "['a','b']", "text / a / b");
        row("rows", "['text','label']\n['a','b']", "text|label / a|b");
        row("one slip", "{'text':'a'}\n{'text':'b\nc'}\n{'text':'e'}", "text / a / e", "2 3");
        row("parts", "{'train':[{'text':'a'}],'test':[{'text':'b'},{'text':'c'}],'tags':[{'name':'x'}]}",
            "text / a / b / c", "0");
        row("parts of rows",
            "{'train':[['It broke at once.','x'],['It came very late.','y']],'test':[['It works very "
            "well.','x']]}",
            "Column 1|Column 2 / It broke at once.|x / It came very late.|y / It works very well.|x", "0 1");
        row("lists of classes", "{'x':['it came late','it broke'],'y':['it works well']}",
            "text|label / it came late|x / it broke|x / it works well|y", "0");
        row("doccano", "{'text':'a','label':['x']}\n{'text':'b','label':[]}\n{'text':'c','label':['x','y']}",
            "text|label|all_label / a|x| / b|| / c||[\"x\",\"y\"]", "3");
        row("prodigy yes or no",
            "{'text':'a','label':'X','answer':'accept'}\n{'text':'b','label':'X','answer':'reject'}\n"
            "{'text':'c','label':'X','answer':'ignore'}",
            "text|label / a|X / b|not X / c|");
        row("prodigy three classes",
            "{'text':'a','label':'X','answer':'reject'}\n{'text':'a','label':'Y','answer':'accept'}\n"
            "{'text':'b','label':'Z','answer':'reject'}",
            "text|label / a|Y / b|", "0");
        row("prodigy choice",
            "{'text':'a','accept':[0],'answer':'accept'}\n{'text':'b','accept':[1],'answer':'ignore'}",
            "text|label / a|0 / b|");
        row("studio",
            "[{'data':{'text':'a'},'annotations':[{'result':[{'type':'choices','value':{'choices':['x']}}]},"
            "{'was_cancelled':true,'result':[{'type':'choices','value':{'choices':['y']}}]}]},"
            "{'data':{'text':'b'},'predictions':[{'result':[{'type':'choices','value':{'choices':['y']}}]}]}"
            "]",
            "text|label / a|x / b|");
        row("studio min without ids",
            "[{'text':'a','id':1,'label':'x','annotator':null,'annotation_id':null,'lead_time':null},\n"
            "{'text':'b','id':2,'annotator':null,'annotation_id':null,'lead_time':null}]",
            "text|id|label / a|1|x / b|2|");
        row("studio min",
            "[{'text':'a','id':1,'mood':'x','annotator':1,'annotation_id':1,'lead_time':1},\n"
            "{'text':'a','id':1,'mood':'y','annotator':2},{'text':'b','id':2,'mood':'y','annotator':2}]",
            "text|id|label|all_label / a|1||[\"x\",\"y\"] / b|2|y|", "1");
    }

    void reads()
    {
        QFETCH(QString, json);
        const Source source = read(json.toStdString());
        QTEST(tableText(source.table), "table");
        QTEST(warnedLines(source), "lines");
    }

    void refusesBrokenRecords()
    {
        for (const char* json : {"{'text':'a'}\n{'text':'b\nc'}\n{'text':'d',\n{'text':tru}\n{'text':'e'}",
                                 "[{'text':'a'},\n{'text' 'b'},\n{'text':'c'}\n]"})
            PLATEAU_FAILS_WITH(read(QString(json).replace('\'', '"').toStdString()),
                               "line 2: The record is not");
    }

    void readsXmlAsRecords()
    {
        const auto readXml = [&](const char* xml) { return readSource(m_scratch.write(xml, "a.xml")); };
        QCOMPARE(tableText(
                     readXml("<feed><name>Ours</name><item id='7'><text>it <b>broke</b> at once</text>"
                             "<tag>a</tag><tag>b</tag></item>\n<item id='9'><text> it works &amp; all </text>"
                             "<tag>a</tag></item></feed>")
                         .table),
                 R"(id|text|tag / 7|it broke at once|["a","b"] / 9|it works & all|["a"])");
        QCOMPARE(tableText(readXml("<d><s label='x'>it broke</s><s label='y'>it works</s></d>").table),
                 "label|text / x|it broke / y|it works");
        PLATEAU_FAILS_WITH(readXml("<settings><theme>dark</theme><size>12</size></settings>"),
                           "no list of items");
        PLATEAU_FAILS_WITH(readXml("<d><s>it broke</s><s>it wor"), "damaged");
    }

    void unlikeListsCallForAChoice()
    {
        const QString path = m_scratch.write(
            R"({"mails":[{"body":"it came late"}],"more":{"calls":["it never came","it is broken"]}})",
            "a.json");
        PLATEAU_FAILS_WITH(readSource(path), R"(the items: "mails", "more.calls". Choose one)");
        QCOMPARE(tableText(readSource(path, {.sheet = "mails"}).table), "body / it came late");
        QCOMPARE(
            tableText(
                read(R"({"train":[{"text":"a","label":"x"}],"pool":[{"text":"b"},{"text":"c"}]})").table),
            "text|label / a|x / b| / c|");
    }

    void tellsTheFormatByContent()
    {
        QCOMPARE(read("{\"a\":1,\"b\":2}\n{\"a\":3,\"b\":4}\n", "data.txt").format, "jsonl");
        QCOMPARE(read("[{\"a\":1}]").format, "json");
        QCOMPARE(read(R"([{"data":{"a":1},"annotations":[]}])").format, "labelstudio");
    }

    void refusesWhatIsPastALimitOrCutOff()
    {
        const auto nested = [](std::size_t depth) {
            return "{\"text\":\"a\",\"b\":" + std::string(depth, '[') + std::string(depth, ']') + '}';
        };
        QCOMPARE(read(nested(limits::nesting - 1)).table.rowCount(), 1U);
        QVERIFY_THROWS_EXCEPTION(Error, read(nested(limits::nesting)));
        QVERIFY_THROWS_EXCEPTION(Error,
                                 read("{\"text\":\"" + std::string(limits::cellBytes + 1, 'a') + "\"}"));
        QVERIFY_THROWS_EXCEPTION(Error, read("[{\"text\":\"a\"},{\"text\":\"b"));
    }

    void takesAsreviewsLastWord()
    {
        const Source source =
            m_scratch.read("text,included,asreview_label,asreview_rank\na,0.0,1.0,4\nb,1.0,1,9\nc,1.0,,2\n");
        QCOMPARE(tableText(source.table),
                 "text|included|asreview_label|asreview_rank / a|0.0|1|4 / b|1.0|1|9 / c|1.0||2");
        QCOMPARE(roleLetters(source.table), "T-L-");
    }
};

const Suite<JsonReaderTest> jsonReaderTest;

} // namespace plateau::test

#include "JsonReaderTest.moc"
