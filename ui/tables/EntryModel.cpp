#include "ui/tables/EntryModel.h"

#include "core/base/Text.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/tables/NumberDelegate.h"

namespace tenscope::ui {

void EntryModel::show(TensorPtr tensor, std::vector<std::size_t> places, ComparedPtr compared)
{
    beginResetModel();
    m_compared = std::move(compared);
    m_tensor = std::move(tensor);
    m_places = std::move(places);
    endResetModel();
}

QString EntryModel::textOfRows(int first, int last) const
{
    std::string text;
    for (int row = first; row <= last; ++row) {
        for (const Index index : cellAt(row)) {
            text.append(std::to_string(toUser(index))).append("\t");
        }
        for (int column = static_cast<int>(m_tensor->order()); column < columnCount(); ++column) {
            text.append(index(row, column).data().toString().toStdString())
                .append(column + 1 < columnCount() ? "\t" : "\n");
        }
    }
    return toQt(text);
}

int EntryModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_places.size());
}

int EntryModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_tensor ? 0 : static_cast<int>(m_tensor->order()) + (m_compared ? 3 : 1);
}

std::optional<std::complex<double>> EntryModel::comparedAt(int row, int column) const
{
    return comparedValue(*m_compared, static_cast<ComparedColumn>(column - m_tensor->order()), cellAt(row));
}

QVariant EntryModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const auto mode = static_cast<std::size_t>(index.column());
    const bool isValue = mode >= m_tensor->order();
    if (role == Qt::TextAlignmentRole) {
        return QVariant::fromValue((!isValue && m_tensor->info().modes[mode].labels ? Qt::AlignLeft : Qt::AlignRight) |
                                   Qt::AlignVCenter);
    }
    if (m_compared && isValue && (role == NumberDelegate::kNumberRole || role == Qt::DisplayRole)) {
        const auto value = comparedAt(index.row(), index.column());
        const bool isReal = value && value->imag() == 0;
        const bool isError = index.column() + 1 == columnCount();
        if (role == Qt::DisplayRole) {
            return toQt(isReal && isError ? formatRounded(value->real(), 4) : describeValue(value));
        }
        return isReal && !isError ? QVariantList{value->real()} : QVariantList();
    }
    if (role == NumberDelegate::kNumberRole && isValue) {
        return partsOf(m_tensor->entries(), m_places[index.row()]);
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    const std::size_t place = m_places[index.row()];
    return toQt(isValue ? formatValue(m_tensor->entries(), place)
                        : nameOfIndex(m_tensor->info().modes[mode], m_tensor->indices(mode)[place]));
}

QVariant EntryModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !m_tensor) {
        return {};
    }
    return std::cmp_less(section, m_tensor->order())
               ? toQt(m_tensor->modeName(section))
               : (m_compared
                      ? QStringList{tr("A"), tr("B"), tr("error")}.value(section - static_cast<int>(m_tensor->order()))
                      : tr("value"));
}

} // namespace tenscope::ui
