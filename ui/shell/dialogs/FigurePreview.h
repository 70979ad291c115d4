#pragma once

#include "ui/workspace/FigureDraft.h"

#include <QLabel>

class QLineEdit;
class QToolButton;

namespace tenscope::ui {

/// A draft's picture, on which a click on the title, an axis's name, the color bar's text or a caption edits it.
class FigurePreview : public QLabel {
    Q_OBJECT

public:
    explicit FigurePreview(FigureDraft& draft);

    void showPreview(const FigureDraft::Preview& preview);

    /// In place of the picture.
    void showMessage(const QString& message);

    /// The device pixels that a picture may take.
    QSize room() const { return size().shrunkBy({10, 10, 10, 10}) * devicePixelRatioF(); }

signals:
    void edited();
    void resized();

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void edit(const Scene::Text& text, const QRect& place);

    FigureDraft& m_draft;
    std::vector<QToolButton*> m_buttons;
    QLineEdit* m_editor;
    std::optional<Scene::Text> m_edited;
};

} // namespace tenscope::ui
