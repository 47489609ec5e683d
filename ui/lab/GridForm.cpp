#include "ui/lab/GridForm.h"

#include "core/encoders/EncoderCatalog.h"
#include "core/goals/Goal.h"
#include "core/io/Formats.h"
#include "core/stream/StreamOptions.h"
#include "core/task/TaskTraits.h"
#include "ui/lab/DataOptionsDialog.h"
#include "ui/widgets/ChoiceList.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/PathField.h"
#include "ui/widgets/Theme.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>

#include <algorithm>

namespace plateau {

namespace {

/// The rows of the protocol box.
enum GridKind { InteractiveKind, PaperKind, StreamKind, NumbersKind, SetsKind };

Task taskOfKind(int kind)
{
    return (kind == NumbersKind ? numberTask : kind == SetsKind ? setTask : classTask).task;
}

GridKind kindOfGrid(const ExperimentGrid& grid)
{
    if (grid.isStream())
        return StreamKind;
    if (grid.task == setTask.task)
        return SetsKind;
    for (const Method& model : modelCatalog()) {
        if (!model.fits(classTask.task) && std::ranges::count(grid.models, model.name) > 0)
            return NumbersKind;
    }
    return grid.protocol == "paper" ? PaperKind : InteractiveKind;
}

bool asksWithoutSampler(const ExperimentGrid& grid)
{
    return !grid.goals.empty() && !grid.someGoalTakes("sampler");
}

std::vector<Method> encoderChoices()
{
    static const std::vector<std::string> descriptions = [] {
        std::vector<std::string> all;
        for (const KnownEncoder& known : knownEncoders())
            all.push_back(
                fmt::format("Knows {}. Running it downloads {} MB, once.", known.reads, known.megabytes()));
        return all;
    }();
    std::vector<Method> methods{
        {builtInEncoder, "Built in", "Words, numbers, colours and shapes.", Suits::AnyTask}};
    for (const KnownEncoder& known : knownEncoders())
        methods.push_back({known.name, known.name, descriptions[methods.size() - 1], Suits::AnyTask});
    return methods;
}

QLabel* formHeading(const QString& text, QWidget* buddy)
{
    QLabel* label = labelFor(buddy, text);
    theme::makeHeading(label, 1);
    buddy->setAccessibleName(QString(text).remove('&'));
    return label;
}

} // namespace

ExperimentGrid withBaseline(ExperimentGrid grid)
{
    std::vector<std::string>& methods = grid.isStream() ? grid.learners : grid.samplers;
    if (!grid.isStream() && asksWithoutSampler(grid))
        methods = ExperimentGrid().samplers;
    else if (std::ranges::count(methods, "random") == 0)
        methods.emplace_back("random");
    return grid;
}

GridForm::GridForm()
    : m_data(new QListWidget)
    , m_kind(new QComboBox)
    , m_repeats(new QSpinBox)
    , m_goals(new ChoiceList("goal", tr("Goals"), goalCatalog(), 1))
    , m_models(new ChoiceList("model", tr("Models"), modelCatalog(), 1))
    , m_kernels(new ChoiceList("kernel", tr("Kernels"),
                               {{"linear", "Linear", "Straight boundaries."},
                                {"rbf", "Radial basis", "Smooth, curved boundaries."},
                                {"poly", "Polynomial", "Boundaries of the third degree."}},
                               2))
    , m_encoders(new ChoiceList("encoder", tr("Features"), encoderChoices(), 2))
    , m_samplers(new ChoiceList("sampler", tr("Samplers"), samplerCatalog(), 1))
    , m_rules(new ChoiceList("rule", tr("Stopping rules"), ruleCatalog(), 1))
    , m_learners(new ChoiceList("learner", tr("Stream learners"), streamLearnerCatalog(), 1))
{
    m_kind->setObjectName("labProtocol");
    m_kind->addItems({tr("Interactive"), tr("Paper"), tr("Stream"), tr("Interactive, numbers"),
                      tr("Interactive, several classes for each item")});
    m_kind->setToolTip(tr("Interactive: what a person gets in this window.\nPaper: as in Zhang et al.\n"
                          "Stream: items pass once, and the learner asks or lets them go."));
    m_kind->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_kind->view()->setMinimumWidth(m_kind->view()->sizeHintForColumn(0) + 32);
    m_repeats->setObjectName("labRepeats");
    m_repeats->setRange(1, 1000);
    m_repeats->setKeyboardTracking(false);
    QLayout* protocol = hbox({{vbox({formHeading(tr("&Protocol"), m_kind), m_kind}, 4), 1},
                              vbox({formHeading(tr("Repea&ts"), m_repeats), m_repeats}, 4)});
    QBoxLayout* layout = vbox({makeData(), protocol}, 9);
    withLayout(this, layout, {14, 12, 14, 8});
    for (ChoiceList* list : {m_samplers, m_models, m_rules, m_goals, m_kernels, m_encoders, m_learners}) {
        layout->addWidget(list);
        list->insist("random", tr("The baseline, which is always run."));
        connect(list, &ChoiceList::edited, this, &GridForm::takeChoices);
    }
    layout->addStretch(1);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &GridForm::takeKind);
    connect(m_repeats, &QSpinBox::valueChanged, this, &GridForm::takeChoices);
}

