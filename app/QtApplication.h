#pragma once

#include <QCoreApplication>

#include <array>
#include <memory>
#include <string>

namespace tenscope::app {

/// The Qt application, for as long as this lives.
class QtApplication {
public:
    enum class Use : std::uint8_t { Window, Pictures };

    /// Only the window needs a display, and throws a UsageError without one.
    explicit QtApplication(Use use);

private:
    // Given the real command line, Qt would take flags such as --title for its own.
    std::string m_name = "tenscope";
    int m_count = 1;
    std::array<char*, 2> m_words{m_name.data(), nullptr};
    std::unique_ptr<QCoreApplication> m_application;
};

} // namespace tenscope::app
