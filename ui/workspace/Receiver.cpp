#include "ui/workspace/Receiver.h"

#include "core/source/SentSource.h"
#include "ui/figure/QtText.h"
#include "ui/workspace/Workspace.h"

#include <numeric>
#include <utility>

namespace tenscope::ui {

Receiver::Receiver(Workspace& workspace) : m_workspace(workspace), m_budget(workspace.jobs().budget().bytes())
{
    m_retry.setInterval(1000);
    m_refresh.setInterval(15);
    m_refresh.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, &Receiver::tryToListen);
    connect(&m_refresh, &QTimer::timeout, this, &Receiver::refresh);
    connect(&workspace, &Workspace::aboutToClose, this, [this](const Document* document) {
        if (const auto own = std::ranges::find(m_timelines, document,
                                               [](const auto& named) { return named.second.document.data(); });
            own != m_timelines.end()) {
            own->second.hangUp.request_stop();
            m_timelines.erase(own);
        }
    });
}

Receiver::~Receiver() = default;

template <class Work>
auto Receiver::ask(const Context& context, Work work)
{
    const auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
    std::future result = task->get_future();
    QMetaObject::invokeMethod(this, [task] { (*task)(); }, Qt::QueuedConnection);
    return awaited(std::move(result), context);
}

/// A sender of small tensors may run ahead of the frames. Beyond that it waits, and so cannot flood the window.
void Receiver::queue(const std::string& name, const ReadResult& tensor, const SentView& view, const Context& context)
{
    constexpr std::size_t kSmallBytes = std::size_t{256} << 10U;
    constexpr int kMostQueued = 128;
    if (tensor.tensor->memoryBytes() > kSmallBytes || m_queued >= kMostQueued) {
        ask(context, [=, this] { take(name, tensor, view); });
        return;
    }
    ++m_queued;
    QMetaObject::invokeMethod(
        this,
        [=, this] {
            --m_queued;
            m_workspace.messages().attempt([&] { take(name, tensor, view); });
        },
        Qt::QueuedConnection);
}

Reception::Host Receiver::host()
{
    const auto find = [this](const std::string& name) -> std::optional<Input> {
        const auto found = m_timelines.find(name);
        if (found == m_timelines.end()) {
            return std::nullopt;
        }
        const Timeline& timeline = found->second;
        Input input = timeline.document != nullptr ? timeline.document->recipe().input : Input();
        input.source = timeline.versions.empty() ? input.source : timeline.versions.back().source;
        return input;
    };

    return {.budget = [this] { return MemoryBudget(m_budget); },
            .show = std::bind_front(&Receiver::queue, this),
            .tune =
                [this](const Source& function, const std::stop_source& hangUp) {
                    QMetaObject::invokeMethod(
                        this, [=, this] { m_workspace.messages().attempt([&] { takeFunction(function, hangUp); }); },
                        Qt::QueuedConnection);
                },
            .find = [this, find](const std::string& name,
                                 const Context& context) { return ask(context, [=] { return find(name); }); },
            .complain =
                [this](const std::string& message) {
                    QMetaObject::invokeMethod(
                        this,
                        [=, this] {
                            emit m_workspace.messages().failed(tr("A message was refused: %1").arg(toQt(message)));
                        },
                        Qt::QueuedConnection);
                }};
}

void Receiver::setListening(bool listens)
{
    m_reception.reset();
    listens ? m_retry.start() : m_retry.stop();
    if (listens) {
        tryToListen();
    }
}

void Receiver::tryToListen()
{
    const bool mayWork = m_workspace.messages().attempt([this] {
        if (auto listener = SocketListener::open(windowSocketPath())) {
            m_reception = std::make_unique<Reception>(std::move(listener), host());
        }
    });
    if (m_reception || !mayWork) {
        m_retry.stop();
    }
}

Receiver::Timeline& Receiver::timelineFor(const std::string& name)
{
    if (!m_timelines.contains(name) && m_timelines.size() == kMostNames) {
        throw LimitError("the window holds 1,024 names already; close some, or send under one of them");
    }
    return m_timelines[name];
}

void Receiver::take(const std::string& name, const ReadResult& tensor, const SentView& view)
{
    Timeline& timeline = timelineFor(name);
    timeline.hangUp.request_stop();
    ++timeline.count;
    timeline.versions.push_back(
        {sentSource(name, timeline.count, tensor), timeline.count, tensor.tensor->memoryBytes()});
    timeline.isViewNew = std::exchange(timeline.view, view) != view || timeline.isViewNew;
    dropOldVersions();
    if (timeline.document == nullptr) {
        timeline.document = m_workspace.openBeside(withSentView({{timeline.versions.back().source}}, view), nullptr);
        timeline.isViewNew = false;
    } else if (!m_refresh.isActive()) {
        m_refresh.start();
    }
}

