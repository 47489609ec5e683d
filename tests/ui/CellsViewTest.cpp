#include "ui/item/CellsView.h"
#include "tests/support/Suite.h"

#include <QScrollBar>
#include <QTextBlock>

namespace plateau::test {

class CellsViewTest : public QObject
{
    Q_OBJECT

    static std::vector<NamedCell> numbers(int count)
    {
        std::vector<NamedCell> fields;
        fields.reserve(std::size_t(count));
        for (int i = 0; i < count; ++i)
            fields.push_back({QString("x%1:").arg(i), QString("-0.0%1").arg(12'345'600 + i)});
        return fields;
    }

    static void show(CellsView& view)
    {
        view.resize(726, 460);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
    }

    /// From the top left of the first letter of `text` to the top right of its last.
    static QLine place(const CellsView& view, const QString& text)
    {
        QTextCursor cursor = view.document()->find(text);
        if (cursor.isNull())
            qFatal("The view lacks %s.", qPrintable(text));
        const QPoint end = view.cursorRect(cursor).topLeft();
        cursor.setPosition(cursor.selectionStart());
        return {view.cursorRect(cursor).topLeft(), end};
    }

private slots:
    void keepsEachNumberWholeAndBesideItsName()
    {
        CellsView view;
        show(view);
        const std::vector<NamedCell> fields = numbers(50);
        view.setCells({}, fields);
        for (const NamedCell& field : fields) {
            const QLine name = place(view, field.name);
            const QLine value = place(view, field.value);
            QCOMPARE(value.y1(), name.y1());
            QCOMPARE(value.y2(), name.y1());
            QVERIFY(value.x1() > name.x2() && value.x1() < name.x2() + value.dx());
        }
    }

    void anAwkwardValueMovesNothingAboveIt_data()
    {
        QTest::addColumn<QString>("value");
        QTest::addColumn<bool>("belowText");
        for (const bool belowText : {false, true}) {
            QTest::addRow("long %d", int(belowText))
                << QString("many words ").repeated(30).left(FieldLayout::longestValue).trimmed() << belowText;
            QTest::addRow("tab %d", int(belowText)) << "a\tb" << belowText;
            QTest::addRow("Hebrew %d", int(belowText)) << "שלום" << belowText;
        }
    }

    void anAwkwardValueMovesNothingAboveIt()
    {
        QFETCH(const QString, value);
        QFETCH(const bool, belowText);
        CellsView view;
        show(view);
        const std::vector<NamedCell> texts(belowText ? 1 : 0, {"title", "Some words"});
        std::vector<NamedCell> fields = numbers(belowText ? 6 : 26);
        view.setCells(texts, fields);
        std::vector<QPoint> before;
        before.reserve(fields.size());
        for (const NamedCell& field : fields)
            before.push_back(place(view, field.value).p1());

        const std::size_t lastRow = belowText ? 5 : 8;
        fields[lastRow].value = value;
        view.setCells(texts, fields);
        QVERIFY(view.toPlainText().contains(value));
        for (std::size_t i = 0; i < fields.size(); ++i) {
            if (i != lastRow)
                QCOMPARE_LE((place(view, fields[i].value).p1() - before[i]).manhattanLength(), 4);
        }
    }

    void stripesFollowTheirRowsAsItScrolls()
    {
        CellsView view;
        show(view);
        view.setCells({}, numbers(150));
        const int bottom = view.verticalScrollBar()->maximum();
        QVERIFY(bottom > 0);
        view.setCells({}, numbers(150));
        QCOMPARE(view.verticalScrollBar()->maximum(), bottom);
        view.verticalScrollBar()->setValue(bottom);

        const QImage picture = view.viewport()->grab().toImage();
        const auto shade = [&](const char* name) {
            return picture.pixel(place(view, name).p2() + QPoint(3, 3));
        };
        QCOMPARE(shade("x149:"), shade("x147:"));
        QCOMPARE(shade("x148:"), shade("x146:"));
        QVERIFY(shade("x149:") != shade("x148:"));
    }

    void countsTheColumnsThatItLeavesOut()
    {
        CellsView view;
        show(view);
        view.setCells({}, numbers(784));
        QCOMPARE(view.document()->lastBlock().text(),
                 "484 more columns are not shown yet. Scroll on to read them.");
        QVERIFY(view.toPlainText().contains("x299:") && !view.toPlainText().contains("x300:"));
    }
};

const Suite<CellsViewTest> cellsViewTest;

} // namespace plateau::test

#include "CellsViewTest.moc"
#include "ui/item/FieldLayout.h"
