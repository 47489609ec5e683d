#include "ui/review/ReviewModel.h"

#include "core/data/Cells.h"
#include "core/data/References.h"
#include "ui/item/ItemWords.h"
#include "ui/item/TextMarks.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QDateTime>
#include <QLocale>

namespace plateau {

namespace {

/// The words around the first hit; empty if there is none, or the beginning shows it anyway.
QString snippetOf(const std::vector<Column>& columns, const std::vector<std::string>& cells,
                  const QString& query)
{
    constexpr qsizetype before = 24;
    QString text;
    for (const std::size_t column : columnsWith(columns, Role::Text))
        text += QString::fromStdString(cells[column]) + ' ';
    const std::vector<TextRange> hits = findMarked(text, searchMark(query), 1);
    if (hits.empty() || hits.front().start <= before)
        return {};
    const qsizetype start = std::min(hits.front().start, text.indexOf(' ', hits.front().start - before));
    return u'…' + shortText(text.mid(start, 400).toStdString(), 200);
}

} // namespace

ReviewModel::ReviewModel(const Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent)
    , m_workspace(workspace)
{
}

void ReviewModel::takeColumns()
{
    constexpr std::size_t mostColumns = 300;
    beginResetModel();
    m_dataColumns.clear();
    const std::vector<Column> columns =
        m_workspace.isOpen() ? m_workspace.project().columns() : std::vector<Column>();
    const bool isTable = !hasTextOrPicture(columns);
    for (std::size_t at = 0; isTable && at < columns.size() && m_dataColumns.size() < mostColumns; ++at) {
        if (columns[at].role == Role::Numeric || columns[at].role == Role::Categorical)
            m_dataColumns.push_back(at);
    }
    endResetModel();
}

void ReviewModel::setItems(std::vector<ItemId> items)
{
    beginResetModel();
    m_items = std::move(items);
    m_previews.clear();
    endResetModel();
}

void ReviewModel::setSuggestions(std::shared_ptr<const Suggestions> suggestions)
{
    m_suggestions = std::move(suggestions);
    emit headerDataChanged(Qt::Horizontal, Predicted, Confidence);
}

int ReviewModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_items.size());
}

int ReviewModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FieldCount + int(m_dataColumns.size());
}

QVariant ReviewModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    if (section >= FieldCount)
        return m_workspace.isOpen()
                   ? shortText(m_workspace.project().columns().at(m_dataColumns[section - FieldCount]).name,
                               30)
                   : QString();
    const bool mistakes = m_suggestions && m_suggestions->ofMistakes;
    return QStringList{tr("Item"),
                       tr("Content"),
                       tr("Label"),
                       mistakes ? tr("Suggestion") : tr("Prediction"),
                       mistakes ? tr("Doubt") : tr("Confidence"),
                       tr("Annotator"),
                       tr("Time"),
                       tr("Note")}
        .value(section);
}

QVariant ReviewModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || !m_workspace.isOpen())
        return {};
    const ItemId item = m_items[std::size_t(index.row())];
    if (index.column() >= FieldCount)
        return role == Qt::DisplayRole ? previewOf(item).cells.value(index.column() - FieldCount)
                                       : QVariant();
    const auto field = Field(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return text(item, field);
    case Qt::ToolTipRole: {
        const bool isRare =
            (field == Confidence || field == Predicted) && m_suggestions && !m_suggestions->ofMistakes &&
            !text(item, field).isEmpty() &&
            isForRareClass(m_workspace.project(), m_suggestions->predictions[std::size_t(item)]);
        const QString tip = isRare ? rareClassNote() : text(item, field);
        return tip.isEmpty() ? QVariant() : QVariant("<qt>" + tip.toHtmlEscaped() + "</qt>");
    }
    case Qt::DecorationRole:
        return colour(item, field);

    case pictureRole:
        return previewOf(item).picture;
    default:
        return {};
    }
}

