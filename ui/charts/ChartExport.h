#pragma once

#include "core/wording/ChartData.h"

#include <QSize>

#include <functional>

class QDialog;
class QPainter;
class QPalette;
class QWidget;

namespace plateau {

/// Writes a chart as PNG, SVG, PDF or CSV, by the extension of `path`, which is replaced atomically.
/// Pictures are dark on white whatever the theme. The CSV has every point, unthinned. Needs a QApplication,
/// but no display.
/// @param size in points; a PNG has two pixels to the point.
/// @param fontSize in points too; 0 for the application's.
/// @throws Error.
void exportChart(const ChartData& data, const QString& path, QSize size = {800, 450}, int fontSize = 0);

/// The bytes of such a picture, as "png", "svg" or "pdf".
[[nodiscard]] QByteArray renderPicture(const ChartData& data, const QString& extension, QSize size,
                                       int fontSize = 0);

/// The same for any drawing, which is given a white page and the palette for that.
using Drawing = std::function<void(QPainter&, const QPalette&)>;
[[nodiscard]] QByteArray renderPicture(const QString& title, const QString& extension, QSize size,
                                       const Drawing& draw);

[[nodiscard]] Drawing chartDrawing(const ChartData& data, QSize size, int fontSize);
void paintOnWhite(QPainter& painter, QSize size, const Drawing& draw);

/// Asks where and how to write the chart, with a preview, writes it, and reports a failure. It returns the
/// dialog at once.
QDialog* askToExportChart(QWidget* parent, const ChartData& data);

} // namespace plateau
