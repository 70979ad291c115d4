#pragma once

#include "app/Console.h"
#include "app/Json.h"
#include "app/flags/SourceFlags.h"

namespace tenscope::app {

/// The flags of a command that reads one tensor and reports on it, in text or as JSON.
class Inspection {
public:
    void declare(const Flags& flags);

    void keepBrokenArrays() { m_keepsBrokenArrays = true; }

    bool wantsJson() const { return m_json.isWanted(); }
    LoadedTensor load(Console& console, const Overflow& overflow = {}) const;

private:
    std::string m_source;
    JsonFlags m_json;
    bool m_keepsBrokenArrays = false;
    SourceFlags m_reading;
    RecipeOutput m_recipeOutput;
};

} // namespace tenscope::app
