#pragma once

#include "core/analysis/Ranking.h"
#include "ui/tables/EntryModel.h"
#include "ui/tables/TablePage.h"

namespace tenscope::ui {

/// The entries in view, sorted by any column. Activating one shows its cell in the picture.
class EntryTable : public TablePage {
    Q_OBJECT

public:
    /// Nobody scrolls farther; sorting and zooming bring the others up.
    static constexpr std::size_t kMostRows = 100'000;

    explicit EntryTable(Workspace& workspace);

private:
    void request(const Document& document) override;
    void clear() override;
    void copy() override;

    EntryModel m_model;
    EntryOrder m_order;
};

} // namespace tenscope::ui
