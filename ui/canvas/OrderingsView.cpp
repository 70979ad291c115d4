#include "ui/canvas/OrderingsView.h"

#include "ui/figure/QtText.h"
#include "ui/figure/scenes/GridLayout.h"

#include <QMouseEvent>
#include <QPainter>

namespace tenscope::ui {

OrderingsView::OrderingsView(Workspace& workspace) : StudyView(workspace)
{
    setAccessibleName(tr("Orderings"));
    setMouseTracking(true);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &OrderingsView::requestSoon);
    connect(&workspace, &Workspace::currentChanged, this, [this] {
        m_requested.reset();
        take(nullptr);
    });
}

void OrderingsView::forget()
{
    m_isStopped = true;
    update();
}

void OrderingsView::request()
{
    const Document& document = *workspace().current();
    const std::pair wanted(withoutLastOrdering(document.loadedInput()), document.revision());
    const bool isNew = std::exchange(m_requested, wanted) != wanted;
    if (isNew) {
        take(nullptr);
    }
    draw();
    if (!std::exchange(m_isStopped, false) && !isNew) {
        return;
    }
    const auto own = wanted.first == document.loadedInput() ? std::optional(document.loaded().own()) : std::nullopt;
    submit(tr("Reordering"),
           [this, input = wanted.first, own, begun = m_survey, loader = document.loader()](const JobContext& context) {
               OrderingSurvey survey =
                   begun ? *begun : OrderingSurvey(input, own ? *own : loader->load({input}, {1, 1}, context));
               while (!survey.isComplete()) {
                   survey.tryNext(context);
                   context.deliver([this, done = std::make_shared<const OrderingSurvey>(survey)] { take(done); });
               }
           });
}

void OrderingsView::take(const SurveyPtr& survey)
{
    m_survey = survey;
    if (!survey) {
        workspace().jobs().stop({this, Lane::Purpose::Frame});
        clearFigure();
        update();
    } else if (const std::string& refusal = survey->finished().back().refusal; !refusal.empty()) {
        emit workspace().messages().mentioned(toQt(refusal));
    }
    draw();
}

void OrderingsView::draw()
{
    if (!m_survey) {
        return;
    }
    Recipe recipe = m_survey->recipe(workspace().current()->ownView());
    // The panels keep their places as more arrive.
    recipe.figure.grid = GridLayout::shapeFor({}, m_survey->planned(), size(),
                                              GridScene::footHeightFor(toQt(recipe.figure.captions.front())));
    recipe.figure.grid.keepsHoles = !m_survey->isComplete();
    const auto work = [this, recipe, survey = m_survey, target = surface()](const JobContext& context) {
        Surface paper = target;
        paper.ticks = recipe.figure.ticks;
        const auto scene = std::static_pointer_cast<const GridScene>(sceneOf(recipe, survey->loaded(), paper, context));
        context.deliver([this, survey, scene] {
            m_drawn = {survey, scene};
            update();
        });
    };
    workspace().jobs().submit({this, Lane::Purpose::Frame}, {tr("Drawing"), Job::Earlier::Finish, work,
                                                             [this](const QString& message) { fail(message); }});
}

Picture OrderingsView::picture() const
{
    if (m_drawn.scene) {
        const OrderingSurvey& survey = *m_drawn.survey;
        const QString state =
            (m_isStopped ? tr(": stopped after %1 of %2; open this tab again to go on") : tr(": %1 of %2 so far"))
                .arg(survey.finished().size())
                .arg(survey.planned());
        return pictureOf(m_drawn.scene, toQt(survey.input().title()) + (survey.isComplete() ? QString() : state));
    }
    return {surface(), [paper = surface()](QPainter& painter) { paper.fill(painter); }};
}

QRectF OrderingsView::placeOf(std::string_view ordering) const
{
    for (std::size_t place = 0; m_drawn.scene && place < m_drawn.scene->size(); ++place) {
        if (m_drawn.survey->drawn()[place]->name == ordering) {
            return m_drawn.scene->placeOf(place) | m_drawn.scene->captionPlace(place);
        }
    }
    return {};
}

const OrderingTrial* OrderingsView::trialAt(QPointF position) const
{
    const auto place = m_drawn.scene ? m_drawn.scene->panelAt(position) : std::nullopt;
    return place ? m_drawn.survey->drawn()[*place] : nullptr;
}

void OrderingsView::paintEvent(QPaintEvent* event)
{
    StudyView::paintEvent(event);
    if (!m_drawn.scene) {
        return;
    }
    QPainter painter(this);
    QColor tint = palette().color(QPalette::Highlight);
    tint.setAlpha(40);
    for (std::size_t place = 0; const OrderingTrial* trial : m_drawn.survey->drawn()) {
        if (m_drawn.survey->inputOf(*trial) == workspace().current()->recipe().input) {
            painter.fillRect(m_drawn.scene->captionPlace(place), tint);
        }
        ++place;
    }
}

void OrderingsView::mouseMoveEvent(QMouseEvent* event)
{
    const OrderingTrial* trial = trialAt(event->position());
    setCursor(trial != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    const QString offer = trial == nullptr || trial->step.empty()
                              ? tr("Click an ordering to adopt it.")
                              : tr("Click to add the step '%1'.").arg(toQt(trial->step));
    emit workspace().cursor().pointedAt(
        offer + tr(" A star marks the least number; the factor is the Cholesky factor of A + Aᵀ."));
}

void OrderingsView::mouseReleaseEvent(QMouseEvent* event)
{
    const OrderingTrial* trial = trialAt(event->position());
    if (Document* document = workspace().current(); trial != nullptr && event->button() == Qt::LeftButton) {
        const Input input = m_drawn.survey->inputOf(*trial);
        document->loader()->keep(input, trial->loaded);
        document->setSteps(input.steps);
        emit workspace().cursor().pointedAt({});
        emit workspace().cursor().wentTo({});
    }
}

} // namespace tenscope::ui
