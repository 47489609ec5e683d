#pragma once

#include "core/base/Ids.h"

#include <QColor>
#include <QIcon>
#include <QPalette>

class QLabel;
class QWidget;

namespace plateau {
struct LabelClass;
}

/// The program's look. Widgets paint from their palette (Window behind, Base for cards, Mid for hairlines,
/// PlaceholderText for quiet text, Highlight for the accent), so they follow a change of theme.
///
/// A QFrame with the shape StyledPanel is drawn as a rounded card.
namespace plateau::theme {

enum class Mode { System, Light, Dark };

/// Sets the style, the palette and the window icon. Call it once the QApplication has its name.
/// The environment variable PLATEAU_THEME (light or dark) overrides the remembered mode.
void install();

[[nodiscard]] Mode mode();
/// Applies the mode at once, and remembers it.
void setMode(Mode mode);

[[nodiscard]] bool isDark(const QPalette& palette = {});
[[nodiscard]] QIcon icon();

/// Stands out on both palettes. The first eight differ under every common colour blindness; later ones
/// only differ, so always show the name too.
[[nodiscard]] QColor classColour(ClassId id);
/// The colour that the user chose, or else that of its id.
[[nodiscard]] QColor classColour(const LabelClass& labelClass);
/// A dot of that colour, to stand before a name.
[[nodiscard]] QIcon swatch(const QColor& colour);
/// Black or white, whichever reads better on `background`.
[[nodiscard]] QColor textOn(const QColor& background);
/// `from`, moved towards `to` by `share` (0 to 1).
[[nodiscard]] QColor mix(const QColor& from, const QColor& to, double share);

enum class Tone { Accent, Good, Warning, Danger, Quiet };

/// Readable as text on `palette`.
[[nodiscard]] QColor colour(Tone tone, const QPalette& palette = {});

/// Paints `widget` as a rounded box in a wash of that tone.
void paintTinted(QWidget* widget, Tone tone);
/// Fills a QPushButton with the accent colour, as a dialog's default button is.
void makePrimary(QWidget* button);
/// Makes the font `scale` times the application's, and semi-bold.
void makeHeading(QWidget* widget, double scale = 1.15);
/// A plain-text, word-wrapped label in the quiet colour.
[[nodiscard]] QLabel* quietLabel(const QString& text = {});

} // namespace plateau::theme
