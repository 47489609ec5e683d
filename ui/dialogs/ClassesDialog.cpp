#include "ui/dialogs/ClassesDialog.h"

#include "core/project/review/Codebook.h"
#include "ui/widgets/Layouts.h"

#include <QColorDialog>
#include <QComboBox>
#include <QEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>
#include <QRegularExpressionValidator>
#include <QShortcut>
#include <QTreeWidget>

namespace plateau {
namespace {

/// Enter belongs to the field that has the keyboard, so no button is the default.
QPushButton* classButton(const QString& text, const char* name)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    return button;
}

} // namespace

ClassesDialog::ClassesDialog(Workspace& workspace, QWidget* parent)
    : Dialog(tr("Classes"), 0, parent)
    , m_workspace(workspace)
    , m_list(new QTreeWidget)
    , m_newName(new QLineEdit)
    , m_name(new QLineEdit)
    , m_key(new QLineEdit)
    , m_keywords(new QLineEdit)
    , m_definition(new QPlainTextEdit)
    , m_examples(new QPlainTextEdit)
    , m_splitName(new QLineEdit)
    , m_into(new QComboBox)
{
    resize(860, 580);
    m_list->setObjectName("classList");
    m_list->setAccessibleName(tr("Classes"));
    m_list->setHeaderLabels({tr("Class"), tr("Key"), tr("Labels")});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setDefaultSectionSize(64);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_newName->setObjectName("newClass");
    m_newName->setAccessibleName(tr("Name of a new class"));
    m_newName->setPlaceholderText(tr("Name of a new class"));
    QPushButton* addButton = classButton(tr("&Add"), "addClass");
    m_undo = classButton(tr("&Undo"), "undoClasses");
    QPushButton* close = classButton(tr("Close"), "closeClasses");

    body->addLayout(hbox({{vbox({hbox({{m_newName, 1}, addButton}), m_list}, 8), 2}, {makeEditor(), 3}}, 20),
                    1);
    body->addWidget(notice);
    body->addLayout(hbox({{theme::quietLabel(tr("Each change is saved at once.")), 1}, m_undo, close}, 8));

    connect(m_newName, &QLineEdit::returnPressed, this, &ClassesDialog::add);
    connect(addButton, &QPushButton::clicked, this, &ClassesDialog::add);
    connect(m_undo, &QPushButton::clicked, this, &ClassesDialog::undo);
    connect(new QShortcut(QKeySequence::Undo, this), &QShortcut::activated, m_undo, &QPushButton::click);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &ClassesDialog::showChosen);
    connect(m_list, &QTreeWidget::activated, this, [this] {
        m_name->setFocus();
        m_name->selectAll();
    });
    // Escape gives up a name that is half typed.
    connect(this, &QDialog::rejected, m_name, [this] { m_name->setModified(false); });
    connect(&workspace, &Workspace::projectChanged, this, [this] { m_shown = -1; });
    showClasses();
    m_newName->setFocus();
}

