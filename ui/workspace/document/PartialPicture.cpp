#include "ui/workspace/document/PartialPicture.h"

#include "core/base/Text.h"
#include "ui/figure/QtText.h"

#include <QCoreApplication>

namespace tenscope::ui {

PartialPicture PartialPicture::draw(const LoadedTensor& partial, const View& view, Surface surface,
                                    const std::string& name, const Context& context)
{
    const std::uint64_t count = partial.summary.entries;
    const std::string done =
        partial.report.mayHideDuplicates ? counted(count, "draw", "draws") : counted(count, "entry", "entries");
    if (partial.report.mayHideDuplicates && view.colors.show == Show::Count) {
        surface.legend = QCoreApplication::translate("PartialPicture", "draws per bin");
    }
    return {sceneFor({surface, partial, resolvePlane(*partial.tensor, view, context), view}, context),
            QCoreApplication::translate("PartialPicture", "%1, partial: %2 so far").arg(toQt(name), toQt(done))};
}

void PartialPicture::paint(QPainter& painter, const Surface& here) const
{
    here.fill(painter);
    if (scene) {
        scene->paint(painter, title);
    }
}

} // namespace tenscope::ui
