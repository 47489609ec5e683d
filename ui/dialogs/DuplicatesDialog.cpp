#include "ui/dialogs/DuplicatesDialog.h"

#include "core/data/References.h"
#include "core/project/review/Duplicates.h"
#include "ui/item/ItemWords.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QComboBox>
#include <QListWidget>
#include <QRegularExpression>
#include <QSet>
#include <QShortcut>
#include <QSpinBox>
#include <QTextBrowser>

#include <algorithm>

namespace plateau {
namespace {

enum PairKind { DoubtfulPairs, JoinedPairs };

/// Of references, the fields that tell works apart; of other items, the features.
std::vector<std::size_t> comparedColumns(std::span<const Column> columns)
{
    std::vector<std::size_t> compared;
    if (holdsReferences(columns)) {
        for (const char* field : {"title", "authors", "year", "journal", "volume", "issue", "pages", "doi",
                                  "type", "database", "search", "abstract"}) {
            if (const auto at = referenceColumn(columns, field); at && !tellsAnswer(columns[*at].role))
                compared.push_back(*at);
        }
        return compared;
    }
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (isFeature(columns[at].role))
            compared.push_back(at);
    }
    return compared;
}

/// `text` as HTML, in which the words that `other` lacks are tinted.
QString withDifferences(const QString& text, const QString& other, const QColor& tint)
{
    static const QRegularExpression word(R"(\w+)", QRegularExpression::UseUnicodePropertiesOption);
    QSet<QString> known;
    for (auto words = word.globalMatch(other.toLower()); words.hasNext();)
        known << words.next().captured();
    QString html;
    qsizetype done = 0;
    for (auto words = word.globalMatch(text); !known.isEmpty() && words.hasNext();) {
        const QRegularExpressionMatch match = words.next();
        if (known.contains(match.captured().toLower()))
            continue;
        html += text.mid(done, match.capturedStart() - done).toHtmlEscaped() +
                QString("<span style='background:%1'>%2</span>").arg(tint.name(), match.captured());
        done = match.capturedEnd();
    }
    return html + text.mid(done).toHtmlEscaped();
}

QString sideBySide(const Project& project, std::array<ItemId, 2> items, const QPalette& palette)
{
    constexpr qsizetype longestCell = 10'000;
    const QColor tint =
        theme::mix(palette.base().color(), theme::colour(theme::Tone::Warning, palette), 0.35);
    QString html = "<table width='100%' cellpadding='5' cellspacing='0'>";
    const auto addRow = [&](const QString& name, const QString& left, const QString& right) {
        if (!left.isEmpty() || !right.isEmpty())
            html += QString("<tr><td width='12%' style='color:%1'>%2</td><td width='44%'>%3</td>"
                            "<td width='44%'>%4</td></tr>")
                        .arg(theme::colour(theme::Tone::Quiet, palette).name(), name.toHtmlEscaped(),
                             withDifferences(left, right, tint), withDifferences(right, left, tint));
    };
    const auto labelOf = [&](ItemId item) {
        const Mark mark = project.labels().markOf(item);
        return mark.state == Mark::State::Labeled ? labelText(project, mark.label) : QString();
    };
    addRow(DuplicatesDialog::tr("label"), labelOf(items[0]), labelOf(items[1]));
    const std::array cells{project.cells(items[0]), project.cells(items[1])};
    for (const std::size_t at : comparedColumns(project.columns())) {
        const auto text = [&](std::size_t side) {
            return QString::fromStdString(withoutMarkup(cells[side][at])).left(longestCell);
        };
        addRow(shortText(project.columns()[at].name, 40), text(0), text(1));
    }
    return html + "</table>";
}

} // namespace

