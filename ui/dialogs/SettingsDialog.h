#pragma once

#include "core/loop/Settings.h"

#include <QDialog>

#include <functional>

class QFormLayout;

namespace plateau {

class Notice;

/// Edits how a project learns. Settings that it does not show pass through unchanged.
class SettingsDialog : public QDialog
{
    Q_OBJECT

public:
    explicit SettingsDialog(const Settings& settings, QWidget* parent = nullptr);

    [[nodiscard]] Settings settings() const;

    /// Stays open, and says why, unless validate() passes.
    void accept() override;

private:
    /// Ties one control to one setting.
    struct Field
    {
        std::function<void(const Settings&)> load;
        std::function<void(Settings&)> store;
    };

    void load(const Settings& settings);

    Settings m_initial;
    std::vector<Field> m_fields;
    QFormLayout* m_form;
    Notice* m_notice;
};

} // namespace plateau
