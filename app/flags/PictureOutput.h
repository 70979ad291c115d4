#pragma once

#include "app/Console.h"
#include "app/QtApplication.h"
#include "app/flags/ViewFlags.h"
#include "ui/figure/export/FigureFiles.h"
#include "ui/figure/export/PictureFile.h"

#include <QString>

namespace tenscope::app {

/// The flags of a command that draws a recipe: how, and where to.
class PictureOutput {
public:
    void declare(const Flags& flags, const std::string& help);

    bool isWanted() const { return !m_path.empty() || m_terminal; }
    bool hasSelection() const { return !m_view.typed().select.empty(); }
    bool takesStandardOutput() const { return m_path == "-"; }
    /// Whether the picture can be drawn while the entries stream past.
    bool takesOnePass(const Recipe& recipe) const;
    /// Also refuses a wrong name, which is better done before the long read than after.
    Recipe appliedTo(const Recipe& given) const;
    /// Runs `load` on another thread, and meanwhile starts Qt if the picture needs it. Keep the result for draw().
    std::unique_ptr<QtApplication> startQtDuring(const Recipe& recipe, const std::function<void()>& load) const;
    /// Returns the recipe as it was drawn: with numbers in place of the mode names and labels in the flags.
    Recipe draw(const Recipe& given, const LoadedTensor& loaded, Console& console) const;

private:
    ui::FigureFiles files() const;
    /// Null if Qt runs already, or the picture needs none.
    std::unique_ptr<QtApplication> startQt(const Recipe& recipe) const;
    void applyToPanel(Recipe& recipe) const;
    void fitPanel(Recipe& recipe, const LoadedTensor& loaded) const;

    std::string m_path;
    std::vector<std::string> m_captions;
    QString m_type;
    bool m_terminal = false;

    bool m_withoutRecipe = false;
    bool m_frames = false;
    std::set<Overlay> m_overlays;
    std::optional<KernelOverlay> m_kernelOverlay;
    ViewFlags m_view;
};

} // namespace tenscope::app
