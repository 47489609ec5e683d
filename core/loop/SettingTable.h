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
    Suits suits = Suits::AnyTask;
    bool needsGoal = false; ///< It applies only under a goal that lists it in Goal::settings.
    bool (*needs)(const Settings&) = nullptr; ///< What else it takes to have an effect; may be null.
    std::string_view lacking = {};            ///< Says that this is missing: "no kernel is chosen".
    bool restarts = false;                    ///< After a change, earlier rounds say nothing about stopping.
    Offer offer = Offer::Research;

    [[nodiscard]] bool fits(Task task) const { return includes(suits, task); }

    /// Why it would have no effect with these settings, as a clause; empty if it applies.
    [[nodiscard]] std::string whyIdle(const Settings& settings) const;

    /// For a setting that someone has named. @throws Error if it would have no effect.
    void checkApplies(const Settings& settings) const;

    [[noreturn]] void refuse(std::string_view because) const;
    /// The names that a row with `choices` has in `settings`.
    [[nodiscard]] std::vector<std::string> chosen(const Settings& settings) const;
    /// The inverse: a list gains `choice`, and any other value becomes it.
    void choose(Settings& settings, const std::string& choice) const;
};

[[nodiscard]] std::span<const Setting> settingTable();

/// Completes settings in which a user has just set `named`: a budget brings in its rule.
/// @throws Error if one of them would have no effect.
void settleNamed(Settings& settings, std::span<const Setting* const> named);

/// The row of that name which suits `task`, or else the first of that name.
[[nodiscard]] const Setting& settingNamed(std::string_view name, Task task);

} // namespace plateau
