#include "ui/workspace/ModeHistograms.h"

namespace tenscope::ui {

bool ModeHistograms::Known::answers(const Known& question) const
{
    return profile && tensor.lock() == question.tensor.lock() && selection == question.selection &&
           summed == question.summed;
}

ModeHistograms::ModeHistograms(Workspace& workspace) : m_workspace(workspace)
{
    connect(&workspace, &Workspace::frameChanged, this, &ModeHistograms::request);
    connect(&workspace, &Workspace::currentChanged, this, [this] {
        m_workspace.jobs().stop({this, Lane::Purpose::Panel});
        m_known.clear();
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
    std::vector<Known> wanted(loaded.tensor->order(), {loaded.tensor, document->plane()->selection,
                                                       summedPart(document->view(), *loaded.tensor, loaded.summary)});
    bool complete = wanted.size() == m_known.size();
    for (std::size_t mode = 0; mode < wanted.size(); ++mode) {
        wanted[mode].selection[mode] = {0, loaded.tensor->shape()[mode]};
        wanted[mode].profile =
            mode < m_known.size() && m_known[mode].answers(wanted[mode]) ? m_known[mode].profile : nullptr;
        complete = complete && wanted[mode].profile;
    }
    if (complete) {
        m_workspace.jobs().stop({this, Lane::Purpose::Panel});
        return;
    }
    const auto work = [this, wanted, tensor = loaded.tensor](const JobContext& context) {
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
