#pragma once

#include "ui/panels/analysis/LazyPanel.h"

class QVBoxLayout;

namespace tenscope::ui {

/// A part of the inspector's overview. That is open by default, so it must not hold up the pictures of a large tensor:
/// for one of those it shows a button, and waits to be asked.
class OverviewSection : public LazyPanel {
    Q_OBJECT

public:
    void answerWhateverTheSize();

protected:
    /// `offer` and `help` are the button's.
    OverviewSection(Workspace& workspace, QString activity, QString offer, QString help);

    virtual Answering answer(const LoadedTensor& loaded) = 0;
    void showContent(const std::function<void(QVBoxLayout*)>& fill);

private:
    Answering prepare(const Question& question) final;
    void showMessage(const QString& text) final;

    QString m_offer;
    QString m_help;
    QWidget* m_content = nullptr;
    bool m_takesLarge = false;
};

} // namespace tenscope::ui
