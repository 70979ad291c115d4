#pragma once

#include "core/recipe/Options.h"
#include "ui/workspace/Workspace.h"

class QFormLayout;
class QHBoxLayout;

namespace tenscope::ui {

/// The controls of the options that the table gives one place in the window.
class OptionControls : public QObject {
    Q_OBJECT

public:
    /// Controls for the current document's view, which they edit and follow.
    OptionControls(Option::Place place, Workspace& workspace, QObject* parent);
    /// Controls that send edited() for each key that is typed, and are filled with show().
    OptionControls(std::span<const Option* const> options, QObject* parent);

    void addTo(QFormLayout* form);
    void addTo(QHBoxLayout* row);
    QWidget* controlFor(std::string_view key) const;

    void show(const Option::Shown& shown);

signals:
    void edited(const Option& option, const std::string& text);

private:
    using Edit = std::function<void(const Option&, const std::string&)>;

    void makeControls(std::span<const Option* const> options, Workspace* workspace, const Edit& edit);

    std::vector<std::pair<const Option*, QWidget*>> m_controls;
    QFormLayout* m_form = nullptr;
};

} // namespace tenscope::ui
