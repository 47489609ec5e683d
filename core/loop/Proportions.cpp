#include "core/loop/Proportions.h"

#include "core/analysis/SampleMean.h"
#include "core/goals/Hypergeometric.h"
#include "core/loop/Frame.h"

#include <cmath>
#include <numeric>

namespace plateau {
namespace {

/// Each class is estimated on its own, so the values miss 100% by a little. The least certain take that up,
/// as far as no arm grows past `margin`.
void makeWhole(std::span<Estimate> estimates, double margin)
{
    double lacking = 1;
    double room = 0;
    for (const Estimate& each : estimates) {
        lacking -= each.value.value_or(0);
        room += each.high - each.low;
    }
    for (Estimate& each : estimates) {
        if (each.value && room > 0)
            each.value = std::min({std::max({*each.value + lacking * (each.high - each.low) / room, each.low,
                                             each.high - margin}),
                                   each.high, each.low + margin});
    }
}

/// The answers of a sample, with the guesses for them in today's classes.
class Answers
{
public:
    Answers(const Frame& frame, Census census, const DrawnSample& drawn);

    [[nodiscard]] Proportions proportions();
    [[nodiscard]] std::vector<CheckedPrediction> checked() const;

private:
    struct Row
    {
        Mark mark;
        double weight = 1;
        double expansion = 1;
        ClassSet unknown;
    };

    /// `rowAt` has the row of each position in the order; -1 for an item that was passed over.
    void takeGuesses(const DrawnSample& drawn, std::span<const int> rowAt);
    [[nodiscard]] std::size_t firstAfter(std::size_t position) const;
    [[nodiscard]] std::size_t firstSince(std::size_t column) const;
    [[nodiscard]] std::size_t countOf(std::size_t column, std::size_t first, std::size_t end) const;
    void dropAnswersBeforeSplit();
    void dropAnswersBeforeDiscards();
    void settle(std::size_t end);
    /// In the frame, from row `first` on. Open questions get `standIn`, or are left out if there is none.
    [[nodiscard]] Estimate estimate(std::size_t column, std::size_t first,
                                    std::optional<double> standIn) const;
    [[nodiscard]] Estimate withSettled(Estimate ofFrame, std::size_t column) const;

