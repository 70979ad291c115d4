#pragma once

#include "core/lab/Sweep.h"
#include "ui/figure/export/Picture.h"
#include "ui/workspace/Workspace.h"

#include <QWidget>

class QStackedWidget;
class QTabBar;
class QToolButton;

namespace tenscope::ui {

class Canvas;
class GridCanvas;
class SceneCanvas;

/// The middle of the window: a picture, a table or a study.
class Stage : public QWidget {
    Q_OBJECT

public:
    /// The layouts come first, with the numbers that they have in Layout.
    enum class Tab : std::uint8_t { Table = kLayouts.size(), Entries, Bias, Sweep, Orderings };
    static constexpr int kTabCount = static_cast<int>(Tab::Orderings) + 1;

    explicit Stage(Workspace& workspace);

    /// The tabs that pick what is shown, and the buttons that act on it. The caller places it.
    QWidget* header() const { return m_header; }

    /// Around the middle of the picture.
    void zoom(double factor);

    /// Opens the color options below their button.
    void showColors();

    static QString titleOf(Tab tab);
    static QString helpOn(Tab tab);
    static bool applies(Tab tab, const Document& document);
    void open(Tab tab);

    /// Gives the keys to what is shown.
    void focusPage();

    /// The bias, the sweep or the orderings, if one of them is on screen.
    std::optional<Picture> study() const;

    /// The sweep on screen, if it can be an animation.
    std::optional<Sweep> playableSweep() const;

private:
    QWidget* makeHeader();
    void connectLegend(QWidget* canvas, const std::function<ScenePtr()>& scene);
    QWidget* makeSweepPage();
    void refresh();

    Workspace& m_workspace;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    Canvas* m_canvas;
    SceneCanvas* m_sceneCanvas;
    GridCanvas* m_gridCanvas;
    QToolButton* m_back;
    QToolButton* m_forward;
    QToolButton* m_colors;
    QWidget* m_header;
    /// Unset while the tab is that of the document's layout.
    std::optional<Tab> m_otherTab;
};

} // namespace tenscope::ui