DuplicatesDialog::DuplicatesDialog(Workspace& workspace, QWidget* parent)
    : Dialog(tr("Duplicates"), 0, parent)
    , m_workspace(workspace)
    , m_job(new Job(this))
    , m_kind(new QComboBox)
    , m_list(new QListWidget)
    , m_left(new QSpinBox)
    , m_right(new QSpinBox)
    , m_state(theme::quietLabel())
    , m_fields(new QTextBrowser)
    , m_label(new QComboBox)
    , m_join(pushButton(tr("The Same: &Join"), "duplicatesJoin"))
    , m_split(pushButton({}, "duplicatesSplit"))
    , m_undo(pushButton(tr("&Undo"), "duplicatesUndo"))
    , m_start(workspace.project().log().revision())
{
    resize(1120, 640);
    m_kind->setObjectName("duplicatesKind");
    m_kind->setAccessibleName(tr("Pairs to list"));
    m_kind->addItems({QString(), QString()});
    m_list->setObjectName("duplicatesList");
    m_list->setAccessibleName(tr("Pairs"));
    m_list->setFixedWidth(200);
    m_list->setUniformItemSizes(true);
    m_left->setObjectName("duplicatesLeft");
    m_right->setObjectName("duplicatesRight");
    m_fields->setObjectName("duplicatesFields");
    m_fields->setAccessibleName(tr("The two items, side by side"));
    m_label->setObjectName("duplicatesLabel");
    m_label->setAccessibleName(tr("The label that holds"));
    m_label->setPlaceholderText(tr("Their labels differ. Which holds?"));
    m_label->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (QSpinBox* number : {m_left, m_right}) {
        number->setRange(1, int(workspace.project().labels().items().count()));
        number->setKeyboardTracking(false);
        connect(number, &QSpinBox::valueChanged, this, &DuplicatesDialog::showPair);
    }
    QPushButton* close = pushButton(tr("Close"), "duplicatesClose");
    for (QPushButton* button : {m_join, m_split, m_undo, close})
        button->setAutoDefault(false);

    QLayout* numbers = hbox({labelFor(m_left, tr("&Compare item")),
                             m_left,
                             labelFor(m_right, tr("&with item")),
                             m_right,
                             {m_state, 1}},
                            8);
    body->addLayout(hbox({vbox({m_kind, {m_list, 1}}, 8), {vbox({numbers, {m_fields, 1}}, 8), 1}}, 16), 1);
    body->addWidget(notice);
    body->addLayout(hbox({m_undo, Stretch(), m_label, m_join, m_split, close}, 8));

    connect(m_kind, &QComboBox::currentIndexChanged, this, [this] {
        m_list->clear();
        listPairs();
    });
    connect(m_list, &QListWidget::currentRowChanged, this, &DuplicatesDialog::choosePair);
    connect(m_label, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_join->setEnabled(index >= 0); });
    connect(m_join, &QPushButton::clicked, this, &DuplicatesDialog::join);
    connect(m_split, &QPushButton::clicked, this, [this] {
        apply([items = shown()](Project& project) {
            // Of a joined pair only the right one leaves, so that the left keeps its other duplicates.
            const std::vector<ItemId>& originals = project.labels().items().originals;
            project.splitDuplicates(
                std::span(items).subspan(originals[items[0]] == originals[items[1]] ? 1 : 0));
        });
    });
    connect(m_undo, &QPushButton::clicked, this, [this] { apply([](Project& project) { project.undo(); }); });
    connect(new QShortcut(QKeySequence::Undo, this), &QShortcut::activated, m_undo, &QPushButton::click);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    connect(m_job, &Job::failed, this, [this](const QString& message) { notice->say(message); });
    connect(this, &QDialog::finished, m_job, &Job::abandon);

    m_job->run([snapshot = workspace.project().snapshot()](
                   const Progress& progress) { return alikePairs(snapshot, progress); },
               [this](std::vector<DoubtfulPair> pairs) {
                   m_alike = std::move(pairs);
                   listPairs();
                   if (m_listed.empty())
                       m_kind->setCurrentIndex(JoinedPairs);
               });
    listPairs();
    m_list->setFocus();
}

std::array<ItemId, 2> DuplicatesDialog::shown() const
{
    return {m_left->value() - 1, m_right->value() - 1};
}

