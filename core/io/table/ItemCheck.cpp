#include "core/io/table/ItemCheck.h"

#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/files/TextFile.h"
#include "core/io/table/ColumnNames.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <set>

namespace plateau {
namespace {

struct Lookalike
{
    const char* start; ///< A pattern for the start of the file or the cell.
    std::string_view what;
    std::string_view wayOut;
};

constexpr std::string_view saveAsTable = "Save the items as CSV, with a row for each";

constexpr auto otherTexts = std::to_array<Lookalike>({
    {R"((<!--.*?-->\s*)*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|table|meta)\b)", "a web page (HTML)",
     "If a download gave you this, fetch the file itself. A table in it can be opened in a spreadsheet and "
     "saved as CSV"},
    {R"(<\?xml|<\w+[^<>\n]*>\s*\n\s*<\w)", "XML", saveAsTable},
    {R"(MIME-Version:|From \S+ \w{3} \w{3} |(Return-Path|Received|Delivered-To): )", "mail",
     "Save each message as a text file in one folder"},
    {R"(\{\\rtf)", "a formatted document (RTF)", "Save it as plain text"},
    {R"(\[?\s*\{\s*'[^'\n]+':)", "records as Python prints them", "Write them with json.dumps()"},
    {R"((--[^\n]*\n|/\*.*?\*/;?|\s)*(create table|insert into|drop table|begin transaction;|pragma \w+=)[^\n]*[(;])",
     "an SQL script", "Load it into its database, and export the table as CSV"},
    {R"(BEGIN:V(CARD|CALENDAR))", "contacts or a calendar", saveAsTable},
    {R"(WEBVTT|\d+\r?\n[\d:,.]+ --> )", "subtitles", "Save their text alone, with a line for each item"},
    {R"(-DOCSTART-|# (sent_id|newdoc|global\.columns)\b)", "a list of tagged words (CoNLL)",
     "Save the sentences, with a line for each"},
    {R"((---\s+|#[^\n]*\s+|\w+:[^\n]*\s+){0,9}- \w+: [^\n]*\n +\w+:\s)", "YAML", "Convert it to JSON"},
    {R"(((export )?(var|let|const) \w+|window\.[\w.]+|module\.exports) ?= ?[\[{])", "JavaScript",
     "Delete all before the first bracket, and save it as JSON"},
    {R"(version https://git-lfs)", "a pointer to a file that Git LFS has not fetched", "Run git lfs pull"},
    {R"(#!/)", "a program", saveAsTable},
});

constexpr auto otherCells = std::to_array<Lookalike>({
    {R"(\{\s*["'][^\n]*?["']\s*:.*\},?\s*$)", "raw JSON records",
     "Save the records as JSON Lines, so that each key becomes a column"},
    {R"(("[\w ]+" ?: [^\n]*|[\[\]{}]+,?)$)", "pieces of JSON", "Save the records alone in a .json file"},
    {R"(\["[^"]+ [^"]+ [^"]+", ?"[^"]+ [^"]+".*\]$)", "lists of texts",
     "To label the texts one by one, give each a record of its own"},
    {R"((.*\s)?__label__\S)", "texts with fastText's labels in them",
     "Save the texts alone in a .txt file, or move the labels to a column"},
    {R"((</?\w[^<>]*>\s*)+$|<(td|tr|row|cell)\b)", "lines of HTML or XML", saveAsTable},
});

constexpr Lookalike taggedLines{R"(<\w[^<>]*>.*</\w+>$)", "lines of HTML or XML", saveAsTable};

/// Whoever has chosen how to read a file has looked at it.
bool isVouchedFor(const ReadOptions& options)
{
    return !options.format.empty() || options.delimiter;
}

[[noreturn]] void refuseAs(const Source& source, const Lookalike& kind)
{
    const bool isByLines = source.format == "csv" || source.format == "tsv" || source.format == "text";
    throw Error({FileOption::Delimiter, "choose a separator"},
                "{} is no list of items: it looks like {}. {}.{}", shownName(source.path), kind.what,
                kind.wayOut, isByLines ? " To read its lines as they stand, choose a separator." : "");
}

QRegularExpression patternOf(const Lookalike& kind)
{
    return QRegularExpression(QString(R"(\A\s*(?:%1))").arg(kind.start),
                              QRegularExpression::CaseInsensitiveOption |
                                  QRegularExpression::DotMatchesEverythingOption);
}

/// Filled cells from all over the column.
QStringList sampledCells(const Table& table, std::size_t column)
{
    constexpr std::size_t mostCells = 100;
    constexpr std::size_t longestCell = 20'000;
    QStringList cells;
    for (std::size_t row = 0; row < table.rowCount(); row += 1 + table.rowCount() / mostCells) {
        if (const std::string_view cell = trimmed(table.cell(row, column)); !cell.empty())
            cells << QString::fromUtf8(cell.substr(0, longestCell));
    }
    return cells;
}

