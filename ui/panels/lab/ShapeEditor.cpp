#include "ui/panels/lab/ShapeEditor.h"

#include "core/generate/Shapes.h"
#include "core/recipe/Recipe.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/GestureSlider.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QGridLayout>
#include <QRandomGenerator>

namespace tenscope::ui {
namespace {

/// From an eighth to eight times.
constexpr int kScaleMiddle = 36;
constexpr double kStepsPerDoubling = 12;

} // namespace

ShapeEditor::ShapeEditor(Workspace& workspace)
    : m_workspace(workspace),
      m_field(new ValueEdit(workspace, tr("shape"),
                            [this](const std::string& text) {
                                setShape(ShapePattern(text).resolve({}, QRandomGenerator::global()->generate64()));
                            })),
      m_scale(new GestureSlider(workspace, tr("scale"),
                                [this](int position) {
                                    setShape(scaledShape(m_unscaled, m_workspace.current()->lockedModes(),
                                                         std::exp2((position - kScaleMiddle) / kStepsPerDoubling)));
                                })),
      m_lockGrid(new QGridLayout)
{
    m_field->setToolTip(tr("The sizes of the modes, such as 20x20x43; or random:4"));
    m_scale->setToolTip(tr("Scale the modes that are not locked"));
    m_lockGrid->setSpacing(2);
    QToolButton* dice = glyphButton(Glyph::Dice, tr("Random shape"));
    QGridLayout* grid = formGrid(this);
    grid->addWidget(plainLabel(tr("shape")), 0, 0);
    grid->addWidget(m_field, 0, 1);
    grid->addWidget(dice, 0, 2);
    grid->addWidget(plainLabel(tr("lock")), 1, 0);
    grid->addLayout(m_lockGrid, 1, 1, 1, 2, Qt::AlignLeft);
    grid->addWidget(plainLabel(tr("scale")), 2, 0);
    grid->addWidget(m_scale, 2, 1, 1, 2);
    connect(dice, &QToolButton::clicked, this, [this] {
        setShape(rolledShape(m_shape, m_workspace.current()->lockedModes(), QRandomGenerator::global()->generate64()));
    });
    connect(m_scale, &GestureSlider::letGo, this, [this] { showShape(m_shape); });
}

void ShapeEditor::setShape(const Shape& shape)
{
    m_workspace.current()->setSource(m_workspace.current()->recipe().input.source->withShape(shape));
}

void ShapeEditor::showShape(const Shape& shape)
{
    constexpr int kLocksPerRow = 5;
    m_shape = shape;
    m_unscaled = m_scale->isHeld() ? m_unscaled : shape;
    m_scale->showPosition(kScaleMiddle, 2 * kScaleMiddle);
    m_field->showValue(toQt(shape.toString(" × ")));
    for (std::size_t mode = m_locks.size(); mode < shape.order(); ++mode) {
        QToolButton* lock = m_locks.emplace_back(glyphButton(Glyph::Lock, tr("Lock %1").arg(toQt(modeLabel(mode)))));
        lock->setCheckable(true);

        lock->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        lock->setIconSize({12, 12});
        m_lockGrid->addWidget(lock, static_cast<int>(mode) / kLocksPerRow, static_cast<int>(mode) % kLocksPerRow);
        connect(lock, &QToolButton::clicked, this,
                [this, mode](bool locked) { m_workspace.current()->setLocked(mode, locked); });
    }
    for (std::size_t mode = 0; mode < m_locks.size(); ++mode) {
        m_locks[mode]->setText(QString::number(toUser(mode)));
        m_locks[mode]->setToolTip(
            tr("Keep the size of %1 when the scale slider or the die changes the shape").arg(toQt(modeLabel(mode))));
        m_locks[mode]->setVisible(mode < shape.order());
        m_locks[mode]->setChecked(m_workspace.current()->lockedModes().contains(mode));
    }
}

} // namespace tenscope::ui
