#include "ui/item/ReasonBar.h"

#include "core/data/References.h"
#include "core/goals/find/Stages.h"
#include "ui/item/ItemWords.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"

#include <QGridLayout>
#include <QShortcut>

#include <algorithm>
#include <utility>

namespace plateau {
namespace {

bool looksLikeReview(const Project& project)
{
    return screensRecords(project.settings()) &&
           (referenceColumn(project.columns(), "title") || referenceColumn(project.columns(), "abstract") ||
            project.labels().entryOf(EventKind::ReasonList, -1).count > 0);
}

} // namespace

ReasonBar::ReasonBar(Workspace& session)
    : workspace(session)
    , m_caption(new QuietLine)
    , m_grid(new QGridLayout)
{
    m_caption->setObjectName("reasonCaption");
    m_grid->setSpacing(6);
    auto* edit = new QuietLink(tr("Edit the reasons…"));
    connect(edit, &QPushButton::clicked, this, &ReasonBar::editRequested);
    withLayout(this, vbox({hbox({{m_caption, 1}, edit}), m_grid}, 4));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void ReasonBar::offer(const QString& caption, bool isEnabled, const std::string& given)
{
    std::vector<std::string> reasons = reasonList(workspace.project().log());
    // 1 and 2 include and exclude a full text, and a reason has the same key at both stages.
    QString keys = "34567890";
    for (const LabelClass& each : workspace.classes())
        keys.remove(QString::fromStdString(each.key));
    if (reasons != m_reasons || keys != m_keys) {
        m_reasons = std::move(reasons);
        m_keys = keys;
        makeButtons();
    }
    m_caption->setText(caption);
    for (std::size_t at = 0; at < m_buttons.size(); ++at) {
        m_buttons[at]->setEnabled(isEnabled);
        m_buttons[at]->setTicked(m_reasons[at] == given);
    }
}

void ReasonBar::makeButtons()
{
    for (KeyButton* button : std::exchange(m_buttons, {})) {
        button->hide();
        button->deleteLater();
    }
    constexpr int mostRows = 4;
    const int columns = std::max(3, (int(m_reasons.size()) + mostRows - 1) / mostRows);
    for (int at = 0; const std::string& reason : m_reasons) {
        const QString key = m_keys.mid(at, 1);
        auto* button = new KeyButton(shortText(reason, 200), key, {}, this);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setToolTip("<qt>" + shortText(reason, 200).toHtmlEscaped() + "</qt>");
        const auto choose = [this, reason] { emit chosen(reason); };
        connect(button, &QPushButton::clicked, this, choose);
        if (!key.isEmpty())
            (new QShortcut(QKeySequence(key), button, this, choose))->setAutoRepeat(false);
        m_grid->addWidget(button, at / columns, at % columns);
        button->show();
        m_buttons.push_back(button);
        ++at;
    }
}

ScreeningReasons::ScreeningReasons(Workspace& session)
    : ReasonBar(session)
{
    setObjectName("screeningReasons");
    hide();
    connect(&session, &Workspace::projectChanged, this, [this] { m_items.clear(); });
    connect(&session, &Workspace::edited, this, &ScreeningReasons::refresh);
    connect(this, &ReasonBar::chosen, this, [this](const std::string& reason) {
        const std::vector<ItemId> items = excludedItems();
        // The same key takes the reason away again.
        workspace.edit([items, text = reason == reasonOf(items) ? std::string() : reason](Project& project) {
            project.setExclusionReason(items, text);
        });
    });
}

void ScreeningReasons::setItems(std::vector<ItemId> items)
{
    m_items = std::move(items);
    refresh();
}

void ScreeningReasons::followLastAction()
{
    std::vector<ItemId> items;
    for (const Event& event :
         workspace.isOpen() ? workspace.project().log().undoable() : std::span<const Event>()) {
        if (event.kind == EventKind::Merge || event.kind == EventKind::AddItems)
            break;
        if (event.kind == EventKind::Label || event.kind == EventKind::ExclusionReason)
            items.push_back(event.item);
    }
    setItems(std::move(items));
}

std::vector<ItemId> ScreeningReasons::excludedItems() const
{
    const Project& project = workspace.project();
    std::vector<ItemId> items = m_items;
    std::erase_if(items, [&](ItemId item) {
        return !project.labels().isPresent(item) ||
               fateOf(project.log(), project.settings(), item).stage != Stage::Excluded;
    });
    return items;
}

std::string ScreeningReasons::reasonOf(const std::vector<ItemId>& items) const
{
    const auto reasonFor = [&project = workspace.project()](ItemId item) {
        return fateOf(project.log(), project.settings(), item).reason;
    };
    return items.empty() || std::ranges::adjacent_find(items, std::not_equal_to(), reasonFor) != items.end()
               ? std::string()
               : reasonFor(items.front());
}

void ScreeningReasons::refresh()
{
    const bool applies = workspace.isOpen() && looksLikeReview(workspace.project());
    setVisible(applies);
    if (!applies)
        return;
    const std::vector<ItemId> items = excludedItems();
    offer(items.empty() ? tr("After an exclusion, one more key gives its reason, if you like.")
          : items.size() == 1
              ? tr("Why item %1 was excluded, if you like:").arg(countText(std::size_t(items.front()) + 1))
              : tr("Why %1 were excluded, if you like:").arg(itemsText(items.size())),
          !items.empty(), reasonOf(items));
}

} // namespace plateau
