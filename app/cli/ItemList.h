#pragma once

#include "app/cli/Arguments.h"
#include "core/project/Learner.h"
#include "core/project/Project.h"

#include <QJsonObject>

namespace plateau::cli {

/// The label column is left out, as it would give away a hidden label.
[[nodiscard]] QJsonObject cellsJson(const Project& project, ItemId item);
/// The item on one line. Texts and pictures come first, since they are what a person judges by.
[[nodiscard]] std::string itemContent(const Project& project, ItemId item);

/// The class's name, or the number.
[[nodiscard]] std::string shownLabel(const Project& project, const Label& label);
[[nodiscard]] QJsonValue labelJson(const Project& project, const Label& label);

/// The option -n of commands that list items, and its value.
[[nodiscard]] Option limitOption();
[[nodiscard]] std::size_t limitFrom(const Arguments& arguments);
/// Says on standard error that a table shows only some of `total` rows.
void printRest(std::size_t shown, std::size_t total);

/// Prints the first -n of `items`, with where each stands. `predictions` has one for every item, or none.
void printItems(const Arguments& arguments, const Project& project, std::span<const ItemId> items,
                std::span<const Prediction> predictions = {});

} // namespace plateau::cli
