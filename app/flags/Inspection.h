#pragma once

#include "app/Console.h"
#include "app/flags/SourceFlags.h"

namespace tenscope::app {

/// The flags of a command that reads one tensor and reports on it, in text or as JSON.
class Inspection {
public:
    void declare(const Flags& flags);

    bool wantsJson() const { return m_json; }
    LoadedTensor load(Console& console, const Overflow& overflow = {}) const;

private:
    std::string m_source;
    bool m_json = false;
    SourceFlags m_reading;
    RecipeOutput m_recipeOutput;
};

} // namespace tenscope::app
