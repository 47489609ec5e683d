#include "core/io/table/Sheets.h"

#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"
#include "core/io/table/ColumnNames.h"

#include <QRegularExpression>

namespace plateau {

UnchosenSheet::UnchosenSheet(const Source& source, std::span<const std::string> rivals, std::string_view kind)
    : Error({FileOption::Sheet, "Choose one"},
            "{} has {} with different columns that could each be the items: {}. Choose one.",
            shownName(source.path), kind, excerptList(rivals))
    , sheets(source.sheets)
{
}

std::size_t chosenSheet(const Source& source, const std::string& name)
{
    const QString wanted = QString::fromStdString(name);
    for (std::size_t at = 0; at < source.sheets.size(); ++at) {
        if (QString::fromStdString(source.sheets[at]).compare(wanted, Qt::CaseInsensitive) == 0)
            return at;
    }
    if (const std::size_t number = wanted.toUInt(); number >= 1 && number <= source.sheets.size())
        return number - 1;
    throw Error("{} has no sheet {}. Give a number from 1 to {}, or one of: {}.", shownName(source.path),
                excerpt(name), source.sheets.size(), excerptList(source.sheets));
}

bool isAside(std::string_view name, std::size_t rows)
{
    static const QRegularExpression sure(
        "(^|_)(read_?me|code_?book|legend|dictionary|schema|licenses|pivot)(_|$)");
    // Items may be called so too, but then there are more of them.
    static const QRegularExpression likely(
        "(^|_)(about|cover|instructions|guidelines|contents|info|notes?|key|codes|labels|classes|categories|"
        "tags|lists?|"
        "lookups?|summary|totals|settings|meta|metadata|variables|columns|fields|features|links|errors)$");
    constexpr std::size_t longestAside = 25;
    const QString plain = QString::fromStdString(plainName(name));
    return sure.match(plain).hasMatch() || (rows <= longestAside && likely.match(plain).hasMatch());
}

} // namespace plateau
