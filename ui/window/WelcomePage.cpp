#include "ui/window/WelcomePage.h"

#include "core/io/Samples.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlatStyle.h"
#include "ui/widgets/Theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QListWidget>
#include <QScrollArea>

namespace plateau {

namespace {

QVBoxLayout* welcomeCard(const QString& title)
{
    auto* card = new QFrame;
    card->setFrameShape(QFrame::StyledPanel);
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(20, 18, 20, 18);
    layout->addWidget(headingLabel(title, 1.2));
    return layout;
}

/// A row for buttons, at the foot of a card.
QHBoxLayout* addWelcomeRow(QVBoxLayout* card)
{
    auto* row = new QHBoxLayout;
    card->addStretch();
    card->addSpacing(6);
    card->addLayout(row);
    return row;
}

template <typename Act>
QPushButton* addWelcomeButton(WelcomePage* page, QBoxLayout* row, const QString& text, const QString& name,
                              Act act)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(true); // So that Enter presses it.
    row->addWidget(button);
    QObject::connect(button, &QPushButton::clicked, page, std::move(act));
    return button;
}

} // namespace

WelcomePage::WelcomePage(QWidget* parent)
    : QWidget(parent)
{
    auto* icon = new QLabel;
    icon->setPixmap(theme::icon().pixmap(72));
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(headingLabel(tr("Plateau"), 2.4), 0, Qt::AlignBottom);
    words->addWidget(theme::quietLabel(tr("Label the items that matter, and know when to stop.")), 0,
                     Qt::AlignTop);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(16);
    heading->addWidget(icon);
    heading->addLayout(words, 1);

    auto* own = new QHBoxLayout;
    own->addWidget(makeDropZone(), 1);
    own->addWidget(makeRecent(), 1);
    auto* column = new QWidget;
    column->setMaximumWidth(940);
    auto* stack = new QVBoxLayout(column);
    stack->setSpacing(16);
    stack->addStretch(2);
    stack->addLayout(heading);
    stack->addSpacing(4);
    stack->addLayout(own);
    stack->addWidget(headingLabel(tr("Or try a sample")));
    stack->addWidget(makeSamples());
    stack->addStretch(3);
    // Last, so that it is last in the tab order.
    addWelcomeButton(this, heading, tr("Compare &Methods in the Lab"), "openLab", &WelcomePage::labRequested);

    auto* page = new QWidget;
    auto* centred = new QHBoxLayout(page);
    centred->addStretch();
    centred->addWidget(column, 1);
    centred->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(scroll);
    setRecentProjects({});
}

QWidget* WelcomePage::makeDropZone()
{
    QVBoxLayout* card = welcomeCard(tr("Label your own data"));
    card->addWidget(new QLabel(tr("Drop a file or a folder in this window, or open one.")));
    card->addWidget(
        theme::quietLabel(tr("It may hold text, pictures, numbers and categories, with some labels or none. "
                             "It is never changed, and nothing leaves this computer.")));
    QHBoxLayout* row = addWelcomeRow(card);
    QPushButton* openData =
        addWelcomeButton(this, row, tr("Open &Data…"), "openData", &WelcomePage::openDataRequested);
    addWelcomeButton(this, row, tr("Open F&older…"), "openFolder", &WelcomePage::openFolderRequested);
    addWelcomeButton(this, row, tr("Open &Project…"), "openProject", &WelcomePage::openProjectRequested);
    row->addStretch();
    auto* streamRow = new QHBoxLayout;
    card->addLayout(streamRow);
    addWelcomeButton(this, streamRow, tr("Label a &Stream…"), "labelStream", &WelcomePage::streamRequested);
    streamRow->addWidget(theme::quietLabel(tr("For a file that keeps growing.")), 1);
    theme::makePrimary(openData);
    setFocusProxy(openData);
    return card->parentWidget();
}

QWidget* WelcomePage::makeRecent()
{
    QVBoxLayout* card = welcomeCard(tr("Recent projects"));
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
    m_recent->setProperty(FlatStyle::singleClickProperty, true);
    card->addWidget(m_noRecent, 1);
    card->addWidget(m_recent, 1);
    const auto open = [this](const QListWidgetItem* item) {
        emit recentProjectRequested(item->data(Qt::UserRole).toString());
    };
    connect(m_recent, &QListWidget::itemActivated, this, open);
    return card->parentWidget();
}

QWidget* WelcomePage::makeSamples()
{
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(16);
    for (const Sample& sample : samples()) {
        QVBoxLayout* card = welcomeCard(sample.title);
        QLabel* description = theme::quietLabel(sample.description);
        description->setForegroundRole(QPalette::WindowText);
        card->addWidget(description);
        card->addWidget(theme::quietLabel(sample.credit));
        QHBoxLayout* buttons = addWelcomeRow(card);
        const auto label = [this, name = sample.name] { emit labelSampleRequested(name); };
        const auto watch = [this, name = sample.name] { emit watchSampleRequested(name); };
        addWelcomeButton(this, buttons, tr("Label"), "label-" + sample.name, label)
            ->setAccessibleName(tr("Label the sample: %1").arg(sample.title));
        addWelcomeButton(this, buttons, tr("Watch it label itself"), "watch-" + sample.name, watch)
            ->setAccessibleName(tr("Watch the sample label itself: %1").arg(sample.title));
        buttons->addStretch();
        row->addWidget(card->parentWidget(), 1);
    }
    return widget;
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
