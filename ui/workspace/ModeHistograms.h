#pragma once

#include "ui/workspace/Workspace.h"

namespace tenscope::ui {

/// The profile of each of the current tensor's modes, within what is selected of the others. They follow the frames,
/// and only those that a change concerns are worked out again.
class ModeHistograms : public QObject {
    Q_OBJECT

public:
    explicit ModeHistograms(Workspace& workspace);

    /// A mode's histogram; null until it has been counted for the current tensor.
    std::shared_ptr<const Profile> of(std::size_t mode) const;

signals:
    void changed();

private:
    struct Known {
        std::weak_ptr<const SparseTensor> tensor;
        Selection selection;
        std::optional<Part> summed;
        std::shared_ptr<const Profile> profile = {};

        bool asksAlike(const Known& other) const;
    };

    void request();
    void count(const std::vector<Known>& wanted, const TensorPtr& tensor);

    Workspace& m_workspace;
    std::vector<Known> m_known;
    /// What is being counted, or waits for the view to rest.
    std::vector<Known> m_wanted;
    QTimer m_rest;
};

} // namespace tenscope::ui
