#include "app/CommandLine.h"

#include "app/Commands.h"
#include "app/Help.h"
#include "core/base/Threads.h"
#include "core/io/Formats.h"
#include "core/render/Frame.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

// All flags are declared in this one file, because CLI11 takes long to compile.
namespace tenscope::app {
namespace {

using Texts = std::vector<std::string>;

/// Adds flags to one group of a command's help.
class Flags {
public:
    Flags(CLI::App& command, std::string group) : m_command(command), m_group(std::move(group)) {}

    /// A flag whose text `parse` turns into `target`. What it throws names the flag.
    template <class Target, class Parse>
    void parsed(const std::string& flag, const std::string& placeholder, const std::string& help, Target& target,
                Parse parse)
    {
        add(flag, placeholder, help,
            [flag, &target, parse](const std::string& text) { target = atPlace(flag, [&] { return parse(text); }); });
    }

    /// A flag that takes one of a table's names, and gives `target` that row's value, or else its name.
    template <class Target, class Table>
    void choice(const std::string& flag, const std::string& help, Target& target, const Table& table)
    {
        parsed(flag, "NAME", fmt::format("{}: {}", help, fmt::join(namesOf(table), ", ")), target,
               [table](const std::string& text) {
                   if constexpr (std::is_same_v<Target, std::string>) {
                       return std::string(findRow(table, text, "name").name);
                   } else {
                       return findRow(table, text, "name").value;
                   }
               });
    }

    void repeated(const std::string& flag, const std::string& placeholder, const std::string& help,
                  const std::function<void(const std::string&)>& take)
    {
        m_command
            .add_option_function<Texts>(
                flag, [take](const Texts& texts) { std::ranges::for_each(texts, take); }, help)
            ->allow_extra_args(false)
            ->option_text(placeholder)
            ->group(m_group);
    }

    void toggle(const std::string& flag, const std::string& help, bool& target)
    {
        m_command.add_flag(flag, target, help)->group(m_group);
    }

private:
    void add(const std::string& flag, const std::string& placeholder, const std::string& help,
             const std::function<void(const std::string&)>& take)
    {
        m_command.add_option_function<std::string>(flag, take, help)->option_text(placeholder)->group(m_group);
    }

    CLI::App& m_command;
    std::string m_group;
};

int parseThreads(std::string_view text)
{
    constexpr Parameter kThreads{"the number of threads", "", Parameter::Type::Integer, 0, {1, 1024}};
    return static_cast<int>(kThreads.parse(text));
}

int parseBinPixels(std::string_view text)
{
    static constexpr auto kSizes = std::to_array<Named<int>>({{"1", 1}, {"2", 2}, {"4", 4}});
    return findRow(kSizes, text, "bin size").value;
}

std::vector<std::size_t> parseAxes(std::string_view text)
{
    std::vector<std::size_t> axes = parseModes(text);
    if (axes.size() > 2) {
        throw UsageError("give two modes, the rows and the columns, like 1,3");
    }
    return axes;
}

std::pair<std::string, std::string> parseSetting(std::string_view text)
{
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw UsageError(fmt::format("--set: write {} as KEY=VALUE", inQuotes(text)));
    }
    return {lowercased(trimmed(text.substr(0, equals))), std::string(text.substr(equals + 1))};
}

class CommandLine {
public:
    CommandLine()
    {
        m_app.set_version_flag("--version", "tenscope " TENSCOPE_VERSION);
        m_app.require_subcommand(0, 1);
        m_app.add_option("SOURCE", m_sources, "Tensor files to open in the window")->option_text("...");
        addReadFlags(m_app);
        addInfo();
        addRender();
        addConvert();
        addGenerate();
    }

    void run(int argc, const char* const* argv)
    {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            m_app.exit(request, text);
            printResult(text.str());
            return;
        } catch (const CLI::ParseError& error) {
            throw UsageError(explain(error));
        }
        rejectStrayWords();
        withThreads(m_threads, [this] {
            if (m_command) {
                Console console({m_budget ? *m_budget : MemoryBudget::available()});
                m_command(console);
                console.printNotes();
            } else {
                runWindow(m_sources, m_reading, m_budget);
            }
        });
    }

private:
    CLI::App& addCommand(const std::string& name, const std::string& help, std::function<void(Console&)> command)
    {
        return *m_app.add_subcommand(name, help)->callback([this, command = std::move(command)] {
            m_command = command;
        });
    }

    static void addSource(CLI::App& command, std::string& source)
    {
        command.add_option("SOURCE", source, "A tensor file, or - for standard input")->required()->option_text(" ");
    }

    void addWorkFlags(Flags& flags, Texts& steps)
    {
        flags.repeated("--step", "'NAME ARGS'", "Change the tensor first; repeat it for several steps",
                       [&steps](const std::string& step) { steps.push_back(step); });
        flags.parsed("--threads", "N", "Use this many threads (default: one per core)", m_threads, parseThreads);
        flags.parsed("--memory", "SIZE", "Refuse what needs more than this, like 512M (default: most of what is free)",
                     m_budget, MemoryBudget::parse);
    }

