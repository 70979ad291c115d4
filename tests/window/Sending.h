#pragma once

#include "app/clients/cpp/tenscope_send.h"

#include <QTest>

#include <future>

namespace tenscope::test {

/// Runs a sender on another thread, as another program would, while the window goes on.
inline bool whileTheWindowRuns(const std::function<bool()>& sender)
{
    std::future sent = std::async(std::launch::async, sender);
    return QTest::qWaitFor([&] { return sent.wait_for(std::chrono::seconds(0)) == std::future_status::ready; },
                           120000) &&
           sent.get();
}

} // namespace tenscope::test
