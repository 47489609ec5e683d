#include "ui/import/PreviewTable.h"

#include "core/io/images/Pictures.h"
#include "ui/item/PictureCache.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QComboBox>
#include <QHeaderView>
#include <QStyle>

namespace plateau {

namespace {

constexpr std::size_t previewRows = 50;
constexpr std::size_t previewColumns = 200;
constexpr int previewSide = 56;

QString previewText(std::string_view cell)
{
    constexpr std::size_t most = 400;
    QString text = QString::fromUtf8(cell.data(), qsizetype(std::min(cell.size(), most)));
    if (cell.size() > most)
        text.back() = QChar(0x2026);
    return text.remove('\r').replace('\n', QChar(0x21b5));
}

} // namespace

PreviewTable::PreviewTable(QWidget* parent)
    : QTableWidget(parent)
    , m_pictures(new PictureCache(this, 0))
{
    setIconSize({previewSide, previewSide});
    connect(m_pictures, &PictureCache::ready, this, [this](const QString& path, const QImage& image) {
        for (const QPoint cell : m_waiting.values(path)) {
            item(cell.y(), cell.x())->setIcon(QPixmap::fromImage(image));
            setRowHeight(cell.y(), previewSide + 4);
        }
    });
    setAccessibleName(tr("Preview of the data"));
    setSelectionMode(NoSelection);
    makePlain(this);
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
}

void PreviewTable::showNothing()
{
    m_columns.clear();
    m_waiting.clear();
    m_hasRevealed = false;
    setRowCount(0);
    setColumnCount(0);
}

void PreviewTable::showTable(const Table& table)
{
    showNothing();
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (i < previewColumns || i + 1 == table.columns.size() || table.columns[i].role == Role::Label)
            m_columns.push_back(i);
    }
    const std::size_t rows = std::min(table.rowCount(), previewRows);
    setColumnCount(int(m_columns.size()));
    setRowCount(int(rows) + 1);

    QStringList numbers{tr("Use as")};
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < rows; ++row) {
        numbers.append(QString::number(row + 1));
        table.split(row, cells);
        for (int i = 0; i < columnCount(); ++i)
            setItem(int(row) + 1, i, new QTableWidgetItem(previewText(cells[m_columns[i]])));
    }
    setVerticalHeaderLabels(numbers);

    for (int i = 0; i < columnCount(); ++i) {
        const std::size_t column = m_columns[i];
        const QString name = previewText(table.columns[column].name);
        setHorizontalHeaderItem(i, new QTableWidgetItem(name));
        auto* chooser = new QComboBox;
        // In the order of Role.
        chooser->addItems({tr("Number"), tr("Category"), tr("Text"), tr("Image"), tr("Label"), tr("Ignore"),
                           tr("Vector"), tr("A model’s guess"), tr("Its confidence")});
        chooser->setAccessibleName(tr("Use of the column %1").arg(name));
        // Tab passes the table in one step; the arrow keys move between its choosers.
        chooser->setFocusPolicy(Qt::ClickFocus);
        connect(chooser, &QComboBox::activated, this,
                [this, column](int index) { emit roleChosen(column, Role(index)); });
        setCellWidget(0, i, chooser);
        setTabOrder(this, chooser);
        setRowHeight(0, chooser->sizeHint().height());
        const int wanted = std::max(sizeHintForColumn(i), horizontalHeader()->sectionSizeHint(i)) + 12;
        setColumnWidth(i, std::max(chooser->sizeHint().width(), std::min(wanted, 420)));
    }
    showRoles(table.columns);
}

void PreviewTable::showPictures(const Table& table, const QString& folder)
{
    m_waiting.clear();
    for (int column = 0; column < columnCount(); ++column) {
        for (int row = 1; row < rowCount() && table.columns[m_columns[column]].role == Role::Image; ++row) {
            const QString path = picturePath(folder, table.cell(std::size_t(row - 1), m_columns[column]));
            m_waiting.insert(path, {column, row});
            m_pictures->request(path, qRound(previewSide * devicePixelRatio()));
        }
    }
}

void PreviewTable::showWarnings(const Source& source)
{
    for (int i = 0; i < columnCount(); ++i) {
        const std::string name = '"' + source.table.columns[m_columns[i]].name + '"';
        QString tip;
        for (const Warning& warning : source.warnings) {
            if (warning.message.find(name) != std::string::npos)
                tip += "<p>" + QString::fromStdString(warning.message).toHtmlEscaped() + "</p>";
        }
        horizontalHeaderItem(i)->setIcon(tip.isEmpty() ? QIcon()
                                                       : style()->standardIcon(QStyle::SP_MessageBoxWarning));
        horizontalHeaderItem(i)->setToolTip(tip);
        cellWidget(0, i)->setToolTip(tip);
        if (!tip.isEmpty() && !std::exchange(m_hasRevealed, true)) {
            updateGeometries();
            scrollTo(model()->index(0, i), PositionAtCenter);
        }
    }
}

void PreviewTable::showRoles(const std::vector<Column>& columns)
{
    QColor tint = theme::colour(theme::Tone::Accent, palette());
    tint.setAlpha(36);
    for (int i = 0; i < columnCount(); ++i) {
        const Role role = columns[m_columns[i]].role;
        static_cast<QComboBox*>(cellWidget(0, i))->setCurrentIndex(int(role));
        for (int row = 1; row < rowCount(); ++row) {
            item(row, i)->setBackground(role == Role::Label ? QBrush(tint) : QBrush());
            item(row, i)->setForeground(role == Role::Ignored ? palette().placeholderText() : QBrush());
        }
    }
}

} // namespace plateau
