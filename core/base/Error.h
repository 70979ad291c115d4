#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

namespace tenscope {

/// Trouble that a user can act on. The message is one line, and is fit to show as it is.
class Error : public std::exception {
public:
    explicit Error(std::string message, std::string details = {});

    const char* what() const noexcept override { return m_message.c_str(); }

    /// Further lines, such as a failed program's error output.
    const std::string& details() const { return m_details; }

    /// Puts "place: " before the message. Each layer that knows where it is adds that and throws the error on.
    void addPlace(std::string_view place);

    /// Puts text after the message.
    void addAdvice(std::string_view advice) { m_message += advice; }

private:
    std::string m_message;
    std::string m_details;
};

/// Input that is not what its format requires.
class InputError : public Error {
public:
    /// Lines count from 1; 0 stands for input that has no lines, or a fault of the whole.
    InputError(std::uint64_t line, std::string cause);

    std::uint64_t line() const { return m_line; }

private:
    std::uint64_t m_line;
};

/// A request that is well formed, but beyond a stated limit or the memory budget.
class LimitError : public Error {
public:
    using Error::Error;
};

/// An option, parameter or argument that makes no sense.
class UsageError : public Error {
public:
    using Error::Error;
};

/// The operating system refused to read or write.
class FileError : public Error {
public:
    FileError(std::string_view action, int errorNumber);
};

/// Unwinds work that was asked to stop. It is no Error, so that nobody reports it as a failure.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Runs `work`, and names `place` in any Error that it throws.
template <class Work>
decltype(auto) atPlace(std::string_view place, const Work& work)
{
    try {
        return work();
    } catch (Error& error) {
        error.addPlace(place);
        throw;
    }
}

} // namespace tenscope
