#include "core/analysis/Themes.h"

#include "core/base/Parallel.h"
#include "core/base/RandomSample.h"
#include "core/data/Cells.h"
#include "core/features/FeatureMap.h"
#include "core/features/ImageEncoder.h"
#include "core/features/KMeans.h"
#include "core/features/Smoothing.h"
#include "core/features/Spectrum.h"
#include "core/features/TextEncoder.h"
#include "core/features/Words.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <set>

namespace plateau {
namespace {

constexpr std::string_view themeStage = "Finding themes";
/// Enough for a theme of one item in a hundred to have a steady centre.
constexpr std::size_t themeSample = 10'000;
/// Of each theme, this many items are read for its words.
constexpr std::size_t itemsReadForWords = 300;
constexpr std::size_t wordsOfTheme = 8;

/// 1 for each of `width` features that tells what an item says or shows, and 0 for those of the numbers and
/// categories beside a text or a picture. Answers are to be grouped by their subject, not by who gave them.
Eigen::VectorXf contentFeatures(const FeatureMap* map, Eigen::Index width)
{
    Eigen::VectorXf content = Eigen::VectorXf::Ones(width);
    const auto isContent = [](const std::shared_ptr<const Encoder>& encoder) {
        return dynamic_cast<const TextEncoder*>(encoder.get()) ||
               dynamic_cast<const ImageEncoder*>(encoder.get());
    };
    if (map == nullptr || std::ranges::none_of(map->encoders(), isContent))
        return content;
    Eigen::Index first = 0;
    for (const auto& encoder : map->encoders()) {
        content.segment(first, Eigen::Index(encoder->width())).setConstant(isContent(encoder) ? 1 : 0);
        first += Eigen::Index(encoder->width());
    }
    return content;
}

Dataset onlyContent(const Dataset& rows, const Eigen::VectorXf& content)
{
    if (rows.isSparse())
        return Dataset(SparseRows(SparseRows(rows.sparse() * content.asDiagonal()).pruned()));
    return Dataset(DenseRows(rows.dense() * content.asDiagonal()));
}

/// The linear map from rows like those of `sample` to a few features in which topics are tight.
DenseRows topicMap(const Dataset& sample, const Progress& progress)
{
    if (sample.columns() <= Smoothing::width) {
        const DenseRows rows = sample.isSparse() ? DenseRows(sample.sparse()) : sample.dense();
        return Eigen::VectorXf(rows.colwise().any().cast<float>()).asDiagonal();
    }
    if (sample.rows() >= Smoothing::fewestRows)
        return Smoothing(sample, progress).map().topRows(sample.columns());
    // Too few rows to smooth: their principal components serve.
    DenseRows gram = sample.dots(sample);
    gram.rowwise() -= Eigen::RowVectorXf(gram.colwise().mean());
    gram.colwise() -= Eigen::VectorXf(gram.rowwise().mean());
    const Spectrum spectrum = spectrumOf(gram);
    const Eigen::Index kept = std::clamp<Eigen::Index>(gram.rows() / 3, 1, Smoothing::width);
    const Eigen::VectorXf scales = (spectrum.values.head(kept).array() + 1e-4F).rsqrt();
    const DenseRows weights = spectrum.vectors.leftCols(kept) * scales.asDiagonal();
    if (sample.isSparse())
        return sample.sparse().transpose() * weights;
    return DenseRows(sample.dense().transpose()) * weights;
}

/// For every row of `all`, a short vector of length 1, such that similar rows point the same way. `sample`
/// holds the rows to learn that from, and is zero in the features that do not count.
DenseRows themeDirections(const Dataset& all, const Dataset& sample, const Progress& progress)
{
    const DenseRows slopes = topicMap(sample, progress);
    const bool isNarrow = all.columns() <= Smoothing::width;
    const DenseRows known = sample.times(slopes, 0, sample.rows());
    const Eigen::RowVectorXf mean = known.colwise().mean();
    // In a few columns, the distance from the mean matters too. One more, which is constant, turns it into an
    // angle.
    const float spread = (known.rowwise() - mean).norm() / std::sqrt(float(known.rows()));
    const float lift = std::max(isNarrow ? 2 * spread : 0, 1e-6F);

    DenseRows directions(all.rows(), slopes.cols() + 1);
    parallelChunks(std::size_t(all.rows()), 4096, [&](std::size_t first, std::size_t end) {
        progress.check();
        auto chunk = directions.middleRows(Eigen::Index(first), Eigen::Index(end - first));
        chunk.leftCols(slopes.cols()) = all.times(slopes, Eigen::Index(first), chunk.rows()).rowwise() - mean;
        chunk.rightCols(1).setConstant(lift);
        chunk.rowwise().normalize();
    });
    return directions;
}

/// The starts of k-means++: each is drawn in proportion to its squared distance from those before it.
DenseRows spreadCentres(const DenseRows& rows, Eigen::Index count, Random& random)
{
    DenseRows centres(count, rows.cols());
    Eigen::VectorXf distances = Eigen::VectorXf::Constant(rows.rows(), 2);
    for (Eigen::Index centre = 0; centre < count; ++centre) {
        Eigen::Index row = 0;
        for (double left = random.uniform() * distances.sum();
             row + 1 < rows.rows() && left >= distances[row]; ++row)
            left -= distances[row];
        centres.row(centre) = rows.row(row);
        distances = distances.array().min(1 - (rows * centres.row(centre).transpose()).array()).max(0);
    }
    return centres;
}

DenseRows themeCentres(const DenseRows& rows, Eigen::Index count, const Progress& progress)
{
    constexpr std::size_t starts = 12;
    constexpr int iterations = 25;
    std::vector<std::pair<float, DenseRows>> runs(starts);
    parallelFor(starts, [&](std::size_t start) {
        Random random(1, start);
        auto& [fit, centres] = runs[start];
        centres = sphericalKMeans(rows, spreadCentres(rows, count, random), iterations, Polarity::Matters,
                                  progress);
        fit = DenseRows(rows * DenseRows(centres.transpose())).rowwise().maxCoeff().sum();
    });
    return std::ranges::max_element(runs, {}, &std::pair<float, DenseRows>::first)->second;
}

/// The words of an item's texts. If the table has neither texts nor pictures, its categories, and whether
/// each number is above or below the column's entry in `means`.
std::set<std::string> themeTerms(std::span<const Column> columns, std::string_view packed,
                                 std::span<const double> means)
{
    const bool isPlainTable = !means.empty();
    std::set<std::string> terms;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        const Column& column = columns[at];
        const std::string_view cell = trimmed(takeUntil(packed, Table::separator));
        if (column.role == Role::Text) {
            for (std::string& word : splitWords(cell.substr(0, 4000))) {
                if (word.size() > 1 && std::isdigit(static_cast<unsigned char>(word.front())) == 0)
                    terms.insert(std::move(word));
            }
        } else if (isPlainTable && column.role == Role::Categorical && !cell.empty()) {
            terms.insert(fmt::format("{}: {}", column.name, cell));
        } else if (isPlainTable && column.role == Role::Numeric) {
            if (const std::optional<double> number = parseMeasure(cell, column.decimalComma))
                terms.insert(fmt::format("{} {}", *number > means[at] ? "high" : "low", column.name));
        }
    }
    return terms;
}

/// One for each column; none if the items have texts or pictures.
std::vector<double> plainColumnMeans(const ThemeSource& source, std::span<const ItemId> items)
{
    if (hasTextOrPicture(source.columns))
        return {};
    std::vector<double> means(source.columns.size());
    std::vector<double> counts(means.size());
    for (const ItemId item : sampleItems(Random(1), items, itemsReadForWords)) {
        const std::string packed = source.packedCells(item);
        std::string_view rest = packed;
        for (std::size_t at = 0; at < means.size(); ++at) {
            if (const auto number =
                    parseMeasure(takeUntil(rest, Table::separator), source.columns[at].decimalComma))
                means[at] += (*number - means[at]) / ++counts[at];
        }
    }
    return means;
}

void nameThemes(const ThemeSource& source, std::span<const ItemId> sample, std::vector<Theme>& themes,
                const Progress& progress)
{
    const std::vector<double> means = plainColumnMeans(source, sample);
    std::vector<std::map<std::string, double>> counts(themes.size());
    std::map<std::string, double> everywhere;
    double total = 0;
    for (std::size_t at = 0; at < themes.size(); ++at) {
        const std::vector<ItemId> read = sampleItems(Random(1), themes[at].items, itemsReadForWords);
        for (const ItemId item : read) {
            progress.check();
            for (const std::string& term : themeTerms(source.columns, source.packedCells(item), means)) {
                ++counts[at][term];
                everywhere[term] += double(themes[at].items.size()) / double(read.size());
            }
        }
        total += double(themes[at].items.size());
    }
    for (std::size_t at = 0; at < themes.size(); ++at) {
        std::vector<std::pair<double, std::string>> ranked;
        const auto read = double(std::min(themes[at].items.size(), itemsReadForWords));
        for (const auto& [term, count] : counts[at]) {
            // Squaring the logarithm keeps out words such as "the", which are only a little commoner here.
            const double lift = std::log(count / read / (everywhere[term] / total));
            if (count >= std::min(2.0, read) && lift > 0)
                ranked.emplace_back(-count * lift * lift, term);
        }
        std::ranges::sort(ranked);
        for (const auto& [score, term] : std::span(ranked).first(std::min(ranked.size(), wordsOfTheme)))
            themes[at].words.push_back(term);
    }
}

} // namespace

