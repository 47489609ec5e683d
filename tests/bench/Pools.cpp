#include "core/base/Error.h"
#include "core/base/Random.h"
#include "core/io/files/AtomicFile.h"
#include "tests/bench/Bench.h"

#include <QFile>

#include <fmt/format.h>

#include <functional>

namespace plateau::bench {
namespace {

using RowMaker = std::function<void(std::size_t itemClass, Random& random, std::string& line)>;

void makePool(const QString& pool, std::string_view header, std::size_t rows, std::size_t classes,
              const RowMaker& makeRow)
{
    AtomicFile cells(pool + ".csv");
    AtomicFile truth(pool + ".truth");
    cells.write(header);
    Random random(1);
    std::string line;
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t itemClass = random.below(classes);
        line.clear();
        makeRow(itemClass, random, line);
        line.back() = '\n';
        cells.write(line);
        truth.write(std::string(1, char(itemClass)));
    }
    cells.commit();
    truth.commit();
}

constexpr int columns = 50;

std::string numberHeader()
{
    std::string header;
    for (int column = 1; column <= columns; ++column)
        header += fmt::format("x{}{}", column, column == columns ? '\n' : ',');
    return header;
}

/// Common words are short, as in any language.
void spell(std::size_t word, std::string& text)
{
    constexpr std::string_view consonants = "bdfghklmnprstvz";
    constexpr std::string_view vowels = "aeiou";
    for (; word > 0; word /= consonants.size() * vowels.size()) {
        text += consonants[word % consonants.size()];
        text += vowels[word / consonants.size() % vowels.size()];
    }
}

} // namespace

void makeNumbers(const QString& pool, std::size_t rows)
{
    makePool(pool, numberHeader(), rows, 2, [](std::size_t itemClass, Random& random, std::string& line) {
        // The best possible accuracy is 92%. The digits are those that pandas writes for a float32.
        for (int column = 0; column < columns; ++column)
            fmt::format_to(std::back_inserter(line), "{},", float(random.normal() + 0.4 * double(itemClass)));
    });
}

void makeClasses(const QString& pool, std::size_t rows)
{
    makePool(pool, numberHeader(), rows, 200, [](std::size_t itemClass, Random& random, std::string& line) {
        Random centre(2, itemClass);
        for (int column = 0; column < columns; ++column)
            fmt::format_to(std::back_inserter(line), "{},", float(random.normal() + 0.6 * centre.normal()));
    });
}

void makeTexts(const QString& pool, std::size_t rows)
{
    makePool(pool, "text\n", rows, 4, [](std::size_t topic, Random& random, std::string& line) {
        // Word frequencies follow Zipf's law, in the common stock and in each topic's own.
        const auto rankBelow = [&](double count) { return std::size_t(std::pow(count, random.uniform())); };
        for (std::size_t words = 10 + random.below(31); words > 0; --words) {
            spell(random.uniform() < 0.15 ? 200 + 4 * rankBelow(5000) + topic : rankBelow(50'000), line);
            line += words == 1 ? ". " : " ";
        }
        line.front() = char(line.front() - 'a' + 'A');
    });
}

std::string readTruth(const QString& pool)
{
    QFile file(pool + ".truth");
    if (!file.open(QIODevice::ReadOnly))
        throw Error("Cannot read {}. Make the pool first.", file.fileName().toStdString());
    return file.readAll().toStdString();
}

} // namespace plateau::bench
