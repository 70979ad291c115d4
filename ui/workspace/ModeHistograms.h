#pragma once

#include "ui/workspace/Workspace.h"

namespace tenscope::ui {

/// The profile of each of the current tensor's modes, within what is selected of the others. They follow the frames,
/// and only those that a change concerns are worked out again.
class ModeHistograms : public QObject {
    Q_OBJECT

public:
    explicit ModeHistograms(Workspace& workspace);

    /// Null until there is one for this tensor.
    std::shared_ptr<const Profile> of(std::size_t mode) const;

signals:
    void changed();

private:
    struct Known {
        std::weak_ptr<const SparseTensor> tensor;
        Selection selection;
        std::optional<Part> summed;
        std::shared_ptr<const Profile> profile = {};

        bool answers(const Known& question) const;
    };

    void request();

    Workspace& m_workspace;
    std::vector<Known> m_known;
};

} // namespace tenscope::ui
