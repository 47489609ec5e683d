#include "ui/window/WelcomePage.h"

#include "core/io/Samples.h"
#include "ui/widgets/FlatStyle.h"
#include "ui/widgets/Theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>

namespace plateau {

namespace {

QVBoxLayout* welcomeCard(const QString& title)
{
    auto* card = new QFrame;
    card->setFrameShape(QFrame::StyledPanel);
    auto* heading = new QLabel;
    heading->setTextFormat(Qt::PlainText);
    heading->setText(title);
    theme::makeHeading(heading, 1.2);
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(20, 18, 20, 18);
    layout->addWidget(heading);
    return layout;
}

/// Two buttons at the foot of a card.
std::pair<QPushButton*, QPushButton*> addWelcomeButtons(QVBoxLayout* card, const QString& first,
                                                        const QString& second)
{
    const std::pair buttons(new QPushButton(first), new QPushButton(second));
    auto* row = new QHBoxLayout;
    for (QPushButton* button : {buttons.first, buttons.second}) {
        button->setAutoDefault(true); // So that Enter presses it.
        row->addWidget(button);
    }
    row->addStretch();
    card->addStretch();
    card->addSpacing(6);
    card->addLayout(row);
    return buttons;
}

} // namespace

WelcomePage::WelcomePage(QWidget* parent)
    : QWidget(parent)
{
    auto* icon = new QLabel;
    icon->setPixmap(theme::icon().pixmap(72));
    auto* name = new QLabel(tr("Plateau"));
    theme::makeHeading(name, 2.4);
    QLabel* motto = theme::quietLabel(tr("Label the items that matter, and know when to stop."));
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(name, 0, Qt::AlignBottom);
    words->addWidget(motto, 0, Qt::AlignTop);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(16);
    heading->addWidget(icon);
    heading->addLayout(words, 1);
    auto* lab = new QPushButton(tr("Compare &Methods in the Lab"));
    lab->setObjectName("openLab");
    lab->setAutoDefault(true);
    connect(lab, &QPushButton::clicked, this, &WelcomePage::labRequested);

    auto* own = new QHBoxLayout;
    own->addWidget(makeDropZone(), 1);
    own->addWidget(makeRecent(), 1);
    auto* samplesHeading = new QLabel(tr("Or try a sample"));
    theme::makeHeading(samplesHeading);
    auto* column = new QWidget;
    column->setMaximumWidth(940);
    auto* stack = new QVBoxLayout(column);
    stack->setSpacing(16);
    stack->addStretch(2);
    stack->addLayout(heading);
    stack->addSpacing(4);
    stack->addLayout(own);
    stack->addWidget(samplesHeading);
    stack->addWidget(makeSamples());
    stack->addStretch(3);
    heading->addWidget(lab); // Last, so that it is last in the tab order.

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
    const auto [openData, openProject] = addWelcomeButtons(card, tr("Open &Data…"), tr("Open &Project…"));
    auto* openFolder = new QPushButton(tr("Open F&older…"));
    openFolder->setObjectName("openFolder");
    openFolder->setAutoDefault(true);
    qobject_cast<QBoxLayout*>(card->itemAt(card->count() - 1)->layout())->insertWidget(1, openFolder);
    setTabOrder(openData, openFolder);
    connect(openFolder, &QPushButton::clicked, this, &WelcomePage::openFolderRequested);
    auto* stream = new QPushButton(tr("Label a &Stream…"));
    stream->setObjectName("labelStream");
    stream->setAutoDefault(true);
    connect(stream, &QPushButton::clicked, this, &WelcomePage::streamRequested);
    auto* streamRow = new QHBoxLayout;
    streamRow->addWidget(stream);
    streamRow->addWidget(theme::quietLabel(tr("For a file that keeps growing.")), 1);
    card->addLayout(streamRow);
    openData->setObjectName("openData");
    openProject->setObjectName("openProject");
    theme::makePrimary(openData);
    setFocusProxy(openData);
    connect(openData, &QPushButton::clicked, this, &WelcomePage::openDataRequested);
    connect(openProject, &QPushButton::clicked, this, &WelcomePage::openProjectRequested);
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
        const auto [label, watch] = addWelcomeButtons(card, tr("Label"), tr("Watch it label itself"));
        label->setObjectName("label-" + sample.name);
        label->setAccessibleName(tr("Label the sample: %1").arg(sample.title));
        watch->setObjectName("watch-" + sample.name);
        watch->setAccessibleName(tr("Watch the sample label itself: %1").arg(sample.title));
        connect(label, &QPushButton::clicked, this,
                [this, name = sample.name] { emit labelSampleRequested(name); });
        connect(watch, &QPushButton::clicked, this,
                [this, name = sample.name] { emit watchSampleRequested(name); });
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
