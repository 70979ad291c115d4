#include "app/Json.h"

#include "app/Console.h"

namespace tenscope::app {

void printJson(Json object, const std::vector<Note>& notes)
{
    Json& texts = object["notes"] = Json::array();
    std::ranges::transform(notes, std::back_inserter(texts), &Note::text);
    printResult(object.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

void useJsonNumbering()
{
    setUserNumbering(Numbering::FromOne);
}

} // namespace tenscope::app
