#include "core/io/hdf5/Hdf5File.h"

#include "core/io/text/LineReader.h"

#include <chrono>

namespace tenscope {
namespace {

/// Beside this program, or in the folder above it, as in a build tree; or else on the PATH.
std::string hdf5Helper()
{
    constexpr auto kName = "tenscope-hdf5";
    const std::filesystem::path folder = ownProgram().parent_path();
    for (const std::filesystem::path& path : {folder / kName, folder.parent_path() / kName}) {
        if (canBeReadAgain(path)) {
            return path.string();
        }
    }
    return kName;
}

class HelperOutput final : public ByteSource {
public:
    HelperOutput(const std::vector<std::string>& words, const Context& context)
        : m_helper(words, "."), m_context(context)
    {
    }

private:
    std::size_t readSome(std::span<char> buffer) override
    {
        constexpr std::chrono::seconds kPatience(20);
        for (const auto start = std::chrono::steady_clock::now();
             std::chrono::steady_clock::now() - start < kPatience;) {
            m_context.checkpoint();
            const auto count = m_helper.read(buffer);
            if (!count && !m_helper.failure().empty()) {
                const bool hasReason = m_helper.failure() == "ended with status 2";
                throw InputError(0, hasReason ? printable(trimmed(m_helper.errorOutput()))
                                              : "the HDF5 file is damaged: its reader " + m_helper.failure());
            }
            if (count != 0U) {
                return count.value_or(0);
            }
        }
        throw InputError(0, "the HDF5 file may be damaged: its reader gave nothing for 20 seconds");
    }

    ChildProcess m_helper;
    const Context& m_context;
};

Hdf5File::Object objectFrom(const nlohmann::json& json)
{
    using enum NumberType::Kind;
    static constexpr auto kKinds = std::to_array<Named<NumberType::Kind>>(
        {{"bool", Boolean}, {"int", Signed}, {"uint", Unsigned}, {"float", Float}, {"complex", Complex}});
    const std::string kind = json.at("kind");
    Hdf5File::Object object{kind == "group", std::nullopt, kind == "text", json.at("attributes")};
    if (const auto* known = std::ranges::find(kKinds, kind, &Named<NumberType::Kind>::name); known != kKinds.end()) {
        object.array = {{known->value, json.at("bytes")}, json.at("sizes")};
    }
    object.cells = json.value("cells", object.cells);
    if (json.contains("offset")) {
        object.offset = json["offset"].get<std::uint64_t>();
    }
    return object;
}

} // namespace

std::unique_ptr<ByteSource> runHdf5Helper(std::vector<std::string> arguments, const Context& context)
{
    arguments.insert(arguments.begin(), hdf5Helper());
    return std::make_unique<HelperOutput>(arguments, context);
}

std::string pathWithin(const std::string& group, std::string_view name)
{
    return group + (group.empty() ? "" : "/") + std::string(name);
}

std::string Hdf5File::Object::text(const std::string& attribute) const
{
    const auto found = attributes.find(attribute);
    return found != attributes.end() && found->is_string() ? found->get<std::string>() : "";
}

Hdf5File::Hdf5File(ByteSource& content, const Context& context) : m_context(context), m_file(content, context)
{
    const auto listing = runHdf5Helper({"list", std::filesystem::absolute(m_file.path())}, context);
    LineReader reader(*listing);
    LineCursor lines(reader);
    std::uint64_t bytes = 0;
    while (const auto line = lines.next()) {
        bytes += line->size();
        if (bytes > kMaxDescriptionBytes || m_objects.size() == kMaxMembers) {
            throw LimitError("the file has over " + formatCount(kMaxMembers) +
                             " groups and datasets, or too many attributes");
        }
        try {
            const auto json = nlohmann::json::parse(*line);
            m_objects[json.at("path")] = objectFrom(json);
        } catch (const nlohmann::json::exception&) {
            throw InputError(0, "the HDF5 file is damaged");
        }
    }
}

const Hdf5File::Object* Hdf5File::find(const std::string& path) const
{
    const auto found = m_objects.find(path);
    return found != m_objects.end() ? &found->second : nullptr;
}

const ArrayHeader& Hdf5File::headerOf(const std::string& path) const
{
    const Object* object = find(path);
    if (object == nullptr || !object->array.has_value()) {
        throw InputError(0, "the dataset " + inQuotes(path) + " is missing, or holds no numbers");
    }
    return *object->array;
}

std::unique_ptr<ByteSource> Hdf5File::numbers(const std::string& path) const
{
    headerOf(path);
    if (const auto offset = find(path)->offset) {
        return m_file.from(*offset);
    }
    return runHdf5Helper({"read", std::filesystem::absolute(m_file.path()), path}, m_context);
}

LoadedArray Hdf5File::load(const std::string& path, SparseArrays& set) const
{
    return set.load(*numbers(path), headerOf(path), m_context);
}

LabelsPtr Hdf5File::labels(const std::string& path, std::uint64_t count) const
{
    if (find(path) == nullptr || !find(path)->hasTexts) {
        return nullptr;
    }
    const auto texts = runHdf5Helper({"read", std::filesystem::absolute(m_file.path()), path}, m_context);
    LineReader reader(*texts);
    LineCursor lines(reader);
    auto labels = std::make_shared<Labels>();
    for (auto line = lines.next(); line && labels->size() <= count; line = lines.next()) {
        labels->append(printable(*line));
        m_context.memory.require(2 * static_cast<double>(labels->memoryBytes()), "the labels");
    }
    return labels->size() == count ? labels : nullptr;
}

} // namespace tenscope
