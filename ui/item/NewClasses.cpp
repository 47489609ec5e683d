#include "ui/item/NewClasses.h"

#include "core/data/GivenLabels.h"
#include "core/project/Project.h"
#include "ui/item/ItemWords.h"

#include <QRegularExpression>
#include <algorithm>

namespace plateau {
namespace {

/// It is stored, so it is not translated.
constexpr QLatin1String exampleItemPrefix("Item ");

/// Whether adding, dropping, changing or swapping at most `slips` letters turns `a` into `b`.
bool isWithinSlips(QStringView a, QStringView b, int slips)
{
    while (!a.isEmpty() && !b.isEmpty() && a.front() == b.front()) {
        a = a.mid(1);
        b = b.mid(1);
    }
    if (a.isEmpty() || b.isEmpty())
        return a.size() + b.size() <= slips;
    if (slips-- == 0)
        return false;
    const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
    return isWithinSlips(a.mid(1), b, slips) || isWithinSlips(a, b.mid(1), slips) ||
           isWithinSlips(a.mid(1), b.mid(1), slips) || (swapped && isWithinSlips(a.mid(2), b.mid(2), slips));
}

} // namespace

bool mayBeTypoOf(const QString& typed, const QString& name)
{
    // Two slips would join too many short words.
    constexpr qsizetype longName = 6;
    return isWithinSlips(typed.toCaseFolded(), name.toCaseFolded(),
                         std::max(typed.size(), name.size()) >= longName ? 2 : 1);
}

NameFit nameFit(const QString& typed, const QString& name)
{
    // A hyphen at the start is a minus.
    static const QRegularExpression gap(R"([\s_]|(?<=.)-)");
    const QStringList wanted = typed.toCaseFolded().split(gap, Qt::SkipEmptyParts);
    const QStringList words = name.toCaseFolded().split(gap, Qt::SkipEmptyParts);
    if (wanted == words)
        return NameFit::SameWords;
    if (words.join(QString()).startsWith(wanted.join(QString())))
        return NameFit::Start;
    if (words.join(' ').contains(wanted.join(' ')))
        return NameFit::Part;
    const auto startsWord = [&](const QString& start) {
        for (qsizetype first = 0; first < words.size(); ++first) {
            if (words.mid(first).join(QString()).startsWith(start))
                return true;
        }
        return false;
    };
    if (std::ranges::all_of(wanted, startsWord))
        return NameFit::Words;
    return mayBeTypoOf(typed, name) ? NameFit::Typo : NameFit::None;
}

ClassId obtainClass(Project& project, const std::string& name)
{
    const std::vector<LabelClass>& classes = project.labels().classes();
    const auto known = findSpelling(classes, name, &LabelClass::name);
    return known != classes.end() ? known->id : project.addClass(name);
}

void giveClass(Project& project, std::span<const ItemId> items, ClassId id)
{
    if (project.task().hasSets)
        project.setClass(items, id, true);
    else
        project.labelMany(items, Label(id));
}

void addAsExample(Project& project, ItemId item, ClassId id)
{
    const QString example = pictureOf(project, item).isEmpty()
                                ? rowGist(project.columns(), project.cells(item))
                                : exampleItemPrefix + QString::number(item + 1);
    project.setClassExamples(id, project.labels().findClass(id)->examples + '\n' + example.toStdString());
}

ItemId itemOfExample(const Project& project, const QString& example)
{
    const ItemId number =
        example.startsWith(exampleItemPrefix) ? example.mid(exampleItemPrefix.size()).toInt() : 0;
    const Labels& labels = project.labels();
    return number > 0 && std::size_t(number) <= labels.items().count() && labels.isPresent(number - 1)
               ? number - 1
               : -1;
}

QString pictureOf(const Project& project, ItemId item)
{
    const std::vector<std::size_t> columns = columnsWith(project.columns(), Role::Image);
    const std::string cell = columns.empty() ? std::string() : project.cells(item)[columns.front()];
    return cell.empty() ? QString() : project.imagePath(cell);
}

} // namespace plateau
