#pragma once

#include "core/data/Table.h"
#include "core/io/xlsx/XlsxCells.h"
#include "core/io/xlsx/XlsxPackage.h"

#include <string>
#include <vector>

namespace plateau {

/// A cell that spans several rows. All count from 1.
struct MergedCell
{
    std::size_t top = 0;
    std::size_t bottom = 0;
    std::size_t column = 0;
};

/// The cells of a sheet, before any is taken for a header. Lines are the sheet's row numbers.
struct SheetCells
{
    Table rows; ///< Those that are not empty, each from column A to its last filled cell. Has no columns.
    std::vector<std::size_t> lines;    ///< One for each of `rows`.
    std::size_t emptyColumns = 0;      ///< To the left of every filled cell.
    std::vector<std::size_t> unsolved; ///< Lines with a formula whose result was not saved.
    std::vector<MergedCell> merged;    ///< From the top down.
    std::size_t hiddenRows = 0;
};

/// An XLSX file. Every method throws Error if it is damaged or past a limit, or Cancelled.
class Workbook
{
public:
    struct Sheet
    {
        std::string name;
        QString part;
        bool isHidden = false;
    };

    explicit Workbook(const QString& path, const Progress& progress = {});

    /// In the order of their tabs, without chart sheets. There is at least one.
    [[nodiscard]] const std::vector<Sheet>& sheets() const { return m_sheets; }

    [[nodiscard]] SheetCells read(const Sheet& sheet);
    /// The same, with the value of a merged cell in each of its rows, as the sheet shows it.
    [[nodiscard]] SheetCells readAsShown(const Sheet& sheet);

private:
    void readStyles(const QString& part);
    void readRow(XlsxPart& xml, std::size_t line, SheetCells& sheet);
    std::string readCell(XlsxPart& xml, std::size_t line, SheetCells& sheet);

    XlsxPackage m_package;
    std::vector<Sheet> m_sheets;
    Table m_strings; ///< The shared strings, one a row.
    std::vector<XlsxStyle> m_styles;
    bool m_from1904 = false;
};

} // namespace plateau