    const Frame& m_frame;
    const Labels& m_labels = m_frame.labels();
    Census m_census;
    bool m_hasClasses = m_frame.task().hasClasses;
    std::vector<Row> m_rows;
    std::size_t m_first = 0;   ///< The rows before it are out of date.
    double m_discardShare = 0; ///< Of the items that were asked. As many of the others would be discarded.
    Setback m_outdatedBy = Setback::None;
    std::vector<float> m_guesses; ///< The rows of one column after those of another.
    std::vector<double> m_meanGuesses;
    double m_guessed = 0;
};

Answers::Answers(const Frame& frame, Census census, const DrawnSample& drawn)
    : m_frame(frame)
    , m_census(std::move(census))
{
    std::vector<int> rowAt;
    double discarded = 0;
    double asked = 0;
    for (const ItemId item : drawn.order) {
        if (frame.endsSample(item))
            break;
        rowAt.push_back(frame.isPassedOver(item) ? -1 : int(m_rows.size()));
        if (rowAt.back() < 0)
            continue;
        const Mark mark = m_labels.markOf(item);
        const double expansion = frame.expansionOf(item);
        m_rows.push_back(
            {mark, frame.weightOf(item), expansion,
             mark.state == Mark::State::Labeled ? frame.task().unknown(m_labels, mark) : ClassSet()});
        asked += expansion;
        discarded += mark.state == Mark::State::Excluded && frame.wasDrawn(mark) ? expansion : 0;
    }
    m_discardShare = discarded / (asked + 1);
    takeGuesses(drawn, rowAt);
}

void Answers::takeGuesses(const DrawnSample& drawn, std::span<const int> rowAt)
{
    m_guesses.resize(m_rows.size() * m_frame.columns());
    m_meanGuesses.resize(m_frame.columns());
    if (drawn.means.empty() || (m_hasClasses && drawn.classes.size() != drawn.means.size()))
        return;
    m_guessed = double(drawn.guessed);
    std::vector<std::optional<std::size_t>> columns(drawn.means.size());
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (!m_hasClasses)
            columns[at] = 0;
        else if (const std::optional<ClassId> now = m_labels.successorOf(drawn.classes[at]))
            columns[at] = m_labels.classIndex(*now);
        if (const auto column = columns[at])
            m_meanGuesses[*column] += drawn.means[at];
    }
    for (std::size_t at = 0; at < std::min(drawn.places.size(), drawn.guesses.size()); ++at) {
        const std::size_t position = drawn.places[at] / columns.size();
        const int row = position < rowAt.size() ? rowAt[position] : -1;
        if (const auto column = columns[drawn.places[at] % columns.size()]; column && row >= 0)
            m_guesses[*column * m_rows.size() + std::size_t(row)] += drawn.guesses[at];
    }
}

/// The first row from which on all answers were given after that position of the log.
std::size_t Answers::firstAfter(std::size_t position) const
{
    const auto early = std::find_if(m_rows.rbegin(), m_rows.rend(), [&](const Row& row) {
        return row.mark.state == Mark::State::Labeled && row.mark.turn < position &&
               m_frame.wasDrawn(row.mark);
    });
    return std::size_t(m_rows.rend() - early);
}

/// The first row from which on every answer was given with that class on offer.
std::size_t Answers::firstSince(std::size_t column) const
{
    const std::size_t first = m_hasClasses ? firstAfter(m_labels.addedAt(m_labels.classes()[column].id)) : 0;
    // That item may be the very one that the class was made for.
    return first == 0 ? 0 : std::min(m_rows.size(), first + 1);
}

std::size_t Answers::countOf(std::size_t column, std::size_t first, std::size_t end) const
{
    const ClassId id = m_labels.classes()[column].id;
    return std::size_t(
        std::ranges::count_if(std::span(m_rows).subspan(first, end - first), [&](const Row& row) {
            return row.mark.state == Mark::State::Labeled && row.mark.label.has(id);
        }));
}

/// If a late class is far commoner since it was added, it was split from another, and the early answers are
/// wrong about both until they are looked at again.
void Answers::dropAnswersBeforeSplit()
{
    // The test is repeated after every answer.
    constexpr double level = 0.002;
    for (std::size_t column = 0; m_hasClasses && !m_frame.task().hasSets && column < m_frame.columns();
         ++column) {
        const std::size_t since = firstSince(column);
        if (since > m_first && hypergeometricCdf(countOf(column, 0, since), m_rows.size(),
                                                 countOf(column, 0, m_rows.size()), since) < level) {
            m_first = since;
            m_outdatedBy = Setback::Classes;
        }
    }
}

/// If many items were discarded unasked, and their like among the early answers were not, then those answers
/// speak of other items than are left.
void Answers::dropAnswersBeforeDiscards()
{
    constexpr double level = 0.01;
    std::vector<std::size_t> times = m_census.discardTimes;
    if (times.empty())
        return;
    // A few stray ones do not move the time of a large action.
    const auto most = times.begin() + std::ssize(times) * 9 / 10;
    std::ranges::nth_element(times, most);
    const std::size_t since = firstAfter(*most);
    const auto early = std::size_t(std::ranges::count_if(std::span(m_rows).first(since), [](const Row& row) {
        return row.mark.state == Mark::State::Excluded;
    }));
    if (since > m_first &&
        hypergeometricCdf(early, std::size_t(m_census.frame),
                          std::min(times.size(), std::size_t(m_census.frame)), since) < level) {
        settle(since);
        m_discardShare = double(early) / double(since);
        m_outdatedBy = Setback::Discards;
    }
}

/// Takes the rows before `end` out of the sample and the frame. Their labels are then simply counted.
void Answers::settle(std::size_t end)
{
    std::vector<ItemId> items;
    for (const Row& row : std::span(m_rows).subspan(m_first, end - m_first))
        items.insert(items.end(), std::size_t(row.weight), row.mark.item);
    const Census early = m_frame.census(items);
    m_census.frame -= early.items;
    m_census.settled.items += early.labeled.items;
    for (std::size_t column = 0; column < m_frame.columns(); ++column) {
        m_census.settled.totals[column] += early.labeled.totals[column];
        m_census.settled.unknown[column] += early.labeled.unknown[column];
        const auto guesses = std::span(m_guesses).subspan(column * m_rows.size() + m_first, end - m_first);
        m_meanGuesses[column] =
            (m_meanGuesses[column] * m_guessed - std::accumulate(guesses.begin(), guesses.end(), 0.0)) /
            std::max(1.0, m_guessed - early.items);
    }
    m_guessed = std::max(0.0, m_guessed - early.items);
    m_first = end;
}

Estimate Answers::estimate(std::size_t column, std::size_t first, std::optional<double> standIn) const
{
    const ClassId id = m_hasClasses ? m_labels.classes()[column].id : -1;
    std::vector<SampledValue> sample;
    sample.reserve(m_rows.size());
    for (std::size_t at = first; at < m_rows.size(); ++at) {
        const auto& [mark, weight, expansion, unknown] = m_rows[at];
        const float guess = m_guesses[column * m_rows.size() + at];
        if (mark.state == Mark::State::Excluded)
            sample.push_back({0, guess, 0, expansion});
        else if (mark.state == Mark::State::Labeled && std::ranges::count(unknown, id) == 0)
            sample.push_back(
                {m_hasClasses ? double(mark.label.has(id)) : mark.label.number(), guess, weight, expansion});
        else if (standIn)
            sample.push_back({*standIn, guess, weight, expansion});
    }
    return (m_hasClasses ? sampledProportion
                         : sampledMean)(sample, {m_census.frame, m_meanGuesses[column], m_guessed});
}

/// Adds the settled items, and keeps within what all the labels allow.
Estimate Answers::withSettled(Estimate ofFrame, std::size_t column) const
{
    const Census::Counts& labeled = m_census.labeled;
    const Census::Counts& settled = m_census.settled;
    const double kept = m_census.items - m_census.discarded;
    if (kept <= 0 || (labeled.items == kept && labeled.unknown[column] == 0)) {
        const double exact = labeled.totals[column] / std::max(kept, 1.0);
        return kept > 0 ? Estimate{exact, exact, exact} : Estimate();
    }
    const double drawnFrom =
        settled.items > 0 ? kept - settled.items - m_discardShare * (kept - labeled.items) : 1;
    const double least =
        m_hasClasses ? labeled.totals[column] / kept : -std::numeric_limits<double>::infinity();
    const double most = m_hasClasses
                            ? (labeled.totals[column] + labeled.unknown[column] + kept - labeled.items) / kept
                            : -least;
    const auto whole = [&](double share, double unknownShare) {
        const double total = settled.totals[column] + unknownShare * settled.unknown[column] +
                             (drawnFrom > 0 ? share * drawnFrom : 0);
        return std::clamp(total / (settled.items + drawnFrom), least, most);
    };
    return {ofFrame.value ? std::optional(whole(*ofFrame.value, *ofFrame.value)) : std::nullopt,
            whole(ofFrame.low, 0), whole(ofFrame.high, 1)};
}

Proportions Answers::proportions()
{
    dropAnswersBeforeSplit();
    dropAnswersBeforeDiscards();
    Proportions result{
        .items = std::size_t(m_census.items - m_census.discarded),
        .labeled = std::size_t(m_census.labeled.items),
        .scale = m_hasClasses || m_census.highest <= m_census.lowest ? 1 : m_census.highest - m_census.lowest,
        .outdatedBy = m_outdatedBy};
    bool hasOpenClasses = false;
    for (const Row& row : std::span(m_rows).subspan(m_first)) {
        const bool isDecided =
            row.mark.state == Mark::State::Labeled || row.mark.state == Mark::State::Excluded;
        ++(isDecided ? result.sample : result.undecided);
        result.sure += isDecided && row.expansion > 1 ? 1 : 0;
        hasOpenClasses = hasOpenClasses || !row.unknown.empty();
    }
    if (m_frame.columns() > 0)
        result.margin = result.marginOnceDecided = result.marginOfSample = 0;
    const auto widen = [&](double& margin, const Estimate& ofFrame, std::size_t column) {
        margin = std::max(margin, std::min(1.0, withSettled(ofFrame, column).margin() / result.scale));
    };
    for (std::size_t column = 0; column < m_frame.columns(); ++column) {
        // An early set of classes says nothing of a late one.
        const std::size_t since = firstSince(column);
        const std::size_t first = m_frame.task().hasSets ? std::max(since, m_first) : m_first;
        Estimate ofFrame = estimate(column, first, std::nullopt);
        widen(result.marginOfSample, ofFrame, column);
        // If no early answer has a late class, nobody may have looked for it there.
        if (since > first && countOf(column, first, since) == 0)
            ofFrame.high = std::max(ofFrame.high, estimate(column, since, std::nullopt).high);
        widen(result.marginOnceDecided, ofFrame, column);
        if (ofFrame.value && (result.undecided > 0 || hasOpenClasses)) {
            ofFrame.low =
                std::min(ofFrame.low, estimate(column, first, m_hasClasses ? 0 : m_census.lowest).low);
            ofFrame.high =
                std::max(ofFrame.high, estimate(column, first, m_hasClasses ? 1 : m_census.highest).high);
        }
        widen(result.margin, ofFrame, column);
        result.estimates.push_back(withSettled(ofFrame, column));
    }
    if (m_hasClasses && !m_frame.task().hasSets)
        makeWhole(result.estimates, result.margin);
    return result;
}

std::vector<CheckedPrediction> Answers::checked() const
{
    std::vector<CheckedPrediction> pairs;
    for (std::size_t at = 0; m_guessed > 0 && m_frame.columns() > 0 && at < m_rows.size(); ++at) {
        const auto& [mark, weight, expansion, unknown] = m_rows[at];
        if (mark.state != Mark::State::Labeled)
            continue;
        const auto guessOf = [&](std::size_t column) { return m_guesses[column * m_rows.size() + at]; };
        std::size_t likeliest = 0;
        ClassSet likely;
        for (std::size_t column = 0; m_hasClasses && column < m_frame.columns(); ++column) {
            const ClassId id = m_labels.classes()[column].id;
            likeliest = guessOf(column) > guessOf(likeliest) ? column : likeliest;
            if (guessOf(column) > 0.5F && std::ranges::count(unknown, id) == 0)
                likely.push_back(id);
        }
        const Label predicted = !m_hasClasses            ? Label::ofNumber(guessOf(0))
                                : m_frame.task().hasSets ? Label::ofClasses(std::move(likely))
                                                         : Label(m_labels.classes()[likeliest].id);
        pairs.push_back({mark.label, predicted, unknown, mark.item});
    }
    return pairs;
}

} // namespace