QLayout* GridForm::makeData()
{
    m_data->setFixedHeight(3 * (fontMetrics().height() + 4));
    m_data->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_data->setTextElideMode(Qt::ElideMiddle);
    QPushButton* add = pushButton(tr("&Add"), "labAdd");
    QPushButton* options = pushButton(tr("Optio&ns…"), "labOptions");
    QPushButton* remove = pushButton(tr("&Remove"), "labRemove");
    add->setMenu(new QMenu(add));
    add->menu()->addAction(tr("&Files…"), this, [this] { askForData(false); });
    add->menu()->addAction(tr("F&older of Pictures or Texts…"), this, [this] { askForData(true); });
    connect(options, &QPushButton::clicked, this, &GridForm::editData);
    connect(remove, &QPushButton::clicked, this, &GridForm::removeData);
    connect(m_data, &QListWidget::itemActivated, this, &GridForm::editData);
    return vbox({formHeading(tr("Fully labeled &data"), m_data), m_data, hbox({add, options, remove})}, 4);
}

void GridForm::setGrid(ExperimentGrid grid)
{
    m_grid = std::move(grid);
    const QSignalBlocker quietKind(m_kind);
    const QSignalBlocker quietRepeats(m_repeats);
    const GridKind kind = kindOfGrid(m_grid);
    m_kind->setCurrentIndex(kind);
    m_repeats->setMaximum(std::max(1000, int(m_grid.repeats)));
    m_repeats->setValue(int(m_grid.repeats));
    const int row = m_data->currentRow();
    m_data->clear();
    for (const GridData& set : m_grid.data) {
        auto* item = new QListWidgetItem(QString::fromStdString(set.title()), m_data);
        item->setToolTip("<qt>" + QDir::toNativeSeparators(QString::fromStdString(set.path)).toHtmlEscaped());
    }
    m_data->setCurrentRow(std::min(std::max(row, 0), m_data->count() - 1));
    m_goals->choose(m_grid.goals);
    m_models->choose(m_grid.models);
    m_kernels->choose(m_grid.kernels);
    m_encoders->choose(m_grid.encoders);
    m_samplers->choose(m_grid.samplers);
    m_rules->choose(m_grid.rules);
    m_learners->choose(m_grid.learners);
    for (ChoiceList* list : {m_models, m_encoders, m_samplers, m_rules}) {
        list->offerFor(taskOfKind(kind));
        list->setVisible(kind != StreamKind);
    }
    m_goals->setVisible(kind == InteractiveKind);
    m_rules->setVisible(kind != StreamKind && m_grid.someGoalTakes("stop"));
    m_samplers->setVisible(kind != StreamKind && !asksWithoutSampler(m_grid));
    m_kernels->setVisible(kind != StreamKind && kind != NumbersKind);
    m_learners->setVisible(kind == StreamKind);
    emit changed();
}