QLayout* ClassesDialog::makeEditor()
{
    m_name->setObjectName("className");
    m_key->setObjectName("classKey");
    m_key->setPlaceholderText(tr("A digit or a letter"));
    m_key->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9a-zA-Z]*"), this));
    m_colour = classButton(tr("Choose…"), "classColour");
    m_into->setObjectName("mergeInto");
    m_into->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_into->setMaxVisibleItems(20);
    m_merge = classButton(tr("&Merge"), "mergeClass");
    m_remove = classButton(tr("&Remove This Class"), "removeClass");

    auto* form = new QFormLayout;
    form->setHorizontalSpacing(12);
    form->setVerticalSpacing(8);
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Definition"), m_definition);
    form->addRow(tr("&Examples"), m_examples);
    m_definition->setObjectName("classDefinition");
    m_definition->setPlaceholderText(
        tr("What belongs here, and what does not. It stands beside every item."));
    m_examples->setObjectName("classExamples");
    m_examples->setPlaceholderText(tr("One a line. In Review, an item’s menu adds it here."));
    for (QPlainTextEdit* field : {m_definition, m_examples}) {
        field->setTabChangesFocus(true);
        field->installEventFilter(this);
    }
    form->addRow(labelFor(m_key, tr("&Key")),
                 hbox({{m_key, 1}, labelFor(m_colour, tr("&Colour")), m_colour}, 8));
    form->addRow(tr("Key&words"), m_keywords);
    m_keywords->setObjectName("classKeywords");
    m_keywords->setPlaceholderText(tr("To mark in texts: refund, money back"));
    connect(m_keywords, &QLineEdit::editingFinished, this, [this] {
        if (m_keywords->isModified() && isVisible())
            apply([id = chosen().id, words = m_keywords->text().trimmed().toStdString()](Project& project) {
                project.setClassKeywords(id, words);
            });
    });
    form->addItem(new QSpacerItem(0, 8));
    m_splitName->setObjectName("splitName");
    m_splitName->setPlaceholderText(tr("Name of the new class"));
    m_split = classButton(tr("&Split"), "splitClass");
    m_split->setToolTip(tr("Add that class, and list this one’s items with the likeliest to move first."));
    m_revisit = classButton(tr("&Find Earlier Items"), "revisitClass");
    m_revisit->setToolTip(
        tr("List the items that were labeled before this class was added, likeliest first."));
    form->addRow(labelFor(m_splitName, tr("Split &off")), hbox({{m_splitName, 1}, m_split}, 8));
    form->addRow(labelFor(m_into, tr("Merge &into")), hbox({{m_into, 1}, m_merge}, 8));
    form->addRow(QString(), hbox({m_revisit, m_remove}, 8));

    connect(m_splitName, &QLineEdit::returnPressed, this, &ClassesDialog::split);
    connect(m_split, &QPushButton::clicked, this, &ClassesDialog::split);
    connect(m_revisit, &QPushButton::clicked, this, [this] {
        accept();
        emit revisitRequested(chosen().id, -1);
    });
    connect(m_name, &QLineEdit::editingFinished, this, &ClassesDialog::rename);
    connect(m_key, &QLineEdit::textEdited, this, [this](const QString& text) {
        bind(text.mid(std::max(m_key->cursorPosition() - 1, 0), 1).toLower());
    });
    connect(m_colour, &QPushButton::clicked, this, &ClassesDialog::askForColour);
    connect(m_into, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_merge->setEnabled(index > 0); });
    connect(m_merge, &QPushButton::clicked, this, &ClassesDialog::merge);
    connect(m_remove, &QPushButton::clicked, this, &ClassesDialog::remove);
    return form;
}

const std::vector<LabelClass>& ClassesDialog::classes() const
{
    return m_workspace.project().labels().classes();
}

LabelClass ClassesDialog::chosen() const
{
    return classes().at(std::size_t(m_list->currentIndex().row()));
}

QString ClassesDialog::labelsOfChosen() const
{
    return m_list->currentItem()->text(2);
}

void ClassesDialog::showClasses()
{
    const auto count = int(classes().size());
    const int row = std::min(std::max(m_list->currentIndex().row(), 0), count - 1);
    {
        // Rows are reused, as this can run while one of them is being clicked.
        const QSignalBlocker quiet(m_list);
        while (m_list->topLevelItemCount() > count)
            delete m_list->takeTopLevelItem(count);
        for (int i = 0; const LabelClass& entry : classes()) {
            QTreeWidgetItem* item =
                i < m_list->topLevelItemCount() ? m_list->topLevelItem(i) : new QTreeWidgetItem(m_list);
            item->setText(0, shortText(entry.name, 200));
            item->setIcon(0, theme::swatch(theme::classColour(entry)));
            item->setSizeHint(0, {0, fontMetrics().height() + 12});
            item->setText(1, QString::fromStdString(entry.key));
            item->setText(2, countText(m_workspace.status().counts.perClass.at(std::size_t(i++))));
        }
        m_list->setCurrentItem(m_list->topLevelItem(row));
    }
    m_undo->setEnabled(m_edits > 0);
    showChosen();
}

void ClassesDialog::showChosen()
{
    const bool any = m_list->currentItem() != nullptr;
    for (QWidget* control : std::initializer_list<QWidget*>{m_name, m_definition, m_examples, m_key,
                                                            m_keywords, m_colour, m_splitName, m_split})
        control->setEnabled(any);
    const Project& project = m_workspace.project();
    m_remove->setEnabled(classes().size() > 1 || (any && m_workspace.status().counts.labeled == 0));
    m_revisit->setEnabled(
        any && !labeledBeforeClass(project.labels(), project.settings().task, chosen().id).empty());
    m_into->setEnabled(classes().size() > 1);
    m_into->clear();
    m_into->addItem(tr("Choose a class"));

    const LabelClass shown = any ? chosen() : LabelClass{.id = -1};
    const bool isOther = std::exchange(m_shown, shown.id) != shown.id;
    for (const auto& [field, text] :
         {std::pair(m_definition, shown.definition), {m_examples, shown.examples}}) {
        // A text that could not be saved stays, to be tried again.
        if (isOther || (!field->document()->isModified() && field->toPlainText().toStdString() != text))
            field->setPlainText(QString::fromStdString(text));
    }
    m_name->setText(QString::fromStdString(shown.name));
    m_key->setText(QString::fromStdString(shown.key));
    m_keywords->setText(QString::fromStdString(shown.keywords));
    m_colour->setIcon(theme::swatch(theme::classColour(shown)));
    for (const LabelClass& entry : classes()) {
        if (entry.id != shown.id)
            m_into->addItem(shortText(entry.name, 60), entry.id);
    }
}

