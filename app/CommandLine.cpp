#include "app/CommandLine.h"

#include "app/Help.h"
#include "app/commands/Commands.h"
#include "core/base/Threads.h"
#include "core/recipe/cache/ColumnCache.h"
#include "ui/workspace/jobs/DesktopHost.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

// All that touches CLI11 is in this one file, Flags included, because it takes long to compile.
namespace tenscope::app {
namespace {

using Texts = std::vector<std::string>;

struct Command {
    std::string_view name;
    std::string_view help;
    Action (*declare)(const Flags&);
};

constexpr auto kCommands = std::to_array<Command>({
    {"info", "Print a tensor's shape, counts and values", declareInfo},
    {"list", "Print the shape and the density of each array in a file or a folder", declareList},
    {"render", "Draw a tensor to a picture file, or in the terminal", declareRender},
    {"convert", "Write a tensor in another format", declareConvert},
    {"stats", "Print how entries spread over slices and fibers, and what each storage format takes", declareStats},
    {"check", "Look for duplicates, stored zeros, empty slices and other likely mistakes", declareCheck},
    {"orderings", "Try every ordering that suits a tensor, and compare bandwidth, fill and blocks", declareOrderings},
    {"permutation", "Write the order that the steps have given the indices", declarePermutation},
    {"diff", "Compare two tensors", declareDiff},
    {"generate", "Make a tensor with a generator", declareGenerate},
    {"sweep", "Draw a generator's tensors side by side, as one or two keys vary", declareSweep},
    {"bias", "Run a generator with many seeds, and name its faults or compare it with another", declareBias},
    {"sketch", "Write a small summary of a tensor, from which 'generate like' makes look-alikes", declareSketch},
    {"send", "Show a tensor in the running window, or in a new one", declareSend},
    {"cache", "List or clear the tensors that are kept for the next opening", declareCache},
});

CommandHelp helpOn(const CLI::App& command)
{
    CommandHelp help{
        command.get_parent() != nullptr ? command.get_name() : "", command.get_description(), {}, command.get_footer()};
    for (const CLI::Option* option : command.get_options()) {
        if (!option->get_group().empty()) {
            help.flags.push_back({option->get_name(false, option->nonpositional()),
                                  option->nonpositional() ? option->get_option_text() : "", option->get_description(),
                                  option->get_group() == "OPTIONS" ? "Options" : option->get_group()});
        }
    }
    return help;
}

std::vector<CommandHelp> helpOnCommandsOf(const CLI::App& app)
{
    std::vector<CommandHelp> help;
    std::ranges::transform(app.get_subcommands({}), std::back_inserter(help),
                           [](const CLI::App* command) { return helpOn(*command); });
    return help;
}

class CommandLine {
public:
    CommandLine()
    {
        // CLI11's own help differs from version to version, and newer ones reflow the tables in the footers.
        m_app.formatter_fn([](const CLI::App* app, const std::string&, CLI::AppFormatMode) {
            return helpText(helpOn(*app), helpOnCommandsOf(*app));
        });
        m_app.set_version_flag("--version", "tenscope " TENSCOPE_VERSION);
        m_app.require_subcommand(0, 1);
        // The commands come first, as each would inherit the window's footer.
        for (const Command& command : kCommands) {
            CLI::App& parser = *m_app.add_subcommand(std::string(command.name), std::string(command.help));
            declareNumbering(Flags(parser));
            parser.callback([this, action = command.declare(Flags(parser))] { m_action = action; });
            declareCommon(Flags(parser));
        }
        m_app.add_option("SOURCE", m_sources, "Tensor files and recipes to open in the window")->option_text("...");
        declareNumbering(Flags(m_app));
        m_action = declareWindow(Flags(m_app), m_sources, m_budget, m_numbering);
        declareCommon(Flags(m_app));
        // For the build, so that the man page cannot fall behind the flags.
        Flags(m_app, "").toggle("--man-page", "", m_wantsManPage);
    }

    int run(int argc, const char* const* argv, const std::stop_token& stop)
    {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            m_app.exit(request, text);
            printResult(text.str());
            return 0;
        } catch (const CLI::ParseError& error) {
            throw UsageError(explain(error));
        }
        rejectStrayWords();
        if (m_wantsManPage) {
            std::vector help = helpOnCommandsOf(m_app);
            help.insert(help.begin(), helpOn(m_app));
            printResult(manPage(help));
            return 0;
        }
        bool found = false;
        withThreads(m_threads, [&] {
            const MemoryBudget budget = m_budget ? *m_budget : MemoryBudget::available();
            const auto caching = m_usesCache ? ColumnCache::Options::fromEnvironment() : ColumnCache::Options{{}, 0};
            const auto cache = caching.mostBytes > 0 ? std::make_unique<ColumnCache>(caching) : nullptr;
            Console console({budget, stop, {}, &ui::desktopHost(), Spill{budget.bytes()}, cache.get()});
            m_action(console);
            console.printNotes();
            found = console.hasFound();
        });
        return found ? 1 : 0;
    }

private:
    /// Flags are parsed in the order in which they are declared, and the others depend on this one.
    void declareNumbering(const Flags& flags)
    {
        flags.value("--numbering", "one|numpy", "Count from 1, or as NumPy does: from 0, with half-open ranges",
                    [this](const std::string& text) {
                        m_numbering = findRow(kNumberings, text, "numbering").value;
                        setUserNumbering(*m_numbering);
                    });
    }

