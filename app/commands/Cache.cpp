#include "app/Json.h"
#include "app/commands/Commands.h"
#include "core/recipe/cache/ColumnCache.h"

#include <fmt/format.h>

namespace tenscope::app {

Action declareCache(const Flags& flags)
{
    struct Given {
        std::string verb = "list";
        bool clears = false;
        JsonFlags json;
    };
    auto given = std::make_shared<Given>();
    flags.text("list|clear", " ", "What to do (default: list)", given->verb, false);
    flags.toggle("--clear", "The same as clear", given->clears);
    given->json.declare(flags);
    return [given](Console&) {
        constexpr auto kVerbs = std::to_array<Named<bool>>({{"list", false}, {"clear", true}});
        const ColumnCache cache(ColumnCache::Options::fromEnvironment());
        if (findRow(kVerbs, given->verb, "action").value || given->clears) {
            cache.clear();
        }
        Json entries = Json::array();
        std::string text;
        std::uint64_t bytes = 0;
        std::size_t tensors = 0;
        for (const ColumnCache::Listed& entry : cache.list()) {
            const auto [source, shape, nnz, stamp] =
                CacheEntry::titleOf(SealedFile(entry.path)).value_or(CacheEntry::Title{"(damaged)", {}});
            entries.push_back({{"source", source},
                               {"shape", shape},
                               {"nnz", nnz},
                               {"bytes", entry.bytes},
                               {"index", entry.isIndex()}});
            text += fmt::format("{:>10}  {:>22}  {}  {}{}\n", formatBytes(static_cast<double>(entry.bytes)),
                                counted(nnz, "entry", "entries"), printable(source), printable(shape),
                                entry.isIndex() ? " (an index)" : "");
            tensors += entry.isIndex() ? 0 : 1;
            bytes += entry.bytes;
        }
        const ColumnCache::Options& options = cache.options();
        if (given->json.isWanted()) {
            printJson({{"folder", options.folder.string()},
                       {"bytes", bytes},
                       {"limit", options.mostBytes},
                       {"entries", entries}},
                      {});
        } else {
            printResult(fmt::format("{}{} in {}: {} of at most {}\n", text, counted(tensors, "tensor", "tensors"),
                                    printable(options.folder.string()), formatBytes(static_cast<double>(bytes)),
                                    formatBytes(static_cast<double>(options.mostBytes))));
        }
    };
}

} // namespace tenscope::app
