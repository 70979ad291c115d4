#include "ui/shell/Theme.h"

#include "ui/figure/QtText.h"
#include "ui/figure/Surface.h"
#include "ui/workspace/settings/Settings.h"

#include <QApplication>
#include <QProxyStyle>

namespace tenscope::ui {
namespace {

constexpr auto kThemeKey = "theme";

struct ThemeColors {
    QRgb window;
    QRgb base;
    QRgb button;
    QRgb line;
    QRgb text;
    QRgb faint;
    QRgb accent;
    QRgb notable;
    QRgb error;
};

constexpr ThemeColors kLightColors{0xf3f4f6, 0xffffff, 0xfdfdfe, 0xd3d7de, 0x22262d,
                                   0x656d7a, 0x2f6fde, 0xa85b00, 0xc62f2f};
constexpr ThemeColors kDarkColors{0x20232a, 0x16181d, 0x2d313a, 0x3a3f4a, 0xe4e7ec,
                                  0x9aa2af, 0x4f8cf0, 0xf0b354, 0xf07272};

class TenscopeStyle final : public QProxyStyle {
public:
    TenscopeStyle() : QProxyStyle(QStringLiteral("fusion")) {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        switch (hint) {
        case SH_Slider_AbsoluteSetButtons: return Qt::LeftButton;
        case SH_ComboBox_Popup:
        case SH_EtchDisabledText:
        case SH_DialogButtonBox_ButtonsHaveIcons: return 0;
        default: return QProxyStyle::styleHint(hint, option, widget, data);
        }
    }
};

QPalette paletteOf(const ThemeColors& colors)
{
    QPalette palette{QColor(colors.button), QColor(colors.window)};
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, QColor(colors.faint).lighter(&colors == &kLightColors ? 140 : 70));
    }
    palette.setColor(QPalette::Base, colors.base);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::ToolTipBase, colors.base);
    palette.setColor(QPalette::Mid, colors.line);
    palette.setColor(QPalette::PlaceholderText, colors.faint);
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colors.accent);
    return palette;
}

QString styleSheetOf(const ThemeColors& colors)
{
    QFile file(QStringLiteral(":/style.qss"));
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, color] : {std::pair{"@line", colors.line},
                                      {"@faint", colors.faint},
                                      {"@notable", colors.notable},
                                      {"@error", colors.error}}) {
        sheet.replace(QLatin1String(name), QColor(color).name());
    }
    return sheet;
}

/// Returns whether the desktop's own palette is dark, which can only be seen before it is replaced.
bool setUpStyle()
{
    const bool dark = backgroundOf(QApplication::palette()) == Background::Dark;
    QApplication::setStyle(new TenscopeStyle);
    QApplication::setWindowIcon(QIcon(QStringLiteral(":/tenscope.png")));
    // A desktop that chose a font keeps it; without one, Qt's stand-in is small and wide.
    if (QApplication::font().family() == QStringLiteral("Sans Serif")) {
        QFont font({QStringLiteral("Inter"), QStringLiteral("Sans Serif")});
        font.setPixelSize(13);
        QApplication::setFont(font);
    }
    return dark;
}

} // namespace

Theme savedTheme()
{
    const std::string name = savedSetting(kThemeKey).toString().toStdString();
    const auto* row = std::ranges::find(kThemes, name, &Named<Theme>::name);
    return row == kThemes.end() ? Theme::System : row->value;
}

void saveTheme(Theme theme)
{
    saveSetting(kThemeKey, toQt(nameOf(kThemes, theme)));
}

void applyTheme(Theme theme)
{
    static const bool kSystemIsDark = setUpStyle();
    const ThemeColors& colors =
        theme == Theme::Dark || (theme == Theme::System && kSystemIsDark) ? kDarkColors : kLightColors;
    QApplication::setPalette(paletteOf(colors));
    qApp->setStyleSheet(styleSheetOf(colors));
}

} // namespace tenscope::ui