    void declareCommon(const Flags& flags)
    {
        flags.value("--threads", "N", "Use this many threads (default: one per core)", [this](const std::string& text) {
            m_threads = std::stoi(Parameter{"it", "", Parameter::Type::Integer, "", {1, 1024}}.checked(text));
        });
        flags.parsed("--memory", "SIZE",
                     "Stream or keep on disk what needs more than this, like 512M (default: most of what is free)",
                     m_budget, MemoryBudget::parse);
        flags.toggle("--cache", "Keep the files that are read in the cache, and take them from there the next time",
                     m_usesCache);
        flags.addToFooter("Exit status: 0 done, 1 check or diff found something, 2 trouble.");
    }

    /// A mistyped flag is the likely cause of whatever else went wrong, so it comes first.
    std::string explain(const CLI::ParseError& error) const
    {
        const CLI::App& command = m_app.get_subcommands().empty() ? m_app : *m_app.get_subcommands().front();
        rejectMistypedCommand();
        Texts flags;
        for (const CLI::Option* option : command.get_options(&CLI::Option::nonpositional)) {
            flags.push_back(option->get_name());
        }
        for (const std::string& extra : m_app.remaining(true)) {
            if (extra.starts_with("--")) {
                return unknownName("option", extra.substr(0, extra.find('=')), {flags.begin(), flags.end()});
            }
        }
        return fmt::format("{}; see 'tenscope {}--help'", error.what(),
                           &command == &m_app ? "" : command.get_name() + " ");
    }

    void rejectMistypedCommand() const
    {
        const Texts& given = m_app.get_option("SOURCE")->results();
        std::error_code ignored;
        if (!given.empty() && given.front() != "-" && given.front().find_first_of("./") == std::string::npos &&
            !std::filesystem::exists(given.front(), ignored)) {
            throw UsageError(unknownName("command", given.front(), namesOf(kCommands)));
        }
    }

    void rejectStrayWords() const
    {
        if (m_app.get_subcommands().empty()) {
            rejectMistypedCommand();
            return;
        }
        // What stands before a command has gone to the window's flags, where it would do nothing.
        for (const CLI::Option* option : m_app.get_options()) {
            if (option->count() > 0 && option->get_name() != "--threads" && option->get_name() != "--memory" &&
                option->get_name() != "--numbering") {
                throw UsageError(option->nonpositional() ? option->get_name() + " must come after the command"
                                                         : inQuotes(m_sources.front()) + " is one argument too many");
            }
        }
    }

    CLI::App m_app{"Tenscope shows sparse tensors. Without a command, it opens its window.", "tenscope"};
    Action m_action;
    Texts m_sources;
    int m_threads = 0;
    bool m_usesCache = false;
    bool m_wantsManPage = false;
    std::optional<MemoryBudget> m_budget;
    std::optional<Numbering> m_numbering;
};

} // namespace

void Flags::value(const std::string& flag, const std::string& placeholder, const std::string& help,
                  const Take& take) const
{
    const Take named = [flag, take](const std::string& given) { atPlace(flag, [&] { take(given); }); };
    m_command.add_option_function<std::string>(flag, named, help)->option_text(placeholder)->group(m_group);
}

void Flags::repeated(const std::string& flag, const std::string& placeholder, const std::string& help,
                     const Take& take) const
{
    // Each is taken whole: CLI11 would split a list's items at brackets and commas.
    const auto takeAll = [flag, take](const CLI::results_t& texts) {
        atPlace(flag, [&] { std::ranges::for_each(texts, take); });
        return true;
    };
    m_command.add_option(flag, takeAll, help)->take_all()->option_text(placeholder)->group(m_group);
}

void Flags::text(const std::string& name, const std::string& placeholder, const std::string& help, std::string& target,
                 bool required) const
{
    m_command.add_option(name, target, help)->required(required)->option_text(placeholder)->group(m_group);
}

void Flags::texts(const std::string& name, const std::string& help, std::vector<std::string>& target) const
{
    m_command.add_option(name, target, help)->required()->option_text("...")->group(m_group);
}

void Flags::toggle(const std::string& flag, const std::string& help, bool& target) const
{
    m_command.add_flag(flag, target, help)->group(m_group);
}

void Flags::toggle(const std::string& flag, const std::string& help, const std::function<void()>& onGiven) const
{
    m_command.add_flag_callback(flag, onGiven, help)->group(m_group);
}

void Flags::addToFooter(const std::string& text) const
{
    m_command.footer(m_command.get_footer().empty() ? text : m_command.get_footer() + "\n\n" + text);
}

int runCommandLine(int argc, const char* const* argv, const std::stop_token& stop)
{
    return CommandLine().run(argc, argv, stop);
}

} // namespace tenscope::app
