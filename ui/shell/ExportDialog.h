#pragma once

#include "ui/workspace/FigureDraft.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace tenscope::ui {

class OptionControls;

/// The options of a figure, beside a preview. It starts as what is on screen.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(QWidget* window, Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeForm();
    QLineEdit* addField(const QString& name, const QString& hint, const QString& help);
    QCheckBox* addSwitch(const QString& text, const QString& help);
    void applyPreset(int preset);
    void showOptions(const FigureOptions& figure);
    /// Throws an Error for what cannot be read.
    FigureOptions chosen() const;
    void redraw();
    void showPreview(const QImage& preview);
    void showTrouble(const QString& message);
    void askForName();

    Workspace& m_workspace;
    FigureDraft m_draft;
    /// The presets that are not the library's: what is on screen, and perhaps the recipe's own.
    std::vector<FigureOptions> m_ownPresets;
    /// The options as they are set, but for what is typed as the size and the dpi.
    Recipe m_chosen;
    QFormLayout* m_form = nullptr;
    QComboBox* m_preset = nullptr;
    OptionControls* m_controls = nullptr;
    QLineEdit* m_size = nullptr;
    QLineEdit* m_dpi = nullptr;
    QCheckBox* m_overlays = nullptr;
    QCheckBox* m_allSlices = nullptr;
    QCheckBox* m_recipe = nullptr;
    QLabel* m_preview;
    QLabel* m_caption;
    QPushButton* m_save = nullptr;
};

} // namespace tenscope::ui
