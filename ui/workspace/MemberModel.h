#pragma once

#include "core/recipe/MemberSurvey.h"
#include "core/recipe/Recipe.h"
#include "ui/figure/export/ContactSheet.h"
#include "ui/workspace/jobs/JobRunner.h"

#include <QAbstractTableModel>

namespace tenscope::ui {

/// The arrays of a file or a folder, one to a row, which are added as a job reads them.
class MemberModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Sizes, Entries, Density, Groups, ColumnCount };

    /// A number by which a column is sorted.
    static constexpr int kSortRole = Qt::UserRole;
    static constexpr int kIconSide = 48;

    MemberModel(TensorFileSource file, JobRunner& jobs);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// An array that breaks 2:4 in a few places opens with those marked.
    Recipe recipeAt(int row) const;
    /// "3 of 40 arrays with 1,200 entries, a density of 48 %"
    QString totalOf(const std::vector<int>& rows) const;
    ContactTile tileAt(int row) const;

signals:
    /// `trouble` is empty if all were read.
    void finished(const QString& trouble);

private:
    struct Row {
        MemberFacts facts;
        QImage thumbnail;
        QImage icon;
    };

    bool nearlyKeepsGroups(int row) const;
    QString textAt(int row, int column) const;

    TensorFileSource m_file;
    std::vector<Row> m_rows;
};

} // namespace tenscope::ui
