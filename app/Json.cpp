#include "app/Json.h"

#include "app/Console.h"

namespace tenscope::app {

void printJson(Json object, const std::vector<Note>& notes)
{
    Json& texts = object["notes"] = Json::array();
    std::ranges::transform(notes, std::back_inserter(texts), &Note::text);
    printResult(object.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

void JsonFlags::declare(const Flags& flags)
{
    flags.toggle("--json", "As JSON, which counts from 1", [this] { m_numbering = Numbering::FromOne; });
    flags.toggle("--json-from-0", "As JSON that counts as NumPy does", [this] { m_numbering = Numbering::NumPy; });
}

void JsonFlags::useNumbering() const
{
    setUserNumbering(m_numbering.value_or(userNumbering()));
}

} // namespace tenscope::app
