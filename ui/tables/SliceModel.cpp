#include "ui/tables/SliceModel.h"

#include "core/render/Readout.h"
#include "core/tensor/Naming.h"
#include "ui/figure/QtText.h"
#include "ui/figure/Surface.h"
#include "ui/tables/NumberDelegate.h"

#include <QFontMetrics>
#include <QGuiApplication>

namespace tenscope::ui {

void SliceModel::show(TensorPtr tensor, const Plane& plane, const Viewport& viewport)
{
    const auto windowOf = [](IndexRange range, Interval visible) {
        const std::uint64_t size = std::min(range.size(), kMostSections);
        const std::uint64_t begin =
            std::clamp(static_cast<std::uint64_t>(visible.begin), range.begin, range.end - size);
        return IndexRange{begin, begin + size};
    };
    const IndexRange rows = windowOf(plane.rows(), viewport.rows);
    const IndexRange columns = windowOf(plane.columns(), viewport.columns);
    const bool sameSections = m_tensor && rows == m_rows && columns == m_columns;
    if (!sameSections) {
        beginResetModel();
    }
    std::tie(m_tensor, m_plane, m_rows, m_columns) = std::tuple(std::move(tensor), plane, rows, columns);
    if (sameSections) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    } else {
        endResetModel();
    }
}

void SliceModel::clear()
{
    beginResetModel();
    m_tensor.reset();
    m_rows = m_columns = {};
    endResetModel();
}

void SliceModel::setAbsentText(const std::optional<QString>& text)
{
    m_absentText = text;
    if (m_tensor) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

QModelIndex SliceModel::indexOf(std::uint64_t row, std::uint64_t column) const
{
    const auto sectionOf = [](std::uint64_t at, IndexRange range) {
        return static_cast<int>(std::clamp(at, range.begin, range.end - 1) - range.begin);
    };
    return m_tensor ? index(sectionOf(row, m_rows), sectionOf(column, m_columns)) : QModelIndex();
}

Selection SliceModel::cellsBetween(const QModelIndex& first, const QModelIndex& last) const
{
    return m_plane.narrowed({m_rows.begin + first.row(), m_rows.begin + last.row() + 1},
                            {m_columns.begin + first.column(), m_columns.begin + last.column() + 1});
}

int SliceModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int SliceModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

bool SliceModel::leavesCellsOut() const
{
    if (!m_compared) {
        return false;
    }
    std::vector<std::uint64_t> shown = m_tensor->shape().sizes();
    shown.resize(m_compared->b->order(), 1);
    return !std::ranges::equal(m_compared->b->shape().sizes(), shown, std::less_equal());
}

QVariant SliceModel::differenceAt(std::vector<Index> cell, int role) const
{
    cell.resize(m_compared->a->order());
    const auto valueIn = [&](ComparedColumn column) { return comparedValue(*m_compared, column, cell); };
    const auto [a, b] = std::pair(valueIn(ComparedColumn::A), valueIn(ComparedColumn::B));
    if ((!a && !b) || m_compared->options.tolerance.accepts(a.value_or(m_compared->a->info().fill),
                                                            b.value_or(m_compared->b->info().fill), a && b)) {
        return {};
    }
    const auto brief = [](const std::optional<std::complex<double>>& value, int digits) {
        return toQt(value && value->imag() == 0 ? formatRounded(value->real(), digits) : describeValue(value));
    };
    const bool isRounding = RoundingRule(*m_compared->a, *m_compared->b)
                                .holds(a.value_or(m_compared->a->info().fill), b.value_or(m_compared->b->info().fill));
    const Surface colors{.background = backgroundOf(QGuiApplication::palette())};
    switch (role) {
    case Qt::DisplayRole:
        return QStringLiteral("%1 %2 %3 (%4)")
            .arg(brief(a, 4), isRounding ? QStringLiteral("≈") : QStringLiteral("≠"), brief(b, 4),
                 brief(valueIn(ComparedColumn::Error), 2));
    case Qt::ToolTipRole:
        return plainToolTip(tr("A: %1\nB: %2\nerror: %3")
                                .arg(toQt(describeValue(a)), toQt(describeValue(b)),
                                     toQt(describeValue(valueIn(ComparedColumn::Error)))));
    case NumberDelegate::kNumberRole: return QVariantList();
    case Qt::ForegroundRole: return colors.ink();
    case Qt::BackgroundRole:
        return isRounding ? QVariant() : QColor::fromRgba((colors.alert().rgb() & RGB_MASK) | 0x40000000);
    default: return {};
    }
}

QVariant SliceModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const std::vector<Index> cell = cornerOf(cellsBetween(index, index));
    if (const QVariant difference = m_compared ? differenceAt(cell, role) : QVariant(); difference.isValid()) {
        return difference;
    }
    const EntryBatch entry = m_tensor->at(cell);
    const Surface colors{.background = backgroundOf(QGuiApplication::palette())};
    switch (role) {
    case Qt::DisplayRole:
        if (entry.size == 0) {
            return m_absentText.value_or(toQt(formatRounded(m_tensor->info().fill, 6)));
        }
        return toQt(entry.imaginary != nullptr || std::trunc(entry.values[0]) == entry.values[0]
                        ? formatValue(entry, 0)
                        : formatRounded(entry.values[0], 6));
    case NumberDelegate::kNumberRole:
        return entry.size > 0 ? partsOf(entry, 0)
                              : (m_absentText ? QVariantList() : QVariantList{m_tensor->info().fill});
    case Qt::EditRole: return entry.size > 0 ? toQt(formatValue(entry, 0)) : QString();
    case Qt::ToolTipRole: return plainToolTip(toQt(describeCell(*m_tensor, cell)));
    case Qt::TextAlignmentRole: return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    case Qt::ForegroundRole: return entry.size > 0 ? colors.ink() : colors.rule();
    case Qt::BackgroundRole:
        return entry.size > 0 ? QColor::fromRgba((colors.accent().rgb() & RGB_MASK) | 0x28000000) : QVariant();
    default: return {};
    }
}

QVariant SliceModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool across = orientation == Qt::Horizontal;
    const std::size_t mode = across ? m_plane.columnMode : m_plane.rowMode;
    if (role == Qt::TextAlignmentRole && m_tensor) {
        // What does not fit is cut at the far end, and the start of a label tells the most.
        return QVariant::fromValue((m_plane.labelsOf(mode) ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    }
    if (!m_tensor || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const QString name = mode < m_tensor->order()
                             ? toQt(nameOfIndex(m_plane.modes[mode], (across ? m_columns : m_rows).begin + section))
                             : tr("value");
    // A styled header does not elide its text.
    return role == Qt::ToolTipRole
               ? plainToolTip(name)
               : QFontMetrics(QGuiApplication::font())
                     .elidedText(name, Qt::ElideRight, (across ? kWideColumn : kWidestRowHeader) - 14);
}

Qt::ItemFlags SliceModel::flags(const QModelIndex& index) const
{
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable : Qt::NoItemFlags;
}

bool SliceModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role == Qt::EditRole && value.toString().trimmed() != data(index, role).toString()) {
        emit edited(cellsBetween(index, index), value.toString());
    }
    return false;
}

} // namespace tenscope::ui
