#include "core/io/table/LabelCheck.h"

#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/io/Warnings.h"
#include "core/io/table/Layouts.h"
#include "core/io/table/SetColumns.h"
#include "core/io/table/Telltales.h"

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

enum class Placeholder {
    No,
    Perhaps, ///< As often a class, such as "none" or "unknown".
    Likely,  ///< What programs and people write for a missing value.
    Surely
};

Placeholder placeholderKind(const std::string& name, const GivenLabels& given)
{
    const std::string key = classKey(name);
    const auto isOneOf = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::count(words, key) > 0;
    };
    const auto hasOther = [&](auto test) {
        return std::ranges::any_of(given.classes,
                                   [&](const std::string& other) { return other != name && test(other); });
    };
    if (key == "-1") {
        const bool isSign =
            given.classes.size() == 2 && hasOther([](const auto& other) { return labelKey(other) == "1"; });
        const bool isOnScale = hasOther([](const std::string& other) {
            const double number = parseNumber(other).value_or(0);
            return other == "+1" || number < 0 || number != std::floor(number);
        });
        return isSign || isOnScale ? Placeholder::No : Placeholder::Likely;
    }
    // What pandas, Excel and MySQL write for an empty cell. In lower case, "nan" is also a language's code.
    if (name == "NaN" || isOneOf({"<na>", "#n/a", "\\n"}) ||
        isOneOf({"unlabeled", "unlabelled", "not labeled", "not labelled", "no label"}))
        return Placeholder::Surely;
    // Python writes None, but so does a scale of None, Mild and Severe.
    if (name == "None" &&
        !hasOther([](const auto& other) { return other.front() >= 'A' && other.front() <= 'Z'; }))
        return Placeholder::Likely;
    if (isOneOf({"none", "nil", "missing", "unknown", "pending"}) ||
        (name == "-" && hasOther([](const auto& other) { return other == "+"; })))
        return Placeholder::Perhaps;
    return isMissing(name) || isOneOf({"todo", "to do", "tbd", "??", "???"}) ? Placeholder::Likely
                                                                             : Placeholder::No;
}

/// Whether the file says that somebody chose this class, as the exports of labeling tools do.
bool hasAnnotator(const Source& source, const GivenLabels& given, std::size_t label)
{
    const auto row = std::size_t(std::ranges::find(given.rows, int(label)) - given.rows.begin());
    const std::optional<std::size_t> annotator = columnNamed(source.table.columns, "annotator");
    return source.answers.contains(row) || (annotator && !isMissing(source.table.cell(row, *annotator))) ||
           statedLabelKind(source.table) == kindClass || source.format == "labelstudio" ||
           source.format == "arff" || (source.format == "libsvm" && !isNumberCell(given.classes[label]));
}

void tellOfSpellings(Source& source, const ReadOptions& options, const GivenLabels& given)
{
    constexpr std::size_t mostWarnings = 10;
    for (std::size_t told = 0; const auto& [cell, label] : given.otherSpellings) {
        if (std::ranges::count(options.classes, cell) == 0 && told++ < mostWarnings)
            warn(source,
                 "The labels {} and {} are read as one class. If they are two, declare both as classes.",
                 excerpt(cell), excerpt(given.classes[label]));
    }
}

