#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ItemList.h"
#include "app/cli/ProgressLine.h"
#include "core/project/review/Review.h"
#include "core/project/review/Search.h"

#include <QStringList>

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

void runList(const Arguments& arguments)
{
    listFound(arguments, {});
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

} // namespace

std::vector<Command> listCommands()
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
         runList},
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
    };
}

} // namespace plateau::cli
