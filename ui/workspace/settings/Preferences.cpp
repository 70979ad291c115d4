#include "ui/workspace/settings/Preferences.h"

#include "ui/figure/QtText.h"
#include "ui/workspace/settings/Settings.h"

namespace tenscope::ui {
namespace {

constexpr auto kNumberingKey = "numbering";
constexpr auto kListeningKey = "listening";

} // namespace

Numbering savedNumbering()
{
    const bool numpy = savedSetting(kNumberingKey).toString() == toQt(nameOf(kNumberings, Numbering::NumPy));
    return numpy ? Numbering::NumPy : Numbering::FromOne;
}

void saveNumbering(Numbering numbering)
{
    saveSetting(kNumberingKey, toQt(nameOf(kNumberings, numbering)));
}

bool savedListening()
{
    return savedSetting(kListeningKey, true).toBool();
}

void saveListening(bool listens)
{
    saveSetting(kListeningKey, listens);
}

} // namespace tenscope::ui
