#include "ui/workspace/document/DocumentTitles.h"

#include "core/source/TensorFileSource.h"
#include "ui/figure/QtText.h"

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

} // namespace tenscope::ui
