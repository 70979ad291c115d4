#pragma once

#include "ui/workspace/FigureDraft.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QProgressBar;

namespace tenscope::ui {

class FigurePreview;
class OptionControls;

/// The options of a figure or an animation, beside its preview. They stay with the tensor. The dialog stays open until
/// the file is written, and closing it cancels that.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(QWidget* window, Workspace& workspace);

    void done(int result) override;

private:
    QWidget* makeForm();
    void addSeriesRows();
    QLayout* makeButtons();
    QLineEdit* addField(const QString& name, const QString& hint, const QString& help);
    void addSwitch(const QString& text, const QString& help, bool& choice, bool applies);

    /// Runs an edit of a control. While one has text that is refused, there is no preview.
    void change(const QObject* control, const std::function<void()>& edit);
    void applyPreset(int preset);
    void applySize();
    void showOptions();
    void redraw();
    void showPreview(const FigureDraft::Preview& preview);
    void showStatus(const QString& text, bool isError);
    void save(const QString& path);

    Workspace& m_workspace;
    FigureDraft m_draft;
    /// The presets that are not the library's: what is on screen, and perhaps the tensor's own.
    std::vector<FigureOptions> m_ownPresets;
    std::map<const QObject*, QString> m_refusals;
    FigurePreview* m_preview;
    QLabel* m_status;
    QProgressBar* m_progress;
    QFormLayout* m_form = nullptr;
    QComboBox* m_preset = nullptr;
    QComboBox* m_along = nullptr;
    QLineEdit* m_range = nullptr;
    QLineEdit* m_size = nullptr;
    QLineEdit* m_dpi = nullptr;
    OptionControls* m_controls = nullptr;
    OptionControls* m_animation = nullptr;
    QPushButton* m_save = nullptr;
};

} // namespace tenscope::ui
