#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace tenscope::ui {

/// A panel whose answer takes a job, which runs only while the panel is visible. It is about the current document's own
/// tensor, also in a comparison.
class LazyPanel : public QWidget {
    Q_OBJECT

protected:
    struct Question {
        LoadedTensor loaded;
        /// Only its axes and choices count, and only for a panel that follows the selection.
        View view;
        /// Set in a comparison.
        TensorPtr reference = {};
    };
    /// A function that shows an answer. It runs on the GUI thread.
    using Showing = std::function<void()>;
    /// A function that works out an answer. It runs on another thread, and must not use the panel.
    using Answering = std::function<Showing(const Context&)>;

    enum class Follows : std::uint8_t { Tensor, Selection };

    LazyPanel(Workspace& workspace, QString activity, Follows follows);

    virtual Answering prepare(const Question& question) = 0;
    /// The last answer no longer holds, and this stands in its place.
    virtual void showMessage(const QString& text) = 0;

    void askAgain()
    {
        m_tensor.reset();
        requestIfVisible();
    }

    Workspace& workspace() const { return m_workspace; }
    bool event(QEvent* event) override;

private:
    void requestIfVisible();

    Workspace& m_workspace;
    QString m_activity;
    Follows m_follows;
    std::weak_ptr<const SparseTensor> m_tensor;
    /// It is only compared.
    const SparseTensor* m_reference = nullptr;
    View m_view;
};

} // namespace tenscope::ui
