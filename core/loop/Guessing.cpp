#include "core/loop/Guessing.h"

#include "core/base/Random.h"
#include "core/data/Cells.h"
#include "core/data/LabelLists.h"
#include "core/samplers/Sampler.h"

#include <cmath>

namespace plateau {

std::string guessKey(std::string_view name)
{
    std::string key = classKey(name);
    // A hyphen at the start is a minus.
    std::replace_if(
        key.begin() + (key.empty() ? 0 : 1), key.end(), [](char c) { return c == '_' || c == '-'; }, ' ');
    return key;
}

GuessReader::GuessReader(const Labels& labels, Task task)
    : m_labels(labels)
    , m_task(traitsOf(task))
{
    for (const auto& [name, id] : labels.namesGiven()) {
        if (const std::optional<ClassId> now = labels.successorOf(id))
            m_classes[guessKey(name)] = *now;
    }
    for (const LabelClass& each : labels.classes())
        m_classes[guessKey(each.name)] = each.id;
}

const std::optional<Label>& GuessReader::operator()(const std::string& answer)
{
    const auto [entry, isNew] = m_known.try_emplace(answer);
    if (isNew && !answer.empty())
        entry->second = read(answer);
    return entry->second;
}

std::optional<ClassId> GuessReader::classNamed(const std::string& name) const
{
    if (const LabelClass* exact = m_labels.findClass(std::string_view(name)))
        return exact->id;
    const auto found = m_classes.find(guessKey(name));
    return found == m_classes.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Label> GuessReader::read(const std::string& answer) const
{
    if (!m_task.hasClasses) {
        const std::optional<double> number =
            parseNumber(answer) ? parseNumber(answer) : parseNumber(answer, true);
        return number ? std::optional(Label::ofNumber(*number)) : std::nullopt;
    }
    if (const std::optional<ClassId> id = classNamed(answer))
        return Label(*id);
    if (!m_task.hasSets)
        return std::nullopt;
    const std::size_t separator =
        answer.find(';') != std::string::npos ? answer.find(';') : answer.find_first_of("|#,");
    const std::vector<std::string> names =
        splitLabels(answer, separator == std::string::npos ? ';' : answer[separator]);
    ClassSet classes;
    for (const std::string& name : names) {
        if (const std::optional<ClassId> id = classNamed(name))
            classes.push_back(*id);
    }
    return classes.empty() && !names.empty() ? std::nullopt
                                             : std::optional(Label::ofClasses(std::move(classes)));
}

std::optional<Label> guessOf(const LoopState& state, ItemId item)
{
    if (!state.guesses || std::size_t(item) >= state.guesses->items.size())
        return std::nullopt;
    return GuessReader(state.log.labels(), state.settings.task)(state.guesses->items[item].answer);
}

Dataset withGuesses(Dataset rows, std::span<const GivenGuess> given, const LoopState& state)
{
    // A few odd values must not outweigh the guess itself.
    constexpr double mostSureness = 3;
    if (given.empty() || !state.guesses)
        return rows;
    double count = 0;
    double mean = 0;
    double squares = 0;
    for (const GivenGuess& guess : state.guesses->items) {
        if (guess.confidence) {
            const double step = *guess.confidence - mean;
            mean += step / ++count;
            squares += step * (*guess.confidence - mean);
        }
    }
    GuessReader read(state.log.labels(), state.settings.task);
    std::vector<Guess> guesses(std::size_t(rows.rows()));
    for (std::size_t row = 0; row < std::min(guesses.size(), given.size()); ++row) {
        guesses[row].label = read(given[row].answer);
        if (const std::optional<float> confidence = given[row].confidence; confidence && squares > 0)
            guesses[row].sureness = float(
                std::clamp((*confidence - mean) / std::sqrt(squares / count), -mostSureness, mostSureness));
    }
    return std::move(rows).withGuesses(std::move(guesses));
}

std::shared_ptr<const LoopFeatures> withGuesses(std::shared_ptr<const LoopFeatures> features,
                                                const LoopState& state)
{
    if (!state.guesses)
        return features;
    auto guessed = std::make_shared<LoopFeatures>(*features);
    guessed->items = withGuesses(std::move(guessed->items), state.guesses->items, state);
    const std::vector<ItemId>& reserve = state.log.labels().items().reserve;
    if (!state.guesses->checks.empty())
        guessed->checks = withGuesses(std::move(guessed->checks), state.guesses->checks, state);
    else if (state.testLabels.empty() && guessed->checks.rows() == std::ssize(reserve))
        guessed->checks = std::move(guessed->checks).withGuesses(guessed->items.guessesOf(reserve));
    return guessed;
}

void replaceGuesses(LoopState& copy, std::span<const Prediction> predictions)
{
    constexpr std::size_t mostTaught = 20'000;
    const std::shared_ptr<const Guesses> guesses = std::exchange(copy.guesses, nullptr);
    const Labels& labels = copy.log.labels();
    std::vector<ItemId> open = itemsBetween(0, std::ssize(predictions));
    std::erase_if(open, [&](ItemId item) {
        return !labels.isPresent(item) || labels.items().originals[item] != item ||
               !labels.markOf(item).waits() || guesses->items[item].answer.empty();
    });
    std::vector<Event> taught;
    for (const ItemId item : Random(copy.settings.seed).sample(std::move(open), mostTaught))
        taught.push_back(withAnswer({.item = item, .reason = Reason::Given}, predictions[item].label));
    if (!taught.empty())
        copy.log.append(std::move(taught));
}

std::vector<int> guessPositions(const Labels& labels)
{
    std::vector<int> positions;
    for (const auto& entry : labels.namesGiven()) {
        const ClassId id = entry.second;
        positions.resize(std::max(positions.size(), std::size_t(id) + 1), -1);
        if (const std::optional<ClassId> now = labels.successorOf(id))
            positions[id] = int(*labels.classIndex(*now));
    }
    return positions;
}

std::vector<std::vector<ItemId>> leadsByGuess(const Labels& labels, std::span<const Guess> guesses,
                                              std::vector<std::vector<ItemId>> others)
{
    // Past these the guesses of that class have failed.
    constexpr std::size_t leadsEach = 8;
    const auto isMissing = [&](const LabelClass& each) { return labels.examplesOf(each.id) == 0; };
    const auto missing = std::size_t(std::ranges::count_if(labels.classes(), isMissing));
    if (guesses.empty() || missing == 0)
        return others;
    // A sure guess teaches little. Of many classes, most turn up anyway among the doubtful items.
    if (missing + 2 <= labels.classes().size() &&
        missing > std::max<std::size_t>(10, labels.exampleCount() / 10))
        return {};
    std::vector<std::vector<ItemId>> leads(labels.classes().size());
    for (ItemId item = 0; item < std::ssize(guesses); ++item) {
        const std::optional<Label>& guess = guesses[item].label;
        for (const ClassId id : guess ? guess->classes() : ClassSet()) {
            if (const auto position = labels.classIndex(id); position && labels.examplesOf(id) == 0)
                leads[*position].push_back(item);
        }
    }
    for (std::size_t position = 0; position < leads.size(); ++position) {
        leads[position] =
            smallestBy(leads[position], leadsEach, [&](ItemId item) { return -guesses[item].sureness; });
        if (!others.empty())
            std::ranges::copy(others[position], std::back_inserter(leads[position]));
    }
    return leads;
}

} // namespace plateau
