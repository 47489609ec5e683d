#include "core/base/Random.h"
#include "core/io/Output.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QImage>

namespace plateau::test {

class JsonWriterTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    static Output predicted()
    {
        Output output{.classes = {"a<b", "c"}, .predictionColumn = 2, .confidenceColumn = 3};
        output.table.columns = {
            {"body", Role::Text}, {"class", Role::Label}, {"predicted_label"}, {"confidence"}};
        output.table.append(std::vector<std::string>{"007", "a<b"});
        output.table.append(std::vector<std::string>{"two", "", "c", "0.7500"});
        return output;
    }

private slots:
    void writesWhatDoccanoTakes()
    {
        writeOutput(m_scratch.path("out.jsonl"), predicted());
        QCOMPARE(m_scratch.content("out.jsonl").replace('"', '\''),
                 "{'text':'007','body':'007','label':['a<b'],'predicted_label':'','confidence':null}\n"
                 "{'text':'two','body':'two','label':[],'predicted_label':'c','confidence':0.7500}\n");
    }

    void keepsPredictionsApartFromAnnotations()
    {
        writeOutput(m_scratch.path("out.json"), predicted());
        QVERIFY(
            m_scratch.content("out.json")
                .contains(
                    "\"annotations\":[],\"predictions\":[{\"model_version\":\"plateau\",\"score\":0.7500,"));
        QVERIFY(m_scratch.content("out.config.xml").contains("<Choice value=\"a&lt;b\"/>"));
        QCOMPARE(tableText(readSource(m_scratch.path("out.json")).table), "text|label / 007|a<b / two|");
    }

    void findsItsImagesAgain()
    {
        Output output{.classes = {"a"}, .imageFolder = m_scratch.path("")};
        output.table.columns = {{"file", Role::Image}, {"label", Role::Label}};
        output.table.append(std::vector<std::string>{"b &1.png", "a"});
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(m_scratch.path("b &1.png")));
        writeOutput(m_scratch.path("images.json"), output);
        QVERIFY(m_scratch.content("images.json").contains("/b%20%261.png"));
        QCOMPARE(readSource(m_scratch.path("images.json")).table.cell(0, 0), "b &1.png");
    }

    void neverReplacesAKeptFileWithTheConfig()
    {
        Output output = predicted();
        output.keptFiles = {m_scratch.write("mine", "kept.config.xml")};
        QVERIFY_THROWS_EXCEPTION(Error, writeOutput(m_scratch.path("kept.json"), output));
        QCOMPARE(m_scratch.content("kept.config.xml"), "mine");
    }

    void anyTextReadsBack()
    {
        const std::vector<std::string> pieces{"\"", "\\", "\n", "\r", "\x01",   "NaN",     "{", "]",
                                              ",",  "0",  "é",  "😀", "\u2028", "\\ud83d", " "};
        Random random(4);
        for (int round = 0; round < 40; ++round) {
            Output output{.classes = {"any"}};
            output.table.columns = {{"text", Role::Text}, {"label", Role::Label}};
            for (std::size_t rows = 1 + random.below(8); rows > 0; --rows) {
                std::vector<std::string> cells(2);
                for (std::size_t count = random.below(12); count > 0; --count)
                    cells[random.below(2)] += pieces[random.below(pieces.size())];
                output.table.append(cells);
            }
            const QString path = m_scratch.path(round % 2 == 0 ? "any.json" : "any.jsonl");
            writeOutput(path, output);
            QCOMPARE(tableText(readSource(path, {.classes = {"NaN"}}).table), tableText(output.table));
        }
    }
};

const Suite<JsonWriterTest> jsonWriterTest;

} // namespace plateau::test

#include "JsonWriterTest.moc"
