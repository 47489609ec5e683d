#include "ui/labeling/WatchPanel.h"

#include "core/project/Priority.h"
#include "core/project/team/Watcher.h"
#include "core/wording/Phrases.h"
#include "core/wording/StreamReadout.h"
#include "ui/charts/CurvesPanel.h"
#include "ui/item/ItemWords.h"
#include "ui/labeling/AdvicePanel.h"
#include "ui/session/Job.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Notice.h"

#include <QFileInfo>

namespace plateau {

namespace {

constexpr std::size_t latestWatched = 3;

} // namespace

struct WatchPanel::View
{
    Readout readout;
    QString annotator;
    std::optional<double> secondsPerLabel;
    QStringList latest;
};

WatchPanel::WatchPanel(const QString& path)
    : m_watcher(std::make_shared<Watcher>(path))
    , m_name(QFileInfo(path).completeBaseName())
    , m_title(new QuietLine)
    , m_notice(new Notice)
    , m_advice(new AdvicePanel)
    , m_curves(new CurvesPanel)
    , m_counts(new QuietLine)
    , m_job(new Job(this))
{
    m_title->setText(m_name);
    theme::makeHeading(m_title);
    m_advice->hideLinks();
    setMinimumWidth(360);
    // Beside wrapped text, a scroll area would grant the charts all the height that they prefer.
    m_curves->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    m_curves->setMinimumHeight(24 * fontMetrics().lineSpacing());
    withLayout(this, vbox({m_title, m_counts, m_notice, m_advice, {m_curves, 1}}));
    while (m_latest.size() < latestWatched)
        layout()->addWidget(m_latest.emplace_back(new QuietLine));
    m_latest.front()->setObjectName("watchedLatest");

    m_pause.setSingleShot(true);
    m_pause.setInterval(200);
    connect(&m_pause, &QTimer::timeout, this, &WatchPanel::look);
    connect(m_job, &Job::failed, this, [this](const QString& message) {
        m_notice->say(message, theme::Tone::Warning);
        m_pause.start();
    });
    look();
}

WatchPanel::View WatchPanel::viewOf(const Watcher& watcher)
{
    View view;
    const auto addLatest = [&](ItemId item, const QString& answer, const QString& gist) {
        view.latest << tr("Item %1: %2  ·  %3").arg(countText(std::size_t(item) + 1), answer, gist);
    };
    if (const StreamProject* stream = watcher.stream()) {
        view.readout = streamReadout(*stream);
        for (const StreamItem& item : stream->latest()) {
            if (item.label >= 0)
                addLatest(item.id, shortText(stream->classes()[item.label].name, 40),
                          rowGist(stream->columns(), item.cells));
        }
        return view;
    }
    const Project& project = *watcher.pool();
    const Status status = project.status();
    view.readout = readoutOf(status, project.settings());
    view.secondsPerLabel = status.secondsPerLabel;
    for (const Mark& mark : project.log().recentLabels(latestWatched)) {
        if (view.latest.isEmpty())
            view.annotator = annotatorText(project.log().events()[mark.event]);
        addLatest(mark.item, labelText(project, mark.label),
                  rowGist(project.columns(), project.cells(mark.item)));
    }
    return view;
}

void WatchPanel::look()
{
    const auto work = [watcher = m_watcher](const Progress& progress) {
        yieldToWindow(Urgency::Whenever);
        return watcher->follow(progress) ? std::optional(viewOf(*watcher)) : std::nullopt;
    };
    m_job->run(work, [this](const std::optional<View>& view) {
        m_notice->say({});
        if (view)
            present(*view);
        m_pause.start();
    });
}

void WatchPanel::present(const View& view)
{
    m_title->setText(view.annotator.isEmpty() ? m_name : m_name + "  ·  " + view.annotator);
    m_advice->setReadout(view.readout);
    m_advice->setHidden(view.readout.advice.headline.isEmpty());
    m_curves->setReadout(view.readout);
    QStringList parts;
    for (const CountReadout& state : view.readout.counts) {
        if (state.count > 0 || parts.isEmpty())
            parts << state.phrase.arg(countText(state.count));
    }
    if (view.secondsPerLabel)
        parts << tr("%1 s a label").arg(QLocale().toString(*view.secondsPerLabel, 'f', 1));
    m_counts->setText(parts.join("  ·  "));
    for (qsizetype line = 0; QuietLine * label : m_latest)
        label->setText(view.latest.value(line++));
}

} // namespace plateau
