#pragma once

#include "ui/widgets/ValueEdit.h"

#include <QStringListModel>

class QCompleter;

namespace tenscope::ui {

/// The field for the selected indices of one mode. Where the mode has labels, it lists those that fit what is typed.
class IndexEdit : public ValueEdit {
    Q_OBJECT

public:
    IndexEdit(Workspace& workspace, std::size_t mode, const std::function<void(IndexRange)>& choose);

    /// Call it for each new tensor.
    void fitTo(const TensorInfo& info);

    void showRange(const TensorInfo& info, IndexRange range);

    /// Takes the keys, and lists the labels if there are any.
    void offerLabels();

private:
    void list(const QString& typed);

    Workspace& m_workspace;
    std::size_t m_mode;
    QStringListModel m_labels;
    /// The index of each label in the list.
    std::vector<Index> m_listed;
    QCompleter* m_completer;
};

} // namespace tenscope::ui
