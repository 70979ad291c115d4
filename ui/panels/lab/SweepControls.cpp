#include "ui/panels/lab/SweepControls.h"

#include "core/recipe/Recipe.h"
#include "ui/figure/QtText.h"
#include "ui/widgets/SliderScale.h"
#include "ui/widgets/ValueEdit.h"
#include "ui/widgets/Widgets.h"

#include <QGridLayout>

#include <utility>

namespace tenscope::ui {
namespace {

QStringList valuesSpanning(const Parameter& parameter, int count)
{
    QStringList values;
    if (!parameter.isNumber()) {
        std::ranges::transform(parameter.choices, std::back_inserter(values), toQt);
        return values;
    }
    const SliderScale scale(parameter);
    const int stride = std::max(scale.lastPosition() / (count + 2), 1);
    const int usual = scale.positionOf(parseReal(parameter.defaultText).value_or(10000));
    for (int step = 1; step <= count; ++step) {
        // A logarithmic slider spans far more than a picture can show, so there the values double up to the default.
        values.append(toQt(scale.valueAt(scale.isLogarithmic() ? usual - (6 * (count - step))
                                                               : step * (stride > 10 ? stride / 5 * 5 : stride))));
    }
    values.removeDuplicates();
    return values;
}

} // namespace

SweepControls::SweepControls(Workspace& workspace, std::string_view sizeKey)
    : m_workspace(workspace), m_sizeKey(sizeKey)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 8, 10, 8);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(2, 1);
    for (int place = 0; AxisRow & row : m_rows) {
        const QString name = place == 0 ? tr("vary") : tr("and");
        row.key = choiceBox(
            name, tr("A parameter, the seed, or %1: the size of the modes that are not locked").arg(toQt(sizeKey)), {});
        row.key->setMinimumContentsLength(9);
        row.field = new ValueEdit(workspace, tr("%1 values").arg(name), [this, &row](const std::string& text) {
            SweepAxis::parse(row.key->currentText().toStdString() + "=" + text);
            row.values = text;
            announce();
        });
        row.field->setToolTip(tr("Values such as 1, 2, 4; or whole numbers from and to, such as 1:8"));
        grid->addWidget(plainLabel(name), place, 0);
        grid->addWidget(row.key, place, 1);
        grid->addWidget(row.field, place, 2);
        connect(row.key, &QComboBox::activated, this, [this, &row, place] {
            emit m_workspace.messages().failuresOutdated();
            offerValues(row, place == 0 ? 6 : 3);
            announce();
        });
        ++place;
    }
    QToolButton* table = textButton(tr("Save Table…"), tr("Each tile's values and statistics, as CSV"));
    grid->addWidget(table, 0, 3);
    connect(table, &QToolButton::clicked, this, &SweepControls::tableRequested);
    connect(&workspace.shown(), &DocumentSignals::inputChanged, this, &SweepControls::refreshKeys);
}

void SweepControls::refreshKeys()
{
    if (m_workspace.current() == nullptr || !m_workspace.current()->recipe().input.source.isTunable()) {
        return;
    }
    const Input& input = m_workspace.current()->recipe().input;
    const std::vector<Parameter> parameters = input.source.tuning().parameters;
    QStringList keys;
    for (const Parameter& parameter : parameters) {
        if ((parameter.isNumber() || !parameter.choices.empty()) &&
            applies(parameter, parameters, input.source.tuning().settings)) {
            keys.append(toQt(parameter.name));
        }
    }
    keys.append(QStringLiteral("seed"));
    if (input.source.tuning().shape) {
        keys.append(toQt(m_sizeKey));
    }
    if (std::exchange(m_keys, keys) == keys) {
        return;
    }
    for (AxisRow& row : m_rows) {
        const QString chosen = row.key->currentText();
        row.key->clear();
        row.key->addItems(&row == m_rows.data() ? keys : QStringList{tr("nothing else")} + keys);
        row.key->setCurrentText(chosen);
        if (row.key->currentText() != chosen) {
            offerValues(row, 6);
        }
    }
    announce();
}

void SweepControls::offerValues(AxisRow& row, std::size_t count)
{
    const Input& input = m_workspace.current()->recipe().input;
    const std::string key = row.key->currentText().toStdString();
    if (!m_keys.contains(row.key->currentText())) {
        row.values.clear();
    } else if (key == "seed") {
        row.values = "1:" + std::to_string(count);
    } else if (key == m_sizeKey) {
        const std::uint64_t size = std::ranges::max(input.source.tuning().shape.value_or(Shape()).sizes());
        row.values = QStringLiteral("%1, %2, %3").arg((size + 3) / 4).arg((size + 1) / 2).arg(size).toStdString();
    } else {
        row.values = valuesSpanning(shownParameter(findRow(input.source.tuning().parameters, key, "parameter")),
                                    static_cast<int>(count))
                         .join(QStringLiteral(", "))
                         .toStdString();
    }
}

void SweepControls::announce()
{
    // The first key runs across, since it has the more values and the picture is wider than high.
    std::vector<SweepAxis> axes;
    for (const AxisRow& row : m_rows) {
        row.field->showValue(toQt(row.values));
        row.field->setEnabled(!row.values.empty());
        if (!row.values.empty()) {
            axes.insert(axes.begin(), SweepAxis::parse(row.key->currentText().toStdString() + "=" + row.values));
        }
    }
    emit axesChanged(axes);
}

} // namespace tenscope::ui
