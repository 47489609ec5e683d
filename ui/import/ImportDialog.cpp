#include "ui/import/ImportDialog.h"

#include "core/data/References.h"
#include "core/encoders/Recommendation.h"
#include "core/goals/Goal.h"
#include "core/goals/find/Stages.h"
#include "core/io/Formats.h"
#include "core/io/Npy.h"
#include "core/io/table/LabelCheck.h"
#include "core/io/table/Telltales.h"
#include "core/task/TaskTraits.h"
#include "core/wording/EncoderText.h"
#include "ui/import/PreviewTable.h"
#include "ui/import/ReadOptionsBar.h"
#include "ui/item/ItemWords.h"
#include "ui/session/Job.h"
#include "ui/session/RecentProjects.h"
#include "ui/widgets/GoalChooser.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QGridLayout>
#include <QPlainTextEdit>

namespace plateau {

ImportDialog::ImportDialog(const QString& dataPath, QWidget* parent)
    : Dialog(tr("Import Data"), 0, parent)
    , m_dataPath(dataPath)
    , m_job(new Job(this))
    , m_summary(theme::quietLabel())
    , m_options(new ReadOptionsBar)
    , m_progress(new ProgressBar(tr("Reading")))
    , m_preview(new PreviewTable)
    , m_warnings(new QPlainTextEdit)
    , m_classes(new QPlainTextEdit)
    , m_task(new QComboBox)
    , m_keep(new QCheckBox)
    , m_encoder(new QCheckBox)
    , m_project(new PathField("projectPath", tr("Project file"), PathField::Purpose::Save, projectFilters()))
    , m_testPath(
          new PathField("testPath", tr("Test file"), PathField::Purpose::Open, fileFilters(Access::Read)))
    , m_embeddings(PathField::forEmbeddings())
    , m_testEmbeddings(PathField::forEmbeddings(true))
    , m_goal(new GoalChooser)
{
    resize(940, 680);
    m_summary->setObjectName("summary");
    m_progress->setFixedWidth(200);
    m_warnings->setObjectName("warnings");
    m_warnings->setAccessibleName(tr("Warnings"));
    m_warnings->setReadOnly(true);
    m_warnings->setFixedHeight(fontMetrics().lineSpacing() * 3 + 14);

    QLabel* heading = headingLabel(
        fontMetrics().elidedText(QFileInfo(QDir::cleanPath(dataPath)).fileName(), Qt::ElideMiddle, 480), 1.4);
    body->addLayout(hbox({heading, {m_summary, 1}, m_progress}));
    body->addWidget(m_options);
    body->addWidget(m_preview, 1);
    body->addLayout(hbox({m_options->unlabeledBox(), {m_warnings, 1}}));
    body->addWidget(m_goal);
    body->addLayout(makeProjectFields());
    body->addWidget(m_encoder);
    m_start = addButtons(tr("Start &Labeling"));

    connect(m_options, &ReadOptionsBar::changed, this, &ImportDialog::read);
    connect(m_preview, &PreviewTable::roleChosen, this, &ImportDialog::chooseRole);
    connect(m_job, &Job::progressed, this,
            [this](const QString&, double fraction) { m_progress->setFraction(fraction); });
    connect(m_job, &Job::failed, this, [this](const QString& message) {
        setBusy(false);
        if (!m_source)
            m_summary->setText(tr("Could not be read. Another choice below may help."));
        notice->say(message);
    });
    m_classes->setFocus();
    read();
}

QLayout* ImportDialog::makeProjectFields()
{
    m_classes->setObjectName("classes");
    m_classes->setTabChangesFocus(true);
    m_classes->setPlaceholderText(
        tr("One a line, in the order of their keys. Or leave this empty, and name them as you read."));
    m_classes->setFixedHeight(fontMetrics().lineSpacing() * 6 + 14);
    m_encoder->setObjectName("useEncoder");
    m_encoder->setToolTip(tr("It runs on this computer, and none of your data is sent anywhere."));
    m_encoder->hide();
    m_keep->setChecked(true);
    m_project->setPath(freeProjectPath(m_dataPath));
    m_testPath->setFolder(QFileInfo(m_dataPath).absolutePath());
    m_testPath->setToolTip("<qt>" +
                           tr("A file of other items with their right labels, to measure the model on. "
                              "Without one, every fifth question is a random item that does so."));
    m_embeddings->setFolder(QFileInfo(m_dataPath).absolutePath());
    m_testEmbeddings->setFolder(QFileInfo(m_dataPath).absolutePath());
    m_testEmbeddings->setEnabled(false);
    for (const PathField* field : {m_testPath, m_embeddings}) {
        connect(field->edit(), &QLineEdit::textChanged, this, [this] {
            m_testEmbeddings->setEnabled(!m_testPath->path().isEmpty() && !m_embeddings->path().isEmpty());
            m_encoder->setEnabled(m_embeddings->path().isEmpty());
        });
    }

    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(20);
    grid->setVerticalSpacing(6);
    m_task->setObjectName("task");
    for (const TaskTraits* each : allTasks()) {
        const QString answers = QString::fromUtf8(each->answers);
        m_task->addItem(answers.left(1).toUpper() + answers.mid(1));
    }
    grid->addLayout(hbox({labelFor(m_task, tr("Labels &are")), {m_task, 1}}, 8), 0, 0);
    m_classes->setAccessibleName(tr("Classes, one a line, in the order of their keys"));
    grid->addWidget(m_classes, 1, 0, 4, 1, Qt::AlignTop);
    QLabel* numbers =
        theme::quietLabel(tr("You type a number for each item, and the model learns to estimate it."));
    numbers->setAlignment(Qt::AlignTop);
    grid->addWidget(numbers, 1, 0, 4, 1);
    numbers->hide();
    connect(m_task, &QComboBox::activated, this, [this] { m_taskChosen = true; });
    connect(m_task, &QComboBox::currentIndexChanged, this, [this, numbers] {
        m_classes->setVisible(task().hasClasses);
        numbers->setVisible(!task().hasClasses);
        m_goal->setTask(task().task);
        if (task().hasSets != m_options->options().labelSets) {
            m_options->setLabelSets(task().hasSets);
            QMetaObject::invokeMethod(this, &ImportDialog::read, Qt::QueuedConnection);
            m_start->setEnabled(false);
            m_busy = true;
        }
    });
    connect(m_classes, &QPlainTextEdit::textChanged, this, [this] {
        QStringList names;
        for (const std::string& name : typedClasses())
            names << QString::fromStdString(name);
        m_goal->setClasses(names);
    });
    connect(m_goal, &GoalChooser::goalChosen, this, [this] {
        Settings chosen;
        m_goal->store(chosen);
        if (const auto names = goalNamed(chosen.goal).classes; !names.empty() && typedClasses().empty())
            m_classes->setPlainText(QStringList(names.begin(), names.end()).join('\n'));
    });
    grid->addWidget(labelFor(m_project, tr("&Project file")), 0, 1);
    grid->addWidget(m_project, 1, 1);
    auto* more = new QCheckBox(tr("I have a labeled test file, or my own &vectors"));
    more->setObjectName("moreFiles");
    grid->addWidget(m_keep, 2, 1);
    grid->addWidget(more, 3, 1);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 4);
    grid->setRowStretch(4, 1);

