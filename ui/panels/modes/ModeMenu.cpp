#include "ui/panels/modes/ModeMenu.h"

#include "core/analysis/structure/RankedEntries.h"
#include "core/ops/StepText.h"
#include "core/render/view/ViewEdits.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/panels/steps/StepEditor.h"

#include <QActionGroup>

namespace tenscope::ui {

ModeMenu::ModeMenu(Workspace& workspace, SliceStepper& stepper, std::size_t mode, QWidget* button)
    : QMenu(button), m_workspace(workspace), m_stepper(stepper), m_mode(mode)
{
    connect(this, &QMenu::aboutToShow, this, &ModeMenu::fill);
}

void ModeMenu::fill()
{
    clear();
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(findChildren<QActionGroup*>(Qt::FindDirectChildrenOnly));
    const Document* document = m_workspace.current();
    if (document == nullptr || m_mode >= document->tensor().order()) {
        return;
    }
    addRoles(*document);
    const bool hasLabels = document->tensor().info().modes[m_mode].labels != nullptr;
    add(this, hasLabels ? tr("Pick a Label…") : tr("Pick Indices…"),
        tr("Show one index or a range, without changing the tensor"), [this](Document&) { emit indicesRequested(); });
    if (m_mode < document->loaded().own().tensor->order()) {
        addSeparator();
        addSteps(*document);
    }
}

QAction* ModeMenu::add(QMenu* menu, const QString& text, const QString& help, const std::function<void(Document&)>& run)
{
    QAction* action =
        menu->addAction(text, this, [this, run, tensor = std::weak_ptr(m_workspace.current()->loaded().tensor)] {
            if (Document* document = m_workspace.current();
                document != nullptr && document->loaded().tensor == tensor.lock()) {
                m_workspace.messages().attempt([&] { run(*document); });
            }
        });
    action->setToolTip(plainToolTip(help));
    menu->setToolTipsVisible(true);
    return action;
}

void ModeMenu::addRoles(const Document& document)
{
    const View view = document.view();
    const LayoutKind& kind = view.arrangement.kind();
    const std::size_t order = document.tensor().order();
    const ModeRole current =
        view.arrangement.hasDepth() && view.depthMode() == m_mode ? ModeRole::Depth : roleOf(view, m_mode);
    auto* group = new QActionGroup(this);
    for (const auto& [role, text, help, applies] :
         {std::tuple{ModeRole::Rows, tr("Rows"), tr("Its indices run down the picture"), order > 1},
          {ModeRole::Columns, tr("Columns"), tr("Its indices run across the picture"), order > 1},
          {ModeRole::Slice, tr("One Slice"), tr("Show one of its indices at a time"), order > 2},
          {ModeRole::Projected, tr("Projected"), tr("Combine all of its indices in one picture"), order > 2},
          {ModeRole::Depth, kind.hasPages ? tr("Tiles") : tr("Depth"), tr("It is the third mode of this layout"),
           view.arrangement.hasDepth()}}) {
        if (applies && kind.hasAxes) {
            QAction* action = group->addAction(add(this, text, help, [this, order, wanted = role](Document& open) {
                m_stepper.prefer(m_mode);
                const View next = withRole(open.view(), order, m_mode, wanted);
                const bool keepsRange =
                    m_workspace.isColorLocked() || !open.frame() || open.frame()->grid.quantity().cellByCell;
                open.setView(keepsRange ? next : withoutOutdatedRange(next, open.view(), order));
            }));
            action->setCheckable(true);
            action->setChecked(role == current);
        }
    }
    addSeparator();
}

void ModeMenu::addStep(QMenu* menu, const ModeStep& step)
{
    add(menu, toQt(step.title), tr("Adds the step: %1").arg(toQt(step.step)),
        [text = step.step](Document& open) { open.addStep(storedStep(text)); });
}

void ModeMenu::addForm(QMenu* menu, const QString& text, std::string_view step)
{
    const Step& row = findRow(steps(), step, "step");
    add(menu, text, toQt(row.help), [this, &row](const Document& open) {
        StepEditor::openAbove(parentWidget(), m_workspace)->choose(row, {typedMode(open.tensor().info(), m_mode)});
    });
}

void ModeMenu::addSteps(const Document& document)
{
    const TensorInfo& info = document.tensor().info();
    const std::string mode = typedMode(info, m_mode);
    addForm(this, tr("Rename…"), "name");
    if (document.loaded().report.streamed) {
        return;
    }
    const auto addList = [this](const QString& title, const std::vector<ModeStep>& usual) {
        QMenu* menu = addMenu(title);
        std::ranges::for_each(usual, [&](const ModeStep& step) { addStep(menu, step); });
        return menu;
    };
    addForm(addList(tr("Label"), usualLabels(info, m_mode)), tr("From a List or a File…"), "label");
    addForm(addList(tr("Fold"), usualFolds(info, m_mode)), tr("Into Other Sizes…"), "fold");
    addList(tr("Sort or Cluster"), usualSorts(info, m_mode));
    const IndexRange range =
        document.plane() != nullptr ? document.plane()->selection[m_mode] : IndexRange{0, info.shape[m_mode]};
    const bool isPart = range.size() > 1 && range.size() < info.shape[m_mode];
    const std::string narrow = "narrow " + mode + " " + formatRange(range);
    const std::string sum = "reduce sum " + mode;
    if (isPart) {
        add(this, tr("Sum Over This Range"), tr("Adds the steps: %1, and %2").arg(toQt(narrow), toQt(sum)),
            [narrow, sum](Document& open) {
                open.beginGesture();
                open.addStep(storedStep(narrow));
                open.addStep(storedStep(sum));
                open.endGesture();
            });
    }
    addStep(this, {"Sum Over This Mode", sum});
    addStep(this, {"Drop Its Empty Indices", "compact " + mode});
    if (isSquareMatrix(info.shape)) {
        addStep(this, {"Drop Indices That Both Modes Leave Empty", shownStep("compact 1,2")});
    }
    if (range.size() == 1) {
        addStep(this, {"Keep Only This Slice",
                       "select " + mode + " " + typedIndex(info, m_mode, static_cast<Index>(range.begin))});
    } else if (isPart) {
        addStep(this, {"Keep Only This Range", narrow});
    }
}

} // namespace tenscope::ui
