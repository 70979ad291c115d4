#include "core/source/CommandSource.h"

#include "core/io/TensorFile.h"
#include "core/platform/ChildProcess.h"
#include "core/source/CommandTemplate.h"
#include "core/source/JsonFields.h"
#include "core/source/SourceKinds.h"
#include "core/tensor/build/TensorMaker.h"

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

    /// Whether it has ended, and held nothing but white space.
    bool wasBlank() const { return m_hasEnded && m_isBlank; }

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
        m_hasEnded = !count;
        m_isBlank = m_isBlank && std::string_view(buffer.data(), count.value_or(0)).find_first_not_of(" \t\r\n") ==
                                     std::string_view::npos;
        return count.value_or(0);
    }

    ChildProcess& m_process;
    const Context& m_context;
    bool m_hasEnded = false;
    bool m_isBlank = true;
};

/// `file`, or that name with an extension after it, as SciPy and NumPy add theirs.
std::filesystem::path writtenFor(const std::filesystem::path& file)
{
    std::error_code missing;
    for (const char* extension : {"", ".npz", ".npy", ".mtx", ".mat"}) {
        if (const std::filesystem::path named = file.string() + extension; std::filesystem::exists(named, missing)) {
            return named;
        }
    }
    return file;
}

/// Waits for a command that writes to `file`, and reads that. A file can be read only once it is complete, so its size
/// is watched meanwhile: no text of entries that fit the budget is four times as large.
ReadResult readWhenWritten(ChildProcess& process, const std::filesystem::path& file, const ReadOptions& options,
                           const Context& context)
{
    const std::uint64_t most = std::max<std::uint64_t>(4 * context.memory.bytes(), kMaxIdleBytes);
    std::error_code missing;
    for (std::array<char, 4096> unused{}; process.read(unused);) {
        context.checkpoint();
        if (const std::uint64_t size = std::filesystem::file_size(writtenFor(file), missing); !missing && size > most) {
            throw LimitError("{out} has grown past " + formatBytes(static_cast<double>(most)) +
                             ", which is more than the memory budget can hold");
        }
    }
    if (!process.failure().empty() || !std::filesystem::exists(writtenFor(file))) {
        throw Error(process.failure().empty() ? "nothing was written to {out}" : process.failure());
    }
    FileSource written(writtenFor(file), context);
    return readTensor(written, options, context);
}

/// Only an index 0 tells that a command counts from 0, and few entries may well lack one.
void warnOfMissedZero(ReadResult& result)
{
    double zeros = 0;
    for (const std::uint64_t size : result.tensor->shape().sizes()) {
        zeros += static_cast<double>(result.tensor->nnz()) / static_cast<double>(size);
    }
    const auto note = std::ranges::find(result.report.notes, Note::Topic::ZeroBased, &Note::topic);
    if (note != result.report.notes.end() && zeros < 10) {
        note->text = "read as zero-based, since it holds an index 0; a seed that draws none would be read as counting "
                     "from 1, so have the command print its indices from 1";
    }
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

/// With the defaults in their places.
std::vector<std::string> plainWordsOf(const std::string& command)
{
    return CommandTemplate(command).words({}, 1, "", Shape(std::vector<std::uint64_t>(kMaxOrder, 1)));
}

/// The numbers and the parameters' names in a shape such as "n x {m} x 3". None if it holds anything else.
std::vector<std::string> shapeTermsIn(std::string_view text, const std::vector<Parameter>& parameters)
{
    std::vector<std::string> terms;
    while (!(text = trimmed(text)).empty()) {
        const bool hasBraces = text.starts_with('{');
        const std::string rest = hasBraces ? lowercased(text.substr(1)) : std::string(text);
        std::string term = rest.substr(0, rest.find_first_not_of("0123456789"));
        for (const Parameter& parameter : parameters) {
            term = rest.starts_with(parameter.name) && parameter.name.size() > term.size() ? parameter.name : term;
        }
        if (term.empty() || (hasBraces && !rest.substr(term.size()).starts_with('}'))) {
            return {};
        }
        text = trimmed(text.substr(term.size() + (hasBraces ? 2 : 0)));
        text.remove_prefix(text.starts_with("×") ? std::string_view("×").size()
                                                 : std::size_t{text.starts_with('x') || text.starts_with(',')});
        terms.push_back(term);
    }
    return terms;
}

class CommandKind final : public SourceKind {
public:
    explicit CommandKind(CommandSource source) : m_source(std::move(source)) {}

    std::string name() const override { return m_source.name(); }
    std::optional<Tuning> tuning() const override { return ownTuning(); }
    const CommandSource* command() const override { return &m_source; }
    int since() const override
    {
        return !m_source.shapeTerms.empty() || CommandTemplate(m_source.command).shapeOrder() > 0 ? 2 : 1;
    }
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
        return CommandSource{m_source.command, m_source.directory, seed, settings, m_source.shape, m_source.shapeTerms};
    }

    Json toJson(const std::filesystem::path& folder) const override
    {
        Json json{{"command", m_source.command},
                  {"directory", std::filesystem::relative(m_source.directory, folder).string()},
                  {"shape", shapeAsJson(m_source.shapeTerms.empty() ? m_source.currentShape() : std::nullopt)}};
        if (!m_source.shapeTerms.empty()) {
            json["shape_follows"] = m_source.typedShape();
        }
        return withTuningJson(json, ownTuning(), folder);
    }

private:
    Tuning ownTuning() const
    {
        const CommandTemplate command(m_source.command);
        return {command.parameters(), m_source.settings, m_source.seed,
                command.shapeOrder() > 0 && m_source.shapeTerms.empty() ? m_source.currentShape() : std::nullopt};
    }

    CommandSource m_source;
};

} // namespace