/// Texts such as "spam: win now" or "see you [ham]", where a few words take turns at one end of all.
void warnOfLabelsInText(Source& source, const std::string& column, const QStringList& cells)
{
    constexpr qsizetype fewestTextsAClass = 4;
    static const std::array ends{
        QRegularExpression(R"(^(?|\[([\w -]{1,24})\]|([\w-]{1,24}) ?(?::|\||\t| - )|(-?\d) )\s*\S)"),
        QRegularExpression(R"(\S\s*(?|\[([\w -]{1,24})\]|(?:[|\t@#]|=>|->| - ) ?([\w-]{1,24}))$)")};
    for (const QRegularExpression& end : ends) {
        std::set<std::string> words;
        qsizetype found = 0;
        for (const QString& cell : cells) {
            if (const QRegularExpressionMatch match = end.match(cell); match.hasMatch()) {
                words.insert(match.captured(1).toStdString());
                ++found;
            }
        }
        if (words.size() > 1 && found * 2 > cells.size() && found >= fewestTextsAClass * std::ssize(words))
            return warn(source,
                        "Most texts in {} start or end with one of {}. If these are labels, the model will "
                        "only learn to read them: move them to a column called \"label\".",
                        excerpt(column), excerptList(std::vector(words.begin(), words.end())));
    }
}

bool fitsMost(const Lookalike& kind, const QStringList& cells)
{
    const QRegularExpression pattern = patternOf(kind);
    return 2 * std::ranges::count_if(cells,
                                     [&](const QString& cell) { return pattern.match(cell).hasMatch(); }) >
           cells.size();
}

/// A first column called "id;text;label" is a table whose rows could not be cut.
void refuseUncutRows(const Source& source)
{
    static const QRegularExpression separators(R"([,;|\t]|::)");
    const QString first = QString::fromStdString(source.table.columns.front().name);
    const QStringList names = first.split(separators);
    const auto isCommon = [](const QString& name) { return isCommonColumnName(name.toStdString()); };
    if ((source.table.columns.size() == 1 || (names.size() > 2 && !first.contains(' '))) &&
        std::ranges::count_if(names, isCommon) > 1)
        refuseAs(source, {"", "a table whose rows each stand in one cell",
                          "Split them with Text to Columns in a spreadsheet"});
}

void checkTexts(Source& source, const ReadOptions& options)
{
    const Table& table = source.table;
    const std::vector<std::size_t> texts = columnsWith(table.columns, Role::Text);
    constexpr std::size_t columnsToCheck = 10;
    for (const std::size_t at : std::span(texts).first(std::min(texts.size(), columnsToCheck))) {
        const std::string& name = table.columns[at].name;
        if (options.roles.contains(at) || std::ranges::count(options.textColumns, name) > 0)
            continue;
        const QStringList cells = sampledCells(table, at);
        const bool mustBeItems =
            !isVouchedFor(options) && !options.joinsProject && (table.columns.size() == 1 || !source.header);
        if (mustBeItems && source.format == "text" && fitsMost(taggedLines, cells))
            refuseAs(source, taggedLines);
        for (const Lookalike& kind : otherCells) {
            if (!fitsMost(kind, cells))
                continue;
            // In a table with other columns, such texts may be just what is to be labeled.
            if (mustBeItems)
                refuseAs(source, kind);
            warn(source, "The column {} holds {}, which are read as they stand. {}.", excerpt(name),
                 kind.what, kind.wayOut);
        }
        if (texts.size() == 1 && columnsWith(table.columns, Role::Label).empty())
            warnOfLabelsInText(source, name, cells);
    }
}

/// JSON may have the items in lists within its records, as paragraphs under titles.
void warnOfInnerRecords(Source& source)
{
    static const QRegularExpression records(R"(^\[\{.*?":"([^"\s]+ ){3})");
    constexpr std::size_t mostColumns = 100;
    const std::vector<Column>& columns = source.table.columns;
    if (!source.format.starts_with("json") || columns.size() > mostColumns)
        return;
    qsizetype longestText = 0;
    for (const std::size_t at : columnsWith(columns, Role::Text))
        longestText = std::max(longestText, sampledCells(source.table, at).join("").size());
    for (const std::size_t at : columnsWith(columns, Role::Ignored)) {
        const QStringList cells = sampledCells(source.table, at);
        if (2 * cells.filter(records).size() > cells.size() && cells.join("").size() > 20 * longestText)
            warn(source,
                 "Most of the text is in {}, which holds lists of records and is ignored. If those are the "
                 "items, save them as one list.",
                 excerpt(columns[at].name));
    }
}

