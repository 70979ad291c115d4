#include "ui/workspace/ModeHistograms.h"

namespace tenscope::ui {

bool ModeHistograms::Known::asksAlike(const Known& other) const
{
    return tensor.lock() == other.tensor.lock() && selection == other.selection && summed == other.summed;
}

ModeHistograms::ModeHistograms(Workspace& workspace) : m_workspace(workspace)
{
    connect(&workspace.shown(), &DocumentSignals::frameChanged, this, &ModeHistograms::request);
    connect(&workspace, &Workspace::currentChanged, this, [this] {
        m_workspace.jobs().stop({this, Lane::Purpose::Panel});
        m_known.clear();
        m_wanted.clear();
        m_rest.stop();
    });
    m_rest.setSingleShot(true);
    m_rest.setInterval(250);
    connect(&m_rest, &QTimer::timeout, this, [this] {
        if (const TensorPtr tensor = m_wanted.front().tensor.lock()) {
            count(m_wanted, tensor);
        }
    });
}

std::shared_ptr<const Profile> ModeHistograms::of(std::size_t mode) const
{
    // While a generator is tuned, the last tensor's stays up if it fits.
    const Document* document = m_workspace.current();
    const bool fits = document != nullptr && m_known.size() == document->tensor().order() && mode < m_known.size() &&
                      m_known[mode].selection[mode].size() == document->tensor().shape()[mode];
    return fits ? m_known[mode].profile : nullptr;
}

void ModeHistograms::request()
{
    const Document* document = m_workspace.current();
    if (document == nullptr || document->plane() == nullptr) {
        return;
    }
    const LoadedTensor& loaded = document->loaded();
    if (loaded.stream) {
        m_known.clear();
        return;
    }
    std::vector<Known> wanted(loaded.tensor->order(),
                              {loaded.tensor, document->plane()->selection, summedPart(document->view(), loaded)});
    bool complete = wanted.size() == m_known.size();
    for (std::size_t mode = 0; mode < wanted.size(); ++mode) {
        wanted[mode].selection[mode] = {0, loaded.tensor->shape()[mode]};
        wanted[mode].profile =
            mode < m_known.size() && m_known[mode].asksAlike(wanted[mode]) ? m_known[mode].profile : nullptr;
        complete = complete && wanted[mode].profile;
    }
    if (std::ranges::equal(std::exchange(m_wanted, wanted), wanted, &Known::asksAlike)) {
        return;
    }
    // Scans of a large tensor would take both cores from the frames, so they wait until those have stopped coming.
    constexpr std::size_t kLarge = 4'000'000;
    m_rest.stop();
    if (complete || loaded.tensor->nnz() > kLarge) {
        m_workspace.jobs().stop({this, Lane::Purpose::Panel});
    }
    if (!complete) {
        loaded.tensor->nnz() > kLarge ? m_rest.start() : count(wanted, loaded.tensor);
    }
}

void ModeHistograms::count(const std::vector<Known>& wanted, const TensorPtr& tensor)
{
    const auto work = [this, wanted, tensor](const JobContext& context) {
        std::vector<Known> found = wanted;
        for (std::size_t mode = 0; Known & known : found) {
            known.profile =
                known.profile
                    ? known.profile
                    : std::make_shared<const Profile>(profileOf(*tensor, mode, known.selection, known.summed, context));
            ++mode;
        }
        context.deliver([this, found] {
            m_known = found;
            emit changed();
        });
    };
    m_workspace.jobs().submit({this, Lane::Purpose::Panel}, {tr("Counting"), Job::Earlier::Finish, work});
}

} // namespace tenscope::ui
