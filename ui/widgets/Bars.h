#pragma once

#include <QWidget>

#include <cstdint>
#include <vector>

namespace tenscope::ui {

/// A small histogram with the ends of its axis below it. Each bar has a tooltip.
class Bars : public QWidget {
    Q_OBJECT

public:
    struct Bar {
        std::uint64_t count;
        QString meaning;
    };

    Bars(const QString& name, std::vector<Bar> bars, QString first, QString last);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Bar> m_bars;
    QString m_first;
    QString m_last;
};

} // namespace tenscope::ui
