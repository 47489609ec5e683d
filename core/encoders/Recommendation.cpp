#include "core/encoders/Recommendation.h"

#include "core/base/Parallel.h"
#include "core/encoders/network/Network.h"
#include "core/features/Encoder.h"
#include "core/features/Words.h"
#include "core/loop/Settings.h"

#include <algorithm>
#include <chrono>
#include <set>

namespace plateau {

namespace {

/// The words of the beginning of some rows' texts.
std::vector<std::vector<std::string>> sampleWords(const Table& rows)
{
    constexpr std::size_t bytesRead = 6000;
    std::vector<std::vector<std::string>> texts;
    for (const std::size_t row : spreadRows(rows.rowCount(), 300)) {
        std::string text;
        for (const std::size_t column : columnsWith(rows.columns, Role::Text))
            text.append(rows.cell(row, column).substr(0, bytesRead)).append(" ");
        texts.push_back(splitWords(text));
    }
    return texts;
}

/// English prose is a fifth or more of these words, and other languages have few of them. In doubt the answer
/// is no, as the multilingual encoder reads English too.
bool isEnglish(const std::vector<std::vector<std::string>>& texts)
{
    static const std::set<std::string_view> common{
        "the",  "of", "and", "to", "is", "that", "it",   "for",  "with", "you", "this", "are",  "not", "have",
        "from", "my", "or",  "at", "be", "what", "were", "they", "how",  "who", "has",  "your", "its"};
    constexpr std::size_t sentence = 12;
    std::size_t words = 0;
    std::size_t commonWords = 0;
    std::size_t sentences = 0;
    std::size_t foreignSentences = 0;
    for (const std::vector<std::string>& text : texts) {
        const auto found = std::size_t(
            std::ranges::count_if(text, [](const std::string& word) { return common.contains(word); }));
        words += text.size();
        commonWords += found;
        // A list of figures, such as a company's results in the news, has no small words in any language.
        const auto figures = std::size_t(std::ranges::count_if(
            text, [](const std::string& word) { return word.find_first_of("0123456789") == 0; }));
        const bool isProse = text.size() >= sentence && 6 * figures < text.size();
        sentences += isProse ? 1 : 0;
        foreignSentences += isProse && found == 0 ? 1 : 0;
    }
    return 12 * commonWords >= words && 7 * foreignSentences <= sentences;
}

/// For one token in one layer, on one core.
double secondsForToken()
{
    constexpr std::size_t width = 384;
    constexpr std::size_t tokens = 72;
    // A layer has three such matrices' worth of weights, and its other steps take half as long again.
    constexpr double productsInLayer = 3 * 1.5;
    const DenseLayer layer({std::vector(4 * width * width, 1.0F), std::vector(4 * width, 0.0F)},
                           Precision::Quick);
    const std::vector rows(tokens * width, 1.0F);
    std::vector<float> out;
    auto quickest = std::chrono::duration<double>::max();
    for (int trial = 0; trial < 5; ++trial) {
        const auto start = std::chrono::steady_clock::now();
        layer.apply(rows, out);
        quickest =
            std::min<std::chrono::duration<double>>(quickest, std::chrono::steady_clock::now() - start);
    }
    return productsInLayer * quickest.count() / tokens;
}

} // namespace

const KnownEncoder* recommendedEncoder(const Table& rows)
{
    if (!columnsWith(rows.columns, Role::Image).empty())
        return findEncoder("dinov2-small");
    if (columnsWith(rows.columns, Role::Text).empty())
        return nullptr;
    return findEncoder(isEnglish(sampleWords(rows)) ? "e5-small" : "multilingual");
}

std::string resolvedEncoder(const std::string& encoder, const Table& rows)
{
    if (encoder != automaticEncoder)
        return encoder;
    const KnownEncoder* recommended = recommendedEncoder(rows);
    return std::string(recommended ? recommended->name : builtInEncoder);
}

double encodingSeconds(const KnownEncoder& encoder, const Table& rows, std::size_t count)
{
    // Attention grows with the square of a window's length, and doubles the work at about this one.
    constexpr double doublingLength = 300;
    constexpr double tokensInWord = 1.45;
    const auto work = [&](double tokens) {
        return tokens * (1 + std::min(tokens, double(encoder.window)) / doublingLength);
    };
    double mean = work(double(encoder.window));
    if (encoder.role == Role::Text) {
        const std::vector<std::vector<std::string>> texts = sampleWords(rows);
        mean = 0;
        for (const std::vector<std::string>& text : texts)
            mean += work(std::min(4 + tokensInWord * double(text.size()), double(tokenLimit))) /
                    double(texts.size());
    }
    static const double each = secondsForToken();
    return each * mean * double(encoder.layers * count) / double(threadCount());
}

} // namespace plateau
