#include "ui/canvas/SweepView.h"

#include "ui/figure/QtText.h"

#include <QMouseEvent>
#include <QPainter>

#include <utility>

namespace tenscope::ui {
namespace {

Sweep sweepOf(const Document& document, const std::vector<SweepAxis>& axes)
{
    Sweep sweep{{document.loadedInput(), document.view()}, axes};
    sweep.recipe.view.viewport.reset();
    const std::optional<Shape> shape = sweep.recipe.input.source.tuning().shape;
    if (shape && std::ranges::count(axes, SweepView::kSizeKey, &SweepAxis::key) > 0) {
        std::string pattern;
        for (std::size_t mode = 0; mode < shape->order(); ++mode) {
            pattern += mode > 0 ? "x" : "";
            pattern += document.lockedModes().contains(mode) ? std::to_string((*shape)[mode]) : SweepView::kSizeKey;
        }
        sweep.shape = ShapePattern(pattern);
        if (!sweep.shape->hasSymbol(SweepView::kSizeKey)) {
            throw UsageError("all modes are locked, so there is no size to vary");
        }
    }
    return sweep;
}

bool isSameTensor(const Source& a, const Source& b)
{
    const auto complete = [](const Source& source) {
        return source.withSettings(Arguments(source.tuning().parameters, source.tuning().settings).all());
    };
    return complete(a) == complete(b);
}

} // namespace

SweepView::SweepView(Workspace& workspace) : StudyView(workspace)
{
    setAccessibleName(tr("Sweep"));
    setCursor(Qt::PointingHandCursor);
    connect(&workspace, &Workspace::aboutToClose, this, [this] { m_finished = {}; });
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &SweepView::requestSoon);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, qOverload<>(&QWidget::update));
}

void SweepView::setAxes(std::vector<SweepAxis> axes)
{
    m_axes = std::move(axes);
    requestSoon();
}

void SweepView::request()
{
    if (m_axes.empty()) {
        return;
    }
    const Document& document = *workspace().current();
    try {
        const Sweep sweep = sweepOf(document, m_axes);
        // Adopting a tile changes the recipe, but none of the tiles.
        Request wanted{{}, sweep.recipe.input.steps, sweep.recipe.view, surface(), document.revision(), &document};
        for (std::size_t tile = 0; tile < sweep.tileCount(); ++tile) {
            wanted.sources.push_back(sweep.sourceOf(tile));
        }
        if (std::exchange(m_requested, wanted) == wanted) {
            return;
        }
        if (const Shown* known = m_finished.find(wanted)) {
            stop();
            m_shown = *known;
            update();
            return;
        }
        submit(tr("Sweeping"), [this, sweep, wanted, target = surface(),
                                room = TileLayout::of(surface(), m_axes).roomPixels()](const JobContext& context) {
            context.deliver(
                [this, wanted, shown = Shown{runSweep(sweep, room, target.background, context), target, sweep}] {
                    m_shown = shown;
                    m_finished.keep(wanted, shown);
                    update();
                });
        });
    } catch (const Error& error) {
        m_requested.reset();
        fail(QString::fromUtf8(error.what()));
    }
}

void SweepView::forget()
{
    m_requested.reset();
    m_shown.reset();
}

QRectF SweepView::tileRect(std::size_t tile) const
{
    return m_shown ? TileLayout::of(m_shown->surface, m_shown->sheet.axes).room(tile) : QRectF();
}

Picture SweepView::picture() const
{
    const Surface paper = m_shown ? m_shown->surface : surface();
    return {paper, [paper, shown = m_shown](QPainter& painter) {
                shown ? paintSheet(painter, paper, shown->sheet, toQt(shown->sweep.title())) : paper.fill(painter);
            }};
}

void SweepView::paintEvent(QPaintEvent* event)
{
    StudyView::paintEvent(event);
    if (!m_shown) {
        return;
    }
    QPainter painter(this);
    painter.setPen(QPen(palette().color(QPalette::Highlight), 2));
    for (std::size_t tile = 0; tile < m_shown->sheet.tiles.size(); ++tile) {
        if (isSameTensor(m_shown->sheet.tiles[tile].source, workspace().current()->recipe().input.source)) {
            painter.drawRect(tileRect(tile).adjusted(-2, -2, 2, 2));
        }
    }
}

void SweepView::mouseReleaseEvent(QMouseEvent* event)
{
    for (std::size_t tile = 0; m_shown && tile < m_shown->sheet.tiles.size(); ++tile) {
        if (event->button() == Qt::LeftButton && tileRect(tile).contains(event->position())) {
            workspace().current()->setSource(m_shown->sheet.tiles[tile].source);
        }
    }
}

} // namespace tenscope::ui
