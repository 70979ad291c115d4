#include "ui/workspace/Messages.h"

#include "ui/figure/QtText.h"

namespace tenscope::ui {

bool Messages::attempt(const std::function<void()>& edit)
{
    emit failuresOutdated();
    try {
        edit();
    } catch (const Error& error) {
        emit failed(QString::fromUtf8(error.what()));
        return false;
    }
    return true;
}

void Messages::note(const QString& name, const std::vector<Note>& notes, const TensorFileSource* about)
{
    QStringList texts;
    for (const Note& note : notes) {
        if (!note.confirms) {
            texts.append(QStringLiteral("%1: %2").arg(name, toQt(note.text)));
        }
    }
    emit noted(texts, about != nullptr ? std::optional(*about) : std::nullopt);
}

} // namespace tenscope::ui
