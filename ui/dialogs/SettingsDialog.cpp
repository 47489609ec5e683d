#include "ui/dialogs/SettingsDialog.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/loop/SettingTable.h"
#include "ui/widgets/Notice.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include <limits>

namespace plateau {

namespace {

QFormLayout* settingsForm()
{
    auto* form = new QFormLayout;
    form->setContentsMargins(0, 0, 8, 0);
    form->setHorizontalSpacing(16);
    form->setVerticalSpacing(4);
    return form;
}

/// "kernelWidth" for "kernel_width".
QString camelCase(std::string_view key)
{
    QString name = QString::fromUtf8(key);
    for (qsizetype at = 0; (at = name.indexOf('_')) >= 0;)
        name.replace(at, 2, name[at + 1].toUpper());
    return name;
}

/// Marks the first letter of `title` that is not `taken`, and takes it.
QString withMnemonic(QString title, QString& taken)
{
    for (qsizetype at = 0; at < title.size(); ++at) {
        if (const QChar letter = title[at].toLower();
            letter >= u'a' && letter <= u'z' && !taken.contains(letter)) {
            taken += letter;
            return title.insert(at, u'&');
        }
    }
    return title;
}

} // namespace

SettingsDialog::SettingsDialog(const Settings& settings, QWidget* parent)
    : QDialog(parent)
    , m_initial(settings)
    , m_notice(new Notice)
{
    setWindowTitle(tr("Project Settings"));
    setMinimumWidth(760);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel |
                                         QDialogButtonBox::RestoreDefaults);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    QFormLayout* basic = settingsForm();
    layout->addLayout(basic);
    auto* heading = new QLabel(tr("For researchers"));
    theme::makeHeading(heading);
    layout->addWidget(heading);
    auto* more = new QWidget;
    QFormLayout* research = settingsForm();
    more->setLayout(research);
    for (const Setting& setting : settingTable()) {
        if (setting.fits(settings.task) && setting.offer < Setting::Offer::CommandLineOnly)
            addRow(setting.offer == Setting::Offer::Basic ? basic : research, setting);
    }
    // The two forms share one column of names.
    int widest = 0;
    for (const Setting& setting : settingTable())
        widest = std::max(widest, fontMetrics().horizontalAdvance(QString::fromUtf8(setting.title)));
    for (const QFormLayout* form : {basic, research})
        form->itemAt(0, QFormLayout::LabelRole)->widget()->setMinimumWidth(widest);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidgetResizable(true);
    scroll->setWidget(more);
    layout->addWidget(scroll, 1);
    resize(760, 640);
    layout->addWidget(m_notice);
    layout->addWidget(buttons);
    load(settings);

    connect(buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this,
            [this] { load(defaultSettings(m_initial.task)); });
}

void SettingsDialog::addRow(QFormLayout* form, const Setting& setting)
{
    QLabel* help = theme::quietLabel(QString::fromStdString(setting.help));
    help->setAlignment(Qt::AlignTop);
    help->setContentsMargins(2, 0, 0, 8);
    const bool isList = std::holds_alternative<std::vector<std::string>>(setting.access.get(m_initial));
    Field field = isList            ? listField(setting)
                  : setting.choices ? choiceField(setting, help)
                                    : numberField(setting);
    field.setting = &setting;
    field.control->setObjectName(camelCase(setting.key));
    field.control->setAccessibleDescription(help->text());
    const QString title = QString::fromUtf8(setting.title);
    form->addRow(isList ? title : withMnemonic(title, m_mnemonics), field.control);
    form->addRow(QString(), help);
    m_fields.push_back(std::move(field));
}

SettingsDialog::Field SettingsDialog::choiceField(const Setting& setting, QLabel* help)
{
    auto* box = new QComboBox;
    std::vector<Method> methods = setting.choices();
    std::erase_if(methods, [this](const Method& method) { return !method.fits(m_initial.task); });
    connect(box, &QComboBox::currentIndexChanged, this, [this, help, methods](int index) {
        if (index >= 0 && !methods[index].description.empty())
            help->setText(QString::fromUtf8(methods[index].description));
        enableFields();
    });
    for (const Method& method : methods)
        box->addItem(QString::fromUtf8(method.title), QString::fromUtf8(method.name));
    return {box,
            [box, &setting](const Settings& s) {
                box->setCurrentIndex(box->findData(QString::fromStdString(setting.chosen(s).front())));
            },
            [box, &setting](Settings& s) { setting.choose(s, box->currentData().toString().toStdString()); }};
}

