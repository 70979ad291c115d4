#pragma once

#include <QFile>
#include <QString>

#include <filesystem>
#include <string_view>

// The core's text is UTF-8, and its paths are bytes.
namespace tenscope::ui {

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString fromPath(const std::filesystem::path& path)
{
    return QFile::decodeName(path.c_str());
}

inline std::filesystem::path toPath(const QString& name)
{
    return QFile::encodeName(name).toStdString();
}

/// Qt takes a tooltip for rich text if it looks like it. This one shows exactly `text`, whatever it holds.
inline QString plainToolTip(const QString& text)
{
    return QStringLiteral("<p style='white-space:pre'>%1</p>").arg(text.toHtmlEscaped());
}

} // namespace tenscope::ui
