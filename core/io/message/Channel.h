#pragma once

#include "core/io/message/Message.h"
#include "core/platform/LocalSocket.h"

namespace tenscope {

/// A socket, as the bytes of messages in both directions. It reads no byte ahead.
class Channel final : public ByteSource, public ByteSink {
public:
    Channel(std::unique_ptr<SocketConnection> connection, Context context)
        : m_connection(std::move(connection)), m_context(std::move(context))
    {
    }

    const Context& context() const { return m_context; }
    bool hasNews(std::chrono::milliseconds wait) const { return m_connection->hasNews(wait); }

    void write(std::string_view bytes) override { m_connection->write(bytes, m_context); }
    void commit() override {}

private:
    std::size_t readSome(std::span<char> buffer) override { return m_connection->read(buffer, m_context); }

    std::unique_ptr<SocketConnection> m_connection;
    Context m_context;
};

} // namespace tenscope
