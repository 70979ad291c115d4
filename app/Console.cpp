#include "app/Console.h"

#include "core/io/TensorFile.h"
#include "core/platform/Terminal.h"

#include <fmt/format.h>

#include <chrono>
#include <iostream>

namespace tenscope::app {
namespace {

/// Appears only on a terminal and only for work that takes a while, and leaves no trace.
class ProgressBar {
public:
    ProgressBar(std::string_view label, Context context) : m_label(label), m_context(std::move(context))
    {
        if (isErrorOutputTerminal()) {
            m_context.onProgress = [this](double share) { draw(share); };
        }
    }

    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    ~ProgressBar()
    {
        if (m_drawn) {
            std::cerr << "\r\033[K";
        }
    }

    const Context& context() { return m_context; }

private:
    using Clock = std::chrono::steady_clock;

    void draw(double share)
    {
        if (Clock::now() >= m_due) {
            m_due = Clock::now() + std::chrono::milliseconds(100);
            m_drawn = true;
            const std::string done(static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * 30), '#');
            std::cerr << fmt::format("\r{} [{:<30}] {:3.0f} %", m_label, done, share * 100);
        }
    }

    std::string_view m_label;
    Context m_context;
    Clock::time_point m_due = Clock::now() + std::chrono::milliseconds(200);
    bool m_drawn = false;
};

} // namespace

void printResult(std::string_view text)
{
    atPlace("standard output", [&] { writeFile("-", text); });
}

void printTrouble(std::string_view message, std::string_view details)
{
    if (!details.empty()) {
        std::cerr << details << '\n';
    }
    std::cerr << "tenscope: " << printable(message) << '\n';
}

LoadedTensor Console::load(const Input& input, const Overflow& overflow)
{
    ProgressBar bar(input.source.isTunable() ? "generating" : "reading", m_context);
    LoadedTensor loaded = loadInput(input, bar.context(), nullptr, overflow);
    note(input.name(), loaded.report.notes);
    return loaded;
}

void Console::convert(const Input& input, const std::string& target, std::string_view format)
{
    ProgressBar bar(input.source.isTunable() ? "generating" : "converting", m_context);
    std::vector<Note> losses;
    note(input.name(), loadAndWrite(input, target, format, bar.context(), losses).report.notes);
    note(target == "-" ? "standard output" : target, losses);
}

void Console::write(const SparseTensor& tensor, const std::string& target, std::string_view format)
{
    ProgressBar bar("writing", m_context);
    note(target == "-" ? "standard output" : target, writeTensor(tensor, target, bar.context(), format));
}

void Console::withProgress(std::string_view label, const std::function<void(const Context&)>& work) const
{
    ProgressBar bar(label, m_context);
    work(bar.context());
}

void Console::note(std::string_view place, const std::vector<Note>& notes)
{
    for (const Note& one : notes) {
        m_notes += fmt::format("tenscope: note: {}: {}\n", printable(place), one.text);
    }
}

void Console::printNotes() const
{
    std::cerr << m_notes;
}

} // namespace tenscope::app
