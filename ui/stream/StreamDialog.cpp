#include "ui/stream/StreamDialog.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/project/stream/StreamProject.h"
#include "ui/import/ImportDialog.h"
#include "ui/import/PreviewTable.h"
#include "ui/session/Job.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSpinBox>

namespace plateau {

namespace {

QStringList classesIn(const Table& table)
{
    QStringList names;
    for (const std::string& name : givenLabels(table).classes) {
        if (!isMissing(name))
            names << QString::fromStdString(name);
    }
    return names;
}

} // namespace

StreamDialog::StreamDialog(QWidget* parent)
    : Dialog(tr("Label a Stream"), 0, parent)
    , m_source(
          new PathField("streamSource", tr("Stream file"), PathField::Purpose::Open,
                        {tr("CSV, TSV and JSON Lines (*.csv *.tsv *.jsonl *.ndjson)"), tr("All files (*)")}))
    , m_follows(new QCheckBox(tr("F&ollow the file as it grows")))
    , m_preview(new PreviewTable)
    , m_classes(new QPlainTextEdit)
    , m_learner(new QComboBox)
    , m_budget(new QSpinBox)
    , m_checks(new QSpinBox)
    , m_guard(new QCheckBox(tr("Learn afresh when the checks show &drift")))
    , m_rests(new QCheckBox(tr("Once the &model is stable, ask only for checks")))
    , m_project(
          new PathField("streamProject", tr("Project file"), PathField::Purpose::Save, projectFilters()))
{
    resize(820, 620);
    m_source->setFolder(QSettings().value("lastFolder", QDir::currentPath()).toString());
    m_follows->setObjectName("streamFollows");
    m_guard->setObjectName("streamGuard");
    m_classes->setObjectName("streamClasses");
    m_classes->setTabChangesFocus(true);
    m_classes->setPlaceholderText(tr("Type at least two names, one a line."));
    m_classes->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

    body->addWidget(theme::quietLabel(tr(
        "Rows are read once, in order. Those that the learner is sure of pass by "
        "with their prediction; it stops at the others and asks you. An item of a stream has one class.")));
    QFormLayout* file = addForm();
    file->addRow(tr("&File"), m_source);
    file->addRow(QString(), m_follows);
    body->addWidget(m_preview, 1);
    QLayout* classes =
        vbox({labelFor(m_classes, tr("&Classes, in the order of their keys")), {m_classes, 1}}, 8);
    body->addLayout(hbox({{classes, 2}, {makeLearning(), 3}}, 24));
    addButtons(tr("&Start"));
    setCheck([this] { return failureOf([this] { makeProject(); }); });

    connect(m_source->edit(), &QLineEdit::textChanged, this, &StreamDialog::preview);
    connect(m_preview, &PreviewTable::roleChosen, this, &StreamDialog::setRole);
    m_preview->showNothing();
    m_source->edit()->setFocus();
}

QFormLayout* StreamDialog::makeLearning()
{
    QLabel* about = theme::quietLabel();
    about->setAlignment(Qt::AlignTop);
    about->setMinimumHeight(2 * fontMetrics().lineSpacing());
    connect(m_learner, &QComboBox::currentIndexChanged, about, [about](int index) {
        about->setText(QString::fromUtf8(streamLearnerCatalog()[index].description));
    });
    for (const Method& method : streamLearnerCatalog())
        m_learner->addItem(QString::fromUtf8(method.title), QString::fromUtf8(method.name));
    m_budget->setRange(0, 1'000'000);
    m_budget->setSingleStep(50);
    m_budget->setSpecialValueText(tr("No limit"));
    m_budget->setSuffix(tr(" labels"));
    m_checks->setRange(0, 50);
    m_checks->setValue(3);
    m_checks->setSuffix(tr("% of the items, at random"));
    connect(m_guard, &QCheckBox::toggled, this,
            [this](bool on) { m_checks->setMinimum(on ? qRound(100 * StreamOptions::guardCheckShare) : 0); });

    auto* form = new QFormLayout;
    form->setSpacing(6);
    form->addRow(tr("&Learner"), m_learner);
    form->addRow(QString(), about);
    form->addRow(tr("&Budget"), m_budget);
    form->addRow(tr("C&hecks"), m_checks);
    form->addRow(QString(), m_guard);
    form->addRow(QString(), m_rests);
    form->addRow(tr("&Project"), m_project);
    return form;
}

void StreamDialog::preview()
{
    m_layout.reset();
    m_preview->showNothing();
    notice->say(QFileInfo(m_source->path()).isFile() ? failureOf([this] { read(); }) : QString());
}

void StreamDialog::read()
{
    const QFileInfo file(m_source->path());
    if (!file.isFile() || !StreamReader::suits(file.filePath()))
        throw Error("{}", tr("Choose a CSV, TSV or JSON Lines file.").toStdString());
    StreamReader reader(file.filePath(), {}, m_follows->isChecked());
    Table table;
    table.columns = reader.layout().columns;
    for (int line = 0; line < 200; ++line) {
        if (reader.next() == StreamReader::Result::Row)
            table.append(reader.cells());
    }
    m_layout = reader.layout();
    m_preview->showTable(table);
    m_preview->showRoles(table.columns);
    if (!m_classes->document()->isModified())
        m_classes->setPlainText(classesIn(table).join('\n'));
    if (!m_project->edit()->isModified())
        m_project->setPath(
            ImportDialog::freeProjectPath(file.dir().filePath(file.completeBaseName() + "-stream.plateau")));
}

void StreamDialog::setRole(std::size_t column, Role role)
{
    for (Column& other : m_layout->columns) {
        if (role == Role::Label && other.role == Role::Label)
            other.role = Role::Ignored;
    }
    m_layout->columns[column].role = role;
    m_preview->showRoles(m_layout->columns);
}

QString StreamDialog::projectPath() const
{
    return m_project->pathEnding(".plateau");
}

void StreamDialog::makeProject()
{
    if (!m_layout)
        read();
    if (projectPath().isEmpty())
        throw Error("{}", tr("Choose a name for the project.").toStdString());
    StreamSetup setup{.source = m_source->path(), .layout = *m_layout, .follows = m_follows->isChecked()};
    for (const QString& name : m_classes->toPlainText().split('\n')) {
        if (!name.trimmed().isEmpty())
            setup.classes.push_back(name.toStdString());
    }
    setup.options.learner = m_learner->currentData().toString().toStdString();
    if (m_budget->value() > 0)
        setup.options.budget = m_budget->value();
    setup.options.checkShare = m_checks->value() / 100.0;
    setup.options.driftGuard = m_guard->isChecked();
    setup.options.stopWhenStable = m_rests->isChecked();
    createStreamProject(projectPath(), std::move(setup));
    QSettings().setValue("lastFolder", QFileInfo(m_source->path()).absolutePath());
}

} // namespace plateau
