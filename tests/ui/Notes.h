#pragma once

#include "tests/ui/Driver.h"

namespace plateau::test {

/// A table of texts. Even items are about fruit and odd ones about tools. No two are alike.
inline QByteArray notes(int count, bool labeled = false)
{
    QByteArray csv = labeled ? "text,label\n" : "text\n";
    for (int i = 0; i < count; ++i) {
        csv += i % 2 == 0 ? "a ripe sweet apple and <b>pears</b> in basket "
                          : "a heavy steel hammer with nails on shelf ";
        csv += QByteArray::number(i);
        csv += !labeled ? "\n" : i % 2 == 0 ? ",FRUIT\n" : ",TOOL\n";
    }
    return csv;
}

/// Opens notes.plateau, with the classes fruit and tool.
inline void startNotes(Driver& driver, int count)
{
    driver.import(driver.write("notes.csv", notes(count)), {"fruit", "tool"});
}

/// Gives the item on the card its right label.
inline void answerNote(Driver& driver)
{
    driver.press(Qt::Key_1 + driver.shownItem() % 2);
}

/// Empty if the item has no label.
inline std::string classOf(const Project& project, ItemId item)
{
    const Mark mark = project.labels().markOf(item);
    return mark.state == Mark::State::Labeled ? project.labels().findClass(mark.label.classId())->name : "";
}

} // namespace plateau::test
