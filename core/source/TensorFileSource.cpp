#include "core/source/TensorFileSource.h"

#include "core/io/LabelFiles.h"
#include "core/io/Recognition.h"
#include "core/io/TensorFile.h"
#include "core/io/bytes/ByteSource.h"
#include "core/source/JsonFields.h"
#include "core/source/SourceKinds.h"

#include <atomic>

namespace tenscope {
namespace {

class FileKind final : public SourceKind {
public:
    explicit FileKind(TensorFileSource file) : m_file(std::move(file)) {}

    std::string name() const override
    {
        return m_file.path == "-" ? "standard input" : m_file.path.filename().string();
    }
    std::string part() const override
    {
        const ReadOptions& options = m_file.options;
        return !options.member.empty() || options.value == "none" || isDigits(options.value) ? options.member
                                                                                             : options.value;
    }
    Duplicates duplicateRule() const override { return m_file.options.duplicates; }
    bool mayHaveLabels() const override { return m_file.options.labels && hasLabelFilesBeside(m_file.path); }
    const TensorFileSource* file() const override { return &m_file; }
    bool equals(const SourceKind& other) const override { return other.file() != nullptr && *other.file() == m_file; }

    EntryPass entries() const override
    {
        // A stream starts over when it meets an index 0. A replay remembers that, and need not.
        const auto read = [file = m_file, name = name(), isZeroBased = std::make_shared<std::atomic_bool>()](
                              const Context& context, Overflow overflow) {
            ReadOptions options = file.options;
            // Sums come out the same from a stream that hides duplicates. Under another rule, such a file is kept on
            // disk.
            const bool mayNeedDisk =
                options.duplicates != Duplicates::Sum && context.spill && canBeReadAgain(file.path);
            if (mayNeedDisk && !overflow.canStartOver && options.duplicates != Duplicates::Error) {
                overflow.open = nullptr;
            }
            options.base = *isZeroBased ? std::vector{0} : options.base;
            ReadResult result = readTensor(file.path, options, context, overflow);
            if (std::ranges::count(result.report.notes, Note::Topic::ZeroBased, &Note::topic) > 0) {
                *isZeroBased = true;
            }
            if (result.report.mayHideDuplicates && (mayNeedDisk || options.duplicates == Duplicates::Error)) {
                atPlace(name,
                        [&] { throw overBudget(context, "they are not sorted, so duplicates cannot be ruled out"); });
            }
            return result;
        };
        std::error_code ignored;
        return {read, m_file.path != "-" && !std::filesystem::is_other(m_file.path, ignored)};
    }

    std::vector<std::filesystem::path> files() const override
    {
        return m_file.path == "-" ? std::vector<std::filesystem::path>() : std::vector{m_file.path};
    }

    Source withShape(const Shape& shape) const override
    {
        TensorFileSource changed = m_file;
        changed.options.shape = shape;
        return changed;
    }

    Json toJson(const std::filesystem::path& folder) const override
    {
        if (m_file.path == "-") {
            throw UsageError("a recipe cannot hold standard input; save the tensor to a file first");
        }
        const ReadOptions& options = m_file.options;
        const auto textOrNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
        // Without a name, the format is found by the rules of the first release. Any newer one is therefore named.
        const Format* found = options.format.empty() ? formatOfFile(m_file.path, options) : nullptr;
        Json json{
            {"file", relativeTo(folder, m_file.path)},
            {"format", textOrNull(found != nullptr && found->since > 1 ? std::string(found->name) : options.format)},
            {"base", options.base},
            {"shape", shapeAsJson(options.shape)},
            {"duplicates", nameOf(kDuplicateRules, options.duplicates)},
            {"value", textOrNull(options.value)},
            {"member", textOrNull(options.member)},
            {"header", options.header ? Json(*options.header) : Json()},
            {"skip", options.skip},
            {"labels", options.labels}};
        if (options.time) {
            json["time"] = nameOf(kTimeSteps, *options.time);
        }
        if (!options.words.empty()) {
            json["words"] = options.words;
        }
        if (options.isDayFirst) {
            json["dates"] = nameOf(kDateOrders, *options.isDayFirst);
        }
        if (options.skipsGaps) {
            json["gaps"] = nameOf(kGapRules, true);
        }
        return json;
    }

private:
    TensorFileSource m_file;
};

} // namespace

Source::Source(TensorFileSource file) : m_kind(std::make_shared<FileKind>(std::move(file))) {}

Source fileFromJson(const Json& json, const std::filesystem::path& folder)
{
    requireKeys(json, {"file", "format", "base", "shape", "duplicates", "value", "member", "header", "skip", "labels",
                       "time", "words", "gaps", "dates"});
    const auto textAt = [&](const char* key) { return json.value(key, Json()).is_null() ? "" : textOf(json[key]); };
    const std::string base = listOf(json.value("base", Json::array()));
    TensorFileSource file{resolvedIn(folder, json.at("file")),
                          {textAt("format"), base.empty() ? std::vector<int>() : parseBase(base), shapeInJson(json),
                           findRow(kDuplicateRules, json.value("duplicates", "sum"), "rule for duplicates").value,
                           textAt("value"), textAt("member"),
                           textAt("header").empty() ? std::nullopt : std::optional(json["header"].get<bool>()),
                           parseColumns(listOf(json.value("skip", Json::array()))), json.value("labels", true)}};
    ReadOptions& options = file.options;
    options.words = json.value("words", std::vector<std::string>());
    options.skipsGaps = findRow(kGapRules, json.value("gaps", "error"), "rule for gaps").value;
    if (json.contains("dates")) {
        options.isDayFirst = findRow(kDateOrders, textAt("dates"), "order of dates").value;
    }
    if (json.contains("time")) {
        options.time = findRow(kTimeSteps, textAt("time"), "step of time").value;
    }
    // A recipe that names no format has read its text as coordinates, whatever a newer rule would make of it.
    const bool mayBeOld = options.format.empty() && !options.time && options.words.empty() && !options.skipsGaps;
    if (const Format* found = mayBeOld ? formatOfFile(file.path, options) : nullptr;
        found != nullptr && found->resembles != nullptr) {
        options.format = formats().front().name;
    }
    return file;
}

} // namespace tenscope
