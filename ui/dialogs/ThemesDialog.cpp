#include "ui/dialogs/ThemesDialog.h"

#include "core/data/GivenLabels.h"
#include "core/project/review/Codebook.h"
#include "ui/item/ItemWords.h"
#include "ui/item/NewClasses.h"
#include "ui/item/PictureCache.h"
#include "ui/widgets/Layouts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QShortcut>
#include <QSpinBox>

#include <algorithm>

namespace plateau {
namespace {

constexpr std::size_t themePageSize = 12;
/// A new class gets this many of the ticked items as its examples.
constexpr std::size_t examplesOfTheme = 2;
constexpr int themeItemRole = Qt::UserRole;
constexpr int themePictureRole = Qt::UserRole + 1;
/// Set while a picture is on its way, if it is to be ticked once it can be seen.
constexpr int themeTicksRole = Qt::UserRole + 2;
constexpr int themePictureSide = 256;

/// Divides its room among a page of items. A click anywhere on an item ticks it, or unticks it.
class ThemePage final : public QListWidget
{
public:
    explicit ThemePage(bool pictures)
        : m_hasPictures(pictures)
    {
        setFlow(LeftToRight);
        setWrapping(true);
        setWordWrap(true);
        setSelectionMode(NoSelection);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setMinimumSize(560, 360);
        connect(this, &QListWidget::itemPressed, this,
                [this](QListWidgetItem* item) { m_pressed = item->checkState(); });
        connect(this, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
            item->setCheckState(m_pressed == Qt::Checked ? Qt::Unchecked : Qt::Checked);
        });
        connect(model(), &QAbstractItemModel::rowsInserted, this, &ThemePage::divide);
    }

protected:
    void initViewItemOption(QStyleOptionViewItem* option) const override
    {
        QListWidget::initViewItemOption(option);
        if (m_hasPictures) {
            option->decorationPosition = QStyleOptionViewItem::Top;
            option->displayAlignment = Qt::AlignCenter;
        }
    }

    void resizeEvent(QResizeEvent* event) override
    {
        QListWidget::resizeEvent(event);
        divide();
    }

private:
    void divide()
    {
        const int columns = m_hasPictures ? 4 : 2;
        const QSize cell((viewport()->width() - 4) / columns,
                         viewport()->height() * columns / int(themePageSize));
        setGridSize(cell);
        setIconSize(cell - QSize(48, fontMetrics().height() + 16));
        for (int row = 0; row < count(); ++row)
            item(row)->setSizeHint(cell - QSize(8, 4));
    }

    bool m_hasPictures;
    Qt::CheckState m_pressed = Qt::Unchecked;
};

} // namespace

