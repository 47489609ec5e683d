#include "ui/item/Aside.h"

#include "core/goals/find/Stages.h"
#include "core/loop/Measuring.h"
#include "core/project/review/Explainer.h"
#include "core/project/review/Search.h"
#include "ui/item/ItemWords.h"
#include "ui/item/LabelActions.h"
#include "ui/item/NewClasses.h"
#include "ui/item/PictureCache.h"
#include "ui/session/Job.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QAction>
#include <QEvent>
#include <QTextEdit>

#include <QUrl>
#include <cmath>
#include <tuple>

namespace plateau {
namespace {

constexpr int exampleSide = 64;

QString asideText(const QString& text)
{
    return R"(<p style="white-space: pre-wrap; margin: 0">)" + text.toHtmlEscaped().replace('\n', "<br>") +
           "</p>";
}

QString influenceRow(const Influence& influence, double heaviest, const QColor& colour)
{
    QString name = shortText(influence.name, 40);
    if (!influence.value.empty())
        name += " = " + shortText(influence.value, 20);
    // Rich text has no boxes of a given width, so the bar is a run of small coloured spaces.
    const int length = std::max(1, qRound(24 * std::abs(influence.weight) / heaviest));
    return QString(
               R"(<tr><td width="56" valign="middle"><span style="font-size: 6px; background: %1">%2</span></td><td>%3</td></tr>)")
        .arg(colour.name(), QString("&nbsp;").repeated(length), name.toHtmlEscaped());
}

/// The class that an influence speaks for; null unless the prediction has a runner-up.
const LabelClass* sideOf(const Project& project, const Explanation& explanation, bool inFavour)
{
    if (!explanation.runnerUp)
        return nullptr;
    return project.labels().findClass(inFavour ? explanation.prediction.label.classId()
                                               : *explanation.runnerUp);
}

} // namespace

Aside::Aside(const Workspace& workspace, const LabelActions& actions)
    : m_workspace(workspace)
    , m_actions(actions)
    , m_text(new QTextEdit)
    , m_job(new Job(this))
    , m_pictures(new PictureCache(this, qsizetype(4) << 20))
{
    setObjectName("aside");
    setFrameShape(QFrame::StyledPanel);
    m_text->setObjectName("asideText");
    m_text->setAccessibleName(tr("Note, reasons and guidelines"));
    m_text->setReadOnly(true);
    m_text->setAcceptDrops(false);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setFocusPolicy(Qt::TabFocus);
    m_text->viewport()->setAutoFillBackground(false);
    withLayout(this, vbox({m_text}), {12, 10, 6, 10});
    hide();

    connect(actions.guidelines, &QAction::toggled, this, &Aside::refresh);
    connect(actions.why, &QAction::toggled, this, [this] {
        explain();
        refresh();
    });
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        m_classes.clear();
        m_codebook.clear();
        m_thumbnails.clear();
        showItem(-1);
    });
    m_text->document()->setResourceProvider([this](const QUrl& name) {
        return QVariant(m_thumbnails.value(QString::fromUtf8(QByteArray::fromHex(name.path().toLatin1()))));
    });
    connect(
        m_pictures, &PictureCache::ready, this,
        [this](const QString& path, const QImage& image) {
            m_thumbnails[path] = image;
            m_classes.clear();
            refresh();
        },
        Qt::QueuedConnection);
    connect(m_job, &Job::failed, this, [this](const QString& message) {
        m_why = asideText(message);
        refresh();
    });
}

void Aside::showItem(ItemId item)
{
    if (std::exchange(m_item, item) != item)
        explain();
    refresh();
}

