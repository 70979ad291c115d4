#pragma once

#include "core/platform/LocalSocket.h"
#include "core/recipe/Loading.h"

#include <future>
#include <thread>

namespace tenscope {

/// What a sender asks of the view: options by their flags' names, without the dashes, and counting as NumPy does.
using SentView = std::map<std::string, std::string>;

/// Throws a UsageError for options that do not exist or do not fit. Axes and a selection need the steps to be applied.
Recipe withSentView(Recipe recipe, const SentView& view, const Context& context = {});

/// Takes messages at a socket, on threads of its own. See docs/protocol.md.
class Reception {
public:
    static constexpr std::size_t kMostConnections = 64;

    /// These are called on those threads. They may throw an Error, which the sender is told.
    struct Host {
        std::function<MemoryBudget()> budget;
        std::function<void(const std::string& name, const ReadResult& tensor, const SentView& view, const Context&)>
            show;
        /// A stop hangs up on the program whose function it is, which may then end.
        std::function<void(const Source& function, const std::stop_source& hangUp)> tune;
        /// The last version under that name, with its steps. Unset if there is none.
        std::function<std::optional<Input>(const std::string& name, const Context&)> find;
        std::function<void(const std::string& message)> complain;
    };

    Reception(std::unique_ptr<SocketListener> listener, Host host);

private:
    Host m_host;
    std::jthread m_thread;
};

/// Waits for a result from another thread, as long as the context is not stopped.
template <class Result>
Result awaited(std::future<Result> result, const Context& context)
{
    while (result.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
        context.checkpoint();
    }
    return result.get();
}

} // namespace tenscope
