#include "ui/shell/StartPage.h"

#include "core/lab/TacoFolder.h"
#include "core/recipe/RecipeLoader.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/Picture.h"
#include "ui/shell/Samples.h"
#include "ui/widgets/Widgets.h"

#include <QDir>
#include <QEvent>
#include <QGridLayout>
#include <QPushButton>

#include <utility>

namespace tenscope::ui {
namespace {

constexpr int kThumbnailSide = 112;

QPushButton* styledButton(const QString& text, const char* role)
{
    auto* button = new QPushButton(text);
    button->setObjectName(text);
    button->setProperty("role", QString::fromLatin1(role));
    button->setCursor(Qt::PointingHandCursor);
    return button;
}

} // namespace

StartPage::StartPage(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_column(new QVBoxLayout), m_lists(new QGridLayout)
{
    QPushButton* open = styledButton(tr("Open…"), "primary");
    QPushButton* generate = styledButton(tr("Generate"), "large");
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(10);
    buttons->addWidget(open);
    buttons->addWidget(generate);
    buttons->addWidget(plainLabel(tr("or drop a tensor file here"), "faint"), 1);

    m_column->setSpacing(8);
    m_column->addStretch(2);
    m_column->addWidget(plainLabel(QStringLiteral("Tenscope"), "title"));
    m_column->addWidget(plainLabel(tr("See the structure of sparse tensors, whatever their order and size."), "faint"));
    m_column->addSpacing(12);
    m_column->addLayout(buttons);
    m_column->addSpacing(20);
    m_column->addWidget(plainLabel(tr("Samples"), "heading"));
    m_column->addLayout(makeSampleRow());
    m_column->addSpacing(14);
    m_column->addLayout(m_lists, 20);
    m_column->addStretch(3);
    auto* centered = new QHBoxLayout(this);
    centered->addStretch(1);
    centered->addLayout(m_column);
    centered->addStretch(1);
    refreshRecentFiles();

    connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
    connect(generate, &QPushButton::clicked, this, [this] { m_workspace.opener().generate(generators().front()); });
    connect(&workspace.recentFiles(), &RecentFiles::changed, this, &StartPage::refreshRecentFiles);
}

QLayout* StartPage::makeSampleRow()
{
    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    for (const Sample& sample : samples()) {
        auto* button = new QToolButton;
        button->setObjectName(sample.title);
        button->setProperty("role", QStringLiteral("sample"));
        button->setText(sample.title);
        button->setAccessibleDescription(sample.point);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize({kThumbnailSide, kThumbnailSide});
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QToolButton::clicked, this,
                [this, recipe = sample.recipe] { m_workspace.open(recipe, true); });
        QLabel* point = wrappedLabel(sample.point, "small");
        point->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
        point->setFixedHeight((2 * fontMetrics().lineSpacing()) + 4);
        row->addWidget(stacked(button, point, point, false));
        m_samples.emplace_back(button, sample.recipe.panels().back());
    }
    return row;
}

bool StartPage::event(QEvent* event)
{
    if (event->type() == QEvent::Show || (event->type() == QEvent::PaletteChange && isVisible())) {
        drawThumbnails();
        refreshTacoFiles();
    }
    return QWidget::event(event);
}

void StartPage::drawThumbnails()
{
    const qreal ratio = devicePixelRatioF();
    const auto side = static_cast<int>(kThumbnailSide * ratio);
    for (auto [button, recipe] : m_samples) {
        recipe.figure = {.size = {side, side}, .bare = true};
        recipe.figure.paper = backgroundOf(palette()) == Background::Dark ? Paper::Dark : Paper::Light;
        const auto work = [button, recipe, ratio](const JobContext& context) {
            QImage thumbnail =
                pictureOf(recipe, RecipeLoader(0).load(recipe, recipe.figure.size, context), context).image();
            thumbnail.setDevicePixelRatio(ratio);
            context.deliver([button, thumbnail] { button->setIcon(QPixmap::fromImage(thumbnail)); });
        };
        m_workspace.jobs().submit({button, Lane::Purpose::Panel},
                                  {tr("Drawing the samples"), Job::Earlier::Stop, work});
    }
}

void StartPage::refreshRecentFiles()
{
    showFiles(m_recent, 0, tr("Recent files"), RecentFiles::paths());
}

void StartPage::refreshTacoFiles()
{
    const auto work = [this](const JobContext& context) {
        QStringList paths;
        std::ranges::transform(listTacoTensors(), std::back_inserter(paths), fromPath);
        context.deliver([this, paths] { showFiles(m_taco, 1, tr("In TACO's tensor folder"), paths); });
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Panel}, {tr("Listing TACO's folder"), Job::Earlier::Stop, work});
}

void StartPage::showFiles(QWidget*& list, int column, const QString& heading, const QStringList& paths)
{
    constexpr qsizetype kMostListed = 500;
    if (list != nullptr) {
        list->hide();
        std::exchange(list, nullptr)->deleteLater();
    }
    if (paths.isEmpty()) {
        return;
    }
    auto* links = new QWidget;
    auto* grid = new QGridLayout(links);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    for (int row = 0; const QString& path : paths.mid(0, kMostListed)) {
        const QFileInfo file(path);
        const QString name = fontMetrics().elidedText(file.fileName(), Qt::ElideMiddle, 190);
        QPushButton* link = styledButton(QString(name).replace(u'&', QStringLiteral("&&")), "link");
        link->setToolTip(plainToolTip(path));
        connect(link, &QPushButton::clicked, this, [this, path] { m_workspace.opener().openFile(path); });
        grid->addWidget(link, row, 0);
        grid->addWidget(plainLabel(fontMetrics().elidedText(file.dir().dirName(), Qt::ElideMiddle, 110), "faint"), row,
                        1);
        grid->setRowStretch(row, 0);
        grid->setRowStretch(++row, 1);
    }
    list = new QWidget;
    list->setMaximumHeight(11 * fontMetrics().height());
    auto* both = new QVBoxLayout(list);
    both->setContentsMargins(0, 0, 0, 0);
    both->addWidget(plainLabel(heading, "heading"));
    both->addWidget(scrolling(links));
    m_lists->addWidget(list, 0, column);
}

} // namespace tenscope::ui
