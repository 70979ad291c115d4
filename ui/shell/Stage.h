#pragma once

#include "ui/figure/export/Picture.h"
#include "ui/workspace/SliceStepper.h"

#include <QWidget>

class QStackedWidget;
class QTabBar;
class QToolButton;

namespace tenscope::ui {

class Canvas;
class SceneCanvas;

/// The middle of the window: a row of tabs, the picture or table that they pick, and the modes below it.
class Stage : public QWidget {
    Q_OBJECT

public:
    /// The layouts come first, with the numbers that they have in Layout.
    enum class Tab : std::uint8_t { Table = kLayouts.size(), Entries, Bias, Sweep };
    static constexpr int kTabCount = static_cast<int>(Tab::Sweep) + 1;

    Stage(Workspace& workspace, SliceStepper& stepper);

    Canvas& canvas() { return *m_canvas; }
    SceneCanvas& sceneCanvas() { return *m_sceneCanvas; }

    static QString titleOf(Tab tab);
    static QString helpOn(Tab tab);
    static bool applies(Tab tab, const Document& document);
    void open(Tab tab);

    /// Gives the keys to what is shown.
    void focusPage();

    /// The bias or the sweep, if one of them is on screen.
    std::optional<Picture> study() const;

private:
    QLayout* makeTopRow();
    QWidget* makeSweepPage();
    void refresh();

    Workspace& m_workspace;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    Canvas* m_canvas;
    SceneCanvas* m_sceneCanvas;
    QWidget* m_modes;
    QWidget* m_paging;
    QToolButton* m_back;
    QToolButton* m_forward;
    /// Unset while the tab is that of the document's layout.
    std::optional<Tab> m_otherTab;
};

} // namespace tenscope::ui