void DuplicatesDialog::listPairs()
{
    const LabelLog& log = m_workspace.project().log();
    std::vector<DoubtfulPair> doubtful = undecidedPairs(log.labels(), m_alike);
    std::vector<DoubtfulPair> joined;
    for (const std::vector<ItemId>& group : joinedGroups(log.labels())) {
        for (const ItemId copy : std::span(group).subspan(1))
            joined.emplace_back(group.front(), copy);
    }
    m_kind->setItemText(DoubtfulPairs, tr("In doubt: %1").arg(countText(doubtful.size())));
    m_kind->setItemText(JoinedPairs, tr("Joined: %1").arg(countText(joined.size())));
    m_listed = std::move(m_kind->currentIndex() == DoubtfulPairs ? doubtful : joined);

    // The pair that was decided leaves the list, so the same row holds the next.
    const int row = std::max(0, m_list->currentRow());
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        for (const auto& [one, other] : m_listed)
            m_list->addItem(tr("Items %1 and %2")
                                .arg(countText(std::size_t(one) + 1), countText(std::size_t(other) + 1)));
        m_list->setCurrentRow(std::min(row, m_list->count() - 1));
    }
    m_undo->setEnabled(!log.undoable().empty() &&
                       Revision(log.undoable().data() - log.events().data()) >= m_start);
    choosePair();
}

void DuplicatesDialog::choosePair()
{
    if (const auto row = std::size_t(m_list->currentRow()); row < m_listed.size()) {
        const QSignalBlocker left(m_left);
        const QSignalBlocker right(m_right);
        m_left->setValue(m_listed[row].first + 1);
        m_right->setValue(m_listed[row].second + 1);
    }
    showPair();
}

void DuplicatesDialog::showPair()
{
    const Project& project = m_workspace.project();
    const Labels& labels = project.labels();
    const std::array<ItemId, 2> items = shown();
    const bool isPair = items[0] != items[1] && labels.isPresent(items[0]) && labels.isPresent(items[1]);
    const bool areJoined = labels.items().originals[items[0]] == labels.items().originals[items[1]];
    const bool areUndecided = !undecidedPairs(labels, std::array{DoubtfulPair(items[0], items[1])}).empty();
    m_fields->clear();
    if (isPair)
        notice->say(failureOf([&] { m_fields->setHtml(sideBySide(project, items, palette())); }));
    m_state->setText(!isPair
                         ? (m_job->busy() ? tr("Looking for pairs…") : tr("Choose a pair, or any two items."))
                     : areJoined    ? tr("They are joined, and share one label.")
                     : areUndecided ? tr("Both are asked. Words that differ are marked.")
                                    : tr("They are kept apart."));
    m_label->clear();
    for (const Label& label : isPair && !areJoined ? labelsOfGroups(labels, items) : std::vector<Label>())
        m_label->addItem(labelText(project, label));
    m_label->setCurrentIndex(-1);
    m_label->setVisible(m_label->count() > 1);
    m_join->setEnabled(isPair && !areJoined && m_label->count() < 2);
    m_split->setText(isPair && areJoined ? tr("Different: &Split") : tr("Different: &Keep Apart"));
    m_split->setEnabled(isPair && (areJoined || areUndecided));
}

void DuplicatesDialog::join()
{
    apply([items = shown(), holding = m_label->currentIndex()](Project& project) {
        project.asOneAction([&] {
            if (holding >= 0) {
                const Label label = labelsOfGroups(project.labels(), items).at(std::size_t(holding));
                for (const ItemId item : items)
                    project.labelMany(decidedMembers(project.labels(), item), label);
            }
            project.joinDuplicates(items);
        });
    });
}

void DuplicatesDialog::apply(const Workspace::Edit& change)
{
    const std::optional<QString> failure = m_workspace.attempt(change, [this, change] { apply(change); });
    if (failure && failure->isEmpty())
        listPairs();
    notice->say(failure.value_or(QString()));
}

} // namespace plateau