ReviewModel::Preview ReviewModel::previewOf(ItemId item) const
{
    if (const Preview* known = m_previews.object(item))
        return *known;
    const Project& project = m_workspace.project();
    std::vector<std::string> cells;
    try {
        if (!m_pause.hasExpired())
            return {tr("(cannot be read)"), {}};
        cells = readableCells(project.columns(), project.cells(item));
    } catch (const std::exception&) {
        m_pause.setRemainingTime(10'000);
        return {tr("(cannot be read)"), {}};
    }

    constexpr qsizetype longest = 200;
    constexpr qsizetype mostFields = 12;
    Preview preview;
    QStringList texts;
    QStringList fields;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Column& column = project.columns()[i];
        if (!isFeature(column.role) || trimmed(cells[i]).empty())
            continue;
        if (column.role == Role::Image && preview.picture.isEmpty())
            preview.picture = project.imagePath(cells[i]);
        if (column.role == Role::Text || column.role == Role::Image)
            texts << shortText(cells[i], longest);
        else if (fields.size() < mostFields)
            fields << (column.name.empty() ? QString() : shortText(column.name, 30) + ": ") +
                          shortText(cells[i], 40);
    }
    for (const std::size_t column : m_dataColumns)
        preview.cells << shortText(cells[column], 60);
    preview.text = (texts + fields).join(" · ");
    if (const QString near = m_search.isEmpty() ? QString() : snippetOf(project.columns(), cells, m_search);
        !near.isEmpty())
        preview.text = near;
    m_previews.insert(item, new Preview(preview));
    return preview;
}

QString ReviewModel::text(ItemId item, Field field) const
{
    const Project& project = m_workspace.project();
    const Labels& labels = project.labels();
    const Prediction* prediction = m_suggestions ? &m_suggestions->predictions[std::size_t(item)] : nullptr;
    if (prediction && prediction->confidence < 0)
        prediction = nullptr;
    switch (field) {
    case Number:
        return (labels.flags().contains(item) ? "⚑ " : "") + countText(std::size_t(item) + 1);
    case Content:
        return previewOf(item).text;
    case Label:
        return markText(item);
    case Predicted:
        return prediction ? predictionText(project, *prediction) : QString();
    case Confidence:
        if (prediction && m_suggestions->ofMistakes)
            return percentText(prediction->confidence);
        return prediction ? confidenceText(project, *prediction) : QString();
    case Annotator:
        return annotators(item);
    case Time: {
        const Event* source = project.log().sourceOf(item);
        if (!source || source->reason == Reason::Given)
            return {};
        const QDateTime time = QDateTime::fromMSecsSinceEpoch(source->time);
        const int year = QDate::currentDate().year();
        return QLocale().toString(time, time.date().year() == year ? "d MMM HH:mm" : "d MMM yyyy");
    }
    default:
        return shortText(labels.noteOf(item), 200);
    }
}

QString ReviewModel::markText(ItemId item) const
{
    const Project& project = m_workspace.project();
    const Mark mark = project.labels().markOf(item);
    switch (mark.state) {
    case Mark::State::Labeled:
        return labelText(project, mark.label) + (mark.confirmed ? " ✓" : "");
    case Mark::State::Later:
        return tr("(later)");
    case Mark::State::Excluded:
        return tr("(discarded)");
    case Mark::State::Conflict: {
        QStringList answers;
        for (const Event& answer : project.log().answersOf(item))
            answers << answerText(project, answer);
        return answers.join(" ≠ ");
    }
    case Mark::State::Open:
        break;
    }
    return {};
}

QString ReviewModel::annotators(ItemId item) const
{
    const LabelLog& log = m_workspace.project().log();
    if (const Event* source = log.sourceOf(item))
        return annotatorText(*source);
    QStringList names;
    if (log.labels().markOf(item).state == Mark::State::Conflict) {
        for (const Event& answer : log.answersOf(item))
            names << annotatorText(answer);
    }
    return names.join(", ");
}

QVariant ReviewModel::colour(ItemId item, Field field) const
{
    const Labels& labels = m_workspace.project().labels();
    if (field != Label || labels.classes().empty())
        return {};
    const Mark mark = labels.markOf(item);
    const LabelClass* entry = mark.label.isOneClass() ? labels.findClass(mark.label.classId()) : nullptr;
    return entry ? QVariant(theme::classColour(*entry)) : QVariant();
}

} // namespace plateau
