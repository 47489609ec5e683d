#include "ui/dialogs/SettingsDialog.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/loop/SettingTable.h"
#include "ui/session/Job.h"
#include "ui/widgets/ChoiceList.h"
#include "ui/widgets/Layouts.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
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
    : Dialog(tr("Project Settings"), 760, parent)
    , m_initial(settings)
{
    QFormLayout* basic = settingsForm();
    QFormLayout* research = settingsForm();
    body->addLayout(basic);
    body->addWidget(headingLabel(tr("For researchers")));
    body->addWidget(scrolling(withLayout(new QWidget, research, {0, 0, 8, 0})), 1);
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
    resize(760, 640);
    const QDialogButtonBox* buttons =
        addButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
    setCheck([this] { return failureOf([this] { validate(this->settings(), m_initial); }); });
    load(settings);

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
    field.control->setObjectName(QString::fromUtf8(setting.key));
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
    auto* list = new ChoiceList(setting.name == "watch" ? "watch" : "rule", {}, setting.choices(), 3);
    list->offerFor(m_initial.task);
    connect(list, &ChoiceList::edited, this, &SettingsDialog::enableFields);
    // A list that was not touched keeps its order.
    const auto store = [list, &setting](Settings& s) {
        if (!std::ranges::is_permutation(list->chosen(), setting.chosen(s)))
            setting.access.set(s, list->chosen());
    };
    return {list, [list, &setting](const Settings& s) { list->choose(setting.chosen(s)); }, store};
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

} // namespace plateau
