#pragma once

#include "core/loop/Settings.h"
#include "ui/widgets/Dialog.h"

#include <functional>

namespace plateau {

struct Setting;

/// Edits how a project learns. Settings that it does not show pass through unchanged. It stays open, and says
/// why, unless validate() passes.
class SettingsDialog : public Dialog
{
    Q_OBJECT

public:
    explicit SettingsDialog(const Settings& settings, QWidget* parent = nullptr);

    [[nodiscard]] Settings settings() const;

private:
    /// Ties one control to one setting.
    struct Field
    {
        QWidget* control = nullptr;
        std::function<void(const Settings&)> load;
        std::function<void(Settings&)> store;
        const Setting* setting = nullptr;
    };

    void addRow(QFormLayout* form, const Setting& setting);
    Field choiceField(const Setting& setting, QLabel* help);
    Field listField(const Setting& setting);
    Field numberField(const Setting& setting);
    void load(const Settings& settings);
    /// Greys out what has no effect with the present choices.
    void enableFields();

    Settings m_initial;
    QString m_mnemonics = "oc"; ///< The letters in use, first by OK and Cancel.
    std::vector<Field> m_fields;
};

} // namespace plateau