bool ClassesDialog::apply(const Workspace::Edit& change, const QString& outcome)
{
    const Revision before = m_workspace.project().log().revision();
    const std::optional<QString> result = m_workspace.attempt(change, [=, self = QPointer(this)] {
        if (self && self->apply(change, outcome))
            self->m_newName->clear();
    });
    const QString failure = result.value_or(QString());
    m_edits += m_workspace.project().log().revision() > before ? 1 : 0;
    notice->say(result && failure.isEmpty() ? outcome : failure,
                failure.isEmpty() ? theme::Tone::Accent : theme::Tone::Danger);
    showClasses();
    return result && failure.isEmpty();
}

void ClassesDialog::add()
{
    const std::string name = m_newName->text().trimmed().toStdString();
    if (name.empty()) {
        notice->say(tr("Type a name for the class."));
    } else if (apply([name](Project& project) { project.addClass(name); })) {
        m_newName->clear();
        m_list->setCurrentItem(m_list->topLevelItem(m_list->topLevelItemCount() - 1));
    }
    m_newName->setFocus();
}

void ClassesDialog::rename()
{
    // The field also loses the keyboard when the dialog is closed along with its project.
    if (m_name->isModified() && isVisible())
        apply([id = chosen().id, name = m_name->text().toStdString()](Project& project) {
            project.renameClass(id, name);
        });
}

void ClassesDialog::bind(const QString& key)
{
    const LabelClass mine = chosen();
    const std::string wanted = key.toStdString();
    const auto holder = std::ranges::find(classes(), wanted, &LabelClass::key);
    if (wanted.empty() || holder == classes().end() || holder->id == mine.id) {
        apply([&](Project& project) { project.setClassKey(mine.id, wanted); });
        return;
    }
    const ClassId other = holder->id;
    const auto swap = [&](Project& project) {
        project.asOneAction([&] {
            project.setClassKey(other, {});
            project.setClassKey(mine.id, wanted);
            project.setClassKey(other, mine.key);
        });
    };
    const QString name = shortText(holder->name, 40);
    apply(swap, mine.key.empty()
                    ? tr("“%1” had that key, and now has none.").arg(name)
                    : tr("“%1” had that key, and now has %2.").arg(name, QString::fromStdString(mine.key)));
}

void ClassesDialog::askForColour()
{
    auto* dialog = new QColorDialog(theme::classColour(chosen()), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this, id = chosen().id](const QColor& colour) {
        apply([&](Project& project) { project.setClassColour(id, colour.name().toStdString()); });
    });
    dialog->open();
}

void ClassesDialog::saveTexts()
{
    for (QPlainTextEdit* field : {m_definition, m_examples}) {
        if (m_shown < 0 || !field->document()->isModified())
            continue;
        const auto set = field == m_definition ? &Project::setClassDefinition : &Project::setClassExamples;
        if (apply([set, id = m_shown, text = field->toPlainText().toStdString()](Project& project) {
                (project.*set)(id, text);
            }))
            field->document()->setModified(false);
    }
}

bool ClassesDialog::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::FocusOut && isVisible())
        saveTexts();
    return Dialog::eventFilter(watched, event);
}

void ClassesDialog::done(int result)
{
    saveTexts();
    Dialog::done(result);
}

void ClassesDialog::split()
{
    const std::string name = m_splitName->text().trimmed().toStdString();
    if (name.empty())
        return notice->say(tr("Type a name for the class to split off."));
    const ClassId among = chosen().id;
    if (!apply([name](Project& project) { project.addClass(name); }))
        return;
    accept();
    emit revisitRequested(classes().back().id, among);
}

void ClassesDialog::merge()
{
    m_list->setFocus();
    apply([from = chosen().id,
           into = m_into->currentData().toInt()](Project& project) { project.mergeClasses(from, into); },
          tr("“%1” is now part of “%2”. Labels moved: %3.")
              .arg(shortText(chosen().name, 40), m_into->currentText(), labelsOfChosen()));
}

void ClassesDialog::remove()
{
    m_list->setFocus();
    apply([id = chosen().id](Project& project) { project.removeClass(id); },
          tr("“%1” is removed. Items that %2: %3.")
              .arg(shortText(chosen().name, 40),
                   QString::fromUtf8(m_workspace.project().task().words.classRemoved), labelsOfChosen()));
}

void ClassesDialog::undo()
{
    saveTexts();
    const QString failure = m_workspace.attempt([](Project& project) { project.undo(); }, {}).value();
    m_edits -= failure.isEmpty() ? 1 : 0;
    notice->say(failure);
    showClasses();
}

} // namespace plateau