    auto* files = new QWidget;
    auto* rows = new QFormLayout(files);
    rows->setContentsMargins({});
    rows->addRow(tr("&Test file"), m_testPath);
    rows->addRow(tr("Vectors of the ite&ms"), m_embeddings);
    rows->addRow(tr("Vectors o&f the test file"), m_testEmbeddings);
    grid->addWidget(files, 4, 1, Qt::AlignTop);
    files->hide();
    connect(more, &QCheckBox::toggled, this, [this, files](bool isWanted) {
        files->setVisible(isWanted);
        for (PathField* field : {m_testPath, m_embeddings, m_testEmbeddings})
            field->setPath({});
    });
    return grid;
}

QString ImportDialog::freeProjectPath(const QString& dataPath)
{
    const QFileInfo file(QDir::cleanPath(dataPath));
    QDir folder = file.absoluteDir();
    if (!QFileInfo(folder.path()).isWritable())
        folder = documentsFolder();
    QString name = file.isDir() ? file.fileName() : file.completeBaseName();
    if (file.suffix().toLower() == "gz")
        name = QFileInfo(name).completeBaseName();
    QString path = folder.filePath(name + ".plateau");
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = folder.filePath(name + '-' + QString::number(number) + ".plateau");
    return path;
}

void ImportDialog::setBusy(bool busy)
{
    m_busy = busy;
    m_progress->setFraction({});
    m_progress->setVisible(busy);
    m_preview->setEnabled(!busy);
    m_start->setEnabled(!busy && m_source);
}

