#include "ui/widgets/ChoiceList.h"

#include "ui/widgets/Controls.h"

#include <QCheckBox>
#include <QGridLayout>

#include <algorithm>

namespace plateau {

ChoiceList::ChoiceList(const QString& name, const QString& title, const std::vector<Method>& methods,
                       int columns)
    : m_grid(new QGridLayout(this))
    , m_columns(columns)
{
    setAccessibleName(title);
    m_grid->setContentsMargins({});
    m_grid->setSpacing(3);
    if (!title.isEmpty())
        m_grid->addWidget(headingLabel(title, 1), 0, 0, 1, columns);
    for (int column = 0; column < columns; ++column)
        m_grid->setColumnStretch(column, 1);
    for (const Method& method : methods) {
        auto* box = new QCheckBox(QString::fromUtf8(method.title).replace('&', "&&"), this);
        box->setObjectName(name + '-' + QString::fromUtf8(method.name));
        box->setAccessibleDescription(QString::fromUtf8(method.description));
        box->setToolTip(
            tr("%1: %2").arg(QString::fromUtf8(method.title), QString::fromUtf8(method.description)));
        connect(box, &QCheckBox::clicked, this, &ChoiceList::edited);
        m_choices.push_back({method, box});
    }
    offerFor(m_task);
}

std::vector<std::string> ChoiceList::chosen() const
{
    std::vector<std::string> names;
    for (const Choice& choice : m_choices) {
        if (choice.box->isChecked() && choice.method.fits(m_task))
            names.emplace_back(choice.method.name);
    }
    return names;
}

void ChoiceList::choose(const std::vector<std::string>& names)
{
    for (const Choice& choice : m_choices) {
        choice.box->setChecked(std::ranges::count(names, choice.method.name) > 0);
        choice.box->setEnabled(!choice.fixed || !choice.box->isChecked());
    }
}

void ChoiceList::offerFor(Task task)
{
    m_task = task;
    int shown = 0;
    for (const Choice& choice : m_choices) {
        m_grid->removeWidget(choice.box);
        choice.box->setVisible(choice.method.fits(task));
        if (choice.method.fits(task)) {
            m_grid->addWidget(choice.box, 1 + shown / m_columns, shown % m_columns);
            ++shown;
        }
    }
}

void ChoiceList::insist(std::string_view name, const QString& reason)
{
    for (Choice& choice : m_choices) {
        if (choice.method.name != name)
            continue;
        choice.fixed = true;
        choice.box->setToolTip(reason);
    }
}

} // namespace plateau
