#include "core/data/Pairs.h"
#include "core/io/Limits.h"
#include "core/io/arff/Arff.h"
#include "core/io/arff/ArffSyntax.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/libsvm/Libsvm.h"
#include "core/io/table/Layouts.h"

#include <QFileInfo>

namespace plateau {
namespace {

/// A column as one attribute, or a Vector column as `count` of them.
struct ArffField
{
    std::size_t column = 0;
    bool isNumber = false;
    bool isVector = false;
    std::vector<std::string_view> values; ///< If it is nominal.
    std::size_t firstIndex = 0;
    std::size_t count = 1;
};

/// Vectors come first, so that their indices stay as they are, and the label last.
std::vector<ArffField> planArffFields(const Output& output, const Progress& progress)
{
    const Table& table = output.table;
    std::vector<ArffField> fields;
    for (const Column& column : table.columns) {
        const bool isLabel = column.role == Role::Label;
        ArffField& field = fields.emplace_back();
        field.column = fields.size() - 1;
        field.isNumber = column.role == Role::Numeric || field.column == output.confidenceColumn ||
                         ((isLabel || field.column == output.predictionColumn) && output.classes.empty());
        field.isVector = column.role == Role::Vector;
        field.firstIndex = column.name == vectorColumnName(1) ? 1 : 0;
        if (isLabel)
            field.values.assign(output.classes.begin(), output.classes.end());
    }
    std::vector<std::set<std::string_view>> seen(fields.size());
    std::vector<Pair> pairs;
    const auto writeRow = [&](std::size_t, std::span<std::string_view> cells) {
        for (ArffField& field : fields) {
            const std::string_view cell = cells[field.column];
            if (table.columns[field.column].role == Role::Categorical && !cell.empty())
                seen[field.column].insert(cell);
            // Text is never lost: a column that has any is written as text.
            if (field.isNumber && !parseNumber(cell, table.columns[field.column].decimalComma) &&
                !isMissing(cell))
                field.isNumber = false;
            if (!field.isVector)
                continue;
            field.isVector = readPairs(cell, pairs).empty();
            if (!pairs.empty()) {
                field.firstIndex = std::min(field.firstIndex, std::size_t(pairs.front().index));
                field.count = std::max(field.count, std::size_t(pairs.back().index));
            }
        }
    };
    forEachRow(table, writeRow, progress);
    for (ArffField& field : fields) {
        field.values.insert(field.values.end(), seen[field.column].begin(), seen[field.column].end());
        field.count = field.isVector ? field.count + 1 - field.firstIndex : 1;
        if (field.count + fields.size() > limits::sparseAttributes)
            throw Error("ARFF would need a line for each of {} features. Export as LIBSVM.", field.count);
    }
    std::ranges::stable_sort(fields, {}, [&](const ArffField& field) {
        return int(table.columns[field.column].role == Role::Label) - int(field.isVector);
    });
    return fields;
}

void writeArffHeader(AtomicFile& file, const QString& path, const Table& table,
                     std::span<const ArffField> fields)
{
    for (const std::size_t label : columnsWith(table.columns, Role::Label))
        file.write(fmt::format("{} {}\n", arffClassComment, arffQuoted(table.columns[label].name)));
    file.write(fmt::format("@relation {}\n\n", arffQuoted(QFileInfo(path).completeBaseName().toStdString())));
    for (const ArffField& field : fields) {
        const std::string& name = table.columns[field.column].name;
        std::string type = field.isNumber || field.isVector ? "numeric" : "string";
        if (!field.values.empty()) {
            type.clear();
            for (const std::string_view value : field.values)
                type += (type.empty() ? "{" : ",") + arffQuoted(value);
            type += '}';
        }
        for (std::size_t at = 0; at < field.count; ++at) {
            const std::string own =
                field.isVector ? fmt::format("{} #{}", name, at + field.firstIndex) : name;
            file.write(fmt::format("@attribute {} {}\n", arffQuoted(own), type));
        }
    }
    file.write("\n@data\n");
}

std::string arffValueOf(std::string_view cell, const ArffField& field, const Column& column)
{
    if (!field.isNumber)
        return cell.empty() ? "?" : arffQuoted(cell);
    if (!column.decimalComma && plainNumber(cell))
        return std::string(cell);
    const std::optional<double> number = parseNumber(cell, column.decimalComma);
    return number ? fmt::format("{}", *number) : "?";
}

} // namespace

std::vector<std::string> writeArff(const QString& path, const Output& output, const WriteOptions&,
                                   const Progress& progress)
{
    const Table& table = output.table;
    const std::vector<ArffField> fields = planArffFields(output, progress);
    const bool isSparse = std::ranges::any_of(fields, &ArffField::isVector);
    AtomicFile file(path);
    writeArffHeader(file, path, table, fields);

    std::vector<Pair> pairs;
    const auto writeRow = [&](std::size_t, std::span<std::string_view> cells) {
        std::string line;
        const auto add = [&](std::size_t attribute, std::string_view value) {
            line += line.empty() ? "" : ",";
            line += isSparse ? fmt::format("{} ", attribute) : "";
            line += value;
        };
        for (std::size_t attribute = 0; const ArffField& field : fields) {
            if (field.isVector) {
                readPairs(cells[field.column], pairs);
                for (const Pair& pair : pairs)
                    add(attribute + std::size_t(pair.index) - field.firstIndex, pair.text);
            } else {
                add(attribute, arffValueOf(cells[field.column], field, table.columns[field.column]));
            }
            attribute += field.count;
        }
        file.write(isSparse ? '{' + line + "}\n" : line + '\n');
    };
    forEachRow(table, writeRow, progress);
    file.commit();

    std::vector<std::string> warnings;
    for (const ArffField& field : fields) {
        const Column& column = table.columns[field.column];
        if ((column.role == Role::Numeric && !field.isNumber) ||
            (column.role == Role::Vector && !field.isVector))
            warnings.push_back(
                fmt::format("The column \"{}\" has cells that are not numbers, so it is a string "
                            "attribute.",
                            column.name));
    }
    return warnings;
}

} // namespace plateau
