#pragma once

#include <QString>

#include <chrono>
#include <string>

/// Plateau's side of the speed benchmark; speed.py runs it. A pool is NAME.csv, its project NAME.plateau, and
/// NAME.truth with each item's class in one byte. Results are lines of JSON, and times are in milliseconds.
namespace plateau::bench {

using Clock = std::chrono::steady_clock;

inline double millisecondsSince(Clock::time_point start)
{
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// Two overlapping classes in 50 numeric columns.
void makeNumbers(const QString& pool, std::size_t rows);
/// The same columns, with 200 classes.
void makeClasses(const QString& pool, std::size_t rows);
/// Short texts of four topics.
void makeTexts(const QString& pool, std::size_t rows);
[[nodiscard]] std::string readTruth(const QString& pool);

/// Answers the project's questions until it has `labels` to train on, and times the rounds that follow.
void timeRounds(const QString& pool, std::size_t labels);
/// Writes the project's features and its labeled items as raw arrays, for the peers.
void shareProject(const QString& pool);
/// Times fits of logistic regression to every item, each from nothing.
void timeFits(const QString& pool, std::size_t repeats);
/// Times the making of features from the cells, `repeats` times.
void timeFeatures(const QString& pool, std::size_t repeats);

/// Opens the project in the real window, says when its item is painted, and then times `keys` key presses at
/// each of two paces. Meanwhile the cores train, or else run the `encoder`.
void timeWindow(const QString& pool, std::size_t keys, const std::string& encoder = {});

/// Opens the project in the real window, and goes through the menus, an export and an edit of all items. It
/// gives the longest time that the window took no event in each step.
void timeFreezes(const QString& pool);

// These play the loop of a project on the labeled items of NAME.csv, for questions.py. Each run has its own
// seed.

/// Answers until `rule` advises the stop.
void playToStops(const QString& pool, std::size_t runs, const std::string& rule);
/// The same for numbers, with the real error beside each forecast.
void playNumbers(const QString& pool, std::size_t runs);
/// Gives 600 answers for 2,000 items, and sets Status::rest beside the truth.
void playForRest(const QString& pool, std::size_t runs);

} // namespace plateau::bench
