#pragma once

#include <clocale>

namespace tenscope {

/// Gives the calling thread a UTF-8 locale for as long as this lives.
class Utf8Locale {
public:
    Utf8Locale()
    {
        static auto* const kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        m_before = uselocale(kUtf8);
    }

    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() { uselocale(m_before); }

private:
    locale_t m_before;
};

} // namespace tenscope
