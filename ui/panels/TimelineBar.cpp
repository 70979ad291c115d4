#include "ui/panels/TimelineBar.h"

#include "ui/figure/QtText.h"
#include "ui/widgets/Widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QSlider>

namespace tenscope::ui {

TimelineBar::TimelineBar(Workspace& workspace)
    : m_workspace(workspace), m_text(plainLabel()), m_slider(new QSlider(Qt::Horizontal)),
      m_compare(checkBox(tr("changes"), tr("Compare each version with the one before it")))
{
    m_slider->setObjectName(tr("version"));
    m_slider->setAccessibleName(m_slider->objectName());
    m_slider->setToolTip(tr("The versions that were sent. At the last, the picture follows new ones."));
    m_text->setMinimumWidth(fontMetrics().horizontalAdvance(tr("version 000 of 000")));
    QToolButton* animate = textButton(tr("Export Animation…"), tr("Write all versions as a GIF or an MP4"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 8, 4);
    row->setSpacing(10);
    row->addWidget(m_text);
    row->addWidget(m_slider, 1);
    row->addWidget(m_compare);
    row->addWidget(animate);
    hide();
    Receiver& receiver = workspace.receiver();
    connect(m_slider, &QSlider::valueChanged, this,
            [&](int place) { receiver.showVersion(*workspace.current(), place); });
    connect(m_compare, &QCheckBox::clicked, this,
            [&](bool compares) { receiver.setComparingWithPrevious(*workspace.current(), compares); });
    connect(animate, &QToolButton::clicked, this, &TimelineBar::animationRequested);
    connect(&receiver, &Receiver::versionsChanged, this, &TimelineBar::refresh);
    connect(&workspace.shown(), &DocumentSignals::recipeChanged, this, &TimelineBar::refresh);
}

void TimelineBar::refresh()
{
    const Receiver& receiver = m_workspace.receiver();
    const Document* document = m_workspace.current();
    const std::deque<Receiver::Version>& versions = receiver.versionsOf(document);
    setVisible(!versions.empty() && versions.back().number > 1);
    if (isHidden()) {
        return;
    }
    const std::size_t place = receiver.placeOf(*document);
    const std::uint64_t dropped = versions.front().number - 1;
    m_text->setText(tr("version %1 of %2").arg(versions[place].number).arg(versions.back().number) +
                    (dropped > 0 ? tr("; %1 dropped to save memory").arg(dropped) : QString()));
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, static_cast<int>(versions.size()) - 1);
    m_slider->setValue(static_cast<int>(place));
    m_compare->setChecked(receiver.comparesWithPrevious(*document));
}

} // namespace tenscope::ui
