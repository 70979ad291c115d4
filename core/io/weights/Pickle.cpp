#include "core/io/weights/Pickle.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"

#include <cstring>
#include <unordered_map>

namespace tenscope {
namespace {

[[noreturn]] void refusePickle()
{
    throw InputError(0, "the checkpoint's pickle is damaged, or describes its tensors in a way that is not known");
}

/// The pickle's stack machine. Python's module pickletools describes the codes.
class PickleMachine {
public:
    using Kind = Pickled::Kind;

    PickleMachine(std::string_view bytes, std::deque<Pickled>& things) : m_rest(bytes), m_things(things) {}

    const Pickled* run(const Context& context)
    {
        for (auto code = number(1); code != '.'; code = number(1)) {
            context.checkpoint();
            if (m_things.size() + m_stack.size() + m_marks.size() + m_memo.size() > 40 * kMaxMembers) {
                throw LimitError("the checkpoint's pickle has over " + formatCount(40 * kMaxMembers) + " parts");
            }
            if (!pushesValue(code) && !buildsThing(code) && !managesStack(code)) {
                refusePickle();
            }
        }
        return pop();
    }

private:
    std::string_view take(std::uint64_t count)
    {
        if (count > m_rest.size()) {
            refusePickle();
        }
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }

    std::uint64_t number(std::size_t bytes)
    {
        std::uint64_t value = 0;
        const std::string_view taken = take(bytes);
        std::memcpy(&value, taken.begin(), std::min(bytes, sizeof value));
        return value;
    }

    std::string line()
    {
        const std::string_view text = take(m_rest.find('\n'));
        take(1);
        return std::string(text);
    }

    void push(Pickled thing) { m_stack.push_back(&m_things.emplace_back(std::move(thing))); }
    void pushWhole(std::uint64_t bits, std::size_t signedBytes = 0)
    {
        const std::size_t shift = signedBytes == 0 || signedBytes >= 8 ? 0 : 64 - (8 * signedBytes);
        push({Kind::Whole, static_cast<std::int64_t>(bits << shift) >> shift});
    }
    void pushText(std::size_t lengthBytes) { push({Kind::Text, 0, std::string(take(number(lengthBytes)))}); }
    void pushOther(std::uint64_t bytes)
    {
        take(bytes);
        push({});
    }

    Pickled* top() const
    {
        if (m_stack.empty()) {
            refusePickle();
        }
        return m_stack.back();
    }

    Pickled* pop()
    {
        Pickled* thing = top();
        m_stack.pop_back();
        return thing;
    }

    std::vector<const Pickled*> popLast(std::size_t count)
    {
        if (count > m_stack.size()) {
            refusePickle();
        }
        std::vector<const Pickled*> things(m_stack.end() - static_cast<std::ptrdiff_t>(count), m_stack.end());
        m_stack.resize(m_stack.size() - count);
        return things;
    }

    std::vector<const Pickled*> popToMark()
    {
        if (m_marks.empty()) {
            refusePickle();
        }
        const std::size_t mark = m_marks.back();
        m_marks.pop_back();
        return popLast(m_stack.size() - mark);
    }

    void addTo(std::vector<const Pickled*> Pickled::* list, const std::vector<const Pickled*>& things)
    {
        (top()->*list).insert((top()->*list).end(), things.begin(), things.end());
    }

    void pushCall()
    {
        constexpr std::size_t kMostArguments = 64;
        const Pickled& arguments = *pop();
        const std::string name = pop()->text.substr(0, 128);
        push({Kind::Call, 0, name,
              arguments.items.size() <= kMostArguments ? arguments.items : std::vector<const Pickled*>()});
    }

    bool pushesValue(std::uint64_t code)
    {
        switch (code) {
        case 'N': pushOther(0); break;
        case 'G': pushOther(8); break;
        case 'C': pushOther(number(1)); break;
        case 'B':
        case 0x8b: pushOther(number(4)); break;
        case 0x8e:
        case 0x96: pushOther(number(8)); break;
        case 0x88:
        case 0x89: pushWhole(code == 0x88 ? 1 : 0); break;
        case 'K': pushWhole(number(1)); break;
        case 'M': pushWhole(number(2)); break;
        case 'J': pushWhole(number(4), 4); break;
        case 0x8a: {
            const std::size_t bytes = number(1);
            pushWhole(number(bytes), bytes);
            break;
        }
        case 'U':
        case 0x8c: pushText(1); break;
        case 'X':
        case 'T': pushText(4); break;
        case 0x8d: pushText(8); break;
        default: return false;
        }
        return true;
    }

    bool buildsThing(std::uint64_t code)
    {
        switch (code) {
        case ')':
        case ']':
        case 0x8f: push({Kind::Sequence}); break;
        case 't':
        case 'l':
        case 0x91: push({Kind::Sequence, 0, {}, popToMark()}); break;
        case 0x85:
        case 0x86:
        case 0x87: push({Kind::Sequence, 0, {}, popLast(code - 0x84)}); break;
        case 'a': addTo(&Pickled::items, popLast(1)); break;
        case 'e':
        case 0x90: addTo(&Pickled::items, popToMark()); break;
        case '}': push({Kind::Dictionary}); break;
        case 's': addTo(&Pickled::pairs, popLast(2)); break;
        case 'u': addTo(&Pickled::pairs, popToMark()); break;
        case 'c': {
            const std::string module = line();
            push({Kind::Name, 0, module + "." + line()});
            break;
        }
        case 0x93: {
            const auto names = popLast(2);
            push({Kind::Name, 0, names[0]->text.substr(0, 128) + "." + names[1]->text.substr(0, 128)});
            break;
        }
        case 0x92: pop(); [[fallthrough]];
        case 'R':
        case 0x81: pushCall(); break;
        case 'b': {
            const Pickled* state = pop();
            top()->state = state;
            break;
        }
        default: return false;
        }
        return true;
    }

    bool managesStack(std::uint64_t code)
    {
        switch (code) {
        case 0x80: take(1); break;
        case 0x95: take(8); break;
        case 'Q': break; // A persistent id stands for what it names.
        case '(': m_marks.push_back(m_stack.size()); break;
        case '0': pop(); break;
        case '1': popToMark(); break;
        case '2': m_stack.push_back(top()); break;
        case 'q':
        case 'r': m_memo[number(code == 'q' ? 1 : 4)] = top(); break;
        case 0x94: m_memo.insert_or_assign(std::uint64_t{m_memo.size()}, top()); break;
        case 'h':
        case 'j': {
            const auto known = m_memo.find(number(code == 'h' ? 1 : 4));
            if (known == m_memo.end()) {
                return false;
            }
            m_stack.push_back(known->second);
            break;
        }
        default: return false;
        }
        return true;
    }

    std::string_view m_rest;
    std::deque<Pickled>& m_things;
    std::vector<Pickled*> m_stack;
    std::vector<std::size_t> m_marks;
    std::unordered_map<std::uint64_t, Pickled*> m_memo;
};

} // namespace

const Pickled& Pickled::operator[](std::size_t item) const
{
    if (item >= items.size()) {
        refusePickle();
    }
    return *items[item];
}

std::uint64_t Pickled::count() const
{
    if (kind != Kind::Whole || whole < 0) {
        refusePickle();
    }
    return static_cast<std::uint64_t>(whole);
}

Pickle::Pickle(std::string_view bytes, const Context& context) : m_root(PickleMachine(bytes, m_things).run(context)) {}

} // namespace tenscope