void ignoreAsAnswers(Source& source, std::size_t at)
{
    source.table.columns[at].role = source.declaredRoles[at] = Role::Ignored;
    warn(
        source,
        "The column {} seems to hold answers, and is ignored. If they are the labels, choose it as the label "
        "column. If it describes the items, give it a role.",
        excerpt(source.table.columns[at].name));
}

bool hasFewValues(const Table& table, std::size_t column)
{
    constexpr qsizetype mostCodes = 10;
    if (table.columns[column].role != Role::Numeric)
        return table.columns[column].role == Role::Categorical;
    QStringList values = sampledCells(table, column);
    return values.removeDuplicates() > 0 && values.size() <= mostCodes;
}

/// A label column is told by its name. Where nothing has a name, a column of few values may be the label: any
/// that stands beside a text or a picture, and in other tables the first, the last or the only such column.
void ignoreNamelessLabels(Source& source, const ReadOptions& options)
{
    constexpr std::size_t fewestRows = 20;
    const std::vector<Column>& columns = source.table.columns;
    if (options.joinsProject || !columnsWith(columns, Role::Label).empty())
        return;
    std::vector<std::size_t> features;
    std::vector<std::size_t> suspects;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (isFeature(columns[at].role))
            features.push_back(at);
        if (hasFewValues(source.table, at))
            suspects.push_back(at);
    }
    if (!hasTextOrPicture(columns)) {
        if (options.labelColumn || source.table.rowCount() < fewestRows || features.size() < 2)
            return;
        // Of two columns, one must be left to learn from.
        const auto isInner = [&](std::size_t at) {
            return at != features.back() && (at != features.front() || features.size() == 2);
        };
        if (suspects.size() > 1)
            std::erase_if(suspects, isInner);
    }
    for (const std::size_t at : suspects) {
        if (!options.roles.contains(at))
            ignoreAsAnswers(source, at);
    }
}

void ignoreAnswerColumns(Source& source, const ReadOptions& options)
{
    static const QRegularExpression person(
        R"(^(annotator|annotated_by|labell?er|coder|rater|worker_id)(_id|_name)?$)");
    static const QRegularExpression answer(
        R"(^((annotator|labell?er|coder|rater|label)_?(\d+|[a-z])|(annotation|suggestion|prediction)s?(_?\d+)?)$|_(annotation|suggestion|prediction)s?(_|$)|^suggestions_|^(pred|predicted|suggested|model|majority|gold)_(label|class|category)$)");
    static const QRegularExpression certainty(R"(^label\d*_(confidence|agreement|probability)$)");
    static const QRegularExpression besidePerson(
        R"((^|_)(answer|response|decision|verdict|choice|vote|judge?ment)s?(_|$))");
    std::vector<Column>& columns = source.table.columns;
    const auto isLike = [](const QRegularExpression& pattern, const Column& column) {
        return pattern.match(QString::fromStdString(plainName(column.name))).hasMatch();
    };
    const bool namesPeople =
        std::ranges::any_of(columns, [&](const Column& column) { return isLike(person, column); });
    for (std::size_t at = 0; at < columns.size(); ++at) {
        Column& column = columns[at];
        const bool isAboutAnswer = isLike(person, column) || isLike(certainty, column);
        if ((column.role != Role::Categorical && column.role != Role::Numeric) ||
            options.roles.contains(at) ||
            !(isAboutAnswer || isLike(answer, column) || column.name.ends_with(".label") ||
              (namesPeople && isLike(besidePerson, column))))
            continue;
        if (isAboutAnswer)
            column.role = source.declaredRoles[at] = Role::Ignored;
        else
            ignoreAsAnswers(source, at);
    }
}

} // namespace

void refuseOtherText(const Source& source, const ReadOptions& options)
{
    if (isVouchedFor(options) ||
        (source.format != "csv" && source.format != "tsv" && source.format != "text"))
        return;
    constexpr std::size_t bytesToLookAt = 4096;
    const QString start = QString::fromStdString(sniffableText(FileBytes::start(source.path, bytesToLookAt)));
    for (const Lookalike& kind : otherTexts) {
        if (patternOf(kind).match(start).hasMatch())
            refuseAs(source, kind);
    }
}

void checkItems(Source& source, const ReadOptions& options)
{
    if (!isVouchedFor(options))
        refuseUncutRows(source);
    if (source.format == "json" && source.table.rowCount() == 1 && !options.joinsProject &&
        columnsWith(source.table.columns, Role::Text).empty())
        warn(source, "The file holds one record and no list, so it may be settings rather than data. It was "
                     "read as one item.");
    checkTexts(source, options);
    warnOfInnerRecords(source);
    if (source.header && source.format != "libsvm")
        ignoreAnswerColumns(source, options);
    if (!source.header)
        ignoreNamelessLabels(source, options);
}

} // namespace plateau
