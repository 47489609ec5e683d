#include "ui/dialogs/ExportDialog.h"

#include "core/io/Formats.h"
#include "core/project/export/ExportRows.h"
#include "core/wording/Phrases.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QRadioButton>

#include <algorithm>
#include <array>

namespace plateau {
namespace {

bool endsAsFormat(const QString& path, const Format& format)
{
    return std::ranges::count(format.extensions, QFileInfo(path).suffix().toLower().toStdString()) > 0;
}

/// ".csv"; empty for a format that is a folder.
QString usualEnding(const Format& format)
{
    return format.extensions.empty() ? QString() : '.' + QString::fromUtf8(format.extensions.front());
}

} // namespace

ExportDialog::ExportDialog(const QString& projectPath, const ExportOffer& offer, QWidget* parent)
    : Dialog(tr("Export Labels"), 540, parent)
    , m_offer(offer)
    , m_path(new PathField("exportPath", tr("Export file"), PathField::Purpose::Save,
                           fileFilters(Access::Write)))
    , m_format(new QComboBox)
    , m_chosen(new QRadioButton)
    , m_goal(new QRadioButton(offer.goal))
    , m_labeled(new QRadioButton(tr("&Labeled items only (%L1)").arg(offer.labeled)))
    , m_predictions(
          new QRadioButton(tr("Every item, with &predictions for the rest (%L1)").arg(offer.unlabeled)))
    , m_all(new QRadioButton(tr("Every item, with the rest left &blank")))
    , m_class(new QComboBox)
    , m_unique(new QCheckBox(tr("One row for each group of &duplicates")))
    , m_decisions(new QCheckBox(tr("Add each &annotator’s own decision, with the items in conflict")))
    , m_annotator(new QCheckBox(tr("Add &who gave each label")))
    , m_time(new QCheckBox(tr("Add the &time of each label")))
    , m_notes(new QCheckBox(tr("Add &notes and flags, with the unlabeled items that have them")))
    , m_safe(new QCheckBox(tr("&Safe to open in a spreadsheet")))
    , m_probabilities(new QCheckBox(tr("With the predictions, add each class’s probabilit&y")))
    , m_classColumns(new QCheckBox(tr("Add a &column of 0 and 1 for each class")))
{
    const QFileInfo project(projectPath);
    setPath(project.dir().filePath(project.completeBaseName() + "-labels.csv"));
    for (const Format& format : formats()) {
        if (format.write && (format.holdsSets || !offer.sets))
            m_format->addItem(QString::fromUtf8(format.title), QString::fromUtf8(format.name));
    }
    m_format->setAccessibleName(tr("Format"));
    m_labeled->setObjectName("labeledOnly");
    m_predictions->setObjectName("withPredictions");
    m_predictions->setEnabled(offer.predictions);
    m_safe->setChecked(true);
    m_goal->setObjectName("forGoal");
    m_chosen->setObjectName("chosenItems");
    m_class->setObjectName("onlyClass");
    m_unique->setObjectName("unique");
    m_decisions->setObjectName("byAnnotator");
    m_class->setAccessibleName(tr("Class to export"));
    m_class->addItem(tr("Of every class"));
    for (std::size_t at = 0; offer.labels && at < offer.labels->classes().size(); ++at) {
        const std::string& name = offer.labels->classes()[at].name;
        m_class->addItem(tr("Only “%1”").arg(shortText(name, 30)), QString::fromStdString(name));
    }
    (offer.chosen                          ? m_chosen
     : !offer.goal.isEmpty()               ? m_goal
     : offer.isAtStop && offer.predictions ? m_predictions
                                           : m_labeled)
        ->setChecked(true);

    body->setSpacing(4);
    body->addWidget(labelFor(m_path, tr("&File")));
    body->addWidget(m_path);
    body->addSpacing(8);
    body->addWidget(labelFor(m_format, tr("F&ormat")));
    body->addWidget(m_format);
    body->addSpacing(6);
    body->addWidget(m_chosen);
    m_chosen->setVisible(offer.chosen.has_value());
    m_goal->setParent(this);
    m_goal->setVisible(!offer.goal.isEmpty());
    if (!offer.goal.isEmpty())
        addChoice(m_goal, tr("The file tells your own labels from the rest."));
    addChoice(m_labeled, tr("In their original order, with their original columns."));
    body->addLayout(hbox({m_class, Stretch()}));
    body->itemAt(body->count() - 1)->layout()->setContentsMargins(24, 0, 0, 0);
    m_class->setVisible(m_class->count() > 1);
    addChoice(m_predictions,
              offer.predictions
                  ? tr("They get their own columns, apart from your labels. %1").arg(offer.quality)
                  : tr("Possible once the model has started learning."));
    addChoice(m_all, tr("To carry on in another tool."));
    body->addSpacing(16);
    body->addWidget(m_unique);
    m_unique->setVisible(offer.labels &&
                         copiesAmong(*offer.labels, exportedItems(*offer.labels, {.all = true}, false)) > 0);
    body->addWidget(m_decisions);
    m_decisions->setVisible(offer.annotators);
    body->addWidget(m_probabilities);
    m_probabilities->setVisible(offer.probabilities);
    m_probabilities->setEnabled(m_predictions->isChecked());
    connect(m_predictions, &QRadioButton::toggled, m_probabilities, &QWidget::setEnabled);
    body->addWidget(m_classColumns);
    m_classColumns->setVisible(offer.sets);
    body->addWidget(m_annotator);
    body->addWidget(m_time);
    body->addWidget(m_notes);
    m_notes->setVisible(offer.notes);
    addChoice(m_safe, tr("Puts an apostrophe before text that looks like a formula. An import removes it."));
    body->addStretch();
    m_export = addButtons(tr("&Export"));

    connect(m_path->edit(), &QLineEdit::textChanged, this, [this] {
        m_confirmed.clear();
        notice->say({});
        m_export->setText(tr("&Export"));
        followPath();
    });
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::followFormat);
    connect(m_class, &QComboBox::currentIndexChanged, this, [this] {
        m_labeled->setChecked(true);
        showCounts();
    });
    for (const QCheckBox* box : {m_unique, m_decisions, m_notes})
        connect(box, &QCheckBox::toggled, this, &ExportDialog::showCounts);
    showCounts();
}

