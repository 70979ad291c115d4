#include "ui/workspace/ReadAsWords.h"

#include <QRegularExpression>

namespace tenscope::ui {

QString inReadAsWords(QString message)
{
    static const auto kWordings = std::to_array<std::pair<QRegularExpression, QString>>({
        {QRegularExpression(R"( --words (\d+))"), R"( the role “label” for column \1)"},
        {QRegularExpression(R"( --skip (\d+))"), R"( the role “left out” for column \1)"},
        {QRegularExpression(R"( --time hour\b)"), " the role “time by hour” in Read As"},
        {QRegularExpression(R"( --time\b)"), " the role “time by day” in Read As"},
        {QRegularExpression(R"( --(format|dates) ([\w-]+)| --(base|value) (\d+)| --(header|gaps) (yes|no|skip)\b)"),
         R"( “\1\3\5: \2\4\6” in Read As)"},
        {QRegularExpression(R"( --(base|skip|member)\b)"), R"( “\1” in Read As)"},
    });
    for (const auto& [flag, words] : kWordings) {
        message.replace(flag, words);
    }
    return message;
}

} // namespace tenscope::ui
