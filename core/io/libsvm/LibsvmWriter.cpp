#include "core/data/Cells.h"
#include "core/data/Dataset.h"
#include "core/data/Pairs.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/libsvm/Libsvm.h"
#include "core/io/libsvm/LibsvmNames.h"

#include <QCryptographicHash>

#include <algorithm>

namespace plateau {
namespace {

/// Classes that are whole numbers keep them. Otherwise they are numbered from 1, and 0 is free for "none".
std::map<std::string, int, std::less<>> numberClasses(const std::vector<std::string>& classes)
{
    const auto asWhole = [](const std::string& name) { return QString::fromStdString(name).toShort(); };
    const bool areWhole = std::ranges::all_of(
        classes, [&](const std::string& name) { return std::to_string(asWhole(name)) == name; });
    std::map<std::string, int, std::less<>> numbers;
    for (int next = 1; const std::string& name : classes)
        numbers[name] = areWhole ? asWhole(name) : next++;
    int unused = 0;
    while (numbers.contains(std::to_string(unused)) && areWhole)
        --unused;
    numbers[""] = unused;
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

/// The numeric columns in their order, then the Vector column.
class CellFeatures
{
public:
    explicit CellFeatures(std::span<const Column> columns)
        : m_columns(columns)
        , m_numbers(columnsWith(columns, Role::Numeric))
        , m_vectors(columnsWith(columns, Role::Vector))
        , m_count(m_numbers.size())
    {
    }

    void append(std::string& line, std::span<const std::string_view> cells)
    {
        std::int64_t last = 0;
        for (const std::size_t column : m_numbers) {
            const std::optional<double> number = parseNumber(cells[column], m_columns[column].decimalComma);
            m_missing += number ? 0 : 1;
            appendLibsvmPair(line, ++last, number.value_or(0));
        }
        for (const std::size_t column : m_vectors) {
            m_missing += readPairs(cells[column], m_pairs).empty() ? 0 : 1;
            // A column that the user made a Vector may count from 0 as well.
            last += m_columns[column].name == vectorColumnName(1) ? 0 : 1;
            for (const Pair& pair : m_pairs) {
                if (pair.index == 0 && m_columns[column].name == vectorColumnName(1))
                    throw Error("The column \"features\" has the index 0. Call it \"{}\".",
                                vectorColumnName(0));
                appendLibsvmPair(line, last + pair.index, pair.value);
                m_count = std::max(m_count, std::size_t(last + pair.index));
            }
        }
    }

    void describe(LibsvmNames& names) const
    {
        for (const std::size_t column : m_numbers)
            names.features.push_back(m_columns[column].name);
        names.featureCount = m_count;
    }

    [[nodiscard]] std::size_t missing() const { return m_missing; }

private:
    std::span<const Column> m_columns;
    std::vector<std::size_t> m_numbers;
    std::vector<std::size_t> m_vectors;
    std::vector<Pair> m_pairs;
    std::size_t m_count;
    std::size_t m_missing = 0;
};

} // namespace

bool libsvmNeedsFeatures(std::span<const Column> columns)
{
    return columnsWith(columns, Role::Vector).size() > 1 ||
           std::ranges::any_of(columns, [](const Column& column) {
               return column.role == Role::Text || column.role == Role::Categorical ||
                      column.role == Role::Image;
           });
}

std::vector<std::string> writeLibsvm(const QString& path, const Output& output, const WriteOptions&,
                                     const Progress& progress)
{
    const Table& table = output.table;
    const std::vector<Column>& columns = table.columns;
    output.checkSideFile(libsvmNamesPath(path));
    const std::vector<std::size_t> label = columnsWith(table.columns, Role::Label);
    if (label.empty() || (!output.features && libsvmNeedsFeatures(columns)))
        throw Error(
            "A LIBSVM file holds a label and numbers, which this data is not. Choose another format.");

    const auto numbers = numberClasses(output.classes);
    LibsvmNames names;
    for (const std::string& name : output.classes)
        names.classes[std::to_string(numbers.at(name))] = name;
    CellFeatures cellFeatures(columns);
    AtomicFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    std::vector<std::string_view> cells;
    std::size_t unlabeled = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (row % 256 == 0)
            progress.step("Writing", row, table.rowCount());
        table.split(row, cells);
        const std::string_view cell = cells[label.front()];
        unlabeled += cell.empty() ? 1 : 0;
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
            cellFeatures.append(line, cells);
        line += '\n';
        file.write(line);
        hash.addData(QByteArrayView(line));
    }

    std::vector<std::string> warnings;
    if (unlabeled > 0 && output.classes.empty() && unlabeled < table.rowCount())
        throw Error("LIBSVM cannot tell an unlabeled item from a number. Export only the labeled items.");
    if (unlabeled > 0) {
        names.classes[std::to_string(numbers.at(""))] = "";
        warnings.push_back(fmt::format("LIBSVM has no \"unlabeled\", so such items ({}) have the label {}. "
                                       "Leave them out before you train on the file.",
                                       unlabeled, numbers.at("")));
    }
    if (output.features) {
        names.featureCount = std::size_t(output.features->columns());
        warnings.emplace_back(
            "LIBSVM holds only numbers, so the file has the model's features, not the cells.");
    } else {
        cellFeatures.describe(names);
    }
    if (cellFeatures.missing() > 0)
        warnings.push_back(
            fmt::format("LIBSVM has no missing values, so such cells ({}) count as 0. ARFF and "
                        "CSV keep them.",
                        cellFeatures.missing()));
    if (output.isAdded(columns.size() - 1))
        warnings.emplace_back(
            "LIBSVM has no place for added columns such as predictions. They are left out.");
    names.sha256 = hash.result().toHex();
    writeLibsvmNames(path, names);
    file.commit();
    return warnings;
}

} // namespace plateau
