#include "core/base/Error.h"

#include "core/base/Text.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

namespace tenscope {

Error::Error(std::string message, std::string details) : m_message(std::move(message)), m_details(std::move(details)) {}

void Error::addPlace(std::string_view place)
{
    m_message = fmt::format("{}: {}", printable(place), m_message);
}

InputError::InputError(std::uint64_t line, std::string cause) : Error(std::move(cause)), m_line(line)
{
    if (line != 0) {
        addPlace(fmt::format("line {}", line));
    }
}

FileError::FileError(std::string_view action, int errorNumber)
    : Error(fmt::format("cannot {}: {}", action, std::generic_category().message(errorNumber)))
{
}

} // namespace tenscope
