#pragma once

#include "core/ops/Steps.h"

#include <QWidget>

class QFormLayout;

namespace tenscope::ui {

/// A field or a list for each argument of a step.
class StepForm : public QWidget {
    Q_OBJECT

public:
    /// `info` is that of the tensor to which the step applies; without it, modes are typed and not picked.
    StepForm(const Step& step, const TensorInfo* info, const std::vector<std::string>& arguments);

    /// The step as it would be typed.
    QString text() const;

    /// Gives the keys to the first field that is empty.
    void focusFirstField();

signals:
    void edited();
    void returnPressed();

private:
    QWidget* addList(QFormLayout* form, const QString& name, const QList<std::pair<QString, QString>>& items,
                     const QString& chosen);
    QWidget* addField(QFormLayout* form, const QString& name, const Step::Argument& argument, const QString& text);

    const Step& m_step;
    std::vector<QWidget*> m_controls;
};

} // namespace tenscope::ui
