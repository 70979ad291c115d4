#include "ui/workspace/MemberModel.h"

#include "ui/figure/QtText.h"

#include <QIcon>
#include <QPainter>

namespace tenscope::ui {
namespace {

/// All icons are equally large, so that the names line up.
QImage iconOf(const QImage& thumbnail)
{
    constexpr int kSide = 2 * MemberModel::kIconSide;
    QImage icon(kSide, kSide, QImage::Format_ARGB32_Premultiplied);
    icon.fill(Qt::transparent);
    if (!thumbnail.isNull()) {
        const QImage small = thumbnail.scaled(kSide, kSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        QPainter(&icon).drawImage((kSide - small.width()) / 2, (kSide - small.height()) / 2, small);
    }
    icon.setDevicePixelRatio(2);
    return icon;
}

} // namespace

MemberModel::MemberModel(TensorFileSource file, JobRunner& jobs) : m_file(std::move(file))
{
    m_file.options.member.clear();
    const auto work = [this, surveyed = m_file](const JobContext& context) {
        std::size_t count = 0;
        surveyMembers(surveyed, KernelOverlay::parse("groups=2:4"), context,
                      [&](const MemberFacts& facts, const LoadedTensor& loaded) {
                          Row row{facts, {}, {}};
                          if (++count <= kMostContactTiles) {
                              row.thumbnail = thumbnailOf(loaded, facts.density < 0.9 ? Show::Density : Show::Auto,
                                                          {context.memory, context.stop});
                              row.icon = iconOf(row.thumbnail);
                          }
                          context.deliver([this, row] {
                              beginInsertRows({}, rowCount({}), rowCount({}));
                              m_rows.push_back(row);
                              endInsertRows();
                          });
                      });
    };
    jobs.submit({this, Lane::Purpose::Search},
                {tr("Reading the arrays"), Job::Earlier::Stop, work,
                 [this](const QString& message) { emit finished(message); }, [this] { emit finished(tr("Stopped")); },
                 [this] { emit finished({}); }});
}

int MemberModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int MemberModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString MemberModel::textAt(int row, int column) const
{
    const MemberFacts& facts = m_rows.at(row).facts;
    if (column == Name || !facts.shape) {
        return column == Name ? toQt(facts.name) : (column == Sizes ? tr("cannot be read") : QString());
    }
    switch (column) {
    case Sizes: return toQt(facts.shape->toString(" × "));
    case Entries: return toQt(formatCount(facts.entries));
    case Density: return toQt(formatShare(facts.density));
    default: break;
    }
    if (!facts.brokenGroups || facts.shape->order() < 2) {
        return {};
    }
    return facts.brokenGroups == 0U ? tr("yes") : tr("no, %1 broken").arg(toQt(formatCount(*facts.brokenGroups)));
}

QVariant MemberModel::data(const QModelIndex& index, int role) const
{
    const Row& row = m_rows.at(index.row());
    const MemberFacts& facts = row.facts;
    switch (role) {
    case Qt::DisplayRole: return textAt(index.row(), index.column());
    case Qt::DecorationRole: return index.column() == Name ? QIcon(QPixmap::fromImage(row.icon)) : QVariant();
    case Qt::ToolTipRole: return facts.trouble.empty() ? QVariant() : plainToolTip(toQt(facts.trouble));
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(Qt::AlignVCenter | (index.column() == Name ? Qt::AlignLeft : Qt::AlignRight));
    case kSortRole: // The rows come in the order of their names. Those with the most broken groups sort first.
        return std::array{static_cast<double>(index.row()), facts.shape ? static_cast<double>(facts.shape->cells()) : 0,
                          static_cast<double>(facts.entries), facts.density,
                          -static_cast<double>(facts.brokenGroups.value_or(0))}
            .at(index.column());
    default: return {};
    }
}

QVariant MemberModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole) {
        // The arrow of the sorted column stands at the right.
        return QVariant::fromValue(Qt::AlignVCenter | Qt::AlignLeft);
    }
    return orientation == Qt::Horizontal && role == Qt::DisplayRole
               ? QStringList{tr("name"), tr("shape"), tr("entries"), tr("density"), tr("keeps 2:4")}.value(section)
               : QVariant();
}

bool MemberModel::nearlyKeepsGroups(int row) const
{
    const MemberFacts& facts = m_rows.at(row).facts;
    // Of random patterns with half their cells, a third of the groups are broken.
    return facts.shape && facts.shape->order() == 2 && facts.brokenGroups > 0U && facts.density > 0.4 &&
           100 * facts.brokenGroups.value_or(0) <= facts.entries;
}

Recipe MemberModel::recipeAt(int row) const
{
    TensorFileSource source = m_file;
    source.options.member = m_rows.at(row).facts.name;
    Recipe recipe{{source}};
    recipe.view.kernelOverlay = nearlyKeepsGroups(row) ? KernelOverlay::parse("groups=2:4") : KernelOverlay();
    return recipe;
}

QString MemberModel::totalOf(const std::vector<int>& rows) const
{
    std::uint64_t entries = 0;
    long double cells = 0;
    for (const int row : rows) {
        const MemberFacts& facts = m_rows.at(row).facts;
        entries += facts.entries;
        cells += facts.shape ? facts.shape->cells() : 0;
    }
    const QString arrays = toQt(counted(m_rows.size(), "array", "arrays"));
    return tr("%1 with %2, a density of %3")
        .arg(rows.size() < m_rows.size() ? tr("%1 of %2").arg(rows.size()).arg(arrays) : arrays,
             toQt(counted(entries, "entry", "entries")),
             toQt(formatShare(cells > 0 ? static_cast<double>(entries / cells) : 0)));
}

ContactTile MemberModel::tileAt(int row) const
{
    const MemberFacts& facts = m_rows.at(row).facts;
    QStringList parts{textAt(row, Sizes), textAt(row, Density),
                      facts.brokenGroups == 0U && !textAt(row, Groups).isEmpty() ? QStringLiteral("2:4") : QString()};
    parts << (nearlyKeepsGroups(row) ? tr("2:4 broken") : QString());
    parts.removeAll(QString());
    return {m_rows.at(row).thumbnail, textAt(row, Name), parts.join(QStringLiteral("  ·  "))};
}

} // namespace tenscope::ui
