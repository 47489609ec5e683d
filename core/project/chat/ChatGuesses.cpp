#include "core/project/chat/ChatGuesses.h"

#include "core/base/Random.h"
#include "core/labels/AcceptedGuess.h"
#include "core/loop/Measuring.h"
#include "core/project/Project.h"
#include "core/project/chat/ChatClient.h"
#include "core/project/chat/ChatPrompt.h"
#include "core/project/file/Store.h"
#include "core/wording/Phrases.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace plateau {
namespace {

QString textForChat(const Snapshot& snapshot, const Database& file, const ChatPrompt& prompt, ItemId item)
{
    return item >= 0
               ? prompt.itemText(readCells(file, item))
               : prompt.itemText(readSomeRows(file, snapshot, true, std::size_t(-1 - item), 1).packed(0));
}

/// The stored answers, which may be newer than the snapshot's. Those of failures are empty.
std::unordered_map<ItemId, std::string> storedAnswers(const Database& file)
{
    std::unordered_map<ItemId, std::string> answers;
    for (Statement query(file, "SELECT item, answer FROM guesses"); query.next();)
        answers.emplace(ItemId(query.integer(0)), query.bytes(1));
    return answers;
}

/// Those that lack a guess, as GuessPlan::items.
std::vector<ItemId> itemsToGuess(const Snapshot& snapshot,
                                 const std::unordered_map<ItemId, std::string>& stored)
{
    const Labels& labels = snapshot.log.labels();
    GuessReader read(labels, snapshot.settings.task);
    std::vector<ItemId> unasked;
    std::vector<ItemId> failed;
    const auto sort = [&](ItemId item) {
        if (const auto found = stored.find(item); found == stored.end())
            unasked.push_back(item);
        else if (!read(found->second))
            failed.push_back(item);
    };
    const std::size_t count = labels.items().count();
    std::size_t testRow = 0;
    for (ItemId item = 0; item < ItemId(count); ++item) {
        const Mark::State state = labels.markOf(item).state;
        if (labels.items().originals[item] == item && state != Mark::State::Excluded &&
            (labels.isAssigned(item) || state == Mark::State::Labeled))
            sort(item);
        for (; testRow < (std::size_t(item) + 1) * snapshot.testLabels.size() / count; ++testRow)
            sort(testRowId(testRow));
    }
    return unasked.empty() ? failed : unasked;
}

/// A prompt that is tuned on the items that measure would look better than it is, so they come last.
std::vector<ItemId> itemsToTry(const Snapshot& snapshot, const Database& file, const ChatPrompt& prompt)
{
    constexpr std::size_t trialSize = 20;
    const Labels& labels = snapshot.log.labels();
    const MeasuringItems measuring(snapshot);
    std::vector<ItemId> labeled;
    for (const Mark& mark : labels.marks()) {
        if (mark.state == Mark::State::Labeled && labels.isPresent(mark.item) &&
            !acceptsGuess(snapshot.log.events()[mark.event]))
            labeled.push_back(mark.item);
    }
    labeled = Random(snapshot.settings.seed, 1).sample(std::move(labeled));
    std::vector<ItemId> items;
    for (const bool measures : {false, true}) {
        for (std::size_t at = 0; at < labeled.size() && items.size() < trialSize; ++at) {
            if (measuring.contains(labeled[at]) == measures &&
                !prompt.hasExample(textForChat(snapshot, file, prompt, labeled[at])))
                items.push_back(labeled[at]);
        }
        if (!items.empty())
            break;
    }
    return items;
}

/// English has about four bytes to the token, and other scripts and figures fewer.
std::size_t roughTokens(const QString& transcript)
{
    constexpr double bytesEach = 3.6;
    constexpr std::size_t ofAnswer = 10;
    const auto digits = std::ranges::count_if(transcript, [](QChar letter) { return letter.isDigit(); });
    return std::size_t(double(transcript.toUtf8().size()) / bytesEach) + std::size_t(digits) / 2 + ofAnswer;
}

QString whyNoGuess(const ChatReply& reply)
{
    return reply.refusal.isEmpty()
               ? QString("The answer “%1” is no label.").arg(shortText(reply.text.toStdString(), 80))
               : reply.refusal;
}

/// Hands `take` each item, the label in its reply if there is one, and the reply.
void askAboutItems(const Snapshot& snapshot, const ChatPrompt& prompt, std::span<const ItemId> items,
                   const ChatService& service,
                   const std::function<void(ItemId, const std::optional<Label>&, const ChatReply&)>& take,
                   const Progress& progress)
{
    const Database file = openReader(snapshot);
    GuessReader read(snapshot.log.labels(), snapshot.settings.task);
    askChatModel(
        service, items.size(),
        [&](std::size_t at) { return prompt.messages(textForChat(snapshot, file, prompt, items[at])); },
        [&](std::size_t at, const ChatReply& reply) {
            take(items[at], reply.refusal.isEmpty() ? labelInReply(reply.text, read) : std::nullopt, reply);
        },
        progress);
}

} // namespace