ThemesDialog::ThemesDialog(Workspace& workspace, QWidget* parent)
    : Dialog(tr("Themes"), 0, parent)
    , m_workspace(workspace)
    , m_job(new Job(this))
    , m_pictures(new PictureCache(this, qsizetype(32) << 20))
    , m_count(new QSpinBox)
    , m_progress(new ProgressBar(tr("Finding themes"), 6))
    , m_list(new QListWidget)
    , m_page(new ThemePage(!columnsWith(workspace.project().columns(), Role::Image).empty()))
    , m_place(theme::quietLabel())
    , m_back(pushButton(tr("&Back"), "themeBack"))
    , m_next(pushButton(tr("&Next"), "themeNext"))
    , m_name(new QComboBox)
    , m_make(pushButton(tr("&Make the Class"), "themeMake"))
    , m_label(pushButton({}, "themeLabel"))
{
    resize(1120, 640);
    m_count->setObjectName("themeCount");
    m_count->setRange(2, int(mostThemes));
    m_count->setValue(int(usualThemeCount));
    m_count->setKeyboardTracking(false);
    m_list->setObjectName("themeList");
    m_list->setAccessibleName(tr("Themes"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setFixedWidth(290);
    m_page->setObjectName("themeItems");
    m_page->setAccessibleName(tr("The theme’s items"));
    m_name->setObjectName("themeClass");
    m_name->setEditable(true);
    m_name->setInsertPolicy(QComboBox::NoInsert);
    m_name->setCompleter(nullptr);
    m_name->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_name->lineEdit()->setPlaceholderText(tr("Name a new class, or choose one"));
    theme::makePrimary(m_label);
    QPushButton* undo = pushButton(tr("&Undo"), "themeUndo");
    QPushButton* close = pushButton(tr("Close"), "themeClose");
    for (QPushButton* button : {m_back, m_next, m_make, m_label, undo, close})
        button->setAutoDefault(false);

    QWidget* naming = withLayout(
        new QWidget, hbox({labelFor(m_name, tr("&Class")), {m_name, 1}, m_make, m_label, undo}, 8));
    naming->setHidden(!workspace.project().task().hasClasses);
    QLayout* themes =
        vbox({hbox({labelFor(m_count, tr("Number of &themes")), m_count}), {m_list, 1}, m_progress}, 8);
    QLayout* items = vbox({hbox({{m_place, 1}, m_back, m_next}, 8), {m_page, 1}}, 8);
    body->addLayout(hbox({themes, {items, 1}}, 16), 1);
    body->addWidget(notice);
    body->addLayout(hbox({{naming, 1}, Stretch(), close}, 8));

    connect(m_job, &Job::progressed, this,
            [this](const QString&, double fraction) { m_progress->setFraction(fraction); });
    connect(m_job, &Job::failed, this, [this](const QString& message) { notice->say(message); });
    connect(m_job, &Job::finished, m_progress, &QWidget::hide);
    connect(m_pictures, &PictureCache::ready, this, &ThemesDialog::showPicture);
    connect(m_count, &QSpinBox::valueChanged, this, &ThemesDialog::search);
    connect(m_list, &QListWidget::currentRowChanged, this, &ThemesDialog::showTheme);
    connect(m_page, &QListWidget::itemChanged, this, &ThemesDialog::showChoices);
    connect(m_name, &QComboBox::editTextChanged, this, &ThemesDialog::showChoices);
    connect(m_back, &QPushButton::clicked, this, [this] { showPage(m_first - themePageSize); });
    connect(m_next, &QPushButton::clicked, this, [this] { showPage(m_first + themePageSize); });
    connect(m_make, &QPushButton::clicked, this, [this] { makeClass(false); });
    connect(m_label, &QPushButton::clicked, this, [this] { makeClass(true); });
    connect(close, &QPushButton::clicked, this, &QDialog::accept);

    // Only what was done here is undone here.
    const auto canUndo = [this, start = workspace.project().log().revision()] {
        const LabelLog& log = m_workspace.project().log();
        return !log.undoable().empty() && Revision(log.undoable().data() - log.events().data()) >= start;
    };
    undo->setEnabled(false);
    connect(&workspace, &Workspace::edited, undo,
            [this, undo, canUndo] { undo->setEnabled(m_workspace.isOpen() && canUndo()); });
    connect(new QShortcut(QKeySequence::Undo, this), &QShortcut::activated, undo, &QPushButton::click);
    connect(undo, &QPushButton::clicked, this, [this] {
        notice->say(m_workspace.attempt([](Project& project) { project.undo(); }, {}).value());
        showPage(m_first);
    });
    connect(this, &QDialog::finished, m_job, &Job::abandon);
    search();
    m_list->setFocus();
}

void ThemesDialog::search()
{
    showThemes({});
    m_place->setText(tr("Grouping the items…"));
    m_progress->setFraction({});
    m_progress->show();
    auto work = [snapshot = m_workspace.project().snapshot(), learner = m_workspace.learner(),
                 count = std::size_t(m_count->value())](const Progress& progress) {
        return projectThemes(snapshot, *learner, count, progress);
    };
    m_job->run(std::move(work), [this](std::vector<Theme> themes) { showThemes(std::move(themes)); });
}

void ThemesDialog::showThemes(std::vector<Theme> themes)
{
    m_themes.clear();
    m_list->clear();
    m_themes = std::move(themes);
    m_names.assign(m_themes.size(), {});
    for (const Theme& each : m_themes) {
        QStringList words;
        for (const std::string& word : each.words)
            words << shortText(word, 30);
        const QString title =
            words.isEmpty() ? tr("Theme %1").arg(m_list->count() + 1) : words.mid(0, 4).join(", ");
        auto* row = new QListWidgetItem(title + QChar::LineSeparator + itemsText(each.items.size()), m_list);
        row->setSizeHint({0, 2 * fontMetrics().height() + 12});
        row->setToolTip("<qt>" + words.join(", ").toHtmlEscaped() + "</qt>");
    }
    m_list->setCurrentRow(0);
    showTheme();
}

const Theme* ThemesDialog::chosen() const
{
    const auto row = std::size_t(m_list->currentRow());
    return row < m_themes.size() ? &m_themes[row] : nullptr;
}

void ThemesDialog::showTheme()
{
    notice->say({});
    const Theme* shown = chosen();
    const QString given = shown ? m_names[std::size_t(m_list->currentRow())] : QString();
    m_name->setEditText(given.isEmpty() && shown && !shown->words.empty()
                            ? QString::fromStdString(shown->words.front())
                            : given);
    showPage(0);
}

void ThemesDialog::showPage(std::size_t first, bool ticks)
{
    const Project& project = m_workspace.project();
    const std::span<const ItemId> items = chosen() ? std::span(chosen()->items) : std::span<const ItemId>();
    const std::size_t end = std::min(first + themePageSize, items.size());
    m_first = first;
    m_page->clear();
    m_pictures->dropWaiting();
    const QString failure = failureOf([&] {
        for (const ItemId item : items.subspan(first, end - first)) {
            const Mark mark = project.labels().markOf(item);
            const QString label =
                mark.state == Mark::State::Labeled ? labelText(project, mark.label) : QString();
            const QString picture = pictureOf(project, item);
            const QString content =
                picture.isEmpty() ? rowGist(project.columns(), project.cells(item), 1000) : QString();
            auto* row = new QListWidgetItem(label.isEmpty() ? content : tr("[%1] %2").arg(label, content));
            row->setData(themeItemRole, item);
            row->setData(themePictureRole, picture);
            row->setData(themeTicksRole, ticks && mark.waits());
            row->setCheckState(ticks && mark.waits() && !content.isEmpty() ? Qt::Checked : Qt::Unchecked);
            row->setToolTip("<qt>" +
                            tr("Item %1. %2").arg(countText(std::size_t(item) + 1), content).toHtmlEscaped() +
                            "</qt>");
            m_page->addItem(row);
            if (!picture.isEmpty())
                m_pictures->request(picture, themePictureSide);
        }
    });
    if (!failure.isEmpty())
        notice->say(failure);
    m_place->setText(items.empty()
                         ? QString()
                         : tr("%1 to %2 of %3, most typical first. Untick those that do not belong.")
                               .arg(countText(first + 1), countText(end), countText(items.size())));
    m_back->setEnabled(first > 0);
    m_next->setEnabled(end < items.size());

    const QString typed = m_name->currentText();
    m_name->clear();
    for (const LabelClass& each : project.labels().classes())
        m_name->addItem(QString::fromStdString(each.name));
    m_name->setEditText(typed);
    showChoices();
}

void ThemesDialog::showPicture(const QString& path, const QImage& image)
{
    for (int at = 0; at < m_page->count(); ++at) {
        QListWidgetItem* row = m_page->item(at);
        if (row->data(themePictureRole) != path || !row->icon().isNull())
            continue;
        if (image.isNull()) {
            row->setText(tr("(cannot be read)"));
            continue;
        }
        row->setIcon(QPixmap::fromImage(
            image.scaled(themePictureSide, themePictureSide, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
        row->setCheckState(row->data(themeTicksRole).toBool() ? Qt::Checked : Qt::Unchecked);
    }
}

std::vector<ItemId> ThemesDialog::ticked() const
{
    std::vector<ItemId> items;
    for (int row = 0; row < m_page->count(); ++row) {
        if (m_page->item(row)->checkState() == Qt::Checked)
            items.push_back(m_page->item(row)->data(themeItemRole).toInt());
    }
    return items;
}

void ThemesDialog::showChoices()
{
    const std::string name = m_name->currentText().simplified().toStdString();
    const std::vector<LabelClass>& classes = m_workspace.classes();
    const bool isNamed = chosen() && !name.empty();
    m_make->setEnabled(isNamed && findSpelling(classes, name, &LabelClass::name) == classes.end());
    m_label->setEnabled(isNamed && !ticked().empty());
    m_label->setText(tr("&Label the %1 Ticked").arg(ticked().size()));
}

bool ThemesDialog::checkName(const QString& name)
{
    const std::vector<LabelClass>& classes = m_workspace.classes();
    const auto near = std::ranges::find_if(classes, [&](const LabelClass& each) {
        return mayBeTypoOf(name, QString::fromStdString(each.name));
    });
    if (near == classes.end() ||
        findSpelling(classes, name.toStdString(), &LabelClass::name) != classes.end() ||
        std::exchange(m_queried, name) == name)
        return true;
    notice->say(tr("Did you mean “%1”? Choose it in the list, or press the button again to make a new class.")
                    .arg(shortText(near->name, 40)),
                theme::Tone::Warning);
    return false;
}

void ThemesDialog::makeClass(bool labels)
{

    const QString name = m_name->currentText().simplified();
    if (!checkName(name))
        return;
    const auto change = [labels, items = ticked(), name = name.toStdString()](Project& project) {
        project.asOneAction([&] {
            const ClassId next = project.log().nextClassId();
            const ClassId id = obtainClass(project, name);
            for (const ItemId item :
                 std::span(items).first(id == next ? std::min(examplesOfTheme, items.size()) : 0))
                addAsExample(project, item, id);
            if (labels)
                giveClass(project, items, id);
        });
    };
    const std::optional<QString> failure = m_workspace.attempt(change, [labels, self = QPointer(this)] {
        if (self)
            self->makeClass(labels);
    });
    notice->say(failure.value_or(QString()));
    if (!failure || !failure->isEmpty())
        return;
    m_names[std::size_t(m_list->currentRow())] = name;
    // The page stays, so that a second click cannot label the next one unread.
    if (labels) {
        showPage(m_first, false);
        m_next->setFocus();
    } else {
        m_name->addItem(name);
        m_name->setEditText(name);
        showChoices();
    }
}

} // namespace plateau
