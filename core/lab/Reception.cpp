#include "core/lab/Reception.h"

#include "core/io/message/Channel.h"
#include "core/io/text/TextSample.h"
#include "core/ops/StepText.h"
#include "core/recipe/Options.h"
#include "core/recipe/TypedView.h"
#include "core/source/CommandTemplate.h"
#include "core/source/SentSource.h"
#include "core/tensor/build/TensorBuilder.h"

#include <condition_variable>
#include <deque>
#include <list>

namespace tenscope {
namespace {

constexpr std::chrono::milliseconds kReceptionMoment(50);

ReadResult receiveTensor(const MessageHeader& header, Channel& channel, const Context& context)
{
    TensorBuilder builder(context);
    return builder.finish(readMessageTensor(header, channel, builder, context));
}

/// The calls of one sent function, from the jobs that want them to the thread that has its connection.
class CallQueue {
public:
    struct Call {
        MessageHeader request;
        std::stop_token stop;
        std::promise<ReadResult> result = {};
    };

    ReadResult call(const Settings& settings, std::uint64_t seed, const Context& context)
    {
        std::unique_lock lock(m_mutex);
        std::future result =
            m_calls.emplace_back(MessageHeader{{"do", "run"}, {"settings", settings}, {"seed", seed}}, context.stop)
                .result.get_future();
        if (m_isClosed) {
            m_calls.clear();
        }
        lock.unlock();
        m_changed.notify_one();
        try {
            return awaited(std::move(result), context);
        } catch (const std::future_error&) {
            throw Error("the program with this function has ended");
        }
    }

    /// Waits a moment. Calls that nobody waits for any more are passed over.
    std::optional<Call> next()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait_for(lock, kReceptionMoment, [this] { return !m_calls.empty(); });
        while (!m_calls.empty()) {
            Call call = std::move(m_calls.front());
            m_calls.pop_front();
            if (!call.stop.stop_requested()) {
                return call;
            }
        }
        return std::nullopt;
    }

    void close()
    {
        const std::scoped_lock lock(m_mutex);
        m_isClosed = true;
        m_calls.clear();
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Call> m_calls;
    bool m_isClosed = false;
};

/// One connection: a request and its answer.
class Visit {
public:
    Visit(std::unique_ptr<SocketConnection> connection, const Reception::Host& host, const std::stop_token& stop)
        : m_host(host), m_context{host.budget(), stop}, m_channel(std::move(connection), m_context)
    {
    }

    void run()
    {
        try {
            // A window that only asks whether another is there says nothing.
            if (!m_channel.peek(1).empty()) {
                answer(readMessageHeader(m_channel));
            }
        } catch (const MessageHeader::exception&) {
            refuse("a key of the message's header is missing, or has the wrong type");
        } catch (const std::exception& error) {
            refuse(error.what());
        }
    }

private:
    void refuse(const std::string& cause)
    {
        if (m_context.stop.stop_requested()) {
            return;
        }
        m_host.complain(m_name.empty() ? cause : m_name + ": " + cause);
        try {
            writeMessageHeader({{"error", cause}}, m_channel);
        } catch (const std::exception&) {
            return; // The sender has gone.
        }
    }

    void answer(const MessageHeader& header)
    {
        constexpr std::size_t kLongestName = 1000;
        const std::string action = header.at("do");
        const std::string name = header.at("name");
        m_name = name.size() <= kLongestName ? printable(name) : throw LimitError("a name has at most 1,000 bytes");
        if (action == "show") {
            const ReadResult tensor = receiveTensor(header, m_channel, m_context);
            const auto view = header.value("view", SentView());
            withSentView({{sentSource(m_name, 1, tensor)}}, view, m_context);
            m_host.show(m_name, tensor, view, m_context);
            writeMessageHeader({{"ok", true}}, m_channel);
        } else if (action == "fetch") {
            const std::optional<Input> input = m_host.find(m_name, m_context);
            input ? writeMessageTensor({{"ok", true}}, *loadInput(*input, m_context).tensor, m_channel, m_context)
                  : writeMessageHeader({{"unknown", true}}, m_channel);
        } else if (action == "tune") {
            serveFunction(header.at("parameters"));
        } else {
            throw InputError(0, unknownName("request", action, {"show", "fetch", "tune"}));
        }
    }

