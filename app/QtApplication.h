#pragma once

#include <QCoreApplication>

#include <memory>
#include <string>
#include <vector>

namespace tenscope::app {

/// The Qt application, for as long as this lives.
class QtApplication {
public:
    enum class Use : std::uint8_t { Window, Pictures };

    /// Only the window needs a display, and throws a UsageError without one.
    explicit QtApplication(Use use);

private:
    template <class Application>
    void start();

    // Given the real command line, Qt would take flags such as --title for its own.
    std::vector<std::string> m_texts{"tenscope"};
    std::vector<char*> m_words;
    int m_count = 0;
    std::unique_ptr<QCoreApplication> m_application;
};

} // namespace tenscope::app