void ImportDialog::read()
{
    m_roles = {};
    readWithRoles(false);
}

void ImportDialog::readWithRoles(bool thenAccept)
{
    m_source.reset();
    m_preview->showNothing();
    m_warnings->hide();
    notice->say({});
    showLabels({});
    m_summary->setText(tr("Reading…"));
    ReadOptions options = m_options->options();
    options.labelColumn = m_roles.labelColumn;
    options.roles = m_roles.roles;
    options.classes.insert(options.classes.end(), m_roles.classes.begin(), m_roles.classes.end());
    const auto work = [bar = m_options, job = m_job, path = m_dataPath, options](const Progress& progress) {
        auto source = std::make_shared<Source>(bar->read(*job, path, options, progress));
        return std::pair(source, (options.labelSets ? setTask : classTask).given(source->table));
    };
    setBusy(true);
    m_job->run(work, [this, thenAccept](std::pair<std::shared_ptr<Source>, GivenLabels> result) {
        m_source = std::move(result.first);
        m_options->showSource(*m_source);
        m_preview->showTable(m_source->table);
        m_preview->showPictures(m_source->table, imageFolderOf(*m_source));
        showLabels(std::move(result.second));
        // A folder of texts always has its subfolders as a column.
        if (!m_options->options().folderLabels) {
            for (const std::size_t column : columnsWith(m_source->table.columns, Role::Label))
                chooseRole(column, Role::Ignored);
        }
        setBusy(m_source->hasLabelSets != task().hasSets);
        // If the labels are gone, the dialog stays open and its warning says why.
        if (thenAccept && !columnsWith(m_source->table.columns, Role::Label).empty())
            QMetaObject::invokeMethod(this, &ImportDialog::accept, Qt::QueuedConnection);
    });
}

void ImportDialog::chooseRole(std::size_t column, Role role)
{
    ReadOptions wanted = m_roles;
    if (role == Role::Label || m_source->table.columns[column].role == Role::Label) {
        wanted.labelColumn = "";
        std::erase_if(wanted.roles, [](const auto& entry) { return entry.second == Role::Label; });
    }
    wanted.roles[column] = role;
    const bool wasEmptied = m_source->doubtfulIsUnlabeled;
    const bool leavesLabel = m_source->table.columns[column].role == Role::Label;
    try {
        assignRoles(*m_source, wanted);
        m_roles = std::move(wanted);
        notice->say({});
        // Only reading empties label cells such as NA, or brings them back, and leaves out a copy of the
        // label.
        const std::size_t told = m_source->warnings.size();
        GivenLabels given = task().given(m_source->table);
        if (role == Role::Label) {
            static_cast<void>(findPlaceholders(*m_source, m_roles));
            ignoreTelltales(*m_source, m_roles, givenLabels(m_source->table));
        }
        if (m_source->warnings.size() > told || (wasEmptied && (leavesLabel || role == Role::Label))) {
            QMetaObject::invokeMethod(this, [this] { readWithRoles(false); }, Qt::QueuedConnection);
            setBusy(true);
        }
        showLabels(std::move(given));
    } catch (const Error& error) {
        notice->say(QString::fromUtf8(error.what()));
    }
    m_preview->showRoles(m_source->table.columns);
    m_preview->showPictures(m_source->table, imageFolderOf(*m_source));
}

