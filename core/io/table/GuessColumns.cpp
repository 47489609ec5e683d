#include "core/io/table/GuessColumns.h"

#include "core/data/Cells.h"
#include "core/data/LabelLists.h"
#include "core/features/Encoder.h"
#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"
#include "core/io/table/ColumnNames.h"
#include "core/loop/Guessing.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace plateau {
namespace {

constexpr QLatin1String modelNames("gpt|claude|gemini|llama|mistral|qwen");

/// Such as "llm", "gpt_4o_label" and "guessed_label", but not "llm_tokens".
const QRegularExpression namedAfterModel("^(label_)?(guess(ed|es)?|llm|chat_?gpt|" + modelNames +
                                         ")\\d*(_?\\d+[a-z]?|_mini)*"
                                         "(?<answer>_(label|class|category|guess|answer|prediction))?$");

/// Such as "confidence" and "llm_probability".
bool namesConfidenceOf(const std::string& name, const std::string& guess)
{
    static const QRegularExpression pattern("^(?<model>.*?)_?(confidence|conf|probability|prob)$");
    const QRegularExpressionMatch match = pattern.match(QString::fromStdString(plainName(name)));
    return match.hasMatch() && plainName(guess).starts_with(match.captured("model").toStdString());
}

std::set<std::string> guessKeysIn(const Table& table, std::size_t column, bool holdsSets)
{
    constexpr std::size_t mostRows = 10'000;
    std::set<std::string> keys;
    for (const std::size_t row : spreadRows(table.rowCount(), mostRows)) {
        const std::string_view cell = table.cell(row, column);
        for (const std::string& name : holdsSets ? splitLabels(cell, ';') : std::vector{std::string(cell)}) {
            if (!isMissing(name))
                keys.insert(guessKey(name));
        }
    }
    return keys;
}

/// A column called "llm" may as well say which model wrote each text, or hold what it wrote.
bool holdsGuesses(const Table& table, const ReadOptions& options, std::span<const ColumnProfile> profiles,
                  std::size_t column)
{
    const QString name = QString::fromStdString(plainName(table.columns[column].name));
    const QRegularExpressionMatch match = namedAfterModel.match(name);
    const ColumnProfile& profile = profiles[column];
    if (!match.hasMatch() || profile.filled == 0)
        return false;
    std::set<std::string> known;
    for (const std::size_t label : columnsWith(table.columns, Role::Label)) {
        known = guessKeysIn(table, label, options.labelSets);
        if (!known.empty() && profiles[label].pointNumbers == profiles[label].filled &&
            table.columns[column].role == Role::Numeric)
            return true;
    }
    std::ranges::transform(options.classes, std::inserter(known, known.end()), guessKey);
    const std::set<std::string> guessed = guessKeysIn(table, column, options.labelSets);
    if (known.empty()) {
        const auto namesModel = [](const std::string& key) {
            static const QRegularExpression pattern("^(chat ?)?(" + modelNames + ")");
            return pattern.match(QString::fromStdString(key)).hasMatch();
        };
        return 2 * profile.distinct <= profile.filled &&
               (name.contains("guess") || match.hasCaptured("answer") ||
                std::ranges::none_of(guessed, namesModel));
    }
    const auto shared = std::size_t(
        std::ranges::count_if(guessed, [&](const std::string& key) { return known.contains(key); }));
    return 2 * shared >= std::min(known.size(), guessed.size());
}

} // namespace

void findGuessColumns(Source& source, const ReadOptions& options, std::span<const ColumnProfile> profiles,
                      const std::map<std::size_t, Role>& settled)
{
    std::vector<Column>& columns = source.table.columns;
    for (const Role role : {Role::Guess, Role::Confidence}) {
        if (columnsWith(columns, role).size() > 1)
            throw Error("Only one column of {} can have the role {}. Ignore the others.",
                        shownName(source.path), roleName(role));
    }
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (settled.contains(at) || !holdsGuesses(source.table, options, profiles, at))
            continue;
        // The guesses of a further model must not be shown with the item either.
        const bool isFirst = columnsWith(columns, Role::Guess).empty();
        columns[at].role = isFirst ? Role::Guess : Role::Ignored;
        const std::string message =
            fmt::format("The column {} seems to hold another model's guesses. {} If it is something else, "
                        "give it a role.",
                        excerpt(columns[at].name),
                        isFirst ? "The model starts from them, and they are hidden while you label."
                                : "It is ignored, as only one such column is used.");
        if (std::ranges::count(source.warnings, message, &Warning::message) == 0)
            source.warnings.push_back({0, message});
    }
    const std::vector<std::size_t> guess = columnsWith(columns, Role::Guess);
    for (std::size_t at = 0; at < columns.size() && !guess.empty(); ++at) {
        if (!settled.contains(at) && columns[at].role == Role::Numeric &&
            namesConfidenceOf(columns[at].name, columns[guess.front()].name) &&
            columnsWith(columns, Role::Confidence).empty())
            columns[at].role = Role::Confidence;
    }
}

} // namespace plateau
