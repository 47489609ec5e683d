#pragma once

#include "core/loop/Catalog.h"
#include "core/loop/Settings.h"

#include <QDialog>

#include <functional>

class QFormLayout;
class QLabel;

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

    QFormLayout* beginForm();
    QLabel* addRow(const char* name, const QString& title, QWidget* control, const QString& help);
    void addMethod(const char* name, const QString& title, std::vector<Method> methods,
                   std::string Settings::* member);
    void addTolerance();
    void addKernel();
    void addRules();
    void addCombination();
    void addNumber(const char* name, const QString& title, const QString& help,
                   std::optional<double> Settings::* member);
    void addCount(const char* name, const QString& title, const QString& help, int least,
                  std::size_t Settings::* member);
    void load(const Settings& settings);

    Settings m_initial;
    std::vector<Field> m_fields;
    QFormLayout* m_form = nullptr; ///< Where the next row goes.
    Notice* m_notice;
};

} // namespace plateau
