#include "ui/dialogs/SettingsDialog.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/loop/Catalog.h"
#include "ui/widgets/Notice.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

#include <limits>

namespace plateau {

namespace {

QString catalogText(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

} // namespace

SettingsDialog::SettingsDialog(const Settings& settings, QWidget* parent)
    : QDialog(parent)
    , m_initial(settings)
    , m_notice(new Notice)
{
    setWindowTitle(tr("Learning Settings"));
    setMinimumWidth(760);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel |
                                         QDialogButtonBox::RestoreDefaults);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->addLayout(beginForm());
    addTolerance();

    auto* heading = new QLabel(tr("For researchers"));
    theme::makeHeading(heading);
    layout->addWidget(heading);
    auto* more = new QWidget;
    more->setLayout(beginForm());
    addRules();
    addCombination();
    addCount("budget", tr("&Budget"), tr("The number of labels at which the Budget rule stops."), 1,
             &Settings::budget);
    addNumber("eta", tr("&Threshold η"),
              tr("For Model stability; lower stops later. Leave it empty for automatic."), &Settings::eta);
    addMethod("model", tr("&Model"), modelCatalog(), &Settings::model);
    if (settings.task == Task::Classify)
        addKernel();
    addMethod("sampler", tr("&Ask about"), samplerCatalog(), &Settings::sampler);
    if (settings.task == Task::Classify)
        addNumber("c", tr("&Loss weight C"), tr("Higher follows the labels more closely."), &Settings::c);
    addCount("batch", tr("Retrain &every"), tr("Labels between updates of the model and the curves."), 1,
             &Settings::batch);
    addCount("checks", tr("C&heck items"), tr("Random items that measure the model. More narrow the band."),
             0, &Settings::checks);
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

QFormLayout* SettingsDialog::beginForm()
{
    m_form = new QFormLayout;
    m_form->setContentsMargins(0, 0, 8, 0);
    m_form->setHorizontalSpacing(16);
    m_form->setVerticalSpacing(4);
    return m_form;
}

void SettingsDialog::addTolerance()
{
    if (m_initial.task == Task::Regress) {
        addNumber("errorTolerance", tr("Error you will acce&pt"),
                  tr("The stop is advised once all the remaining items would lower the error (RMSE) by less "
                     "than this, in the labels’ units. Leave it empty for 3% of the error."),
                  &Settings::errorTolerance);
        return;
    }
    auto* box = new QDoubleSpinBox;
    box->setRange(0.01, 20);
    box->setSingleStep(0.1);
    box->setMaximumWidth(160);
    addRow("tolerance", tr("&Points you will give up"), box,
           tr("The stop is advised once all the remaining items would add fewer points of accuracy than "
              "this. Lower means more labeling."));
    // The box rounds, and a value that was not touched must not change.
    const auto store = [this, box](Settings& s) {
        if (box->textFromValue(box->value()) != box->textFromValue(m_initial.tolerance))
            s.tolerance = box->value();
    };
    m_fields.push_back({[box](const Settings& s) { box->setValue(s.tolerance); }, store});
}

void SettingsDialog::addKernel()
{
    auto* kernel = new QComboBox;
    kernel->addItem(tr("None (linear)"), "linear");
    kernel->addItem(tr("RBF"), "rbf");
    kernel->addItem(tr("Polynomial"), "poly");
    addRow("kernel", tr("&Kernel"), kernel,
           tr("Lets the model learn curved boundaries. Every label is kept."));
    auto* form = new QComboBox;
    form->addItems({tr("Nyström features"), tr("Weights in input space (Zhang et al.)")});
    addRow("kernelForm", tr("Kernel &form"), form, tr("Nyström features suit large pools and every rule."));
    m_fields.push_back({[=](const Settings& s) {
                            kernel->setCurrentIndex(kernel->findData(catalogText(s.kernel)));
                            form->setCurrentIndex(s.preimage ? 1 : 0);
                        },
                        [=](Settings& s) {
                            s.kernel = kernel->currentData().toString().toStdString();
                            s.preimage = form->currentIndex() == 1;
                        }});
    addNumber("kernelWidth", tr("Kernel &width"), tr("Leave it empty to take it from the data."),
              &Settings::kernelWidth);
    addCount("degree", tr("&Degree"), tr("Of the polynomial, from 1 to 6."), 1, &Settings::degree);

    auto* width = m_form->parentWidget()->findChild<QWidget*>("kernelWidth");
    auto* degree = m_form->parentWidget()->findChild<QWidget*>("degree");
    const auto enable = [=] {
        form->setEnabled(kernel->currentIndex() > 0);
        width->setEnabled(kernel->currentIndex() > 0);
        degree->setEnabled(kernel->currentData().toString() == "poly");
    };
    connect(kernel, &QComboBox::currentIndexChanged, this, enable);
    enable();
}

void SettingsDialog::addCombination()
{
    auto* box = new QComboBox;
    box->addItems({tr("Any of the rules says so"), tr("All of the rules have said so")});
    addRow("combine", tr("&Stop when"), box, {})->hide();
    m_fields.push_back({[box](const Settings& s) { box->setCurrentIndex(s.allRules ? 1 : 0); },
                        [box](Settings& s) { s.allRules = box->currentIndex() == 1; }});
}

QLabel* SettingsDialog::addRow(const char* name, const QString& title, QWidget* control, const QString& help)
{
    control->setObjectName(name);
    control->setAccessibleDescription(help);
    QLabel* label = theme::quietLabel(help);
    label->setAlignment(Qt::AlignTop);
    label->setContentsMargins(2, 0, 0, 8);
    m_form->addRow(title, control);
    m_form->addRow(QString(), label);
    return label;
}

void SettingsDialog::addMethod(const char* name, const QString& title, std::vector<Method> methods,
                               std::string Settings::* member)
{
    auto* box = new QComboBox;
    std::erase_if(methods, [this](const Method& method) { return !method.fits(m_initial.task); });
    QLabel* help = addRow(name, title, box, {});
    connect(box, &QComboBox::currentIndexChanged, help, [help, methods](int index) {
        help->setText(index < 0 ? QString() : catalogText(methods[index].description));
    });
    for (const Method& method : methods)
        box->addItem(catalogText(method.title), catalogText(method.name));
    m_fields.push_back(
        {[=](const Settings& s) { box->setCurrentIndex(box->findData(catalogText(s.*member))); },
         [=](Settings& s) { s.*member = box->currentData().toString().toStdString(); }});
}

void SettingsDialog::addRules()
{
    auto* group = new QWidget;
    auto* grid = new QGridLayout(group);
    grid->setContentsMargins(0, 0, 0, 0);
    int index = 0;
    for (const Method& rule : ruleCatalog()) {
        if (!rule.fits(m_initial.task))
            continue;
        const std::string name(rule.name);
        auto* box = new QCheckBox(catalogText(rule.title).replace('&', "&&"));
        box->setObjectName("rule-" + catalogText(name));
        box->setToolTip("<qt>" + catalogText(rule.description).toHtmlEscaped());
        box->setAccessibleDescription(catalogText(rule.description));
        grid->addWidget(box, index / 3, index % 3);
        ++index;
        m_fields.push_back(
            {[=](const Settings& s) { box->setChecked(std::ranges::count(s.rules, name) > 0); },
             [=](Settings& s) {
                 if (!box->isChecked())
                     std::erase(s.rules, name);
                 else if (std::ranges::count(s.rules, name) == 0)
                     s.rules.push_back(name);
             }});
    }
    addRow("rules", tr("Stopping rules"), group,
           tr("Each has its marker on the accuracy chart and its curve in Details."));
}

void SettingsDialog::addNumber(const char* name, const QString& title, const QString& help,
                               std::optional<double> Settings::* member)
{
    auto* edit = new QLineEdit;
    edit->setPlaceholderText(tr("Automatic"));
    edit->setMaximumWidth(160);
    addRow(name, title, edit, help);
    const auto show = [=](const Settings& s) {
        edit->setText(s.*member ? QString::fromStdString(fmt::format("{}", *(s.*member))) : QString());
    };
    const auto store = [=](Settings& s) {
        const std::string text = edit->text().trimmed().replace(',', '.').toStdString();
        // What is not a number is left for validate() to refuse.
        s.*member = parseNumber(text).value_or(std::numeric_limits<double>::quiet_NaN());
        if (text.empty() || text == "auto")
            (s.*member).reset();
    };
    m_fields.push_back({show, store});
}

void SettingsDialog::addCount(const char* name, const QString& title, const QString& help, int least,
                              std::size_t Settings::* member)
{
    auto* box = new QSpinBox;
    box->setRange(least, std::numeric_limits<int>::max());
    box->setMaximumWidth(160);
    addRow(name, title, box, help);
    m_fields.push_back({[=](const Settings& s) { box->setValue(int(s.*member)); },
                        [=](Settings& s) { s.*member = std::size_t(box->value()); }});
}

void SettingsDialog::load(const Settings& settings)
{
    for (const Field& field : m_fields)
        field.load(settings);
}

Settings SettingsDialog::settings() const
{
    Settings result = m_initial;
    for (const Field& field : m_fields)
        field.store(result);
    return result;
}

void SettingsDialog::accept()
{
    try {
        validate(settings());
    } catch (const Error& error) {
        m_notice->say(QString::fromUtf8(error.what()));
        return;
    }
    QDialog::accept();
}

} // namespace plateau