void Aside::explain()
{
    m_job->abandon();
    m_why.clear();
    emit reasonsChanged({});
    if (m_item < 0 || !m_actions.why->isChecked() || !parentWidget()->isVisible())
        return;
    if (const LoopState& state = m_workspace.project().state();
        hidesPrediction(state, MeasuringItems(state), m_item)) {
        m_why = asideText(tr("It is hidden until this item has a label, so that the figures stay true."));
        return;
    }
    m_why = asideText(tr("Working it out…"));
    auto work = [snapshot = m_workspace.project().snapshot(), learner = m_workspace.learner(),
                 item = m_item](const Progress& progress) {
        return std::pair(Explainer().explain(snapshot, *learner, item, 8, progress),
                         nearestLabeled(snapshot, *learner, item, 3, progress));
    };
    m_job->run(std::move(work), [this](const std::pair<Explanation, std::vector<ItemId>>& found) {
        m_why = whyHtml(found.first) + neighboursHtml(found.second);
        markReasons(found.first);
        refresh();
    });
}

void Aside::showGuidelines(const QString& text)
{
    m_guidelines = text;
    refresh();
}

void Aside::markReasons(const Explanation& explanation)
{
    std::vector<TextMark> marks;
    for (const Influence& influence : explanation.influences) {
        const LabelClass* entry = sideOf(m_workspace.project(), explanation, influence.weight > 0);
        if (influence.isWord)
            marks.push_back(
                {{QString::fromStdString(influence.name)},
                 entry ? theme::classColour(*entry) : theme::classColour(influence.weight > 0 ? 0 : 1),
                 TextMark::Kind::Reason});
    }
    emit reasonsChanged(marks);
}

QString Aside::neighboursHtml(const std::vector<ItemId>& items) const
{
    const Project& project = m_workspace.project();
    QString html;
    for (const ItemId item : items) {
        html += "<p style=\"margin-top: 4px; margin-bottom: 0\"><b>" +
                labelText(project, project.labels().markOf(item).label).toHtmlEscaped() + "</b> " +
                tr("Item %1: %2")
                    .arg(countText(std::size_t(item) + 1),
                         rowGist(project.columns(), project.cells(item)).left(140))
                    .toHtmlEscaped() +
                "</p>";
    }
    return html.isEmpty() ? html : section(tr("The nearest labeled items"), html);
}

QString Aside::whyHtml(const Explanation& explanation) const
{
    const Project& project = m_workspace.project();
    const bool hasSides = explanation.runnerUp.has_value();
    const Prediction& prediction = explanation.prediction;
    QString html =
        asideText(tr("It leans to %1 (%2).")
                      .arg(predictionText(project, prediction), confidenceText(project, prediction)));
    if (isForRareClass(project, prediction))
        html += asideText(rareClassNote());
    double heaviest = 1e-30;
    for (const Influence& influence : explanation.influences)
        heaviest = std::max(heaviest, std::abs(influence.weight));

    for (const bool inFavour : {true, false}) {
        const LabelClass* entry = hasSides ? sideOf(project, explanation, inFavour) : nullptr;
        const QColor colour = entry ? theme::classColour(*entry) : theme::classColour(inFavour ? 0 : 1);
        QString rows;
        for (const Influence& influence : explanation.influences) {
            if ((influence.weight > 0) == inFavour)
                rows += influenceRow(influence, heaviest, colour);
        }
        const TaskWords& words = project.task().words;
        const QString title = entry ? tr("For %1").arg(shortText(entry->name, 40))
                                    : QString::fromUtf8(inFavour ? words.inFavour : words.against);
        if (!rows.isEmpty())
            html += R"(<p style="margin-top: 8px; margin-bottom: 2px"><b>)" + title.toHtmlEscaped() +
                    "</b></p><table>" + rows + "</table>";
    }
    if (!explanation.caveat.empty())
        html += asideText(QString::fromStdString(explanation.caveat));
    return html;
}

QString Aside::section(const QString& title, const QString& html) const
{
    return QString(R"(<p style="color: %1; margin-top: 14px; margin-bottom: 4px">%2</p>)")
               .arg(palette().placeholderText().color().name(), title.toHtmlEscaped()) +
           html;
}

