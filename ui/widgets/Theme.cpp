#include "ui/widgets/Theme.h"

#include "core/labels/Labels.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlatStyle.h"

#include <QApplication>
#include <QLabel>
#include <QPainter>
#include <QProcess>
#include <QSettings>
#include <QStyleHints>
#include <QSvgRenderer>
#include <QToolTip>

#include <array>
#include <cmath>
#include <optional>

namespace plateau::theme {

namespace {

constexpr const char* modeKey = "appearance/theme";
constexpr std::array modeNames{"system", "light", "dark"};

Mode currentMode = Mode::System;
bool platformIsDark = false;

bool systemIsDark()
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const auto scheme = QGuiApplication::styleHints()->colorScheme(); scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#endif
    // Before 6.5, Qt does not see GNOME's preference.
    if (!platformIsDark && qEnvironmentVariable("XDG_CURRENT_DESKTOP").contains("GNOME")) {
        QProcess query;
        query.start("gsettings", {"get", "org.gnome.desktop.interface", "color-scheme"});
        return query.waitForFinished(500) && query.readAllStandardOutput().contains("dark");
    }
    return platformIsDark;
}

QPalette makePalette(bool dark)
{
    const auto pick = [dark](QRgb onLight, QRgb onDark) { return QColor(dark ? onDark : onLight); };
    const QColor window = pick(0xf3f4f7, 0x181b21);
    const QColor text = pick(0x1b2230, 0xe6e9ef);
    QPalette palette(window, window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mix(text, window, 0.58));
    }
    palette.setColor(QPalette::Base, pick(0xffffff, 0x22262e));
    palette.setColor(QPalette::AlternateBase, pick(0xf7f8fa, 0x272c35));
    palette.setColor(QPalette::Button, pick(0xffffff, 0x2e343f));
    palette.setColor(QPalette::ToolTipBase, pick(0xffffff, 0x2e343f));
    palette.setColor(QPalette::PlaceholderText, pick(0x5f6878, 0x9ba4b4));
    palette.setColor(QPalette::Light, pick(0xffffff, 0x3a414e));
    palette.setColor(QPalette::Midlight, pick(0xebedf1, 0x2d323c));
    palette.setColor(QPalette::Mid, pick(0xdde1e8, 0x363c48));
    palette.setColor(QPalette::Dark, pick(0xc0c6d1, 0x4a5261));
    palette.setColor(QPalette::Shadow, pick(0x8b93a1, 0x0c0e12));
    palette.setColor(QPalette::Highlight, pick(0x2563eb, 0x6ba3fa));
    palette.setColor(QPalette::HighlightedText, pick(0xffffff, 0x0d1526));
    palette.setColor(QPalette::Link, pick(0x1d4ed8, 0x8ab8fc));
    palette.setColor(QPalette::LinkVisited, palette.link().color());
    palette.setColor(QPalette::Disabled, QPalette::Button, window);
    palette.setColor(QPalette::Disabled, QPalette::Highlight, palette.dark().color());
    return palette;
}

void applyMode()
{
    const QPalette palette =
        makePalette(currentMode == Mode::Dark || (currentMode == Mode::System && systemIsDark()));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace

void install()
{
    // The platform's own palette can be read only until ours replaces it.
    static const bool startedDark = isDark(QApplication::palette());
    platformIsDark = startedDark;
    const QString chosen = qEnvironmentVariable("PLATEAU_THEME", QSettings().value(modeKey).toString());
    currentMode =
        Mode(std::max<qsizetype>(0, QStringList(modeNames.begin(), modeNames.end()).indexOf(chosen)));
    QApplication::setStyle(new FlatStyle);
    QApplication::setWindowIcon(icon());
    applyMode();
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp, applyMode);
#endif
}

Mode mode()
{
    return currentMode;
}

void setMode(Mode mode)
{
    currentMode = mode;
    QSettings().setValue(modeKey, QLatin1String(modeNames.at(std::size_t(mode))));
    applyMode();
}

bool isDark(const QPalette& palette)
{
    return palette.window().color().lightness() < palette.windowText().color().lightness();
}

QIcon icon()
{
    // Drawn here, so that it needs no icon plugin.
    QSvgRenderer renderer(QStringLiteral(":/icons/plateau.svg"));
    QIcon result;
    for (const int size : {16, 32, 48, 64, 128, 256}) {
        QPixmap pixmap(size, size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        renderer.render(&painter);
        painter.end();
        result.addPixmap(pixmap);
    }
    return result;
}

QColor classColour(ClassId id)
{
    // Okabe and Ito's palette, with grey for its black and a darker yellow.
    static constexpr std::array<QRgb, 8> first{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                               0x56b4e9, 0xd55e00, 0xddd23b, 0x7f7f7f};
    const auto index = std::size_t(std::max(id, 0));
    if (index < first.size())
        return first[index];
    // The golden angle keeps neighbours apart in hue; lightness does so for those who cannot see hue.
    const double hue = std::fmod(0.75 + double(index - first.size()) * 0.381966, 1.0);
    return QColor::fromHslF(float(hue), 0.55F, 0.42F + 0.12F * float(index % 3)).toRgb();
}

QColor classColour(const LabelClass& labelClass)
{
    const QColor chosen(QString::fromStdString(labelClass.colour));
    return chosen.isValid() ? chosen : classColour(labelClass.id);
}

QIcon swatch(const QColor& colour)
{
    QPixmap pixmap(32, 32);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(pixmap.rect().adjusted(3, 3, -3, -3));
    painter.end();
    QIcon result(pixmap);
    result.addPixmap(pixmap, QIcon::Selected);
    return result;
}

QColor textOn(const QColor& background)
{
    const auto linear = [](double c) {
        return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    };
    const double luminance = 0.2126 * linear(background.redF()) + 0.7152 * linear(background.greenF()) +
                             0.0722 * linear(background.blueF());
    // Where the WCAG contrasts with black and with white are equal.
    return luminance > 0.179 ? Qt::black : Qt::white;
}

QColor mix(const QColor& from, const QColor& to, double share)
{
    const auto blend = [share](int a, int b) { return int(std::lround(a + (b - a) * share)); };
    return {blend(from.red(), to.red()), blend(from.green(), to.green()), blend(from.blue(), to.blue())};
}

QColor colour(Tone tone, const QPalette& palette)
{
    const bool dark = isDark(palette);
    switch (tone) {
    case Tone::Accent:
        return palette.color(QPalette::Active, QPalette::Highlight);
    case Tone::Good:
        return QColor(dark ? 0x43d1a0 : 0x047857);
    case Tone::Warning:
        return QColor(dark ? 0xf5b84a : 0xa85407);
    case Tone::Danger:
        return QColor(dark ? 0xff8a80 : 0xc62828);
    case Tone::Quiet:
        break;
    }
    return palette.placeholderText().color();
}

void paintTinted(QWidget* widget, Tone tone)
{
    const QColor base = widget->palette().base().color();
    const QColor tint = colour(tone, widget->palette());
    QPainter painter(widget);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(mix(base, tint, 0.1));
    painter.setPen(mix(base, tint, 0.55));
    painter.drawRoundedRect(QRectF(widget->rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
}

void makePrimary(QWidget* button)
{
    button->setProperty(FlatStyle::primaryProperty, true);
    button->update();
}

void makeHeading(QWidget* widget, double scale)
{
    widget->setFont(scaledFont(QApplication::font(), scale, QFont::DemiBold));
}

QLabel* quietLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace plateau::theme
