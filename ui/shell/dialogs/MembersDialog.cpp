#include "ui/shell/dialogs/MembersDialog.h"

#include "ui/figure/QtText.h"
#include "ui/figure/export/PictureFile.h"
#include "ui/widgets/Widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

namespace tenscope::ui {

MembersDialog::MembersDialog(QWidget* window, Workspace& workspace, const TensorFileSource& file)
    : QDialog(window), m_workspace(workspace),
      m_name(fromPath(file.path.has_filename() ? file.path.filename() : file.path.parent_path().filename())),
      m_members(file, workspace.jobs())
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("The Arrays in %1").arg(m_name));
    resize(QSize(780, 620).boundedTo(window->size() - QSize(40, 40)));
    m_shown.setSourceModel(&m_members);
    m_shown.setSortRole(MemberModel::kSortRole);
    m_shown.setFilterCaseSensitivity(Qt::CaseInsensitive);

    auto* filter = new QLineEdit;
    filter->setObjectName(tr("Filter"));
    filter->setAccessibleName(filter->objectName());
    filter->setPlaceholderText(tr("Only names that hold this text"));
    connect(filter, &QLineEdit::textChanged, &m_shown, &QSortFilterProxyModel::setFilterFixedString);
    QLabel* status = plainLabel(tr("Reading…"), "faint");
    connect(&m_members, &MemberModel::finished, status, [this, status, filter](const QString& trouble) {
        const auto showTotal = [this, status] {
            status->setText(tr("%1. Click one to open it.").arg(m_members.totalOf(shownRows())));
        };
        if (trouble.isEmpty()) {
            connect(filter, &QLineEdit::textChanged, status, showTotal);
            showTotal();
        } else {
            status->setText(trouble);
        }
    });
    status->setWordWrap(true);
    auto* foot = new QHBoxLayout;
    foot->addWidget(status, 1);
    for (const auto& [text, slot] :
         {std::pair<QString, void (MembersDialog::*)()>{tr("Export Contact Sheet…"), &MembersDialog::askToExport},
          {tr("Close"), &MembersDialog::reject}}) {
        auto* button = new QPushButton(text);
        button->setObjectName(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, slot);
        foot->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->addWidget(filter);
    column->addWidget(makeTable());
    column->addLayout(foot);
}

QWidget* MembersDialog::makeTable()
{
    auto* table = new QTreeView;
    table->setObjectName(tr("Arrays"));
    table->setAccessibleName(table->objectName());
    table->setModel(&m_shown);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setIconSize({MemberModel::kIconSide, MemberModel::kIconSide});
    table->setAllColumnsShowFocus(true);
    table->setTextElideMode(Qt::ElideLeft);
    table->setStyleSheet(
        QStringLiteral("QTreeView::item { height: %1px; padding: 2px 6px; }").arg(MemberModel::kIconSide));
    table->setSortingEnabled(true);
    table->sortByColumn(MemberModel::Name, Qt::AscendingOrder);
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(MemberModel::Name, QHeaderView::Stretch);
    // A double click is a click and then an activation, and opens only one tensor.
    const auto open = [this, last = std::make_shared<QDeadlineTimer>()](const QModelIndex& index) {
        if (std::exchange(*last, QDeadlineTimer(QApplication::doubleClickInterval())).hasExpired()) {
            m_workspace.open(m_members.recipeAt(m_shown.mapToSource(index).row()));
        }
    };
    connect(table, &QTreeView::clicked, this, open);
    connect(table, &QTreeView::activated, this, open);
    return table;
}

std::vector<int> MembersDialog::shownRows() const
{
    std::vector<int> rows(m_shown.rowCount());
    for (int row = 0; row < m_shown.rowCount(); ++row) {
        rows[row] = m_shown.mapToSource(m_shown.index(row, 0)).row();
    }
    return rows;
}

void MembersDialog::askToExport()
{
    auto* dialog = new QFileDialog(this, tr("Export Contact Sheet"), {}, tr("Pictures (*.png *.pdf *.svg)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QStringLiteral("png"));
    dialog->selectFile(QFileInfo(m_name).baseName() + QStringLiteral("-arrays.png"));
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        std::vector<ContactTile> tiles;
        for (const int row : shownRows()) {
            tiles.push_back(m_members.tileAt(row));
        }
        const QString title = tiles.size() > kMostContactTiles
                                  ? tr("%1, the first %2 arrays").arg(m_name).arg(kMostContactTiles)
                                  : m_name;
        const auto work = [&messages = m_workspace.messages(), path, tiles, title](const JobContext& context) {
            savePicture(contactSheetOf(tiles, title), toPath(path));
            context.deliver([&messages, path] { emit messages.mentioned(tr("Saved %1").arg(path)); });
        };
        m_workspace.jobs().submit(
            {&m_workspace, Lane::Purpose::Save},
            {tr("Saving the contact sheet"), Job::Earlier::Keep, work, m_workspace.messages().reporter()});
    });
    dialog->open();
}

} // namespace tenscope::ui
