#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ItemList.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/data/References.h"
#include "core/project/review/Codebook.h"
#include "core/project/review/Duplicates.h"
#include "core/project/review/Explainer.h"
#include "core/project/review/Mistakes.h"
#include "core/project/review/Review.h"
#include "core/project/review/Search.h"

#include <QJsonArray>
#include <QStringList>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace plateau::cli {

namespace {

// In the order of ReviewFilter::Show, and of ReviewSort::By after Listed.
constexpr const char* showNames = "all, labeled, unlabeled, later, excluded, flagged, noted, conflict";
constexpr const char* sortNames = "item, label, prediction, confidence, annotator, time, note";

qsizetype positionAmong(const Value& value, const char* names)
{
    const qsizetype position = QString(names).split(", ").indexOf(value.path());
    if (position < 0)
        value.refuse(fmt::format("one of {}", names));
    return position;
}

OptionGroup listingOptions()
{
    return {"Options",
            {limitOption(),
             {"--show", "WHICH", fmt::format("One of {}.", showNames)},
             {"--class", "NAME", "Only items with this label."},
             {"--predicted", "NAME", "Only items with this prediction."},
             {"--sort", "KEY", fmt::format("One of {}.", sortNames)},
             {"--descending", "", "Reverse the order."},
             {"--predictions", "", "Show the model's prediction and confidence."}}};
}

using ItemFinder = std::function<std::vector<ItemId>(const Project&, Learner&)>;

/// Prints those of the items that `find` gives, or of all, that the options ask for.
void listFound(const Arguments& arguments, const ItemFinder& find)
{
    ReviewFilter filter;
    ReviewSort sort{.descending = arguments.has("--descending")};
    if (const auto show = arguments.value("--show"))
        filter.show = ReviewFilter::Show(positionAmong(*show, showNames));
    if (const auto by = arguments.value("--sort"))
        sort.by = ReviewSort::By(positionAmong(*by, sortNames) + 1);

    Project project(arguments.path(0), Opening::Read);
    if (const auto name = arguments.value("--class"))
        filter.labelClass = classNamed(project, name->text);
    if (const auto name = arguments.value("--predicted"))
        filter.predictedClass = classNamed(project, name->text);
    Learner learner;
    if (find)
        filter.among = find(project, learner);
    std::vector<Prediction> predictions;
    if (arguments.has("--predictions") || filter.predictedClass || sort.by == ReviewSort::By::Prediction ||
        sort.by == ReviewSort::By::Confidence) {
        learner.catchUp(project, ProgressLine().progress());
        predictions = learner.predict(project.snapshot(), ProgressLine().progress());
    }
    printItems(arguments, project, reviewItems(project.snapshot(), predictions, filter, sort), predictions);
}

void runSearch(const Arguments& arguments)
{
    std::string query;
    for (const std::string& word : std::span(arguments.operands()).subspan(1))
        query += ' ' + word;
    listFound(arguments, [&](const Project& project, Learner& learner) {
        if (arguments.has("--meaning"))
            return searchByMeaning(project.snapshot(), learner, query,
                                   std::max<std::size_t>(200, limitFrom(arguments)),
                                   ProgressLine().progress());
        return searchItems(project.snapshot(), query,
                           arguments.has("--any") ? WordMatch::Any : WordMatch::All,
                           ProgressLine().progress());
    });
}

void runSimilar(const Arguments& arguments)
{
    listFound(arguments, [&](const Project& project, Learner& learner) {
        return similarItems(project.snapshot(), learner, itemNamed(project, arguments.operands()[1]),
                            std::max<std::size_t>(200, limitFrom(arguments)), ProgressLine().progress());
    });
}

void runMistakes(const Arguments& arguments)
{
    const std::size_t limit = limitFrom(arguments);
    const Project project(arguments.path(0), Opening::Read);
    Learner learner;
    const std::vector<Mistake> all = likelyMistakes(project.snapshot(), learner, ProgressLine().progress());
    const auto shown = std::span(all).first(std::min(limit, all.size()));

    QJsonArray list;
    TextRows rows{{"Item", "Label", "Suggested", "Doubt", "Content"}};
    for (const Mistake& mistake : shown) {
        list.append(QJsonObject{{"item", mistake.item + 1},
                                {"label", labelJson(project, mistake.label)},
                                {"suggested", labelJson(project, mistake.suggested)},
                                {"doubt", mistake.doubt},
                                {"cells", cellsJson(project, mistake.item)}});
        rows.push_back({std::to_string(mistake.item + 1), shownLabel(project, mistake.label),
                        shownLabel(project, mistake.suggested), fmt::format("{:.0f}%", 100 * mistake.doubt),
                        itemContent(project, mistake.item)});
    }
    printResult(arguments, list, rows, "No label looks wrong.");
    printRest(shown.size(), all.size());
}

void runRevisit(const Arguments& arguments)
{
    listFound(arguments, [&](const Project& project, Learner& learner) {
        return itemsToRevisit(project.snapshot(), learner, classNamed(project, arguments.operands()[1]),
                              ProgressLine().progress());
    });
}

void runThemes(const Arguments& arguments)
{
    constexpr std::size_t typicalItems = 3;
    const std::size_t count = arguments.valueOr("-n", std::to_string(usualThemeCount)).whole(1, mostThemes);
    const Project project(arguments.path(0), Opening::Read);
    Learner learner;
    QJsonArray list;
    TextRows rows{{"Theme", "Item", "Content"}};
    for (const Theme& theme : projectThemes(project.snapshot(), learner, count, ProgressLine().progress())) {
        QJsonArray items;
        for (const ItemId item : theme.items)
            items.append(item + 1);
        list.append(QJsonObject{{"words", jsonTexts(theme.words)}, {"items", items}});
        rows.push_back({std::to_string(list.size()), "",
                        fmt::format("{}{}{}", counted(theme.items.size(), "item"),
                                    theme.words.empty() ? "" : ": ", fmt::join(theme.words, ", "))});
        for (const ItemId item : std::span(theme.items).first(std::min(typicalItems, theme.items.size())))
            rows.push_back({"", std::to_string(item + 1), itemContent(project, item)});
    }
    printResult(arguments, list, rows, "Every item is excluded.");
}

void regroupItems(const Arguments& arguments)
{
    const bool joins = arguments.has("--join");
    if (joins == arguments.has("--split") || arguments.operands().size() < (joins ? 3U : 2U))
        throw UsageError("Give either --join and two or more items, or --split and one or more.");
    const auto project = openForEditing(arguments);
    std::vector<ItemId> items;
    for (const std::string& word : std::span(arguments.operands()).subspan(1))
        items.push_back(itemNamed(*project, word));
    if (joins) {
        project->joinDuplicates(items);
        return;
    }
    const Labels& labels = project->labels();
    const auto isNamed = [&](ItemId item) { return std::ranges::count(items, item) > 0; };
    std::vector<DoubtfulPair> pairs = undecidedPairs(labels, alikePairs(project->snapshot()));
    std::erase_if(pairs, [&](const DoubtfulPair& pair) {
        const bool isAlone = items.size() == 1 && labels.copies(items.front()) == 1;
        return int(isNamed(pair.first)) + int(isNamed(pair.second)) < (isAlone ? 1 : 2);
    });
    // The items of a doubtful pair are parted from each other, and not from their own duplicates.
    for (const DoubtfulPair& pair : pairs)
        std::erase_if(items, [&](ItemId item) { return item == pair.first || item == pair.second; });
    project->asOneAction([&] {
        for (const auto& [one, other] : pairs)
            project->splitDuplicates(std::array{one, other});
        for (const ItemId item : items)
            project->splitDuplicates({&item, 1});
    });
}

void runDuplicates(const Arguments& arguments)
{
    if (arguments.has("--join") || arguments.has("--split") || arguments.operands().size() > 1)
        regroupItems(arguments);
    const Project project(arguments.path(0), Opening::Read);
    const bool isReference = holdsReferences(project.columns());
    QJsonArray list;
    TextRows rows{{"Group", "Item", "Content"}};
    const auto add = [&](const std::vector<ItemId>& group, bool isJoined) {
        QJsonArray items;
        for (const ItemId item : group) {
            items.append(item + 1);
            if (arguments.json())
                continue;
            rows.push_back({item != group.front() ? ""
                            : isJoined            ? "joined"
                                                  : "doubtful",
                            std::to_string(item + 1), shortened(itemContent(project, item), 100)});
            if (isReference)
                rows.push_back({"", "", shortened(citationOf(project.columns(), project.cells(item)), 100)});
        }
        list.append(QJsonObject{{"items", items}, {"joined", isJoined}});
    };
    for (const auto& [one, other] :
         undecidedPairs(project.labels(), alikePairs(project.snapshot(), ProgressLine().progress())))
        add({one, other}, false);
    for (const std::vector<ItemId>& group : joinedGroups(project.labels()))
        add(group, true);
    printResult(arguments, list, rows, "There are no duplicates.");
}

void runConfirm(const Arguments& arguments)
{
    markItems(arguments, [](Project& project, ItemId item) { project.confirm(item); }, "confirmed");
}

void runExplain(const Arguments& arguments)
{
    const std::size_t count = arguments.valueOr("-n", "8").whole(1);
    Project project(arguments.path(0), Opening::Read);
    const ItemId item = itemNamed(project, arguments.operands()[1]);
    Learner learner;
    learner.catchUp(project, ProgressLine().progress());
    const auto [prediction, runnerUp, influences, caveat] =
        Explainer().explain(project.snapshot(), learner, item, count, ProgressLine().progress());

    QJsonArray list;
    TextRows rows{{"Word or column", "Value", "Weight"}};
    for (const Influence& each : influences) {
        list.append(QJsonObject{
            {"name", jsonText(each.name)}, {"value", jsonText(each.value)}, {"weight", each.weight}});
        rows.push_back(
            {shortened(each.name, 40), shortened(each.value, 40), fmt::format("{:+#.3g}", each.weight)});
    }
    if (arguments.json()) {
        printJson(QJsonObject{{"predicted", labelJson(project, prediction.label)},
                              {"confidence", prediction.confidence},
                              {"runner_up", runnerUp ? labelJson(project, *runnerUp) : QJsonValue()},
                              {"influences", list},
                              {"caveat", jsonText(caveat)}});
        return;
    }
    printLine(fmt::format(
        "The model says {} {}.{}", shownLabel(project, prediction.label),
        project.task().confidence.isShare ? fmt::format("({:.0f}%)", 100 * prediction.confidence)
                                          : fmt::format("± {:.3g}", prediction.confidence),
        runnerUp ? fmt::format(" Weights below 0 speak for {}.", shownLabel(project, *runnerUp)) : ""));
    if (!caveat.empty())
        printLine(caveat);
    if (!influences.empty())
        printTable(rows, 2);
}

} // namespace

