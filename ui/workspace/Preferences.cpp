#include "ui/workspace/Preferences.h"

#include "ui/figure/QtText.h"

#include <QSettings>

namespace tenscope::ui {
namespace {

constexpr auto kNumberingKey = "numbering";

} // namespace

Numbering savedNumbering()
{
    const bool numpy = QSettings().value(kNumberingKey).toString() == toQt(nameOf(kNumberings, Numbering::NumPy));
    return numpy ? Numbering::NumPy : Numbering::FromOne;
}

void saveNumbering(Numbering numbering)
{
    QSettings().setValue(kNumberingKey, toQt(nameOf(kNumberings, numbering)));
}

} // namespace tenscope::ui
