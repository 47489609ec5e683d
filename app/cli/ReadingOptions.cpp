#include "app/cli/ReadingOptions.h"

#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/io/Formats.h"
#include "core/io/Npy.h"
#include "core/io/exported/ReadBack.h"
#include "core/project/intake/RowTargets.h"
#include "core/task/TaskTraits.h"

namespace plateau::cli {
namespace {

void setDelimiter(ReadOptions& reading, const Value& value)
{
    const std::map<std::string, char> names{{"tab", '\t'},      {"\\t", '\t'},  {"comma", ','},
                                            {"semicolon", ';'}, {"space", ' '}, {"pipe", '|'}};
    if (names.contains(value.text))
        reading.delimiter = names.at(value.text);
    else if (value.text.size() == 1 && value.text.find_first_of("\"\r\n") == std::string::npos)
        reading.delimiter = value.text.front();
    else
        value.refuse("tab, comma, semicolon, space, pipe, or one ASCII character that is no quotation mark");
}

void setQuotes(ReadOptions& reading, const Value& value)
{
    if (value.text != "none" && value.text != "double")
        value.refuse("none or double");
    reading.quotes = value.text == "double";
}

void addRole(ReadOptions& reading, const Value& value)
{
    const std::size_t equals = value.text.rfind('=');
    if (equals == std::string::npos)
        value.refuse("COLUMN=ROLE");
    reading.namedRoles.emplace_back(value.text.substr(0, equals),
                                    asUsage([&] { return roleNamed(value.text.substr(equals + 1)); }));
}

void setDataFormat(ReadOptions& reading, const Value& value)
{
    reading.format = asUsage([&] { return formatNamed(value.text, Access::Read).name; });
}

std::vector<OptionRow<ReadOptions>> readingRows()
{
    return {
        {{"--label-column", "COLUMN",
          "The column of labels, by name or by position from 1; \"\" if there is none."},
         [](ReadOptions& reading, const Value& value) { reading.labelColumn = value.text; }},
        {{"--task", "classify|regress|multilabel",
          "Whether an item has one class, a number, or any number of classes. --model gpr implies regress."},
         [](ReadOptions& reading, const Value& value) {
             if (!findTask(value.text))
                 value.refuse("classify or regress, or multilabel");
             reading.labelSets = readOptionsFor(findTask(value.text)->task).labelSets;
         }},
        {{"--label-separator", "CHARACTER",
          "With --task multilabel: what stands between the classes in a cell."},
         [](ReadOptions& reading, const Value& value) {
             if (value.text.size() != 1)
                 value.refuse("one ASCII character");
             reading.labelSeparator = value.text.front();
         }},
        {{"--class", "NAME", "Declare a class. May be repeated."},
         [](ReadOptions& reading, const Value& value) { reading.classes.push_back(value.text); }},
        {{"--unlabeled", "VALUE",
          "A label cell that means \"no label yet\", such as -1 or NA. May be repeated."},
         [](ReadOptions& reading, const Value& value) { reading.unlabeled.push_back(value.text); }},
        {{"--text-column", "COLUMN", "Read it as free text. May be repeated."},
         [](ReadOptions& reading, const Value& value) { reading.textColumns.push_back(value.text); }},
        {{"--ignore-column", "COLUMN", "Keep it, but do not learn from it. May be repeated."},
         [](ReadOptions& reading, const Value& value) { reading.ignoredColumns.push_back(value.text); }},
        {{"--role", "COLUMN=ROLE",
          "numeric, categorical, text, image, vector, label, ignored, guess (another model's prediction of "
          "the label) or confidence (of that guess). May be repeated."},
         addRole},
        {{"--data-format", "FORMAT", formatNames(Access::Read) + "."}, setDataFormat},
        {{"--sheet", "SHEET", "The sheet of a workbook, or the list in JSON, by name or by position from 1."},
         [](ReadOptions& reading, const Value& value) { reading.sheet = value.text; }},
        {{"--encoding", "NAME", "Such as utf-8, windows-1252 or gb18030."},
         [](ReadOptions& reading, const Value& value) { reading.encoding = value.text; }},
        {{"--delimiter", "CHARACTER", "One character, or tab, comma, semicolon, space or pipe."},
         setDelimiter},
        {{"--quotes", "none|double", "With none, a quotation mark is an ordinary character."}, setQuotes},
        {{"--index-base", "0|1", "The index of the first feature in a LIBSVM file."},
         [](ReadOptions& reading, const Value& value) { reading.indexBase = int(value.whole(0, 1)); }},
        {{"--embeddings", "FILE.npy", "Learn from these vectors, a row an item, in place of the columns."},
         [](ReadOptions&, const Value&) {}},
        {{"--header", "", "The first row names the columns."},
         [](ReadOptions& reading, const Value&) { reading.header = true; }},
        {{"--no-header", "", "The first row is an item."},
         [](ReadOptions& reading, const Value&) { reading.header = false; }},
    };
}

} // namespace

OptionGroup readingOptions()
{
    return groupOf("Reading options (what is not given is guessed)", readingRows());
}

ReadOptions readOptionsFrom(const Arguments& arguments)
{
    if (arguments.has("--header") && arguments.has("--no-header"))
        throw UsageError("Give --header or --no-header, not both.");
    return applyRows(arguments, readingRows());
}

std::vector<std::string> warningTexts(const std::string& file, const std::vector<Warning>& warnings)
{
    std::vector<std::string> texts;
    for (const Warning& warning : warnings) {
        const std::string line = warning.line == 0 ? "" : fmt::format(", line {}", warning.line);
        texts.push_back(fmt::format("{}{}: {}", file, line, withFlag(warning.message, warning.remedy)));
    }
    return texts;
}

void printWarnings(const std::string& file, const std::vector<Warning>& warnings)
{
    printWarnings(warningTexts(file, warnings));
}

Source readData(const QString& path, const Arguments& arguments, const std::string& embeddings, Task task,
                const std::vector<std::string>& projectClasses)
{
    ReadOptions reading = readOptionsFrom(arguments);
    reading.labelSets = reading.labelSets || readOptionsFor(task).labelSets;
    reading.joinsProject = !projectClasses.empty();
    reading.classes.insert(reading.classes.end(), projectClasses.begin(), projectClasses.end());
    if (reading.labelSeparator != 0 && !reading.labelSets)
        throw UsageError("--label-separator needs --task multilabel.");
    Source source = readSource(path, reading, ProgressLine().progress());
    if (!arguments.has("--task") && !reading.joinsProject && isSetExport(source)) {
        reading.labelSets = true;
        source = readSource(path, reading, ProgressLine().progress());
    }

    printWarnings(path.toStdString(), source.warnings);
    if (const auto file = arguments.value(embeddings))
        source.table.embeddings = readEmbeddings(file->path(), source, ProgressLine().progress());
    return source;
}

} // namespace plateau::cli
