#include "ui/lab/LabSwitch.h"

#include "ui/Theme.h"
#include "ui/lab/LabPage.h"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QStackedWidget>
#include <QToolButton>

namespace plateau {

namespace {

/// Bare text, on a faint pill while it is checked.
class SwitchSegment final : public QToolButton
{
public:
    SwitchSegment(const QString& name, const QString& text)
    {
        setObjectName(name);
        setText(text);
        setCheckable(true);
        setAutoExclusive(true);
        setAttribute(Qt::WA_Hover);
        // The View menu has the key; a click must not take the keys away from labeling.
        setFocusPolicy(Qt::NoFocus);
    }

    [[nodiscard]] QSize sizeHint() const override { return fontMetrics().size(0, text()) + QSize(24, 4); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (isChecked() || underMouse()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(
                theme::mix(palette().window().color(), palette().text().color(), isChecked() ? 0.12 : 0.05));
            painter.drawRoundedRect(rect(), 6, 6);
        }
        painter.setPen(palette().color(isChecked() ? QPalette::Text : QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignCenter, text());
    }
};

} // namespace

LabSwitch::LabSwitch(QStackedWidget& pages)
    : m_pages(pages)
    , m_action(new QAction(tr("&Lab"), this))
    , m_label(new SwitchSegment("showLabel", tr("Label")))
    , m_lab(new SwitchSegment("showLab", tr("Lab")))
{
    m_action->setCheckable(true);
    m_action->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_L);
    m_action->setAutoRepeat(false);
    m_lab->setToolTip(tr("Compare methods on labeled data (%1)")
                          .arg(m_action->shortcut().toString(QKeySequence::NativeText)));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 2, 12, 0);
    layout->setSpacing(2);
    layout->addWidget(m_label);
    layout->addWidget(m_lab);
    connect(m_action, &QAction::triggered, this, &LabSwitch::showLab);
    connect(m_label, &QToolButton::clicked, this, [this] { showLab(false); });
    connect(m_lab, &QToolButton::clicked, this, [this] { showLab(true); });
    connect(&m_pages, &QStackedWidget::currentChanged, m_action, [this] { followPages(); });
    followPages();
}

void LabSwitch::showLab(bool shown)
{
    if (shown && !m_page) {
        m_page = new LabPage;
        m_pages.addWidget(m_page);
    }
    QWidget* page = shown ? m_page : m_before.data();
    if (!page)
        page = m_pages.widget(0);
    if (page == m_pages.currentWidget())
        return;
    m_pages.setCurrentWidget(page);
    (page->focusWidget() ? page->focusWidget() : page)->setFocus();
}

void LabSwitch::followPages()
{
    const bool shown = m_page && m_pages.currentWidget() == m_page;
    if (!shown)
        m_before = m_pages.currentWidget();
    m_action->setChecked(shown);
    (shown ? m_lab : m_label)->setChecked(true);
}

} // namespace plateau