DrawnSample drawnSample(const Frame& frame, const Census& census, std::span<const ItemId> order,
                        std::span<const float> guesses, std::size_t kept)
{
    DrawnSample drawn{.order = {order.begin(), order.begin() + std::ptrdiff_t(kept)},
                      .frame = std::size_t(census.frame)};
    std::ranges::copy_if(drawn.order, std::back_inserter(drawn.sure),
                         [&](ItemId item) { return frame.isSure(item); });
    if (guesses.empty())
        return drawn;
    for (const LabelClass& each : frame.labels().classes())
        drawn.classes.push_back(each.id);
    drawn.guessed = order.size();
    std::vector<double> sums(frame.columns());
    for (std::size_t place = 0; place < guesses.size(); ++place) {
        sums[place % sums.size()] += guesses[place];
        if (guesses[place] != 0 && place < kept * sums.size()) {
            drawn.places.push_back(std::uint32_t(place));
            drawn.guesses.push_back(guesses[place]);
        }
    }
    for (const double sum : sums)
        drawn.means.push_back(float(sum / double(order.size())));
    return drawn;
}

Proportions proportionsOf(const Frame& frame, const Census& census, const DrawnSample& drawn,
                          std::vector<CheckedPrediction>* checked)
{
    Answers answers(frame, census, drawn);
    if (checked)
        *checked = answers.checked();
    return answers.proportions();
}

} // namespace plateau
