#include "app/commands/Commands.h"
#include "app/flags/SourceFlags.h"
#include "core/io/message/Channel.h"
#include "core/platform/ChildProcess.h"

#include <QProcess>

#include <thread>

namespace tenscope::app {
namespace {

/// Starts a window if there is none.
std::unique_ptr<SocketConnection> connectToWindow(const Context& context)
{
    constexpr std::chrono::milliseconds kPause(10);
    auto connection = SocketConnection::open(windowSocketPath());
    if (connection) {
        return connection;
    }
    QProcess window;
    window.setProgram(QString::fromStdString(ownProgram()));
    window.setArguments({QStringLiteral("--receive")});
    window.setStandardInputFile(QProcess::nullDevice());
    window.setStandardOutputFile(QProcess::nullDevice());
    window.setStandardErrorFile(QProcess::nullDevice());
    qint64 process = 0;
    window.startDetached(&process);
    for (auto waited = kPause; !connection && waited < SocketConnection::kPatience; waited += kPause) {
        context.checkpoint();
        const bool hasEnded = !isRunning(static_cast<int>(process));
        std::this_thread::sleep_for(kPause);
        connection = SocketConnection::open(windowSocketPath());
        if (hasEnded) {
            break;
        }
    }
    return connection
               ? std::move(connection)
               : throw Error("no window receives tensors, and none could be started; 'tenscope --receive' tells why");
}

} // namespace

Action declareSend(const Flags& flags)
{
    struct Given {
        std::string source;
        std::string name;
        SourceFlags reading;
    };
    auto given = std::make_shared<Given>();
    flags.text("SOURCE", " ", kSourceHelp, given->source, true);
    flags.text("--name", "NAME",
               "Its name in the window; a name that is there gets a new version (default: the file's)", given->name,
               false);
    given->reading.declare(flags);
    return [given](Console& console) {
        const Input input = given->reading.allowedRecipeFor(given->source, console.context()).input;
        const TensorPtr tensor = console.load(input).tensor;
        Channel channel(connectToWindow(console.context()), console.context());
        writeMessageTensor({{"do", "show"}, {"name", given->name.empty() ? input.name() : given->name}}, *tensor,
                           channel, console.context());
        if (const MessageHeader answer = readMessageHeader(channel); !answer.contains("ok")) {
            throw Error("the window refused it: " + printable(answer.value("error", "")));
        }
    };
}

} // namespace tenscope::app
