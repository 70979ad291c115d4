#include "core/source/CommandSource.h"

#include "core/io/TensorFile.h"
#include "core/platform/ChildProcess.h"
#include "core/source/CommandTemplate.h"
#include "core/source/JsonFields.h"
#include "core/source/SourceKinds.h"

#include <fmt/ranges.h>

#include <fstream>
#include <sstream>

namespace tenscope {
namespace {

/// A running command's standard output. If the command fails, that is thrown in place of the output's end, since it
/// explains more than a complaint about output that was cut short.
class CommandOutput final : public ByteSource {
public:
    CommandOutput(ChildProcess& process, const Context& context) : m_process(process), m_context(context) {}

private:
    std::size_t readSome(std::span<char> buffer) override
    {
        std::optional<std::size_t> count = 0;
        while (count == 0) {
            m_context.checkpoint();
            count = m_process.read(buffer);
        }
        if (!count && !m_process.failure().empty()) {
            throw Error(m_process.failure());
        }
        return count.value_or(0);
    }

    ChildProcess& m_process;
    const Context& m_context;
};

/// Waits for a command that writes to `file`, and reads that. A file can be read only once it is complete, so its size
/// is watched meanwhile: no text of entries that fit the budget is four times as large.
ReadResult readWhenWritten(ChildProcess& process, const std::filesystem::path& file, const ReadOptions& options,
                           const Context& context)
{
    const std::uint64_t most = std::max<std::uint64_t>(4 * context.memory.bytes(), kMaxIdleBytes);
    std::error_code missing;
    for (std::array<char, 4096> unused{}; process.read(unused);) {
        context.checkpoint();
        if (const std::uint64_t size = std::filesystem::file_size(file, missing); !missing && size > most) {
            throw LimitError("{out} has grown past " + formatBytes(static_cast<double>(most)) +
                             ", which is more than the memory budget can hold");
        }
    }
    if (!process.failure().empty() || !std::filesystem::exists(file)) {
        throw Error(process.failure().empty() ? "nothing was written to {out}" : process.failure());
    }
    FileSource written(file, context);
    return readTensor(written, options, context);
}

std::vector<std::string> lastErrorLines(const ChildProcess& process)
{
    constexpr std::size_t kMostLines = 12;
    std::istringstream text(process.errorOutput());
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) {
        std::ranges::replace(line, '\t', ' ');
        if (!trimmed(line).empty()) {
            lines.push_back(printable(line.substr(0, line.find_last_not_of(" \r") + 1)));
        }
    }
    lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), kMostLines)));
    return lines;
}

bool isCompiledProgram(const std::filesystem::path& path)
{
    std::array<char, 4> start{};
    std::ifstream(path).read(start.data(), start.size());
    return std::string_view(start.data(), start.size()) == "\177ELF";
}

class CommandKind final : public SourceKind {
public:
    explicit CommandKind(CommandSource source) : m_source(std::move(source)) {}

    std::string name() const override { return m_source.name(); }
    std::optional<Tuning> tuning() const override { return ownTuning(); }
    const CommandSource* command() const override { return &m_source; }
    bool equals(const SourceKind& other) const override
    {
        return other.command() != nullptr && *other.command() == m_source;
    }

    /// Its entries are never streamed: a second run of a user's program need not give the same ones.
    EntryPass entries() const override
    {
        return {[source = m_source](const Context& context, const Overflow&) { return runCommand(source, context); },
                true};
    }

    std::vector<std::filesystem::path> files() const override
    {
        const auto script = m_source.script();
        return script ? std::vector{*script} : std::vector<std::filesystem::path>();
    }

    Source withShape(const Shape& shape) const override
    {
        return CommandSource{m_source.command, m_source.directory, m_source.seed, m_source.settings, shape};
    }

    Source tuned(const Settings& settings, std::uint64_t seed) const override
    {
        return CommandSource{m_source.command, m_source.directory, seed, settings, m_source.shape};
    }

    Json toJson(const std::filesystem::path& folder) const override
    {
        return withTuningJson({{"command", m_source.command},
                               {"directory", std::filesystem::relative(m_source.directory, folder).string()},
                               {"shape", shapeAsJson(m_source.shape)}},
                              ownTuning(), folder);
    }

private:
    Tuning ownTuning() const
    {
        return {CommandTemplate(m_source.command).parameters(), m_source.settings, m_source.seed};
    }

    CommandSource m_source;
};

} // namespace

Source::Source(CommandSource command) : m_kind(std::make_shared<CommandKind>(std::move(command))) {}

Source commandFromJson(const Json& json, const std::filesystem::path& folder)
{
    requireKeys(json, {"command", "directory", "shape", "seed", "parameters"});
    return tunedAsInJson(CommandSource{.command = json.at("command"),
                                       .directory = resolvedIn(folder, json.value("directory", ".")),
                                       .shape = shapeInJson(json)},
                         json, folder);
}

std::optional<std::filesystem::path> CommandSource::script() const
{
    const auto words = CommandTemplate(command).words({}, seed, "");
    std::optional<std::filesystem::path> program;
    for (std::size_t i = 0; i < words.size(); ++i) {
        std::error_code ignored;
        const std::filesystem::path path = directory / words[i];
        // What follows a long option may be a log that the command writes, and watching that would never end.
        const bool isValue = i > 0 && (words[i - 1].starts_with("--") || words[i - 1] == "-o");
        if (isValue || (i == 0 && words[0].find('/') == std::string::npos) ||
            !std::filesystem::is_regular_file(path, ignored)) {
            continue;
        }
        if (i > 0 || !isCompiledProgram(path)) {
            return path.lexically_normal();
        }
        program = path.lexically_normal();
    }
    return program;
}

std::string CommandSource::name() const
{
    return script().value_or(CommandTemplate(command).words({}, seed, "").front()).filename().string();
}

ReadResult runCommand(const CommandSource& source, const Context& context)
{
    const CommandTemplate command(source.command);
    return atPlace(source.name(), [&] {
        const TemporaryFolder folder;
        const std::filesystem::path out = folder.path() / "out.tns";
        ChildProcess process(command.words(source.settings, source.seed, out.string()), source.directory);
        try {
            const ReadOptions options{.shape = source.shape};
            CommandOutput output(process, context);
            ReadResult result = command.hasOut() ? readWhenWritten(process, out, options, context)
                                                 : readTensor(output, options, context);
            // A reader may stop before the output's end, and the command may still fail after that.
            output.skip(kMaxIdleBytes);
            for (const std::string& line : lastErrorLines(process)) {
                result.report.notes.push_back({Note::Topic::Command, std::string(trimmed(line))});
            }
            return result;
        } catch (const Error& error) {
            throw Error(process.failure().empty() ? std::string("in its output: ") + error.what() : process.failure(),
                        fmt::to_string(fmt::join(lastErrorLines(process), "\n")));
        }
    });
}

} // namespace tenscope
