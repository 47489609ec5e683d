#include "core/data/GivenLabels.h"
#include "core/data/NumberLabels.h"
#include "core/data/Pairs.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/files/LineWalk.h"
#include "core/io/files/TextFile.h"
#include "core/io/libsvm/Libsvm.h"
#include "core/io/libsvm/LibsvmNames.h"
#include "core/io/table/Layouts.h"

namespace plateau {
namespace {

struct LibsvmRow
{
    std::string label; ///< In one spelling, so that +1 and 1.0 are the same.
    std::string_view query;
    std::string_view comment;
    std::string_view features;
    std::vector<Pair> pairs;

    /// @return the word that cannot be read; empty if all is well.
    std::string_view read(std::string_view line)
    {
        const std::size_t hash = line.find('#');
        comment = hash == std::string_view::npos ? std::string_view() : trimmed(line.substr(hash + 1));
        features = trimmed(line.substr(0, hash));
        const auto peek = [this] { return features.substr(0, features.find_first_of(" \t")); };
        label.clear();
        query = {};
        if (const std::string_view word = peek(); word.find(':') == std::string_view::npos) {
            for (std::string_view rest = word; !rest.empty();) {
                const std::optional<double> number = plainNumber(takeUntil(rest, ','));
                if (!number)
                    return word;
                label += fmt::format("{}{}", label.empty() ? "" : ",", *number + 0.0);
            }
            features = trimmed(features.substr(word.size()));
        }
        if (const std::string_view word = peek(); word.starts_with("qid:")) {
            query = word.substr(4);
            features = trimmed(features.substr(word.size()));
        }
        return readPairs(features, pairs);
    }
};

/// What a first pass finds.
struct LibsvmShape
{
    std::size_t rows = 0;
    std::size_t values = 0;
    std::size_t lastIndex = 0;
    std::size_t lineOfZero = 0; ///< The first that has the index 0.
    bool hasQueries = false;
    bool hasComments = false;
    std::vector<std::size_t> badLines;
    std::string firstFault;
};

LibsvmShape measureLibsvm(Source& source, std::string_view text, const Progress& progress)
{
    LibsvmShape shape;
    LibsvmRow row;
    std::vector<std::size_t> multiLines;
    for (LineWalk lines(text); lines.next();) {
        if (lines.number() % 1024 == 0)
            progress.step("Checking", lines.offset(), text.size());
        if (lines.line().size() > limits::cellBytes || shape.rows == limits::rows)
            throw Error("{}, line {}: a file can have {} rows of up to {} MiB. Split it.",
                        shownName(source.path), lines.number(), limits::rows,
                        limits::cellBytes / limits::mebibyte);
        if (lines.line().starts_with('#'))
            continue;
        if (const std::string_view bad = row.read(lines.line()); !bad.empty()) {
            if (shape.badLines.empty())
                shape.firstFault = excerpt(bad);
            shape.badLines.push_back(lines.number());
            continue;
        }
        if (row.label.find(',') != std::string::npos)
            multiLines.push_back(lines.number());
        ++shape.rows;
        shape.values += row.pairs.size();
        shape.hasQueries |= !row.query.empty();
        shape.hasComments |= !row.comment.empty();
        if (row.pairs.empty())
            continue;
        shape.lastIndex = std::max(shape.lastIndex, std::size_t(row.pairs.back().index));
        if (row.pairs.front().index == 0 && shape.lineOfZero == 0)
            shape.lineOfZero = lines.number();
    }
    if (!source.hasLabelSets)
        warnOfLines(
            source, multiLines,
            "The row has several labels. An item has one class, so they count as a class of their own.");
    return shape;
}

std::optional<std::int32_t> featureIndexOf(const Column& column)
{
    if (!column.name.starts_with(featureColumnStem))
        return std::nullopt;
    return exactNumber<std::int32_t>(std::string_view(column.name).substr(featureColumnStem.size()));
}

} // namespace

Match sniffLibsvm(const Probe& probe)
{
    const bool isNamed =
        probe.extension == "libsvm" || probe.extension == "svmlight" || probe.extension == "svm";
    std::string_view start = probe.start;
    if (start.size() > 30'000) // Its last word may be cut off.
        start = start.substr(0, start.find_last_of(" \t\r\n"));
    std::size_t fitting = 0;
    std::size_t others = 0;
    std::size_t pairs = 0;
    LibsvmRow row;
    for (LineWalk lines(start); lines.next() && fitting + others < 100;) {
        if (lines.line().starts_with('#'))
            continue;
        const bool fits = row.read(lines.line()).empty();
        ++(fits ? fitting : others);
        // Without a label, "12:30" is more likely a time of day.
        pairs += fits && !row.label.empty() ? row.pairs.size() : 0;
    }
    if (pairs > 0 && others * 10 <= fitting)
        return others == 0 || isNamed || pairs > fitting ? Match::Certain : Match::No;
    return isNamed ? Match::Certain : Match::No;
}

void readLibsvm(Source& source, const ReadOptions& options, const Progress& progress)
{
    TextFile file(source, options, progress);
    const LibsvmShape shape = measureLibsvm(source, file.text(), progress);
    refuseLines(
        source, shape.badLines,
        fmt::format("The row must be a number, then index:value pairs with each index once. Correct it; the "
                    "file's first such fault is {}.",
                    shape.firstFault));
    source.header = false;
    if (shape.rows == 0)
        return;
    const int base = options.indexBase.value_or(shape.lineOfZero > 0 ? 0 : 1);
    if (base == 1 && shape.lineOfZero > 0)
        throw Error("{}, line {}: a feature has the index 0, so the file does not count from 1. Let it count "
                    "from 0.",
                    shownName(source.path), shape.lineOfZero);
    source.indexBase = base;
    const LibsvmNames names = readLibsvmNames(source, file.text()).value_or(LibsvmNames());
    const std::size_t width = std::max(shape.lastIndex + 1 - std::size_t(base), names.featureCount);
    const bool isFull = width * shape.rows <= 4 * shape.values && width + 4 <= limits::columns;
    const bool isSparse = !isFull && (width > mostSparseColumns || width * shape.rows > 50'000'000);
    const bool hasItems = names.items.size() == shape.rows;

    const auto add = [&](std::string name, Role role) {
        source.declaredRoles[source.table.columns.size()] = role;
        source.table.columns.push_back({std::move(name), role});
    };
    if (isSparse)
        add(std::string(vectorColumnName(base)), Role::Vector);
    for (std::size_t at = 0; at < width && !isSparse; ++at)
        add(fmt::format("{}{}", featureColumnStem, at + std::size_t(base)), Role::Numeric);
    const std::size_t labelAt = source.table.columns.size();
    add("label", Role::Label);
    if (shape.hasQueries)
        add("qid", Role::Ignored);
    if (shape.hasComments)
        add("comment", Role::Ignored);
    if (hasItems)
        add("item", Role::Ignored);

    LibsvmRow row;
    std::vector<std::string_view> cells;
    for (LineWalk lines(file.text()); lines.next();) {
        file.reached(lines.offset(), progress);
        if (lines.line().starts_with('#') || !row.read(lines.line()).empty())
            continue;
        cells.assign(labelAt, isSparse ? row.features : "0");
        for (std::size_t at = 0; at < row.pairs.size() && !isSparse; ++at)
            cells[std::size_t(row.pairs[at].index - base)] = row.pairs[at].text;
        const auto named = names.classes.find(row.label);
        cells.emplace_back(named == names.classes.end() ? row.label : named->second);
        if (shape.hasQueries)
            cells.push_back(row.query);
        if (shape.hasComments)
            cells.push_back(row.comment);
        const std::string item = hasItems ? std::to_string(names.items[source.table.rowCount()]) : "";
        if (hasItems)
            cells.emplace_back(item);
        source.table.append(cells);
    }
    // Whole numbers may be classes or measurements, and only an export's side file says which.
    if (hasItems && looksContinuous(source.table) != names.classes.empty()) {
        add(std::string(labelKindColumnName), Role::Ignored);
        rewriteRows(source.table, [&](std::size_t, std::vector<std::string>& filled) {
            filled.back() = names.classes.empty() ? kindNumber : kindClass;
            return true;
        });
    }
}

std::optional<Table> matchLibsvm(const Source& source, std::span<const Column> columns)
{
    const auto fits = [](const Column& column) {
        return column.role == Role::Label || column.role == Role::Ignored || column.role == Role::Vector ||
               featureIndexOf(column);
    };
    if (source.format != "libsvm" || !std::ranges::all_of(columns, fits))
        return std::nullopt;
    const std::vector<Column>& present = source.table.columns;
    std::vector<std::optional<std::int32_t>> given(present.size());
    std::ranges::transform(present, given.begin(), featureIndexOf);
    std::vector<std::optional<std::int32_t>> wanted(columns.size());
    std::ranges::transform(columns, wanted.begin(), featureIndexOf);

    Table table;
    table.columns.assign(columns.begin(), columns.end());
    std::vector<std::string_view> cells(columns.size());
    std::vector<Pair> pairs;
    forEachRow(source.table, [&](std::size_t, std::span<std::string_view> read) {
        std::string features;
        std::string_view label;
        for (std::size_t at = 0; at < present.size(); ++at) {
            if (present[at].role == Role::Label)
                label = read[at];
            else if (present[at].role == Role::Vector)
                features = read[at];
            else if (given[at] && read[at] != "0")
                features += fmt::format("{}:{} ", *given[at], read[at]);
        }
        readPairs(features, pairs);
        for (std::size_t at = 0; at < columns.size(); ++at) {
            if (columns[at].role == Role::Label) {
                cells[at] = label;
            } else if (columns[at].role == Role::Vector) {
                cells[at] = trimmed(features);
            } else if (wanted[at]) {
                const auto found = std::ranges::lower_bound(pairs, *wanted[at], {}, &Pair::index);
                cells[at] = found != pairs.end() && found->index == *wanted[at] ? found->text : "0";
            }
        }
        table.append(cells);
    });
    table.embeddings = source.table.embeddings;
    return table;
}

} // namespace plateau
