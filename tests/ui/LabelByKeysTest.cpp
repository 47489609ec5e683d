#include "core/data/GivenLabels.h"
#include "core/io/Output.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"

namespace plateau::test {

/// The main job on public data: a file with no label column is labeled through the window, by keys, until
/// the stop is advised. Under 30% may be labeled by then, and nearly all of the export must be right.
class LabelByKeysTest : public QObject
{
    Q_OBJECT

    static Output withoutLabels(const Table& table)
    {
        const auto label = std::ptrdiff_t(columnsWith(table.columns, Role::Label).at(0));
        Output output;
        output.table.columns = table.columns;
        output.table.columns.erase(output.table.columns.begin() + label);
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            std::vector<std::string> cells = table.row(row);
            cells.erase(cells.begin() + label);
            output.table.append(cells);
        }
        return output;
    }

    static std::size_t columnNamed(const Table& table, std::string_view name)
    {
        return std::size_t(std::ranges::find(table.columns, name, &Column::name) - table.columns.begin());
    }

private slots:
    void labelsUntilTheStop_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<double>("leastRight");
        QTest::newRow("spambase") << "data/paper/spambase.csv" << 95.5;
        QTest::newRow("sms_spam") << "data/text/sms_spam.csv" << 99.0;
    }

    void labelsUntilTheStop()
    {
        PLATEAU_NEEDS_DATA();
        QFETCH(QString, file);
        QFETCH(double, leastRight);
        const Source original = readSource(dataFile(file));
        const GivenLabels truth = givenLabels(original.table);
        const Output bare = withoutLabels(original.table);
        QStringList classes;
        for (const std::string& name : truth.classes)
            classes << QString::fromStdString(name);

        Driver driver;
        writeOutput(driver.path("data.csv"), bare);
        driver.import(driver.path("data.csv"), classes);
        std::map<std::string_view, std::string> pressed; // By the item's cells, which duplicates share.
        while (!driver.shows("offerExport")) {
            const auto item = std::size_t(driver.shownItem());
            const int answer = truth.rows.at(item);
            QVERIFY2(pressed.emplace(bare.table.packed(item), truth.classes[answer]).second, "asked twice");
            driver.press(Qt::Key_1 + answer);
        }
        QCOMPARE(driver.window.workspace().status().advice.kind, Advice::Kind::Stop);

        const Source exported = driver.exportLabels(true);
        const Table& table = exported.table;
        QCOMPARE(table.rowCount(), truth.rows.size());
        const std::size_t labels = columnNamed(table, "label");
        const std::size_t predictions = columnNamed(table, "predicted_label");
        // A copied label is not read back as a person's. The duplicate shares its original's again.
        std::map<std::string_view, std::string> shared;
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            shared[bare.table.packed(row)] += table.cell(row, labels);
        std::size_t right = 0;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            std::vector<std::string> cells = table.row(row);
            cells.at(labels) = shared.at(bare.table.packed(row));
            QVERIFY(std::ranges::equal(std::span(cells).first(labels), bare.table.row(row)));
            const auto press = pressed.find(bare.table.packed(row));
            QCOMPARE(cells.at(labels), press == pressed.end() ? std::string() : press->second);
            QVERIFY(cells.at(labels).empty() != cells.at(predictions).empty());
            right += cells[labels] + cells[predictions] == truth.classes[truth.rows[row]] ? 1 : 0;
        }
        const double percent = 100.0 / double(table.rowCount());
        qInfo("%zu key presses: %.1f%% labeled, %.2f%% right", pressed.size(),
              percent * double(pressed.size()), percent * double(right));
        QVERIFY(percent * double(pressed.size()) < 30);
        QVERIFY(percent * double(right) >= leastRight);
    }
};

const Suite<LabelByKeysTest> labelByKeysTest;

} // namespace plateau::test

#include "LabelByKeysTest.moc"
