#include "core/recipe/CommandSource.h"

#include "core/base/Host.h"
#include "core/io/TensorFile.h"
#include "core/recipe/CommandTemplate.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace tenscope {
namespace {

class TemporaryFolder {
public:
    TemporaryFolder()
    {
        std::string name = (std::filesystem::temp_directory_path() / "tenscope-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr) {
            throw FileError("make a temporary folder", errno);
        }
        m_path = name;
    }

    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    ~TemporaryFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(m_path, ignored);
    }

    const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_path;
};

bool isCompiledProgram(const std::filesystem::path& path)
{
    std::array<char, 4> start{};
    std::ifstream(path).read(start.data(), start.size());
    return std::string_view(start.data(), start.size()) == "\177ELF";
}

} // namespace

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
        if (context.host == nullptr || !context.host->runProgram) {
            throw UsageError("this program cannot run commands");
        }
        const TemporaryFolder folder;
        const std::filesystem::path out = folder.path() / "out.tns";
        const std::string errorOutput =
            context.host->runProgram({command.words(source.settings, source.seed, out.string()), source.directory,
                                      command.hasOut() ? "/dev/null" : out},
                                     context);
        ReadResult result;
        try {
            if (!std::filesystem::exists(out)) {
                throw UsageError("nothing was written to {out}");
            }
            FileSource file(out, context);
            result = readTensor(file, {.shape = source.shape}, context);
        } catch (const Error& error) {
            throw Error(std::string("in its output: ") + error.what(), errorOutput);
        }
        for (const std::string_view line : split(errorOutput, "\n")) {
            if (!line.empty()) {
                result.report.notes.push_back({Note::Topic::Command, printable(line)});
            }
        }
        return result;
    });
}

} // namespace tenscope
