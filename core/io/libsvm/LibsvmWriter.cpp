#include "core/data/Cells.h"
#include "core/data/Dataset.h"
#include "core/data/Pairs.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/libsvm/Libsvm.h"
#include "core/io/libsvm/LibsvmNames.h"
#include "core/io/table/Layouts.h"

#include <QCryptographicHash>

#include <algorithm>

namespace plateau {
namespace {

/// Classes that are whole numbers keep them. Otherwise they are numbered from 1.
std::map<std::string, int, std::less<>> numberClasses(const std::vector<std::string>& classes)
{
    const auto asWhole = [](const std::string& name) { return QString::fromStdString(name).toShort(); };
    const bool areWhole = std::ranges::all_of(
        classes, [&](const std::string& name) { return std::to_string(asWhole(name)) == name; });
    std::map<std::string, int, std::less<>> numbers;
    for (int next = 1; const std::string& name : classes)
        numbers[name] = areWhole ? asWhole(name) : next++;
    return numbers;
}

template <typename Number>
void appendLibsvmPair(std::string& line, std::int64_t index, Number value)
{
    if (value != 0)
        line += fmt::format(" {}:{}", index, value);
}

void appendModelFeatures(std::string& line, const Dataset& data, Eigen::Index row)
{
    if (data.isSparse()) {
        for (SparseRows::InnerIterator entry(data.sparse(), row); entry; ++entry)
            appendLibsvmPair(line, entry.col() + 1, entry.value());
        return;
    }
    for (Eigen::Index column = 0; column < data.columns(); ++column)
        appendLibsvmPair(line, column + 1, data.dense()(row, column));
}

/// Appends the cells of the columns `numbers` in their order, then those of `vectors`.
/// @return the last index that the line could have used.
std::size_t appendCellFeatures(std::string& line, std::span<const Column> columns,
                               std::span<const std::size_t> numbers, std::span<const std::size_t> vectors,
                               std::span<const std::string_view> cells)
{
    std::int64_t last = 0;
    for (const std::size_t column : numbers)
        appendLibsvmPair(line, ++last, parseNumber(cells[column], columns[column].decimalComma).value());
    std::size_t count = numbers.size();
    std::vector<Pair> pairs;
    for (const std::size_t column : vectors) {
        readPairs(cells[column], pairs);
        // A column that the user made a Vector may count from 0 as well.
        last += columns[column].name == vectorColumnName(1) ? 0 : 1;
        for (const Pair& pair : pairs) {
            if (pair.index == 0 && columns[column].name == vectorColumnName(1))
                throw Error("The column \"features\" has the index 0. Call it \"{}\".", vectorColumnName(0));
            appendLibsvmPair(line, last + pair.index, pair.value);
            count = std::max(count, std::size_t(last + pair.index));
        }
    }
    return count;
}

} // namespace

bool libsvmNeedsFeatures(const Table& table)
{
    const auto isWordOrPicture = [](const Column& column) {
        return column.role == Role::Text || column.role == Role::Categorical || column.role == Role::Image;
    };
    if (columnsWith(table.columns, Role::Vector).size() > 1 ||
        std::ranges::any_of(table.columns, isWordOrPicture))
        return true;
    // LIBSVM has no missing values: what a line leaves out is 0.
    std::vector<std::string_view> cells;
    std::vector<Pair> pairs;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        table.split(row, cells);
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const Column& column = table.columns[at];
            if ((column.role == Role::Numeric && !parseNumber(cells[at], column.decimalComma)) ||
                (column.role == Role::Vector && !readPairs(cells[at], pairs).empty()))
                return true;
        }
    }
    return false;
}

std::vector<std::string> writeLibsvm(const QString& path, const Output& output, const WriteOptions&,
                                     const Progress& progress)
{
    const Table& table = output.table;
    const std::vector<Column>& columns = table.columns;
    output.checkSideFile(libsvmNamesPath(path));
    const std::vector<std::size_t> label = columnsWith(table.columns, Role::Label);
    if (label.empty() || (!output.features && libsvmNeedsFeatures(table)))
        throw Error(
            "A LIBSVM file holds a label and numbers, which this data is not. Choose another format.");

    const auto numbers = numberClasses(output.classes);
    LibsvmNames names;
    for (const std::string& name : output.classes)
        names.classes[std::to_string(numbers.at(name))] = name;
    const std::vector<std::size_t> numeric = columnsWith(columns, Role::Numeric);
    const std::vector<std::size_t> vectors = columnsWith(columns, Role::Vector);
    names.featureCount = numeric.size();
    AtomicFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const auto writeRow = [&](std::size_t row, std::span<std::string_view> cells) {
        const std::string_view cell = cells[label.front()];
        std::string line;
        if (const auto number = numbers.find(cell); number != numbers.end())
            line = std::to_string(number->second);
        else if (const auto target = parseNumber(cell, table.columns[label.front()].decimalComma))
            line = fmt::format("{}", *target);
        else
            throw Error("The label \"{}\" is neither a class nor a number. Choose another format.", cell);
        const std::size_t item = output.items.empty() ? row : std::size_t(output.items[row]);
        names.items.push_back(item + 1);
        if (output.features)
            appendModelFeatures(line, *output.features, Eigen::Index(item));
        else
            names.featureCount =
                std::max(names.featureCount, appendCellFeatures(line, columns, numeric, vectors, cells));
        line += '\n';
        file.write(line);
        hash.addData(QByteArrayView(line));
    };
    forEachRow(table, writeRow, progress);

    std::vector<std::string> warnings;
    if (output.features) {
        names.featureCount = std::size_t(output.features->columns());
        warnings.emplace_back("LIBSVM holds neither text nor missing values, so the file has the model's "
                              "features, not the cells.");
    } else {
        for (const std::size_t column : numeric)
            names.features.push_back(columns[column].name);
    }
    if (output.isAdded(columns.size() - 1))
        warnings.emplace_back(
            "LIBSVM has no place for added columns such as predictions. They are left out.");
    names.sha256 = hash.result().toHex();
    writeLibsvmNames(path, names);
    file.commit();
    return warnings;
}

} // namespace plateau
