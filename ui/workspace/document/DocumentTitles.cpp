#include "ui/workspace/document/DocumentTitles.h"

#include "core/source/TensorFileSource.h"
#include "ui/figure/QtText.h"

#include <QRegularExpression>

namespace tenscope::ui {

QStringList titlesOf(const std::vector<Document*>& documents)
{
    const auto pathOf = [](const Document* document) {
        const TensorFileSource* file = document->loadedInput().source->file();
        return file != nullptr ? std::filesystem::absolute(file->path).lexically_normal() : std::filesystem::path();
    };
    QStringList titles;
    for (const Document* document : documents) {
        const Input& input = document->loadedInput();
        const std::filesystem::path path = pathOf(document);
        const bool hasNamesake = std::ranges::any_of(documents, [&](const Document* other) {
            return pathOf(other).filename() == path.filename() && pathOf(other) != path;
        });
        const std::string folder = hasNamesake ? path.parent_path().filename().string() + "/" : "";
        const QString title = toQt(document->recipe().figure.title.value_or(folder + input.title()));
        QString unique = title;
        for (int number = 2; titles.contains(unique); ++number) {
            unique = QStringLiteral("%1 (%2)").arg(title, QString::number(number));
        }
        titles << unique;
    }
    return titles;
}

QStringList shortTitlesOf(const std::vector<Document*>& documents)
{
    const QStringList titles = titlesOf(documents);
    QStringList shortOnes = titles;
    for (qsizetype place = 0; place < titles.size(); ++place) {
        const Source& source = documents[place]->loadedInput().source;
        const QString start = toQt(source.title());
        QString& title = shortOnes[place];
        if (!title.startsWith(start)) {
            continue;
        }
        if (place > 0 && documents[place - 1]->loadedInput().source == source && title.contains(u'›')) {
            title = title.mid(start.size()).trimmed();
        } else if (source->isSent()) {
            // A tab whose text changes with each version would scroll the row back to the current one.
            title.replace(0, start.size(), toQt(source->name()));
        } else if (source->file() != nullptr && source->file()->options.member.size() > 12) {
            static const QRegularExpression kUsualEnds(QStringLiteral(R"(^(model|module)\.|\.weight$)"));
            title.replace(0, start.size(), toQt(source->file()->options.member).remove(kUsualEnds));
        }
    }
    return shortOnes;
}

} // namespace tenscope::ui
