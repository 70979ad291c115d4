#pragma once

#include "core/base/Context.h"

#include <deque>
#include <string>
#include <vector>

namespace tenscope {

/// One of the things that a Python pickle describes.
struct Pickled {
    enum class Kind : std::uint8_t {
        Other,
        Whole,
        Text,
        Sequence,
        Dictionary,
        Name, ///< Of a class or a function, as "module.name" in `text`.
        Call, ///< Of the Name in `text`, with `items` for arguments. It is never made.
    };

    Kind kind = Kind::Other;
    std::int64_t whole = 0;
    std::string text = {};
    std::vector<const Pickled*> items = {};
    /// The keys and values of a Dictionary in turn, or those that were set in what a Call returns.
    std::vector<const Pickled*> pairs = {};
    /// The attributes of an object.
    const Pickled* state = nullptr;

    /// These throw an InputError if it is no such thing.
    const Pickled& operator[](std::size_t item) const;
    std::uint64_t count() const;
};

/// A pickle of protocol 2 to 5, read as data: nothing that it names is looked up or run.
class Pickle {
public:
    Pickle(std::string_view bytes, const Context& context);
    Pickle(const Pickle&) = delete;
    Pickle& operator=(const Pickle&) = delete;
    ~Pickle() = default;

    /// Things may hold themselves.
    const Pickled& root() const { return *m_root; }

private:
    std::deque<Pickled> m_things;
    const Pickled* m_root;
};

} // namespace tenscope
