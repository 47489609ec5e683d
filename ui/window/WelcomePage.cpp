#include "ui/window/WelcomePage.h"

#include "core/io/Samples.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QDir>
#include <QListWidget>
#include <QScrollArea>

namespace plateau {

namespace {

QWidget* welcomeCard(const QString& title, QBoxLayout* content)
{
    auto* card = new QFrame;
    card->setFrameShape(QFrame::StyledPanel);
    content->insertWidget(0, headingLabel(title, 1.2));
    return withLayout(card, content, {20, 18, 20, 18});
}

template <typename Act>
QPushButton* welcomeButton(WelcomePage* page, const QString& text, const QString& name, Act act)
{
    QPushButton* button = pushButton(text, name);
    QObject::connect(button, &QPushButton::clicked, page, std::move(act));
    return button;
}

} // namespace

WelcomePage::WelcomePage(QWidget* parent)
    : QWidget(parent)
{
    auto* icon = new QLabel;
    icon->setPixmap(theme::icon().pixmap(72));
    QLayout* words =
        vbox({Stretch(), headingLabel(tr("Plateau"), 2.4),
              theme::quietLabel(tr("Label the items that matter, and know when to stop.")), Stretch()},
             0);
    QBoxLayout* heading = hbox({icon, {words, 1}});
    QLayout* own = hbox({{makeDropZone(), 1}, {makeRecent(), 1}});
    QWidget* column = withLayout(
        new QWidget,
        vbox({Stretch{2}, heading, own, headingLabel(tr("Or try a sample")), makeSamples(), Stretch{3}}, 16));
    column->setMaximumWidth(920);
    // Last, so that it is last in the tab order.
    heading->addWidget(
        welcomeButton(this, tr("Compare &Methods in the Lab"), "openLab", &WelcomePage::labRequested));

    QWidget* page = withLayout(new QWidget, hbox({Stretch(), {column, 1}, Stretch()}), {18, 18, 18, 18});
    withLayout(this, vbox({scrolling(page)}));
    setRecentProjects({});
}

QWidget* WelcomePage::makeDropZone()
{
    QPushButton* openData =
        welcomeButton(this, tr("Open &Data…"), "openData", &WelcomePage::openDataRequested);
    theme::makePrimary(openData);
    setFocusProxy(openData);
    QLayout* open = hbox(
        {openData, welcomeButton(this, tr("Open F&older…"), "openFolder", &WelcomePage::openFolderRequested),
         welcomeButton(this, tr("Open &Project…"), "openProject", &WelcomePage::openProjectRequested),
         Stretch()});
    QLayout* stream =
        hbox({welcomeButton(this, tr("Label a &Stream…"), "labelStream", &WelcomePage::streamRequested),
              {theme::quietLabel(tr("For a file that keeps growing.")), 1}});
    auto* drop = new QLabel(tr("Drop a file or a folder in this window, or open one."));
    QLabel* about =
        theme::quietLabel(tr("It may hold text, pictures, numbers and categories, with some labels or none. "
                             "It is never changed, and nothing leaves this computer unless you send "
                             "it to a chat model."));
    return welcomeCard(tr("Label your own data"), vbox({drop, about, Stretch(), open, stream}));
}

QWidget* WelcomePage::makeRecent()
{
    m_noRecent = theme::quietLabel(tr("None yet. Every label is saved as you go, so you can stop at any time "
                                      "and carry on from here."));
    m_noRecent->setAlignment(Qt::AlignTop);
    m_recent = new QListWidget;
    m_recent->setAccessibleName(tr("Recent projects"));
    m_recent->setFrameShape(QFrame::NoFrame);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_recent->setMinimumHeight(5 * (fontMetrics().height() + 12));
    m_recent->viewport()->setCursor(Qt::PointingHandCursor);
    const auto open = [this](const QListWidgetItem* item) {
        emit recentProjectRequested(item->data(Qt::UserRole).toString());
    };
    connect(m_recent, &QListWidget::itemClicked, this, open);
    connect(m_recent, &QListWidget::itemActivated, this, open);
    return welcomeCard(tr("Recent projects"), vbox({{m_noRecent, 1}, {m_recent, 1}}));
}

QLayout* WelcomePage::makeSamples()
{
    QBoxLayout* row = hbox({});
    for (const Sample& sample : samples()) {
        QLabel* description = theme::quietLabel(sample.description);
        description->setForegroundRole(QPalette::WindowText);
        QPushButton* label = welcomeButton(this, tr("Label"), "label-" + sample.name,
                                           [this, name = sample.name] { emit labelSampleRequested(name); });
        label->setAccessibleName(tr("Label the sample: %1").arg(sample.title));
        QPushButton* watch = welcomeButton(this, tr("Watch it label itself"), "watch-" + sample.name,
                                           [this, name = sample.name] { emit watchSampleRequested(name); });
        watch->setAccessibleName(tr("Watch the sample label itself: %1").arg(sample.title));
        QBoxLayout* content =
            vbox({description, theme::quietLabel(sample.credit), Stretch(), hbox({label, watch, Stretch()})});
        row->addWidget(welcomeCard(sample.title, content), 1);
    }
    return row;
}

void WelcomePage::setRecentProjects(const QStringList& paths)
{
    m_recent->clear();
    for (const QString& path : paths) {
        const QFileInfo file(path);
        auto* item = new QListWidgetItem(
            theme::icon(),
            tr("%1  ·  %2").arg(file.completeBaseName(), QDir::toNativeSeparators(file.path())), m_recent);
        item->setData(Qt::UserRole, path);
        item->setToolTip("<qt>" + QDir::toNativeSeparators(path).toHtmlEscaped());
        item->setSizeHint({0, fontMetrics().height() + 12});
    }
    m_recent->setVisible(!paths.isEmpty());
    m_noRecent->setVisible(paths.isEmpty());
}

} // namespace plateau
