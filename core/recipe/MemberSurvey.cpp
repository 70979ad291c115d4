#include "core/recipe/MemberSurvey.h"

#include "core/io/Preview.h"

#include <deque>

namespace tenscope {

bool isNaturallyBefore(std::string_view a, std::string_view b)
{
    // Each run of digits is replaced by its length and itself, which then compare as numbers do.
    const auto keyOf = [](std::string_view text) {
        std::string key;
        while (!text.empty()) {
            const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
            const std::size_t zeros = std::min(text.find_first_not_of('0'), digits);
            key += digits == 0 ? std::string(1, text.front())
                               : std::string{'0', static_cast<char>(std::min<std::size_t>(digits - zeros, 127))}.append(
                                     text.substr(zeros, digits - zeros));
            text.remove_prefix(std::max<std::size_t>(digits, 1));
        }
        return key;
    };
    return std::pair(keyOf(a), a) < std::pair(keyOf(b), b);
}

void surveyMembers(const TensorFileSource& file, const KernelOverlay& groups, const Context& context,
                   const std::function<void(const MemberFacts&, const LoadedTensor&)>& visit)
{
    std::deque<std::string> waiting;
    const auto putFirst = [&](const std::vector<Member>& members) {
        std::vector<std::string_view> names = namesOf(members);
        std::ranges::sort(names, isNaturallyBefore);
        waiting.insert(waiting.begin(), names.begin(), names.end());
    };
    putFirst(file.options.member.empty() ? membersOf(file.path, context) : std::vector<Member>());
    const bool isOnly = waiting.empty();
    waiting.insert(waiting.end(), isOnly ? 1 : 0, file.options.member);
    for (std::size_t done = 0; !waiting.empty(); ++done) {
        context.reportProgress(static_cast<double>(done) / static_cast<double>(done + waiting.size()));
        TensorFileSource member = file;
        MemberFacts facts{member.options.member = waiting.front()};
        waiting.pop_front();
        LoadedTensor loaded;
        try {
            const Context quiet{context.memory, context.stop};
            loaded = loadInput({member}, quiet, nullptr, {[]() -> BatchVisitor { return [](const EntryBatch&) {}; }});
            const SparseTensor& tensor = *loaded.tensor;
            if (groups.kind == KernelOverlay::Kind::Groups && !loaded.report.streamed) {
                facts.brokenGroups = surveyKernelOverlay(tensor, selectAll(tensor.shape()), 0, 1, groups, quiet).broken;
            }
            std::tie(facts.shape, facts.entries, facts.density) =
                std::tuple(tensor.shape(), loaded.summary.entries, loaded.summary.densityIn(tensor.shape()));
        } catch (const MemberNeeded& inner) {
            const auto liesWithin = [&](const Member& part) {
                return part.name.size() > facts.name.size() && part.name.starts_with(facts.name);
            };
            if (!inner.members().empty() && std::ranges::all_of(inner.members(), liesWithin)) {
                putFirst(inner.members());
                continue;
            }
            facts.trouble = inner.what();
        } catch (const Error& error) {
            if (isOnly) {
                throw;
            }
            facts.trouble = error.what();
        }
        visit(facts, loaded);
    }
}

} // namespace tenscope
