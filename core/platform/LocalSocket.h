#pragma once

#include "core/base/Context.h"

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

namespace tenscope {

// Unix sockets between programs of one user. Each end checks who is at the other.

/// $TENSCOPE_SOCKET; or else in $XDG_RUNTIME_DIR; or else under /tmp, with the user's number in its name.
std::filesystem::path windowSocketPath();

class SocketConnection {
public:
    /// How long the other end may be silent in the middle of something.
    static constexpr std::chrono::seconds kPatience{20};

    explicit SocketConnection(int descriptor) : m_descriptor(descriptor) {}
    SocketConnection(const SocketConnection&) = delete;
    SocketConnection& operator=(const SocketConnection&) = delete;
    ~SocketConnection();

    /// Null if nobody listens there. Throws an Error if another user does.
    static std::unique_ptr<SocketConnection> open(const std::filesystem::path& path);

    /// Waits a moment. Returns whether bytes have come, or the end.
    bool hasNews(std::chrono::milliseconds wait) const;
    /// At least one byte, or none at the end. Like write(), it throws an Error after kPatience.
    std::size_t read(std::span<char> buffer, const Context& context) const;
    void write(std::string_view bytes, const Context& context) const;

private:
    void await(short event, const Context& context) const;

    int m_descriptor;
};

class SocketListener {
public:
    /// Null if another program listens there. A socket that was left behind is replaced; any other file is an Error.
    static std::unique_ptr<SocketListener> open(const std::filesystem::path& path);
    SocketListener(std::filesystem::path path, int descriptor) : m_path(std::move(path)), m_descriptor(descriptor) {}
    SocketListener(const SocketListener&) = delete;
    SocketListener& operator=(const SocketListener&) = delete;
    ~SocketListener();

    /// Waits a moment. Null if nobody has come, or another user.
    std::unique_ptr<SocketConnection> accept() const;

private:
    std::filesystem::path m_path;
    int m_descriptor;
};

} // namespace tenscope
