#include "core/platform/LocalSocket.h"

#include "core/base/Text.h"

#include <cerrno>

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

namespace tenscope {
namespace {

constexpr std::chrono::milliseconds kSocketMoment(50);

/// Calls bind() or connect().
int addressSocket(int (*call)(int, const sockaddr*, socklen_t), int descriptor, const std::filesystem::path& path)
{
    sockaddr_un address{AF_UNIX, {}};
    if (path.native().size() >= sizeof address.sun_path) {
        throw UsageError("the socket's path is longer than 107 bytes: " + printable(path.string()));
    }
    path.native().copy(address.sun_path, sizeof address.sun_path);
    return call(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

int newSocket()
{
    return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

bool isOwnUserAt(int descriptor)
{
    ucred peer{};
    socklen_t size = sizeof peer;
    return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

bool isSocketReady(int descriptor, short event, std::chrono::milliseconds wait)
{
    pollfd request{descriptor, event, 0};
    return poll(&request, 1, static_cast<int>(wait.count())) > 0;
}

} // namespace

std::filesystem::path windowSocketPath()
{
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string(value != nullptr ? value : "");
    };
    if (const std::string given = variable("TENSCOPE_SOCKET"); !given.empty()) {
        return given;
    }
    const std::string folder = variable("XDG_RUNTIME_DIR");
    return folder.empty() ? "/tmp/tenscope-" + std::to_string(geteuid()) + ".sock" : folder + "/tenscope.sock";
}

SocketConnection::~SocketConnection()
{
    close(m_descriptor);
}

std::unique_ptr<SocketConnection> SocketConnection::open(const std::filesystem::path& path)
{
    auto connection = std::make_unique<SocketConnection>(newSocket());
    if (addressSocket(connect, connection->m_descriptor, path) != 0) {
        return errno == ENOENT || errno == ECONNREFUSED
                   ? nullptr
                   : throw FileError("connect to " + printable(path.string()), errno);
    }
    return isOwnUserAt(connection->m_descriptor) ? std::move(connection)
                                                 : throw Error("another user listens at " + printable(path.string()));
}

bool SocketConnection::hasNews(std::chrono::milliseconds wait) const
{
    return isSocketReady(m_descriptor, POLLIN, wait);
}

void SocketConnection::await(short event, const Context& context) const
{
    for (const auto start = std::chrono::steady_clock::now(); !isSocketReady(m_descriptor, event, kSocketMoment);) {
        context.checkpoint();
        if (std::chrono::steady_clock::now() - start > kPatience) {
            throw Error("the other program has stalled");
        }
    }
    context.checkpoint();
}

std::size_t SocketConnection::read(std::span<char> buffer, const Context& context) const
{
    for (;;) {
        await(POLLIN, context);
        if (const ssize_t count = recv(m_descriptor, buffer.data(), buffer.size(), 0);
            count >= 0 || (errno != EAGAIN && errno != EINTR)) {
            return std::max<ssize_t>(count, 0);
        }
    }
}

void SocketConnection::write(std::string_view bytes, const Context& context) const
{
    while (!bytes.empty()) {
        await(POLLOUT, context);
        const ssize_t count = send(m_descriptor, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EAGAIN && errno != EINTR) {
            throw FileError("send", errno);
        }
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

std::unique_ptr<SocketListener> SocketListener::open(const std::filesystem::path& path)
{
    // Of two windows that start together, one must not take the other's new socket for a stale one.
    const int folder = ::open(std::filesystem::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    const SocketConnection closesFolder(folder);
    if ((folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        SocketConnection::open(path)) {
        return nullptr;
    }
    if (struct stat status{}; lstat(path.c_str(), &status) == 0 && S_ISSOCK(status.st_mode)) {
        unlink(path.c_str());
    }
    auto listener = std::make_unique<SocketListener>("", newSocket());
    // On Linux, the file takes its mode from the socket.
    fchmod(listener->m_descriptor, S_IRUSR | S_IWUSR);
    if (addressSocket(bind, listener->m_descriptor, path) != 0 || listen(listener->m_descriptor, SOMAXCONN) != 0) {
        throw FileError("listen at " + printable(path.string()), errno);
    }
    listener->m_path = path;
    return listener;
}

SocketListener::~SocketListener()
{
    unlink(m_path.c_str());
    close(m_descriptor);
}

std::unique_ptr<SocketConnection> SocketListener::accept() const
{
    const int descriptor = isSocketReady(m_descriptor, POLLIN, kSocketMoment)
                               ? accept4(m_descriptor, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)
                               : -1;
    auto connection = std::make_unique<SocketConnection>(descriptor);
    return descriptor >= 0 && isOwnUserAt(descriptor) ? std::move(connection) : nullptr;
}

} // namespace tenscope