void ImportDialog::showLabels(GivenLabels given)
{
    const bool areReferences = m_source && holdsReferences(m_source->table.columns);
    if (areReferences) {
        // From here on, only the names of the classes are read, and not which row has which.
        addMissingDecision(given.classes);
        std::ranges::stable_partition(given.classes, soundsWanted);
    }
    // Names that the user typed stay; those of the last label column go.
    std::vector<std::string> typed = typedClasses();
    std::erase_if(typed, [&](const std::string& name) {
        return std::ranges::count(m_given.classes, name) + std::ranges::count(given.classes, name) > 0;
    });
    m_given = std::move(given);
    QStringList names;
    for (const std::string& name : m_given.classes) {
        // Names that are left out here still become classes.
        if (const QString text = QString::fromStdString(name);
            text == text.simplified() && names.size() < 1000)
            names.append(text);
    }
    for (const std::string& name : typed)
        names.append(QString::fromStdString(name));
    if (m_roles.classes.empty() && names.join('\n') != m_classes->toPlainText().trimmed())
        m_classes->setPlainText(names.join('\n'));

    const std::size_t labeled = m_given.rows.size() - m_given.unlabeled;
    m_keep->setText(tr("&Keep the labels that are in the file"));
    m_keep->setVisible(labeled > 0);
    if (!m_source)
        return;
    offerEncoder(m_source->table);
    if (!m_taskChosen && !m_source->hasLabelSets) {
        const TaskTraits& likely = m_source->offersLabelSets ? setTask : likelyTask(m_source->table);
        m_task->setCurrentIndex(int(std::ranges::find(allTasks(), &likely) - allTasks().begin()));
    }
    if (areReferences)
        m_goal->suggest("find");
    if (m_source->hasLabelSets)
        notice->say(tr("An item may have any number of classes. The goal is to train a model, as the other "
                       "goals need one class an item."),
                    theme::Tone::Accent);
    QString summary = tr("Items: %1 · Columns: %2 · Already labeled: %3")
                          .arg(countText(m_source->table.rowCount()),
                               countText(m_source->table.columns.size()), countText(labeled));
    if (std::size_t(m_preview->columnCount()) < m_source->table.columns.size())
        summary += tr(" · %1 columns shown").arg(m_preview->columnCount());
    if (!m_source->warnings.empty())
        summary += tr(" · Warnings: %1").arg(countText(m_source->warnings.size()));
    m_summary->setText(summary);
    m_warnings->setPlainText(warningLines(warningTexts(m_source->warnings), SIZE_MAX));
    m_warnings->setVisible(!m_source->warnings.empty());
    m_preview->showWarnings(*m_source);
    if (labeled > 0 && m_given.unlabeled == 0)
        notice->say(tr("Every item has a label. To label them afresh, untick “Keep the labels”."),
                    theme::Tone::Accent);
}

void ImportDialog::offerEncoder(const Table& rows)
{
    const KnownEncoder* const before = std::exchange(m_offered, recommendedEncoder(rows));
    m_encoder->setVisible(m_offered != nullptr);
    if (!m_offered)
        return;
    if (m_offered != before)
        m_encoder->setChecked(encoderIsHere(m_offered->name));
    m_encoder->setText(tr("&Need far fewer labels with %1, a model that knows %2 (%3)")
                           .arg(QString::fromUtf8(m_offered->name), QString::fromUtf8(m_offered->reads),
                                encoderCost(*m_offered, rows, rows.rowCount())));
}

std::vector<std::string> ImportDialog::typedClasses() const
{
    std::vector<std::string> names;
    for (const QString& line : m_classes->toPlainText().split('\n')) {
        std::string name = line.trimmed().toStdString();
        if (!name.empty() && std::ranges::find(names, name) == names.end())
            names.push_back(std::move(name));
    }
    return names;
}

const TaskTraits& ImportDialog::task() const
{
    return *allTasks()[std::size_t(m_task->currentIndex())];
}

