#pragma once

#include "core/base/Error.h"

#include <QJsonValue>

#include <string>
#include <string_view>
#include <vector>

namespace plateau::cli {

/// The text on one line, with every character that could steer a terminal written as an escape, such as \x1b.
[[nodiscard]] std::string harmless(std::string_view text);

/// How many columns of a terminal harmless text takes.
[[nodiscard]] std::size_t displayWidth(std::string_view text);

/// The text, cut with an ellipsis if it has more than `length` characters.
[[nodiscard]] std::string shortened(std::string_view text, int length);

/// "1 item", "2 items".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// A message of the core, with the flag that applies its remedy after the remedy's words, if it has them.
[[nodiscard]] std::string withFlag(std::string message, const Remedy& remedy);

/// Writes one harmless line to standard output.
void printLine(std::string_view text = {});

/// Writes harmless text to standard error, keeping its line breaks.
void printMessage(std::string_view text);
void printWarnings(const std::vector<std::string>& warnings);

using TextRows = std::vector<std::vector<std::string>>;

/// Writes rows in aligned columns. Those from `firstNumeric` on are set flush right.
void printTable(const TextRows& rows, std::size_t firstNumeric = SIZE_MAX);

/// Writes an object or an array on one line.
void printJson(const QJsonValue& document);
[[nodiscard]] QString jsonText(std::string_view text);
[[nodiscard]] QJsonValue jsonTexts(const std::vector<std::string>& texts);

/// @throws Error if anything could not be written to standard output.
void flushOutput();

} // namespace plateau::cli
