#include "ui/panels/analysis/OverviewSection.h"

#include "ui/widgets/Widgets.h"

#include <QBoxLayout>

namespace tenscope::ui {

OverviewSection::OverviewSection(Workspace& workspace, QString activity, QString offer, QString help)
    : LazyPanel(workspace, std::move(activity), Follows::Tensor), m_offer(std::move(offer)), m_help(std::move(help))
{
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
    connect(&workspace, &Workspace::currentChanged, this, [this] { m_takesLarge = false; });
}

void OverviewSection::answerWhateverTheSize()
{
    if (!std::exchange(m_takesLarge, true)) {
        askAgain();
    }
}

LazyPanel::Answering OverviewSection::prepare(const Question& question)
{
    constexpr std::size_t kMostUnasked = 2'000'000;
    if (question.loaded.tensor->nnz() <= kMostUnasked || m_takesLarge) {
        return answer(question.loaded);
    }
    return [this](const Context&) -> Showing {
        return [this] {
            showContent([this](QVBoxLayout* column) {
                QToolButton* ask = textButton(m_offer, m_help);
                connect(ask, &QToolButton::clicked, this, &OverviewSection::answerWhateverTheSize);
                column->addWidget(ask);
            });
        };
    };
}

void OverviewSection::showContent(const std::function<void(QVBoxLayout*)>& fill)
{
    // This may run inside a signal of one of the old buttons.
    if (QWidget* old = std::exchange(m_content, filledColumn(fill))) {
        old->hide();
        old->deleteLater();
    }
    layout()->addWidget(m_content);
}

void OverviewSection::showMessage(const QString& text)
{
    showContent([&](QVBoxLayout* column) { column->addWidget(wrappedLabel(text, "faint")); });
}

} // namespace tenscope::ui