Source::Source(CommandSource command) : m_kind(std::make_shared<CommandKind>(std::move(command))) {}

Source commandFromJson(const Json& json, const std::filesystem::path& folder)
{
    requireKeys(json, {"command", "directory", "shape", "shape_follows", "seed", "parameters"});
    const CommandSource source{.command = json.at("command"),
                               .directory = resolvedIn(folder, json.value("directory", ".")),
                               .shape = shapeInJson(json)};
    return tunedAsInJson(json.contains("shape_follows") ? source.withTypedShape(textOf(json["shape_follows"])) : source,
                         json, folder);
}

std::optional<std::filesystem::path> CommandSource::script() const
{
    const auto plain = plainWordsOf(command);
    std::optional<std::filesystem::path> program;
    for (std::size_t i = 0; i < plain.size(); ++i) {
        std::error_code ignored;
        const std::filesystem::path path = directory / plain[i];
        // What follows a long option may be a log that the command writes, and watching that would never end.
        const bool isValue = i > 0 && (plain[i - 1].starts_with("--") || plain[i - 1] == "-o");
        if (isValue || (i == 0 && plain[0].find('/') == std::string::npos) ||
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
    return script().value_or(plainWordsOf(command).front()).filename().string();
}

bool CommandSource::shapeWouldFollow(std::string_view text) const
{
    return !std::ranges::all_of(shapeTermsIn(text, CommandTemplate(command).parameters()), isDigits);
}

CommandSource CommandSource::withTypedShape(std::string_view text) const
{
    CommandSource changed{command, directory, seed, settings};
    if (shapeWouldFollow(text)) {
        changed.shapeTerms = shapeTermsIn(text, CommandTemplate(command).parameters());
    } else if (!trimmed(text).empty()) {
        changed.shape = Shape::parse(text);
    }
    return changed;
}

std::string CommandSource::typedShape(std::string_view separator) const
{
    std::vector<std::string> terms = shapeTerms;
    std::ranges::for_each(terms, [](std::string& term) { term = isDigits(term) ? term : "{" + term + "}"; });
    return shape ? shape->toString(separator) : fmt::to_string(fmt::join(terms, separator));
}

std::optional<Shape> CommandSource::currentShape() const
{
    constexpr std::uint64_t kUsualSize = 64;
    const CommandTemplate places(command);
    if (shapeTerms.empty()) {
        return shape || places.shapeOrder() == 0
                   ? shape
                   : Shape(std::vector(std::max<std::size_t>(places.shapeOrder(), 2), kUsualSize));
    }
    const Arguments arguments(places.parameters(), settings);
    std::vector<std::string> sizes = shapeTerms;
    std::ranges::for_each(sizes, [&](std::string& size) { size = arguments.has(size) ? arguments.text(size) : size; });
    return atPlace("the shape " + typedShape(), [&] { return Shape::parse(fmt::to_string(fmt::join(sizes, "x"))); });
}

std::vector<std::string> CommandSource::words(std::string_view out) const
{
    return CommandTemplate(command).words(settings, seed, out, currentShape().value_or(Shape()));
}

ReadResult runCommand(const CommandSource& source, const Context& context)
{
    const CommandTemplate command(source.command);
    return atPlace(source.name(), [&] {
        if (std::error_code missing;
            !source.directory.empty() && !std::filesystem::is_directory(source.directory, missing)) {
            throw UsageError("the command's folder " + printable(source.directory.string()) + " does not exist");
        }
        const TemporaryFolder folder;
        const std::filesystem::path out = folder.path() / "out.tns";
        ChildProcess process(source.words(out.string()), source.directory);
        const ReadOptions options{.shape = source.currentShape()};
        CommandOutput output(process, context);
        try {
            ReadResult result = command.hasOut() ? readWhenWritten(process, out, options, context)
                                                 : readTensor(output, options, context);
            // A reader may stop before the output's end, and the command may still fail after that.
            output.skip(kMaxIdleBytes);
            warnOfMissedZero(result);
            for (const std::string& line : lastErrorLines(process)) {
                result.report.notes.push_back({Note::Topic::Command, std::string(trimmed(line))});
            }
            return result;
        } catch (const Error& error) {
            std::error_code missing;
            if (options.shape && process.failure().empty() &&
                (command.hasOut() ? std::filesystem::file_size(out, missing) == 0 : output.wasBlank())) {
                ReadResult empty{TensorMaker({*options.shape}, 0, context).finish(), {}};
                empty.report.notes = {{Note::Topic::Command, "it wrote no entries"}};
                return empty;
            }
            const bool mayFollow = source.shape && !command.parameters().empty() &&
                                   std::string_view(error.what()).find("the shape") != std::string_view::npos;
            const std::string advice = mayFollow ? fmt::format("; a shape like {0}x{0} follows the parameter {0}",
                                                               command.parameters().front().name)
                                                 : "";
            throw Error(process.failure().empty() ? "in its output: " + (error.what() + advice) : process.failure(),
                        fmt::to_string(fmt::join(lastErrorLines(process), "\n")));
        }
    });
}

} // namespace tenscope