    void serveFunction(const MessageHeader& declared)
    {
        constexpr std::size_t kMostParameters = 64;
        if (declared.size() > kMostParameters) {
            throw LimitError("a function has at most 64 parameters");
        }
        std::vector<Parameter> parameters;
        for (const auto& [name, specification] : declared.items()) {
            parameters.push_back(parameterOf(printable(name), specification.get<std::string>()));
        }
        const auto calls = std::make_shared<CallQueue>();
        const std::unique_ptr<CallQueue, void (*)(CallQueue*)> closer(calls.get(),
                                                                      [](CallQueue* queue) { queue->close(); });
        const std::stop_source hangUp;
        writeMessageHeader({{"ok", true}}, m_channel);
        m_host.tune(sentFunctionSource(m_name, parameters, std::bind_front(&CallQueue::call, calls)), hangUp);
        // Between calls, the only news can be that the program has ended.
        while (!hangUp.stop_requested() && !m_context.stop.stop_requested() && !m_channel.hasNews({})) {
            if (auto call = calls->next()) {
                writeMessageHeader(call->request, m_channel);
                while (!m_channel.hasNews(kReceptionMoment) && !hangUp.stop_requested()) {
                    m_context.checkpoint();
                }
                if (hangUp.stop_requested() || m_channel.peek(1).empty()) {
                    return;
                }
                takeResult(*call);
            }
        }
    }

    void takeResult(CallQueue::Call& call)
    {
        const MessageHeader header = readMessageHeader(m_channel);
        if (header.contains("error")) {
            std::string trace;
            std::ranges::for_each(header.value("traceback", std::vector<std::string>()), [&](const std::string& line) {
                trace += (trace.empty() ? "" : "\n") + printable(line);
            });
            call.result.set_exception(
                std::make_exception_ptr(Error(printable(header["error"].get<std::string>()), trace)));
        } else {
            call.result.set_value(receiveTensor(header, m_channel, m_context));
        }
    }

    const Reception::Host& m_host;
    Context m_context;
    Channel m_channel;
    std::string m_name;
};

} // namespace

Recipe withSentView(Recipe recipe, const SentView& view, const Context& context)
{
    TypedView typed{.numbering = Numbering::NumPy};
    for (const auto& [key, text] : view) {
        const auto isNamed = [&](const Option& option) {
            return !option.flag.empty() && (option.flagName() == "--" + key || option.flagName() == "--no-" + key);
        };
        if (key == "axes" || key == "select" || key == "along") {
            (key == "axes" ? typed.axes : (key == "select" ? typed.select : typed.along)) = text;
        } else if (key == "steps") {
            recipe.input.steps.clear();
            for (std::string_view rest = text; !rest.empty();) {
                recipe.input.steps.push_back(storedStep(takeLine(rest), Numbering::NumPy));
            }
        } else if (key == "overlay") {
            recipe.view.kernelOverlay = KernelOverlay::parse(text);
        } else if (const auto option = std::ranges::find_if(pictureOptions(), isNamed);
                   option != pictureOptions().end()) {
            atPlace(key, [&] { option->set(recipe, text); });
        } else {
            throw UsageError("there is no view option " + inQuotes(key));
        }
    }
    if (!typed.axes.empty() || !typed.select.empty() || !typed.along.empty()) {
        recipe.view = typed.appliedTo(recipe.view, loadInput(recipe.input, context).tensor->info());
    }
    return recipe;
}

Reception::Reception(std::unique_ptr<SocketListener> listener, Host host) : m_host(std::move(host))
{
    m_thread = std::jthread([this, listener = std::move(listener)](const std::stop_token& stop) {
        // A future of std::async waits for its thread when it is destroyed.
        std::list<std::future<void>> visits;
        while (!stop.stop_requested()) {
            auto connection = listener->accept();
            visits.remove_if([](const std::future<void>& visit) {
                return visit.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
            });
            if (connection && visits.size() < kMostConnections) {
                visits.push_back(std::async(std::launch::async, [this, stop, own = std::move(connection)]() mutable {
                    Visit(std::move(own), m_host, stop).run();
                }));
            }
        }
    });
}

} // namespace tenscope
