#pragma once

#include "core/labels/Labels.h"

#include <QString>

#include <span>
#include <string>
#include <vector>

namespace plateau {

class Project;

// Making classes while labeling.

/// Whether `typed` is so near to `name` that it may be a slip of the fingers, or its plural.
[[nodiscard]] bool mayBeTypoOf(const QString& typed, const QString& name);

/// How well typed text fits a class's name, best first. Spaces, underscores and hyphens are all alike. Same
/// is for the caller, who knows which spellings are one class.
enum class NameFit { Same, SameWords, Start, Part, Words, Typo, None };
[[nodiscard]] NameFit nameFit(const QString& typed, const QString& name);

/// The class of that name however it is spelled, which is added if there is none.
ClassId obtainClass(Project& project, const std::string& name);

/// Gives the items that class: as their label, or beside the classes that they have if they may have several.
void giveClass(Project& project, std::span<const ItemId> items, ClassId id);

/// Adds the item to the examples of a class: its text, or else "Item 17".
void addAsExample(Project& project, ItemId item, ClassId id);
/// The item that such an example names; -1 if it is a text.
[[nodiscard]] ItemId itemOfExample(const Project& project, const QString& example);

/// The file of the item's first picture; empty if it has none.
[[nodiscard]] QString pictureOf(const Project& project, ItemId item);

} // namespace plateau
