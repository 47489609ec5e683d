#pragma once

#include "core/loop/Catalog.h"
#include "core/loop/Settings.h"

#include <limits>
#include <span>
#include <variant>

namespace plateau {

/// An empty optional means "automatic".
using SettingValue =
    std::variant<bool, double, std::optional<double>, std::uint64_t, std::string, std::vector<std::string>>;

/// One member of Settings. The project file, validate(), the dialog, the command line and the report all
/// follow from these rows.
struct Setting
{
    struct Access
    {
        SettingValue (*get)(const Settings&);
        void (*set)(Settings&, const SettingValue&);
    };

    /// Who may change it. The dialog shows the first three, Basic ones on top. The goal and the encoder have
    /// dialogs of their own. A simulation has no use for
    /// ProjectsOnly.
    enum class Offer { Basic, Research, ProjectsOnly, CommandLineOnly, Never };

    std::string_view key;  ///< In the project file.
    std::string_view name; ///< As it is typed. Rows that suit different tasks may share one.
    std::string_view title;
    std::string help;
    Access access;
    double least = 0; ///< A fraction must be above 0 in any case.
    double most = std::numeric_limits<double>::max();
    std::vector<Method> (*choices)() = nullptr; ///< For names; for a bool, those of false and true.
    Suits suits = Suits::Both;
    bool (*applies)(const Settings&) = nullptr; ///< Null if it always has an effect.
    bool restarts = false; ///< After a change, earlier rounds say nothing about stopping.
    Offer offer = Offer::Research;

    [[nodiscard]] bool fits(Task task) const { return Method{.suits = suits}.fits(task); }
    /// The names that a row with `choices` has in `settings`.
    [[nodiscard]] std::vector<std::string> chosen(const Settings& settings) const;
    /// The inverse: a list gains `choice`, and any other value becomes it.
    void choose(Settings& settings, const std::string& choice) const;
};

[[nodiscard]] std::span<const Setting> settingTable();

/// The row of that name which suits `task`, or else the first of that name.
[[nodiscard]] const Setting& settingNamed(std::string_view name, Task task);

} // namespace plateau
