#pragma once

#include "app/cli/Arguments.h"
#include "core/data/Table.h"
#include "core/loop/Settings.h"

#include <QJsonObject>

namespace plateau::cli {

/// The options of every command that chooses how to learn.
[[nodiscard]] OptionGroup learningOptions(bool forProject = true);

/// Each setting under the name of its option, and one such value as it would be typed.
[[nodiscard]] QJsonObject settingsJson(const Settings& settings);
[[nodiscard]] std::string settingText(const QJsonValue& value);

/// The default settings, changed as those options say.
/// @throws UsageError.
[[nodiscard]] Settings settingsFrom(const Arguments& arguments);

/// The same, but for numbers if the options leave the task open and the labels look continuous, which it
/// says.
[[nodiscard]] Settings settingsFor(const Arguments& arguments, const Table& table);

/// Refuses, before any data is read, options that would suit neither classes nor numbers.
void checkLearningOptions(const Arguments& arguments);

/// `settings`, with only what the options name changed.
[[nodiscard]] Settings changedSettings(const Arguments& arguments, const Settings& before);

/// Settles "auto", and downloads the encoder if it is not here. @throws Error, Cancelled.
void prepareChosenEncoder(Settings& settings, const Table& rows);

} // namespace plateau::cli
