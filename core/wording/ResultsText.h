#pragma once

#include "core/loop/Status.h"
#include "core/project/review/Groups.h"
#include "core/wording/ChartData.h"
#include "core/wording/ConfusedPairs.h"

#include <QJsonObject>

namespace plateau {

/// What the user came for. The Results page, the command `results` and the report only render it.
struct Results
{
    std::vector<std::string> classes; ///< Empty for numbers.
    Proportions overall;
    std::string column = {}; ///< That the groups are by.
    std::vector<Group> groups = {};
    /// The positions of two groups, if the first is to be compared with the second.
    std::optional<std::pair<std::size_t, std::size_t>> compared = {};
    bool hasClasses = true;
    std::optional<Agreement> agreement = {};
    std::vector<ConfusedPair> confused = {};
    bool isSearch = false;

    /// A search hands in its flow diagram and the counts of its searches. It has proportions only by a
    /// column, as they would count duplicates too, and rest on no sample.
    [[nodiscard]] bool isFlow() const { return isSearch && column.empty(); }
};

[[nodiscard]] Results resultsOf(const Status& status);

/// Splits the results by a column. If it makes two groups, they are compared. @throws Error, Cancelled.
void splitResults(Results& results, const Snapshot& snapshot, Learner& learner, std::size_t column,
                  const Progress& progress = {});

/// A column and two of its groups, as a person names them. Either may be empty.
struct ResultsChoice
{
    std::string column;
    std::vector<std::string> compared = {};
};

/// @throws Error if there is no such column or group; Cancelled.
[[nodiscard]] Results chosenResults(const Snapshot& snapshot, Learner& learner, const ResultsChoice& choice,
                                    const Progress& progress = {});

/// "23.1% (20.4–26.0)", "27.0%" if it is exact, or a range alone if there is no estimate.
[[nodiscard]] QString estimateText(const Estimate& found, bool isShare);
[[nodiscard]] QString groupTitle(const Group& group);

/// For people, as it would stand in a paper. The first row and the first column are headings.
[[nodiscard]] QList<QStringList> resultsTable(const Results& results);
/// Says how to read that table.
[[nodiscard]] QString resultsNote(const Results& results);
/// Ends the methods paragraph; empty without groups.
[[nodiscard]] QString groupsMethods(const Results& results);
[[nodiscard]] ChartData resultsChart(const Results& results);
/// Writes a row for each group and class, or for each search of a flow, if `path` names a spreadsheet.
/// @return false if it names a picture or a page. @throws Error for any other name, and for a file that the
/// project needs.
bool writeResultsTable(const Snapshot& snapshot, const Results& results, const QString& path);
[[nodiscard]] QJsonObject resultsJson(const Results& results);

/// Adds "proportions", or "mean" if the only estimate has no name.
void addEstimatesJson(QJsonObject& object, std::span<const std::pair<std::string, Estimate>> estimates);

} // namespace plateau
