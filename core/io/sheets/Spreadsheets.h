#pragma once

#include "core/io/Formats.h"

// The spreadsheets other than XLSX. Each gives its sheets to readSheets().
namespace plateau {

/// Excel 95 to 2003. Claims other Office files of that age too, so that the reader can say what they are.
[[nodiscard]] Match sniffXls(const Probe& probe);
void readXls(Source& source, const ReadOptions& options, const Progress& progress);

/// OpenDocument, as a ZIP file or as flat XML.
[[nodiscard]] Match sniffOds(const Probe& probe);
void readOds(Source& source, const ReadOptions& options, const Progress& progress);

/// Excel's XML Spreadsheet 2003.
[[nodiscard]] Match sniffExcelXml(const Probe& probe);
void readExcelXml(Source& source, const ReadOptions& options, const Progress& progress);

/// Each table of a web page is a sheet. A page named .csv is not claimed: it is a download that failed.
[[nodiscard]] Match sniffHtmlTables(const Probe& probe);
void readHtmlTables(Source& source, const ReadOptions& options, const Progress& progress);

} // namespace plateau