/// Adds the files of the thumbnails that are not at hand yet to `pictures`.
QString Aside::examplesHtml(const LabelClass& entry, QStringList& pictures) const
{
    constexpr qsizetype mostExamples = 3;
    const Project& project = m_workspace.project();
    QString texts;
    QString images;
    for (const QString& example :
         QString::fromStdString(entry.examples).split('\n', Qt::SkipEmptyParts).mid(0, mostExamples)) {
        QString path;
        if (const ItemId item = itemOfExample(project, example); item >= 0)
            std::ignore = failureOf([&] { path = pictureOf(project, item); });
        if (!path.isEmpty() && !m_thumbnails.contains(path))
            pictures << path;
        if (m_thumbnails.value(path).isNull())
            texts += "<p style=\"margin: 0\"><i>“" + shortText(example.toStdString(), 120).toHtmlEscaped() +
                     "”</i></p>";
        else
            images += "<img src=\"example:" + path.toUtf8().toHex() + "\"> ";
    }
    return images.isEmpty() ? texts : texts + "<p style=\"margin: 0\">" + images + "</p>";
}

void Aside::followCodebook()
{
    if (m_classes == m_workspace.classes() && !m_classes.empty())
        return;
    m_classes = m_workspace.classes();
    m_codebook.clear();
    QStringList pictures;
    for (const LabelClass& entry : m_classes) {
        if (entry.definition.empty() && entry.examples.empty())
            continue;
        m_codebook +=
            QString(
                R"(<p style="margin-top: 6px; margin-bottom: 0"><span style="color: %1">●</span> <b>%2</b></p>)")
                .arg(theme::classColour(entry).name(), shortText(entry.name, 60).toHtmlEscaped());
        if (!entry.definition.empty())
            m_codebook += asideText(QString::fromStdString(entry.definition));
        m_codebook += examplesHtml(entry, pictures);
    }
    for (const QString& path : pictures) {
        m_thumbnails.insert(path, {});
        m_pictures->request(path, exampleSide);
    }
}

void Aside::refresh()
{
    QString html;
    if (m_workspace.isOpen() && m_item >= 0) {
        const Project& project = m_workspace.project();
        const Labels& labels = project.labels();
        if (labels.markOf(m_item).state == Mark::State::Conflict) {
            QStringList lines;
            for (const Event& answer : project.log().answersOf(m_item))
                lines << tr("%1: %2").arg(annotatorText(answer), answerText(project, answer));
            html += section(tr("The annotators disagree"), asideText(lines.join('\n')));
        }
        if (labels.entryOf(EventKind::FullText, m_item).count > 1) {
            QStringList lines;
            for (const Event& decision : entriesOf(project.log(), EventKind::FullText, m_item))
                lines << tr("%1: %2").arg(annotatorText(decision),
                                          QString::fromStdString(decisionText(decision)));
            html += section(tr("Decisions on the full text"), asideText(lines.join('\n')));
        }
        if (const std::string_view note = labels.noteOf(m_item); !note.empty())
            html += section(tr("Note"), asideText(QString::fromUtf8(note)));
        if (!m_why.isEmpty())
            html += section(tr("The model’s view"), m_why);
        if (m_actions.guidelines->isChecked() && !labels.guidelines().empty())
            html += section(tr("Guidelines"), asideText(QString::fromStdString(labels.guidelines())));
        followCodebook();
        if (m_actions.guidelines->isChecked() && !m_codebook.isEmpty())
            html += section(tr("Codebook"), m_codebook);
    }
    if (!m_guidelines.isEmpty() && m_actions.guidelines->isChecked())
        html += section(tr("Guidelines"), asideText(m_guidelines));
    if (std::exchange(m_html, html) != html)
        m_text->setHtml(html);
    setVisible(!html.isEmpty());
}

void Aside::changeEvent(QEvent* event)
{
    QFrame::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_html.isEmpty())
        refresh();
}

} // namespace plateau
