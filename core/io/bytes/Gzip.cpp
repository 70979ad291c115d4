#include "core/io/bytes/Gzip.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace tenscope {
namespace {

constexpr std::string_view kGzipMagic = "\x1f\x8b";
constexpr std::uint32_t kGzipBufferBytes = 256 * 1024;

std::uint8_t* asBytes(char* text)
{
    return reinterpret_cast<std::uint8_t*>(text);
}

class GzipSource final : public ByteSource {
public:
    GzipSource(ByteSource& packed, bool& hasTrailingBytes) : m_packed(packed), m_hasTrailingBytes(hasTrailingBytes)
    {
        isal_inflate_init(&m_state);
    }

    std::optional<double> progress() const override { return m_packed.progress(); }

private:
    std::size_t readSome(std::span<char> buffer) override
    {
        const auto room = static_cast<std::uint32_t>(std::min<std::size_t>(buffer.size(), 1U << 30U));
        while (m_inMember || startMember()) {
            const bool starved = m_state.avail_in == 0 && !refill();
            m_state.next_out = asBytes(buffer.data());
            m_state.avail_out = room;
            if (isal_inflate(&m_state) != ISAL_DECOMP_OK) {
                throw InputError(0, "the gzip archive is damaged");
            }
            m_inMember = m_state.block_state != ISAL_BLOCK_FINISH;
            if (m_state.avail_out < room) {
                return room - m_state.avail_out;
            }
            if (starved && m_inMember) {
                throw InputError(0, "the gzip archive ends early, as after an interrupted download");
            }
        }
        return 0;
    }

    bool startMember()
    {
        // Tape archives and some servers pad with zeros.
        while ((m_state.avail_in > 0 || refill()) && *m_state.next_in == 0) {
            ++m_state.next_in;
            --m_state.avail_in;
        }
        // ISA-L forgets its place within a header between calls, so the whole header must be at hand.
        if (m_state.avail_in < kGzipBufferBytes / 2) {
            refill();
        }
        if (m_state.avail_in == 0) {
            return false;
        }
        if (!std::string_view(reinterpret_cast<char*>(m_state.next_in), m_state.avail_in).starts_with(kGzipMagic)) {
            m_hasTrailingBytes = true;
            return false;
        }
        isal_inflate_reset(&m_state);
        m_state.crc_flag = ISAL_GZIP;
        m_inMember = true;
        return true;
    }

    bool refill()
    {
        if (m_state.avail_in > 0) {
            std::memmove(m_input.data(), m_state.next_in, m_state.avail_in);
        }
        m_state.next_in = asBytes(m_input.data());
        m_state.avail_in += static_cast<std::uint32_t>(m_packed.read(std::span(m_input).subspan(m_state.avail_in)));
        return m_state.avail_in > 0;
    }

    ByteSource& m_packed;
    bool& m_hasTrailingBytes;
    std::vector<char> m_input = std::vector<char>(kGzipBufferBytes);
    inflate_state m_state{};
    bool m_inMember = false;
};

class ZlibSource final : public ByteSource {
public:
    explicit ZlibSource(ByteSource& packed) : m_packed(packed)
    {
        isal_inflate_init(&m_state);
        m_state.crc_flag = ISAL_ZLIB;
    }

    std::optional<double> progress() const override { return m_packed.progress(); }

private:
    std::size_t readSome(std::span<char> buffer) override
    {
        const auto room = static_cast<std::uint32_t>(std::min<std::size_t>(buffer.size(), 1U << 30U));
        m_state.next_out = asBytes(buffer.data());
        m_state.avail_out = room;
        while (m_state.avail_out == room && m_state.block_state != ISAL_BLOCK_FINISH) {
            if (m_state.avail_in == 0) {
                m_state.next_in = asBytes(m_input.data());
                m_state.avail_in = static_cast<std::uint32_t>(m_packed.read(m_input));
            }
            const bool starved = m_state.avail_in == 0;
            if (isal_inflate(&m_state) != ISAL_DECOMP_OK ||
                (starved && m_state.avail_out == room && m_state.block_state != ISAL_BLOCK_FINISH)) {
                throw InputError(0, "its compressed data is damaged or cut short");
            }
        }
        return room - m_state.avail_out;
    }

    ByteSource& m_packed;
    std::vector<char> m_input = std::vector<char>(kGzipBufferBytes / 4);
    inflate_state m_state{};
};

class GzipSink final : public ByteSink {
public:
    explicit GzipSink(ByteSink& packed) : m_packed(packed)
    {
        isal_deflate_init(&m_stream);
        m_stream.gzip_flag = IGZIP_GZIP;
        m_stream.level = 2;
        m_stream.level_buf = m_workspace.data();
        m_stream.level_buf_size = static_cast<std::uint32_t>(m_workspace.size());
    }

    void write(std::string_view bytes) override
    {
        // ISA-L only reads the input, but does not declare so.
        m_stream.next_in = asBytes(const_cast<char*>(bytes.data()));
        m_stream.avail_in = static_cast<std::uint32_t>(bytes.size());
        while (m_stream.avail_in > 0) {
            deflateSome();
        }
    }

    void commit() override
    {
        m_stream.end_of_stream = 1;
        while (m_stream.internal_state.state != ZSTATE_END) {
            deflateSome();
        }
        m_packed.commit();
    }

private:
    void deflateSome()
    {
        m_stream.next_out = asBytes(m_output.data());
        m_stream.avail_out = kGzipBufferBytes;
        if (isal_deflate(&m_stream) != COMP_OK) {
            throw Error("gzip compression failed");
        }
        m_packed.write({m_output.data(), kGzipBufferBytes - m_stream.avail_out});
    }

    ByteSink& m_packed;
    std::vector<char> m_output = std::vector<char>(kGzipBufferBytes);
    std::vector<std::uint8_t> m_workspace = std::vector<std::uint8_t>(ISAL_DEF_LVL2_DEFAULT);
    isal_zstream m_stream{};
};

} // namespace

bool startsAsGzip(ByteSource& source)
{
    return source.peek(kGzipMagic.size()) == kGzipMagic;
}

std::unique_ptr<ByteSource> inflating(ByteSource& packed, bool& hasTrailingBytes)
{
    return std::make_unique<GzipSource>(packed, hasTrailingBytes);
}

std::unique_ptr<ByteSource> inflatingZlib(ByteSource& packed)
{
    return std::make_unique<ZlibSource>(packed);
}

std::unique_ptr<ByteSink> deflating(ByteSink& packed)
{
    return std::make_unique<GzipSink>(packed);
}

} // namespace tenscope