void Receiver::takeFunction(const Source& function, const std::stop_source& hangUp)
{
    Timeline& timeline = timelineFor(function->name());
    std::exchange(timeline.hangUp, hangUp).request_stop();
    timeline.versions.clear();
    if (timeline.document == nullptr) {
        timeline.document = m_workspace.openBeside({{function}}, nullptr);
    } else {
        timeline.document->follow({{function, timeline.document->recipe().input.steps},
                                   timeline.document->recipe().view,
                                   timeline.document->recipe().figure});
    }
    emit versionsChanged();
}

/// The versions may take a quarter of the budget. Those of the name that has the most go first, but never its last.
void Receiver::dropOldVersions()
{
    const auto bytesOf = [](const Timeline& timeline) {
        return std::transform_reduce(timeline.versions.begin(), timeline.versions.end(), std::uint64_t{0}, std::plus(),
                                     std::mem_fn(&Version::bytes));
    };
    for (;;) {
        std::uint64_t bytes = 0;
        std::size_t count = 0;
        for (const auto& [name, timeline] : m_timelines) {
            bytes += bytesOf(timeline);
            count += timeline.versions.size();
        }
        auto& [name, largest] = *std::ranges::max_element(m_timelines, {}, [&](const auto& named) {
            const Timeline& own = named.second;
            return own.versions.size() < 2 ? 0 : (count > kMostVersions ? own.versions.size() : bytesOf(own));
        });
        if ((bytes <= m_budget / 4 && count <= kMostVersions) || largest.versions.size() < 2) {
            return;
        }
        largest.versions.pop_front();
        if (!std::exchange(m_hasToldOfDropping, true)) {
            emit m_workspace.messages().mentioned(
                tr("The oldest versions of %1 are dropped, to save memory").arg(toQt(name)));
        }
    }
}

void Receiver::refresh()
{
    for (auto& [name, timeline] : m_timelines) {
        Document* document = timeline.document;
        if (document == nullptr || timeline.versions.empty() || !timeline.followsLast ||
            document->recipe().input.source == timeline.versions.back().source) {
            continue;
        }
        // A version that is on its way is drawn before the next is taken up.
        if (m_workspace.jobs().isBusy({document, Lane::Purpose::Load}) || document->isDrawing()) {
            m_refresh.start();
        } else {
            show(timeline, timeline.versions.size() - 1, comparesWithPrevious(*document));
        }
    }
    emit versionsChanged();
}

void Receiver::show(Timeline& timeline, std::size_t place, bool compares)
{
    Recipe recipe = timeline.document->recipe();
    recipe.input.source = timeline.versions.at(place).source;
    if (compares) {
        recipe.reference = {timeline.versions[place - std::min<std::size_t>(place, 1)].source, recipe.input.steps};
    } else if (comparesWithPrevious(*timeline.document)) {
        recipe.reference.reset();
    }
    timeline.followsLast = place + 1 == timeline.versions.size();
    if (timeline.followsLast && std::exchange(timeline.isViewNew, false)) {
        m_workspace.messages().attempt([&] { recipe = withSentView(recipe, timeline.view); });
    }
    timeline.document->follow(recipe);
}

const std::deque<Receiver::Version>& Receiver::versionsOf(const Document* document) const
{
    static const std::deque<Version> kNone;
    const auto found = document != nullptr ? m_timelines.find(document->recipe().input.name()) : m_timelines.end();
    return found != m_timelines.end() && found->second.document == document ? found->second.versions : kNone;
}

std::size_t Receiver::placeOf(const Document& document) const
{
    const std::deque<Version>& versions = versionsOf(&document);
    const auto shown = std::ranges::find(versions, document.recipe().input.source, &Version::source);
    return shown != versions.end() ? shown - versions.begin() : 0;
}

void Receiver::showVersion(Document& document, std::size_t place)
{
    if (place < versionsOf(&document).size()) {
        show(m_timelines.at(document.recipe().input.name()), place, comparesWithPrevious(document));
    }
}

bool Receiver::comparesWithPrevious(const Document& document) const
{
    const std::optional<Input>& reference = document.recipe().reference;
    return reference && reference->source->isSent() && reference->name() == document.recipe().input.name() &&
           m_workspace.comparer().reference() == nullptr;
}

void Receiver::setComparingWithPrevious(Document& document, bool compares)
{
    if (!versionsOf(&document).empty()) {
        m_workspace.comparer().end();
        show(m_timelines.at(document.recipe().input.name()), placeOf(document), compares);
    }
}

PictureSeries Receiver::seriesOf(const Document& document) const
{
    const auto recipeOf = [versions = versionsOf(&document), shown = document.shownRecipe(),
                           compares = comparesWithPrevious(document)](std::size_t place) {
        Recipe recipe = shown;
        recipe.input.source = versions[place].source;
        recipe.reference = compares
                               ? Input{versions[place - std::min<std::size_t>(place, 1)].source, recipe.input.steps}
                               : recipe.reference;
        recipe.figure.title = recipe.figure.title.value_or(recipe.input.name());
        recipe.figure.captions = {"version " + std::to_string(versions[place].number)};
        return recipe;
    };
    return seriesOfRecipes(versionsOf(&document).size(), recipeOf, {});
}

} // namespace tenscope::ui