void ExportDialog::showCounts()
{
    if (!m_offer.labels)
        return;
    const auto countOf = [this](const QRadioButton* choice) {
        const std::vector<ItemId> items = exportedItems(*m_offer.labels, optionsWith(choice), false);
        const std::size_t copies = copiesAmong(*m_offer.labels, items);
        return copies == 0 ? countText(items.size())
                           : tr("%1, of which %2").arg(countText(items.size()), copiesText(copies));
    };
    m_labeled->setText(tr("&Labeled items only (%1)").arg(countOf(m_labeled)));
    if (m_offer.chosen)
        m_chosen->setText(tr("%1 (%2)").arg(m_offer.chosenTitle, countOf(m_chosen)));
    const ExportOptions rest{.predictions = true, .unique = m_unique->isChecked()};
    const auto waits = [this](ItemId item) { return m_offer.labels->markOf(item).waits(); };
    m_predictions->setText(tr("Every item, with &predictions for the rest (%1)")
                               .arg(countText(std::size_t(std::ranges::count_if(
                                   exportedItems(*m_offer.labels, rest, false), waits)))));
}

const Format& ExportDialog::format() const
{
    return formatNamed(m_format->currentData().toString().toStdString(), Access::Write);
}

void ExportDialog::followFormat()
{
    m_safe->setEnabled(format().name == "csv" || format().name == "tsv");
    QString name = m_path->path();
    if (name.isEmpty() || endsAsFormat(name, format()))
        return;
    if (std::ranges::any_of(formats(), [&](const Format& other) { return endsAsFormat(name, other); }))
        name.truncate(name.lastIndexOf('.'));
    setPath(name + usualEnding(format()));
}

void ExportDialog::followPath()
{
    const auto named = std::ranges::find_if(formats(), [this](const Format& other) {
        return m_format->findData(QString::fromUtf8(other.name)) >= 0 && endsAsFormat(m_path->path(), other);
    });
    if (named != formats().end() && !endsAsFormat(m_path->path(), format()))
        m_format->setCurrentIndex(m_format->findData(QString::fromUtf8(named->name)));
}

QString ExportDialog::path() const
{
    const QString path = m_path->path();
    return path.isEmpty() || !QFileInfo(path).suffix().isEmpty() ? path : path + usualEnding(format());
}

void ExportDialog::setPath(const QString& path)
{
    m_path->setPath(path);
}

ExportOptions ExportDialog::options() const
{
    const std::array choices{m_chosen, m_goal, m_labeled, m_predictions, m_all};
    return optionsWith(*std::ranges::find_if(choices, &QRadioButton::isChecked));
}

ExportOptions ExportDialog::optionsWith(const QRadioButton* choice) const
{
    return {.write = {.format = std::string(format().name),
                      .spreadsheetSafe = m_safe->isChecked(),
                      .probabilities = m_probabilities->isEnabled() && m_probabilities->isChecked(),
                      .classColumns = m_classColumns->isChecked()},
            .all = choice == m_all || choice == m_predictions,
            .predictions = choice == m_predictions,
            .annotator = m_annotator->isChecked(),
            .time = m_time->isChecked(),
            .notes = m_notes->isChecked(),
            // A goal's claim holds for the predictions that it tested.
            .forGoal = choice == m_goal || choice == m_predictions,
            .byAnnotator = m_decisions->isChecked(),
            .onlyClass = choice == m_labeled ? m_class->currentData().toString().toStdString() : "",
            .unique = m_unique->isChecked(),
            .onlyItems = choice == m_chosen ? m_offer.chosen : std::nullopt};
}

void ExportDialog::accept()
{
    const QFileInfo file(path());
    if (path().isEmpty() || !file.dir().exists() ||
        (!format().extensions.empty() && QFileInfo(m_path->path()).isDir())) {
        notice->say(tr("Choose a name for the file, in a folder that exists."));
        return;
    }
    if (!format().extensions.empty() && !endsAsFormat(path(), format())) {
        notice->say(tr("End the name in %1, or choose another format.").arg(usualEnding(format())));
        return;
    }
    if (file.exists() && m_confirmed != path()) {
        m_confirmed = path();
        m_export->setText(tr("&Replace"));
        notice->say(tr("%1 already exists. Replace it, or choose another name.").arg(file.fileName()),
                    theme::Tone::Warning);
        return;
    }
    Dialog::accept();
}

} // namespace plateau
