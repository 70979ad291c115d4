#pragma once

#include "core/analysis/Compared.h"
#include "core/render/view/Plane.h"

#include <QAbstractTableModel>

namespace tenscope::ui {

/// The cells of a slice. Each is looked up when it is painted, so the tensor's size does not matter.
class SliceModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// A header keeps an item for each of its sections, so a longer mode is shown from where the viewport starts.
    static constexpr std::uint64_t kMostSections = 50'000;

    /// Widths in pixels, for headers that show labels.
    static constexpr int kWideColumn = 120;
    static constexpr int kWidestRowHeader = 200;

    /// Keeps the selection and the scroll position if the rows and columns stay the same.
    void show(TensorPtr tensor, const Plane& plane, const Viewport& viewport);
    void clear();

    /// In a comparison, a cell that differs shows a, b and the error. Call it before show().
    void setCompared(ComparedPtr compared) { m_compared = std::move(compared); }
    bool isCompared() const { return m_compared != nullptr; }
    /// In a comparison, B may reach beyond the tensor that is shown.
    bool leavesCellsOut() const;

    /// The text in absent cells; unset to show the fill value.
    void setAbsentText(const std::optional<QString>& text);

    const TensorPtr& tensor() const { return m_tensor; }
    const Plane& plane() const { return m_plane; }
    bool isCut() const { return m_rows != m_plane.rows() || m_columns != m_plane.columns(); }

    /// The nearest to a point of the plane.
    QModelIndex indexOf(std::uint64_t row, std::uint64_t column) const;
    Selection cellsBetween(const QModelIndex& first, const QModelIndex& last) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// The model stays as it is, until it is given the tensor that has the change.
    void edited(const Selection& cell, const QString& text);

private:
    /// Nothing where the two agree, and for roles that a difference leaves alone.
    QVariant differenceAt(std::vector<Index> cell, int role) const;

    ComparedPtr m_compared;
    TensorPtr m_tensor;
    Plane m_plane;
    IndexRange m_rows;
    IndexRange m_columns;
    std::optional<QString> m_absentText;
};

} // namespace tenscope::ui
