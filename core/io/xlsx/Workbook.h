#pragma once

#include "core/io/files/ZipPackage.h"
#include "core/io/sheets/SheetReader.h"
#include "core/io/xlsx/XlsxCells.h"

#include <string>
#include <vector>

namespace plateau {

/// An XLSX file. It and its sheets throw Error if it is damaged or past a limit, or Cancelled.
class Workbook
{
public:
    explicit Workbook(const QString& path, const Progress& progress = {});
    Q_DISABLE_COPY_MOVE(Workbook)
    ~Workbook() = default;

    /// Without chart sheets. They can be read for as long as the workbook lives.
    [[nodiscard]] const std::vector<BookSheet>& sheets() const { return m_sheets; }

private:
    void readStyles(const QString& part);
    SheetCells readSheet(const QString& part);
    void readRow(XmlWalk& xml, std::size_t line, SheetBuilder& sheet);
    std::string readCell(XmlWalk& xml, std::size_t line, SheetBuilder& sheet);

    ZipPackage m_package;
    std::vector<BookSheet> m_sheets;
    Table m_strings; ///< The shared strings, one a row.
    std::vector<XlsxStyle> m_styles;
    bool m_from1904 = false;
};

} // namespace plateau