SettingsDialog::Field SettingsDialog::listField(const Setting& setting)
{
    auto* group = new QWidget;
    auto* grid = new QGridLayout(group);
    grid->setContentsMargins({});
    std::vector<std::pair<std::string, QCheckBox*>> boxes;
    for (const Method& method : setting.choices()) {
        if (!method.fits(m_initial.task))
            continue;
        auto* box = new QCheckBox(QString::fromUtf8(method.title).replace('&', "&&"));
        box->setObjectName((setting.name == "watch" ? "watch-" : "rule-") + QString::fromUtf8(method.name));
        box->setAccessibleDescription(QString::fromUtf8(method.description));
        box->setToolTip("<qt>" + box->accessibleDescription().toHtmlEscaped());
        connect(box, &QCheckBox::toggled, this, &SettingsDialog::enableFields);
        grid->addWidget(box, int(boxes.size()) / 3, int(boxes.size()) % 3);
        boxes.emplace_back(method.name, box);
    }
    const auto load = [boxes, &setting](const Settings& s) {
        for (const auto& [name, box] : boxes)
            box->setChecked(std::ranges::count(setting.chosen(s), name) > 0);
    };
    // Names that stay ticked keep their order.
    const auto store = [boxes, &setting](Settings& s) {
        std::vector<std::string> names = setting.chosen(s);
        for (const auto& [name, box] : boxes) {
            if (!box->isChecked())
                std::erase(names, name);
            else if (std::ranges::count(names, name) == 0)
                names.push_back(name);
        }
        setting.access.set(s, names);
    };
    return {group, load, store};
}

SettingsDialog::Field SettingsDialog::numberField(const Setting& setting)
{
    constexpr int width = 160;
    const Setting::Access access = setting.access;
    if (std::holds_alternative<std::optional<double>>(access.get(m_initial))) {
        auto* edit = new QLineEdit;
        edit->setPlaceholderText(tr("Automatic"));
        edit->setMaximumWidth(width);
        const auto load = [=](const Settings& s) {
            const auto number = std::get<std::optional<double>>(access.get(s));
            edit->setText(number ? QString::fromStdString(fmt::format("{}", *number)) : QString());
        };
        const auto store = [=](Settings& s) {
            const std::string text = edit->text().trimmed().replace(',', '.').toStdString();
            // What is not a number is left for validate() to refuse.
            const double number = parseNumber(text).value_or(std::numeric_limits<double>::quiet_NaN());
            access.set(s, text.empty() || text == "auto" ? std::nullopt : std::optional(number));
        };
        return {edit, load, store};
    }
    const bool whole = std::holds_alternative<std::uint64_t>(access.get(m_initial));
    const auto numberIn = [=](const Settings& s) {
        return whole ? double(std::get<std::uint64_t>(access.get(s))) : std::get<double>(access.get(s));
    };
    auto* box = new QDoubleSpinBox;
    box->setDecimals(whole ? 0 : 2);
    box->setSingleStep(whole ? 1 : 0.1);
    box->setRange(setting.least, std::min<double>(setting.most, std::numeric_limits<int>::max()));
    box->setMaximumWidth(width);
    // The box rounds, and a value that was not touched must not change.
    const auto store = [=](Settings& s) {
        if (box->textFromValue(box->value()) != box->textFromValue(numberIn(s)))
            access.set(s, whole ? SettingValue(std::uint64_t(box->value())) : SettingValue(box->value()));
    };
    return {box, [=](const Settings& s) { box->setValue(numberIn(s)); }, store};
}

void SettingsDialog::load(const Settings& settings)
{
    for (const Field& field : m_fields)
        field.load(settings);
    enableFields();
}

void SettingsDialog::enableFields()
{
    const Settings now = settings();
    for (const Field& field : m_fields) {
        const QString reason = QString::fromStdString(field.setting->whyIdle(now));
        field.control->setEnabled(reason.isEmpty());
        field.control->setToolTip(reason.isEmpty() ? reason
                                                   : tr("This has no effect, because %1.").arg(reason));
    }
}

Settings SettingsDialog::settings() const
{
    Settings result = m_initial;
    for (const Field& field : m_fields)
        field.store(result);
    // A field that was edited, and then greyed out by another, keeps the value that it had.
    for (const Field& field : m_fields) {
        if (!field.setting->whyIdle(result).empty())
            field.setting->access.set(result, field.setting->access.get(m_initial));
    }
    return result;
}

void SettingsDialog::accept()
{
    try {
        validate(settings(), m_initial);
    } catch (const Error& error) {
        m_notice->say(QString::fromUtf8(error.what()));
        return;
    }
    QDialog::accept();
}

} // namespace plateau