GuessPlan planGuesses(const Snapshot& snapshot, const GuessChoice& choice)
{
    constexpr std::size_t mostMeasured = 200;
    const Database file = openReader(snapshot);
    GuessPlan plan{.prompt = std::make_shared<const ChatPrompt>(snapshot, file), .forgets = choice.again};
    plan.items = itemsToGuess(snapshot,
                              choice.again ? std::unordered_map<ItemId, std::string>() : storedAnswers(file));
    plan.beyondLimit = plan.items.size() - std::min(plan.items.size(), choice.limit);
    plan.items.resize(plan.items.size() - plan.beyondLimit);
    plan.trialItems = itemsToTry(snapshot, file, *plan.prompt);
    const auto transcriptOf = [&](ItemId item) {
        return plan.prompt->transcript(textForChat(snapshot, file, *plan.prompt, item));
    };
    const std::vector<ItemId> some =
        plan.items.empty() ? std::vector<ItemId>{0} : Random(0).sample(plan.items, mostMeasured);
    for (const ItemId item : some)
        plan.tokensEach += roughTokens(transcriptOf(item));
    plan.tokensEach /= some.size();
    plan.transcript = transcriptOf(plan.items.empty() ? 0 : plan.items.front());
    return plan;
}

void askForGuesses(const Snapshot& snapshot, const GuessPlan& plan, const ChatService& service,
                   const std::function<void(const GuessArrival&)>& keep, const Progress& progress)
{
    // A model that has given no label by then is not worth paying for.
    constexpr std::size_t mostInVain = 100;
    // A file's confidences are on a scale of their own.
    const bool keepsConfidence = plan.forgets || columnsWith(snapshot.columns, Role::Confidence).empty();
    const Labels& labels = snapshot.log.labels();
    GuessTally tally{.left = plan.items.size() + plan.beyondLimit};
    const auto take = [&](ItemId item, const std::optional<Label>& label, const ChatReply& reply) {
        --tally.left;
        ++(label ? tally.guessed : tally.failed);
        if (!label && tally.firstFailure.isEmpty())
            tally.firstFailure = whyNoGuess(reply);
        GivenGuess guess;
        if (label)
            guess = {guessText(snapshot, *label), keepsConfidence ? reply.probability : std::nullopt};
        GuessArrival arrival{{}, plan.forgets && label && tally.guessed == 1, tally};
        // Earlier guesses stay until there is a new one.
        if (!plan.forgets || tally.guessed > 0) {
            for (const ItemId each : item < 0 ? std::vector{item} : labels.groupOf(item))
                arrival.guesses.emplace_back(each, guess);
        }
        keep(arrival);
        if (tally.guessed == 0 && tally.failed >= mostInVain)
            throw Error("None of the first {} answers was a label. {} Try another model.", tally.failed,
                        tally.firstFailure.toStdString());
    };
    askAboutItems(snapshot, *plan.prompt, plan.items, service, take, progress);
}

GuessTally guessAndStore(Project& project, const GuessPlan& plan, const ChatService& service,
                         const Progress& progress)
{
    GuessTally tally{.left = plan.items.size() + plan.beyondLimit};
    const auto keep = [&](const GuessArrival& arrival) {
        project.storeGuesses(arrival.guesses, arrival.replacesAll);
        tally = arrival.tally;
    };
    std::exception_ptr failure;
    try {
        askForGuesses(project.snapshot(), plan, service, keep, progress);
    } catch (const Error& error) {
        const std::string saved = fmt::format(" The guesses so far are saved: {}.", tally.guessed);
        failure = std::make_exception_ptr(Error("{}{}", error.what(), tally.guessed > 0 ? saved : ""));
    } catch (const Cancelled&) {
        failure = std::current_exception();
    }
    if (tally.guessed > 0)
        project.useGuesses();
    if (failure)
        std::rethrow_exception(failure);
    return tally;
}

GuessTrial tryGuesses(const Snapshot& snapshot, const GuessPlan& plan, const ChatService& service,
                      const Progress& progress)
{
    if (plan.trialItems.empty())
        throw Error(
            "There are no labeled items to try the prompt on, apart from its examples. Label some first.");
    const MeasuringItems measuring(snapshot);
    GuessTrial trial{plan.trialItems.size()};
    const auto take = [&](ItemId item, const std::optional<Label>& guess, const ChatReply& reply) {
        const Label given = snapshot.log.labels().markOf(item).label;
        trial.agreed += guess == given ? 1 : 0;
        trial.failed += guess ? 0 : 1;
        if (guess && guess->isNumber())
            trial.meanError = trial.meanError.value_or(0) + std::abs(guess->number() - given.number());
        if (guess != given && !measuring.contains(item))
            trial.misses.push_back(
                {item, QString::fromStdString(guessText(snapshot, given)),
                 guess ? QString::fromStdString(guessText(snapshot, *guess)) : whyNoGuess(reply)});
    };
    askAboutItems(snapshot, *plan.prompt, plan.trialItems, service, take, progress);
    if (trial.meanError)
        *trial.meanError /= double(trial.tried - trial.failed);
    std::ranges::sort(trial.misses, {}, &GuessTrial::Miss::item);
    return trial;
}

} // namespace plateau
