#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace plateau::test {

class LayersTest : public QObject
{
    Q_OBJECT

    static bool matches(const QString& text, const QString& pattern)
    {
        return QRegularExpression(pattern).match(text).hasMatch();
    }

    /// Those of the product, from the root.
    static QStringList folders()
    {
        const QDir root(test::sourcePath());
        QStringList found{"app", "core", "ui"};
        for (qsizetype i = 0; i < found.size(); ++i) {
            for (const QString& name :
                 QDir(root.filePath(found[i])).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
                found << found[i] + '/' + name;
        }
        return found;
    }

private slots:
    /// In the files that match `files`, no include (with its quotes or brackets) may match `forbidden`.
    void includes_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("forbidden");
        const QString learning = "^core/(?!io/|encoders/|lab/|project/|wording/|include/plateau/storage)";
        QTest::newRow("learning has no Qt") << learning << "^<[Qq](?!ueue>)";
        QTest::newRow("learning is below storage") << learning << "^.core/(io|encoders|lab|project|wording)/";
        QTest::newRow("core is below the programs") << "^core/" << "^.(ui|app)/";
        QTest::newRow("the window is below the programs") << "^ui/" << "^.app/";
        QTest::newRow("the command line has no window") << "^app/cli/" << "^.(ui/|app/gui/)";
        QTest::newRow("only ui has widgets")
            << "^(core|app/cli)/" << "^<(QtWidgets|QWidget|Q(Gui)?Application)";
        QTest::newRow("no tests in the product") << "." << "^.tests/";
        QTest::newRow("includes start at the root") << "." << "^[^<](?!(app|core|ui)/|.*[.]moc)";
        QTest::newRow("SQL is in core/project") << "^(?!core/project/)" << "^<(sqlite3|QSql|QtSql)";
        QTest::newRow("calls to the system are in core/io/system, but for Linux's ways to be quicker")
            << "^(?!core/io/system/|.*/(HugePages|Parallel|RowStore|FileBytes|Priority|WriteBehind)[.])"
            << "^<(sys/|(unistd|fcntl|poll|io|(qt_)?windows)[.]h)";
        QTest::newRow("Qt Charts is in ui/charts")
            << "^(?!ui/charts/)" << R"(^<(QtCharts|Q\w*(Chart|Series|Axis|Legend)|Q(Bar|Box)Set))";

        // A folder of the window includes only itself and those before it.
        QStringList allowed;
        for (const char* folder : {"widgets", "session", "charts", "item", "import", "dialogs", "stream",
                                   "labeling", "review", "details", "report", "lab", "window"}) {
            allowed << folder;
            QTest::addRow("the place of ui/%s", folder)
                << "^ui/" + allowed.last() + '/' << "^.ui/(?!(" + allowed.join('|') + ")/)";
        }
        QTest::newRow("every folder of ui has a place")
            << "^(?!ui/(" + allowed.join('|') + ")/|app/gui/)" << "^.ui/";
        for (const QString& folder : folders()) {
            const QDir parent = QDir(test::sourcePath()).filePath(folder);
            if (!parent.entryList({"*.h"}).isEmpty() && !parent.isEmpty(QDir::Dirs | QDir::NoDotAndDotDot))
                QTest::addRow("the headers of %s are below its subfolders", qPrintable(folder))
                    << '^' + folder + "/[^/]+[.]h$" << "^." + folder + "/[^/]+/";
        }
    }

    void includes()
    {
        QFETCH(QString, files);
        QFETCH(QString, forbidden);
        const QRegularExpression directive("^ *# *include *([^ \\n]+)", QRegularExpression::MultilineOption);
        const QDir root(test::sourcePath());
        int checked = 0;
        QStringList breaches;
        for (const char* layer : {"app", "core", "ui"}) {
            QDirIterator paths(root.filePath(layer), {"*.h", "*.cpp"}, QDir::Files,
                               QDirIterator::Subdirectories);
            while (paths.hasNext()) {
                QFile file(paths.next());
                const QString name = root.relativeFilePath(file.fileName());
                if (!matches(name, files))
                    continue;
                QVERIFY(file.open(QIODevice::ReadOnly));
                for (const auto& include : directive.globalMatch(QString::fromUtf8(file.readAll()))) {
                    ++checked;
                    if (matches(include.captured(1), forbidden))
                        breaches << name + " includes " + include.captured(1);
                }
            }
        }
        QVERIFY(checked > 0);
        QVERIFY2(breaches.isEmpty(), qPrintable(breaches.join('\n')));
    }

    /// The layers share one namespace, and the linker merges two types of one name without a word.
    void typeNamesAreUnique()
    {
        const QRegularExpression definition(R"(^(?:class|struct) (\w+)(?: final)?(?: : [^\n]*)?\n\{)",
                                            QRegularExpression::MultilineOption);
        QStringList names;
        for (const char* layer : {"core", "ui"}) {
            QDirIterator paths(QDir(test::sourcePath()).filePath(layer), {"*.h"}, QDir::Files,
                               QDirIterator::Subdirectories);
            while (paths.hasNext()) {
                QFile file(paths.next());
                QVERIFY(file.open(QIODevice::ReadOnly));
                for (const auto& type : definition.globalMatch(QString::fromUtf8(file.readAll()))) {
                    QVERIFY2(!names.contains(type.captured(1)), qPrintable(type.captured(1)));
                    names << type.captured(1);
                }
            }
        }
        QVERIFY(names.contains("Dataset"));
    }
};

const Suite<LayersTest> layersTest;

} // namespace plateau::test

#include "LayersTest.moc"