    void addReadFlags(CLI::App& command)
    {
        ReadOptions& options = m_reading.options;
        Flags flags(command, "Reading");
        flags.choice("--format", "Read it as this, whatever it looks like", options.format, formats());
        flags.parsed("--base", "0|1", "What indices count from; or one per mode, like 1,1,0", options.base, parseBase);
        flags.parsed("--shape", "SHAPE", "The shape, like 20x20x43; it must bound every index", options.shape,
                     Shape::parse);
        flags.choice("--duplicates", "Entries that share a cell", options.duplicates, kDuplicateRules);
        addWorkFlags(flags, m_reading.steps);
        command.footer(readingHelp());
    }

    void addInfo()
    {
        CLI::App& command = addCommand("info", "Print a tensor's shape, counts and values",
                                       [this](Console& console) { runInfo(m_info, m_reading, console); });
        addSource(command, m_info.source);
        command.add_flag("--json", m_info.json, "As JSON");
        addReadFlags(command);
    }

    void addRender()
    {
        CLI::App& command = addCommand("render", "Draw a tensor to a PNG file",
                                       [this](Console& console) { runRender(m_render, m_reading, console); });
        addSource(command, m_render.source);
        command.add_option("-o,--output", m_render.picture, "The picture to write")->required()->option_text("PICTURE");
        ColorOptions& colors = m_render.view.colors;
        Flags flags(command, "View");
        flags.parsed("--axes", "ROWS,COLUMNS", "The two modes to draw (default: 1,2)", m_render.axes, parseAxes);
        flags.parsed("--select", "':,10:20,5'", "Per mode: all, a range, an index, or 'fullest'", m_render.view.choices,
                     parseChoices);
        flags.choice("--show", "What color stands for", colors.show, kShows);
        flags.choice("--reduce", "How the values in a bin combine", colors.reduce, kReductions);
        flags.choice("--scale", "The color scale", colors.scale, kScales);
        flags.parsed("--range", "LO:HI", "The numbers at the ends of the color bar", colors.range, ValueRange::parse);
        flags.choice("--colormap", "The colors", colors.colorMap, colorMaps());
        flags.parsed("--bin-pixels", "1|2|4", "The least size of a bin", colors.binPixels, parseBinPixels);
        flags.parsed("--title", "TEXT", "The heading (default: the file's name)", m_render.figure.title,
                     std::identity());
        flags.parsed("--size", "WxH", "In pixels (default: 1024x768)", m_render.figure.size, parsePictureSize);
        flags.toggle("--bare", "Only the data, stretched to that size, on white", m_render.figure.bare);
        addReadFlags(command);
    }

    void addConvert()
    {
        CLI::App& command = addCommand("convert", "Write a tensor in another format",
                                       [this](Console& console) { runConvert(m_convert, m_reading, console); });
        addSource(command, m_convert.source);
        command.add_option("OUT", m_convert.target, kTargetHelp)->required()->option_text(" ");
        addReadFlags(command);
    }

    void addGenerate()
    {
        CLI::App& command = addCommand("generate", "Make a tensor with a generator",
                                       [this](Console& console) { runGenerate(m_generate, console); });
        command.add_option("NAME", m_generate.name, "The generator")->required()->option_text(" ");
        command.add_option("-o,--output", m_generate.target, kTargetHelp)->required()->option_text("OUT");
        Flags flags(command, "Options");
        flags.parsed("--shape", "SHAPE", "Like 20x20x43 (default: the generator's own)", m_generate.shape,
                     Shape::parse);
        flags.parsed("--seed", "N", "0 or more (default: 1)", m_generate.seed, parseSeed);
        flags.repeated("--set", "KEY=VALUE", "Set a parameter; repeat it for several", [this](const std::string& text) {
            auto [key, value] = parseSetting(text);
            m_generate.settings[key] = std::move(value);
        });
        addWorkFlags(flags, m_generate.steps);
        command.footer(generatorHelp());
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
        if (given.empty() || std::filesystem::exists(given.front(), ignored)) {
            return;
        }
        std::vector<std::string_view> names;
        for (const CLI::App* command : m_app.get_subcommands({})) {
            names.emplace_back(command->get_name());
        }
        if (given.front() != "-" && given.front().find_first_of("./") == std::string::npos) {
            throw UsageError(unknownName("command", given.front(), names));
        }
    }

    void rejectStrayWords() const
    {
        if (m_command && !m_sources.empty()) {
            throw UsageError(fmt::format("{} is one argument too many", inQuotes(m_sources.front())));
        }
        rejectMistypedCommand();
    }

    static constexpr auto kTargetHelp =
        "The file to write, whose extension picks the format; - is .tns on standard output";

    CLI::App m_app{"Tenscope shows sparse tensors. Without a command, it opens its window.", "tenscope"};
    std::function<void(Console&)> m_command;
    Texts m_sources;
    ReadArguments m_reading;
    int m_threads = 0;
    std::optional<MemoryBudget> m_budget;
    InfoArguments m_info;
    RenderArguments m_render;
    ConvertArguments m_convert;
    GenerateArguments m_generate;
};

} // namespace

void runCommandLine(int argc, const char* const* argv)
{
    CommandLine().run(argc, argv);
}

} // namespace tenscope::app