std::vector<Command> reviewCommands()
{
    OptionGroup searching = listingOptions();
    searching.options.push_back({"--any", "", "List the items that hold any of the words."});
    searching.options.push_back(
        {"--meaning", "", "List the texts that are nearest in meaning. It needs an encoder."});
    return {
        {"list",
         {"PROJECT"},
         "List items with their labels and notes, filtered and sorted.",
         "",
         {listingOptions()},
         [](const Arguments& given) { listFound(given, {}); }},
        {"search",
         {"PROJECT WORD..."},
         "List the items whose cells or note hold every word, best first.",
         "Case and accents do not count, and the last word may be only a beginning. Words in double quotes, "
         "as in '\"new york\"', must stand together.",
         {searching},
         runSearch},
        {"similar",
         {"PROJECT ITEM"},
         "List the items that are most like one, nearest first.",
         "",
         {listingOptions()},
         runSimilar},
        {"mistakes",
         {"PROJECT"},
         "List the labels that are most likely wrong, worst first.",
         "Each is judged by a model that did not learn from it. Correct one with label, or keep it with "
         "confirm.",
         {{"Options", {limitOption()}}},
         runMistakes},
        {"themes",
         {"PROJECT"},
         "Group similar items, to find out which classes they need.",
         "It shows each group's words and most typical items, and labels nothing. With --json it lists the "
         "whole groups.",
         {{"Options", {{"-n", "K", fmt::format("How many groups to make (default: {}).", usualThemeCount)}}}},
         runThemes},
        {"duplicates",
         {"PROJECT", "PROJECT ITEM..."},
         "List the duplicates and the doubtful pairs of references, or correct them.",
         "The first item of a joined group is the one that is asked, and they share its label. After a "
         "split, a label stays with the item that it was given to.",
         {{"Options",
           {{"--join", "", "Make the items duplicates of one another."},
            {"--split", "", "Take the items out of their groups, or keep a doubtful pair apart."}}}},
         runDuplicates},
        {"revisit",
         {"PROJECT CLASS"},
         "List the items that were labeled before a class was added, likeliest members first.",
         "Move one with label, or keep its label with confirm; where an item may have several classes, use "
         "label --add or --remove. To split a class, add the new one, and name "
         "the old one with --class.",
         {listingOptions()},
         runRevisit},
        {"confirm",
         {"PROJECT ITEM..."},
         "Say that labels are right.",
         "mistakes and revisit no longer list them.",
         {editingOptions()},
         runConfirm},
        {"explain",
         {"PROJECT ITEM"},
         "Show the words or columns that weigh most in the model's prediction.",
         "",
         {{"Options", {{"-n", "N", "How many to show (default: 8)."}}}},
         runExplain},
    };
}

} // namespace plateau::cli