bool ImportDialog::isComplete()
{
    const auto refuse = [this](QWidget* field, const QString& message) {
        notice->say(message);
        field->setFocus();
        return false;
    };
    if (m_testEmbeddings->isEnabled() && m_testEmbeddings->path().isEmpty())
        return refuse(m_testEmbeddings, tr("Choose the vectors of the test file too."));
    if (std::ranges::none_of(m_source->table.columns, isFeature, &Column::role) &&
        m_embeddings->path().isEmpty())
        return refuse(m_preview,
                      m_source->telltale.empty()
                          ? tr("There is nothing to learn from. Use a column as a number, category or text.")
                          : tr("The column “%1” gives the label away, and no other is left to learn from.")
                                .arg(QString::fromStdString(m_source->telltale)));
    const QFileInfo project(m_project->pathEnding(".plateau"));
    if (m_project->path().isEmpty() || !project.dir().exists())
        return refuse(m_project, tr("Choose a name for the project, in a folder that exists."));
    if (project.exists())
        return refuse(m_project, tr("%1 already exists. Choose another name.").arg(project.fileName()));
    if (!QFileInfo(project.absolutePath()).isWritable())
        return refuse(m_project, tr("The project's folder is read-only. Choose another."));
    return true;
}

bool ImportDialog::classesChangeReading() const
{
    const std::vector<std::string> typed = typedClasses();
    const auto isTyped = [&](const std::string& name) { return findSpelling(typed, name) != typed.end(); };
    if (!task().hasClasses || typed.empty() || typed == m_roles.classes)
        return false;
    return !m_roles.classes.empty() || (m_source->doubtfulIsUnlabeled && isTyped(m_source->doubtfulLabel)) ||
           !std::ranges::all_of(m_given.classes, isTyped);
}

void ImportDialog::accept()
{
    if (!m_busy && m_source && classesChangeReading()) {
        m_roles.classes = typedClasses();
        readWithRoles(true);
    }
    if (m_busy || !m_source || !isComplete())
        return;
    m_test.reset();
    m_source->table.embeddings = {};
    if (m_testPath->path().isEmpty() && m_embeddings->path().isEmpty()) {
        Dialog::accept();
        return;
    }
    ReadOptions options = m_options->options();
    options.header = m_source->header;
    options.classes = typedClasses();
    for (const std::size_t column : columnsWith(m_source->table.columns, Role::Label))
        options.labelColumn = m_source->table.columns[column].name;
    using Extras = std::pair<std::shared_ptr<const Source>, std::shared_ptr<Embeddings>>;
    const auto work = [source = m_source, path = m_testPath->path(), options, own = m_embeddings->path(),
                       ofTest = m_testEmbeddings->path()](const Progress& progress) -> Extras {
        auto embeddings = std::make_shared<Embeddings>(
            own.isEmpty() ? Embeddings() : readEmbeddings(own, *source, progress));
        if (path.isEmpty())
            return {nullptr, embeddings};
        auto test = std::make_shared<Source>(readSource(path, options, progress));
        if (!own.isEmpty())
            test->table.embeddings = readEmbeddings(ofTest, *test, progress);
        if (givenLabels(test->table).classes.empty())
            throw Error("{} has no labels. Choose a labeled test file, or none.", path.toStdString());
        return {test, embeddings};
    };
    setBusy(true);
    m_job->run(work, [this](Extras extras) {
        m_test = std::move(extras.first);
        m_source->table.embeddings = std::move(*extras.second);
        setBusy(false);
        if (isComplete())
            Dialog::accept();
    });
}

void ImportDialog::reject()
{
    m_job->abandon();
    setBusy(false);
    QDialog::reject();
}

ImportChoice ImportDialog::choice() const
{
    NewProject options{.keepLabels = m_keep->isChecked(), .test = m_test.get()};
    options.settings = defaultSettings(task().task);
    if (task().hasClasses)
        options.classes = typedClasses();

    m_goal->store(options.settings);
    if (m_offered && m_encoder->isChecked() && m_encoder->isEnabled())
        options.settings.encoder = m_offered->name;
    return {m_project->pathEnding(".plateau"), m_source, m_test, options};
}

} // namespace plateau