/// doccano's cells such as "a#b", where a and b are classes too.
void setJoinedLabelsAside(Source& source, std::size_t column, const GivenLabels& given)
{
    const auto isJoined = [&](const std::string& name) {
        QStringList parts = QString::fromStdString(name).split('#');
        return parts.size() > 1 && parts.removeDuplicates() == 0 &&
               std::ranges::all_of(parts, [&](const QString& part) {
                   return std::ranges::any_of(part, [](QChar c) { return c.isLetterOrNumber(); }) &&
                          std::ranges::count(given.classes, part.toStdString()) > 0;
               });
    };
    std::vector<bool> joined;
    joined.reserve(given.classes.size());
    for (const std::string& name : given.classes)
        joined.push_back(!parseNumber(name, true) && isJoined(name));
    const auto first = std::ranges::find(joined, true);
    if (first == joined.end())
        return;
    addColumn(source, "all_" + source.table.columns[column].name, Role::Ignored);
    std::size_t count = 0;
    rewriteRows(source.table, [&](std::size_t row, std::vector<std::string>& cells) {
        if (given.rows[row] >= 0 && joined[given.rows[row]]) {
            std::swap(cells[column], cells.back());
            ++count;
        }
        return true;
    });
    warn(source,
         "{} labels join several classes, such as {}. They were left unlabeled, and kept in the last column.",
         count, excerpt(given.classes[std::size_t(first - joined.begin())]));
    offerLabelSets(source, "Label cells join several classes.");
}

} // namespace

std::vector<std::string> findPlaceholders(Source& source, const ReadOptions& options)
{
    std::vector<std::string> found = options.unlabeled;
    const GivenLabels given = givenLabels(source.table);
    const std::size_t filled = given.rows.size() - given.unlabeled;
    for (std::size_t at = 0; at < given.classes.size(); ++at) {
        const std::string& name = given.classes[at];
        const Placeholder kind = placeholderKind(name, given);
        if (kind == Placeholder::No || findSpelling(found, name) != found.end() ||
            findSpelling(options.classes, name) != options.classes.end() || hasAnnotator(source, given, at))
            continue;
        const bool isMost = given.counts[at] > 1 && 2 * given.counts[at] > filled;
        const bool isUnlabeled = kind == Placeholder::Surely ||
                                 (kind == Placeholder::Likely && (isMost || options.classes.size() > 1));
        if (!isUnlabeled && kind == Placeholder::Perhaps && !isMost && name != "None")
            continue;
        if (source.doubtfulLabel.empty() || isMost) {
            source.doubtfulLabel = name;
            source.doubtfulIsUnlabeled = isUnlabeled;
        }
        const std::string finding = fmt::format("The label {}, in {} of {} rows, was read as", excerpt(name),
                                                given.counts[at], given.rows.size());
        if (isUnlabeled) {
            found.push_back(name);
            source.warnings.push_back({0,
                                       finding + " “no label yet”, as if you had marked it as unlabeled. If "
                                                 "it is a class, declare it as one.",
                                       {FileOption::Unlabeled, "marked it as unlabeled"}});
        } else {
            source.warnings.push_back(
                {0,
                 finding + " a class. If it means “no label yet”, mark it as unlabeled.",
                 {FileOption::Unlabeled, "mark it as unlabeled"}});
        }
    }
    return found;
}

void blankUnlabeled(Source& source, const ReadOptions& options)
{
    const std::vector<std::size_t> columns = columnsWith(source.table.columns, Role::Label);
    if (columns.empty())
        return;
    const std::vector<std::string> placeholders = findPlaceholders(source, options);
    if (placeholders.empty())
        return;
    for (auto& [row, answers] : source.answers)
        std::erase_if(answers, [&](const GivenAnswer& answer) {
            return findSpelling(placeholders, answer.label) != placeholders.end();
        });
    rewriteRows(source.table, [&](std::size_t, std::vector<std::string>& cells) {
        if (findSpelling(placeholders, cells[columns.front()]) != placeholders.end())
            cells[columns.front()].clear();
        return true;
    });
}

void checkLabelColumn(Source& source, const ReadOptions& options)
{
    constexpr std::size_t mostClasses = 1000;
    const GivenLabels given = givenLabels(source.table);
    ignoreTelltales(source, options, given);
    if (source.hasLabelSets || given.classes.empty() || given.classes.size() > mostClasses ||
        statedLabelKind(source.table) == kindClass)
        return;
    tellOfSpellings(source, options, given);
    setJoinedLabelsAside(source, columnsWith(source.table.columns, Role::Label).front(), given);
}

} // namespace plateau
