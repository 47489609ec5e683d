#include "ui/import/ReadOptionsBar.h"

#include "core/io/images/ImageFolder.h"
#include "core/io/table/Sheets.h"
#include "ui/session/Job.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"

#include <QCheckBox>
#include <QComboBox>

namespace plateau {

ReadOptionsBar::ReadOptionsBar(QWidget* parent)
    : QWidget(parent)
    , m_sheet(new QComboBox)
    , m_encoding(new QComboBox)
    , m_separator(new QComboBox)
{
    m_sheet->setObjectName("sheet");
    m_sheet->setPlaceholderText(tr("Choose one"));
    m_encoding->setObjectName("encoding");
    m_encoding->addItems({tr("Detect"),   "UTF-8",        "UTF-16LE",     "UTF-16BE",     "windows-1250",
                          "windows-1251", "windows-1252", "windows-1253", "windows-1254", "windows-1255",
                          "windows-1256", "windows-1257", "windows-1258", "windows-874",  "windows-949",
                          "ISO-8859-2",   "ISO-8859-15",  "KOI8-R",       "macintosh",    "GB18030",
                          "Big5",         "Shift_JIS",    "EUC-JP"});
    m_separator->setObjectName("separator");
    m_separator->addItem(tr("Detect"));
    m_separator->addItem(tr("Comma"), int(','));
    m_separator->addItem(tr("Semicolon"), int(';'));
    m_separator->addItem(tr("Tab"), int('\t'));
    m_separator->addItem(tr("Bar"), int('|'));
    m_separator->addItem(tr("Space"), int(' '));

    QBoxLayout* layout = hbox({});
    withLayout(this, layout);
    const auto addBox = [&](const char* name, const QString& text, const std::function<void(bool)>& choose) {
        auto* box = new QCheckBox(text);
        box->setObjectName(name);
        box->setChecked(true);
        layout->addWidget(box);
        connect(box, &QCheckBox::clicked, this, choose);
        connect(box, &QCheckBox::clicked, this, &ReadOptionsBar::changed);
        return box;
    };
    m_folderLabels = addBox("folderLabels", tr("Sub&folders are labels"),
                            [this](bool on) { m_options.folderLabels = on; });
    for (const auto& [text, box] :
         {std::pair(tr("Shee&t"), m_sheet), {tr("&Encoding"), m_encoding}, {tr("&Separator"), m_separator}}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        layout->addWidget(withLayout(new QWidget, hbox({labelFor(box, text), box}), {0, 0, 10, 0}));
    }
    m_header = addBox("header", tr("First row is a &header"), [this](bool on) { m_options.header = on; });
    m_quotes = addBox("quotes", tr("&Quotes enclose cells"), [this](bool on) { m_options.quotes = on; });
    m_fromZero = addBox("fromZero", tr("Feature indices count from &0"),
                        [this](bool on) { m_options.indexBase = on ? 0 : 1; });
    m_unlabeled = addBox("unlabeled", {}, [this](bool on) {
        m_options.unlabeled.assign(on ? 1 : 0, m_doubtfulLabel);
        std::erase(m_options.classes, m_doubtfulLabel);
        if (!on)
            m_options.classes.push_back(m_doubtfulLabel);
        m_isLabelSettled = true;
    });
    layout->addStretch();
    for (QWidget* rare :
         std::initializer_list<QWidget*>{m_folderLabels, m_sheet->parentWidget(), m_fromZero, m_unlabeled})
        rare->hide();

    connect(m_sheet, &QComboBox::currentTextChanged, this, [this](const QString& name) {
        m_options.sheet = name.toStdString();
        m_options.header.reset();
        emit changed();
    });
    connect(m_encoding, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_options.encoding = index > 0 ? m_encoding->currentText().toStdString() : "";
        emit changed();
    });
    connect(m_separator, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_options.delimiter =
            index > 0 ? std::optional(char(m_separator->currentData().toInt())) : std::nullopt;
        emit changed();
    });
}

Source ReadOptionsBar::read(Job& job, const QString& path, const ReadOptions& options,
                            const Progress& progress)
{
    try {
        return readSource(path, options, progress);
    } catch (const UnchosenSheet& error) {
        job.post([this, sheets = error.sheets] {
            showSheets(sheets, {});
            m_sheet->setFocus();
        });
        throw;
    }
}

void ReadOptionsBar::showSheets(const std::vector<std::string>& sheets, const std::string& chosen)
{
    if (m_sheet->count() == 0) {
        const QSignalBlocker quiet(m_sheet);
        for (const std::string& name : sheets)
            m_sheet->addItem(QString::fromStdString(name));
        m_sheet->setCurrentIndex(m_sheet->findText(QString::fromStdString(chosen)));
    }
    m_sheet->parentWidget()->show();
    m_encoding->parentWidget()->hide();
    m_separator->parentWidget()->hide();
    m_quotes->hide();
}

void ReadOptionsBar::showSource(const Source& source)
{
    const bool isWorkbook = !source.sheets.empty();
    if (isWorkbook)
        showSheets(source.sheets, source.sheet);
    if (!isWorkbook && !source.delimiter && source.format != "csv" && source.format != "tsv") {
        // Choosing a separator reads plain text as a table.
        m_separator->parentWidget()->setVisible(source.format == "text");
        m_header->hide();
        m_quotes->hide();
    } else if (!isWorkbook) {
        m_header->show();
        m_quotes->show();
    }
    if (m_options.encoding.empty() && !source.encoding.empty())
        m_encoding->setItemText(0, tr("%1 (detected)").arg(QString::fromStdString(source.encoding)));
    if (!m_options.delimiter && source.delimiter) {
        const int index = m_separator->findData(int(*source.delimiter));
        const QString name =
            index > 0 ? m_separator->itemText(index) : QString(QLatin1Char(*source.delimiter));
        m_separator->setItemText(0, tr("%1 (detected)").arg(name));
    }
    if (!m_isLabelSettled) {
        m_doubtfulLabel = source.doubtfulLabel;
        m_unlabeled->setChecked(source.doubtfulIsUnlabeled);
    }
    m_unlabeled->setText(tr("“%1” means no label &yet").arg(QString::fromStdString(m_doubtfulLabel)));
    m_unlabeled->setVisible(!m_doubtfulLabel.empty() && source.format != imageFolderFormat);
    m_header->setChecked(source.header);
    m_fromZero->setVisible(source.indexBase.has_value());
    m_fromZero->setChecked(source.indexBase == 0);
    if (source.format == "text-folder" && !columnsWith(source.table.columns, Role::Label).empty())
        m_folderLabels->show();
    if (source.format == imageFolderFormat) {
        for (QWidget* choice : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            choice->setVisible(choice == m_folderLabels && source.hasClassFolders);
    }
}

} // namespace plateau