void GridForm::takeKind()
{
    ExperimentGrid grid = m_grid;
    const int kind = m_kind->currentIndex();
    grid.protocol = "interactive";
    grid.goals = ExperimentGrid().goals;
    grid.target.reset();
    if (kindOfGrid(grid) != (kind >= NumbersKind ? kind : InteractiveKind)) {
        const Settings defaults = defaultSettings(taskOfKind(kind));
        grid.models = {defaults.model};
        grid.kernels = {defaults.kernel};
        grid.samplers = {defaults.sampler};
        grid.rules = {"auto", "ms"};
    }
    if (kind == PaperKind && grid.models == ExperimentGrid().models)
        grid.models = {std::string(linearModel)};
    grid.task = statedTask(taskOfKind(kind));
    if (kind == PaperKind || kind == StreamKind)
        grid.protocol = kind == PaperKind ? "paper" : "stream";
    setGrid(withBaseline(std::move(grid)));
}

void GridForm::takeChoices()
{
    // Lists that were not touched keep their order, so that an opened grid stays the same grid.
    const auto take = [](std::vector<std::string>& names, const ChoiceList* list) {
        if (std::vector<std::string> chosen = list->chosen(); !std::ranges::is_permutation(chosen, names))
            names = std::move(chosen);
    };
    ExperimentGrid grid = m_grid;
    grid.own.reset();
    grid.repeats = std::size_t(m_repeats->value());
    if (kindOfGrid(grid) != NumbersKind) // Numbers have one model, and cannot do without it.
        take(grid.models, m_models);
    take(grid.goals, m_goals);
    take(grid.kernels, m_kernels);
    // A grid's file may name "auto" or a folder, for which there is no box.
    const std::vector<Method> boxes = encoderChoices();
    std::vector<std::string> others = grid.encoders;
    std::erase_if(
        others, [&](const std::string& name) { return std::ranges::count(boxes, name, &Method::name) > 0; });
    take(grid.encoders, m_encoders);
    grid.encoders.insert(grid.encoders.end(), others.begin(), others.end());
    take(grid.samplers, m_samplers);
    take(grid.rules, m_rules);
    take(grid.learners, m_learners);
    setGrid(withBaseline(std::move(grid)));
}

void GridForm::addData(const QStringList& paths)
{
    ExperimentGrid grid = m_grid.own ? ExperimentGrid() : m_grid;
    for (const QString& path : paths) {
        GridData set{.path = QFileInfo(path).absoluteFilePath().toStdString()};
        if (std::ranges::count(grid.data, set.path, &GridData::path) > 0)
            continue;
        const std::string title = set.title();
        for (int copy = 2; std::ranges::count(grid.data, set.title(), &GridData::title) > 0; ++copy)
            set.name = title + " (" + std::to_string(copy) + ")";
        grid.data.push_back(std::move(set));
    }
    setGrid(withBaseline(std::move(grid)));
}

void GridForm::editData()
{
    if (m_data->currentRow() < 0)
        return;
    const auto row = std::size_t(m_data->currentRow());
    askForDataOptions(this, m_grid.data[row], [this, row](const GridData& chosen) {
        ExperimentGrid grid = m_grid;
        grid.data[row] = chosen;
        if (grid != m_grid)
            setGrid(withBaseline(std::move(grid)));
    });
}

void GridForm::removeData()
{
    if (m_data->currentRow() < 0)
        return;
    ExperimentGrid grid = m_grid;
    grid.data.erase(grid.data.begin() + m_data->currentRow());
    setGrid(withBaseline(std::move(grid)));
}

void GridForm::askForData(bool folder)
{
    QFileDialog* dialog = fileDialog(this, tr("Add Fully Labeled Data"), PathField::Purpose::Open,
                                     folder ? QStringList() : fileFilters(Access::Read));
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &GridForm::addData);
    dialog->open();
}

} // namespace plateau