Eigen::VectorXf topicLikeness(const Dataset& all, const FeatureMap* map, const Eigen::VectorXf& toward,
                              std::span<const ItemId> items, const Progress& progress)
{
    const Eigen::VectorXf content = contentFeatures(map, all.columns());
    const std::vector<ItemId> sample = sampleItems(Random(1), itemsBetween(0, all.rows()), themeSample);
    const DenseRows slopes = topicMap(onlyContent(all.subset(sample), content), progress);
    // The topics find items that share no word with the examples, and the plain features keep what is
    // peculiar to these.
    constexpr float topicWeight = 3;
    const Eigen::VectorXf weights =
        toward.cwiseProduct(content) + topicWeight * (slopes * (slopes.transpose() * toward));
    const Dataset rows = all.subset(items);
    return rows.times(weights, 0, rows.rows()).col(0).array() / rows.norms().array().max(1e-6F);
}

std::vector<Theme> findThemes(const ThemeSource& source, std::size_t count, const Progress& progress)
{
    if (count < 1 || count > mostThemes)
        throw Error("There cannot be {} themes. Ask for 1 to {}.", count, mostThemes);
    progress.step(themeStage, 0, 4);
    const Dataset& all = source.features;
    const Eigen::VectorXf content = contentFeatures(source.map, all.columns());

    // An original stands for its duplicates. One that is blank shapes no theme, and is typical of none.
    std::vector<ItemId> distinct;
    std::vector<ItemId> repeats;
    std::vector<bool> isSeen(source.originals.size());
    for (ItemId item = 0; item < std::ssize(source.originals); ++item) {
        if (const ItemId original = source.originals[item]; original >= 0) {
            (isSeen[original] ? repeats : distinct).push_back(item);
            isSeen[original] = true;
        }
    }
    if (distinct.empty())
        return {};
    const DenseRows sums = all.times(content, 0, all.rows());
    const auto isBlank = [&](ItemId item) { return all.columns() > Smoothing::width && sums(item, 0) == 0; };
    std::vector<ItemId> sample = distinct;
    if (!std::ranges::all_of(sample, isBlank))
        std::erase_if(sample, isBlank);
    sample = sampleItems(Random(1), sample, themeSample);

    const DenseRows directions = themeDirections(all, onlyContent(all.subset(sample), content), progress);
    progress.step(themeStage, 1, 4);
    DenseRows sampled(sample.size(), directions.cols());
    for (Eigen::Index row = 0; row < sampled.rows(); ++row)
        sampled.row(row) = directions.row(sample[row]);
    const DenseRows centres = themeCentres(sampled, Eigen::Index(std::min(count, sample.size())), progress);
    progress.step(themeStage, 2, 4);

    std::vector<Theme> themes(std::size_t(centres.rows()));
    std::vector<Eigen::Index> themeOf(source.originals.size());
    std::vector<float> typicality(source.originals.size());
    for (const ItemId item : distinct) {
        Eigen::Index& nearest = themeOf[source.originals[item]];
        const float cosine = (centres * directions.row(item).transpose()).maxCoeff(&nearest);
        typicality[item] = isBlank(item) ? -2 : cosine;
        themes[nearest].items.push_back(item);
    }
    for (Theme& theme : themes)
        std::ranges::stable_sort(theme.items, std::greater(), [&](ItemId item) { return typicality[item]; });
    progress.step(themeStage, 3, 4);
    nameThemes(source, sample, themes, progress);
    for (const ItemId item : repeats)
        themes[themeOf[source.originals[item]]].items.push_back(item);
    std::erase_if(themes, [](const Theme& theme) { return theme.items.empty(); });
    std::ranges::stable_sort(themes, std::greater(), [](const Theme& theme) { return theme.items.size(); });
    return themes;
}

} // namespace plateau
