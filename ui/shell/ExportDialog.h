#pragma once

#include "ui/workspace/FigureDraft.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace tenscope::ui {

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
    /// What the fields were last filled from.
    FigureOptions m_base;
    QFormLayout* m_form = nullptr;
    QComboBox* m_preset = nullptr;
    QComboBox* m_paper = nullptr;
    QLineEdit* m_size = nullptr;
    QLineEdit* m_dpi = nullptr;
    QLineEdit* m_title = nullptr;
    QLineEdit* m_modeNames = nullptr;
    QCheckBox* m_heading = nullptr;
    QCheckBox* m_colorBar = nullptr;
    QCheckBox* m_labels = nullptr;
    QCheckBox* m_overlays = nullptr;
    QCheckBox* m_bare = nullptr;
    QCheckBox* m_allSlices = nullptr;
    QCheckBox* m_recipe = nullptr;
    QLabel* m_preview;
    QLabel* m_caption;
    QPushButton* m_save = nullptr;
};

} // namespace tenscope::ui
