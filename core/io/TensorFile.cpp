#include "core/io/TensorFile.h"

#include "core/io/Content.h"
#include "core/io/Folders.h"
#include "core/io/JoinedArrays.h"
#include "core/io/LabelFiles.h"
#include "core/io/Members.h"
#include "core/io/Recognition.h"
#include "core/io/bytes/Gzip.h"
#include "core/io/tables/Table.h"
#include "core/tensor/Naming.h"
#include "core/tensor/build/SpillingSink.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace tenscope {
namespace {

void noteIdleOptions(const Format& format, const ReadOptions& options, std::vector<Note>& notes)
{
    for (const auto& [flag, idle] : {std::pair{"--base", !options.base.empty() && !format.hasBase()},
                                     {"--value", !options.value.empty() && format.family != Format::Family::Columns},
                                     {"--header", options.header.has_value() && !format.hasColumns()},
                                     {"--skip", !options.skip.empty() && !format.hasColumns()},
                                     {"--time", options.time && format.name != "table"},
                                     {"--dates", options.isDayFirst && format.name != "table"},
                                     {"--gaps", options.skipsGaps && format.name != "table"},
                                     {"--words", !options.words.empty() && format.name != "table"},
                                     {"--member", !options.member.empty() && !format.hasMembers()}}) {
        if (idle) {
            notes.push_back({Note::Topic::Layout, fmt::format("{} does not apply to this format", flag)});
        }
    }
}

void refuseBrokenArrays(const EntryTrailer& trailer, const ReadOptions& options)
{
    const auto fault = std::ranges::find_if(trailer.arrayFaults, &ArrayFault::isSevere);
    if (fault != trailer.arrayFaults.end() && !options.keepsBrokenArrays) {
        throw InputError(0, fault->text());
    }
}

/// `file` is empty for a pipe. `streamBase` holds if the options give none.
ReadResult readContent(ByteSource& source, ReadOptions options, const std::filesystem::path& file,
                       const Context& context, const Overflow& overflow = {}, const std::vector<int>& streamBase = {})
{
    Content content(source, options.member);
    const auto read = [&] {
        Recognized known(content.bytes(), content.member().empty() ? file.filename().string() : content.member(),
                         options);
        const Format& format = known.format();
        SpillingSink builder(overflow,
                             {options.duplicates,
                              !format.hasBase() ? std::vector{1} : (options.base.empty() ? streamBase : options.base)},
                             context);
        EntryTrailer trailer = format.read(known.bytes(), options, builder, context);
        content.verify();
        if (format.name != "message") {
            refuseBrokenArrays(trailer, options);
        }
        if (content.hasTrailingBytes()) {
            trailer.notes.push_back(
                {Note::Topic::Layout, "other bytes follow the end of the gzip data, and were left out"});
        }
        requireOrder(options, trailer.info.shape.order());
        trailer.info.shape = options.shape.value_or(trailer.info.shape);
        noteIdleOptions(format, options, trailer.notes);
        if (!file.empty() && options.labels) {
            apply10xLabels(file, content.member(), trailer, context);
        }
        if (!file.empty() && options.labels && !hasLabels(trailer.info)) {
            applyLabelFiles(file.parent_path(), trailer.format != "tns" && trailer.format != "sptensor", trailer,
                            context);
        }
        ReadResult result = builder.finish(std::move(trailer));
        result.report.mayHideDuplicates = result.report.mayHideDuplicates && format.hasBase();
        if (result.report.mayHideDuplicates) {
            result.report.notes.push_back({Note::Topic::Duplicates,
                                           "streamed and not sorted, so duplicates may have been counted, written or "
                                           "given to a step as separate entries"});
        }
        return result;
    };
    if (content.member().empty()) {
        return read();
    }
    options.member = content.innerMember();
    ReadResult result;
    try {
        result = atPlace(content.member(), read);
    } catch (const MemberNeeded& inner) {
        throw inner.within(content.member());
    }
    result.report.notes.push_back({Note::Topic::Layout, "read from the member " + content.member(), true});
    return result;
}

/// A member of a folder is one of its files, or "file/array".
ReadResult readFromFolder(const std::filesystem::path& folder, const ReadOptions& options, const Context& context,
                          const Overflow& overflow)
{
    std::vector<Note> notes;
    const std::string place = "the folder " + folder.string();
    const std::string name = atPlace(place, [&] {
        const std::vector<Member> members = membersOfFolder(folder);
        if (members.empty()) {
            throw InputError(0, "it holds no tensor files");
        }
        const auto file = std::ranges::find_if(
            members, [&](const Member& member) { return options.member.starts_with(member.name + "/"); });
        return members[chooseMember(members, file != members.end() ? file->name : options.member, notes)].name;
    });
    ReadOptions within = options;
    within.member.erase(0, name.size() + 1);
    try {
        ReadResult result = readTensor(folder / name, within, context, overflow);
        std::ranges::copy(notes, std::back_inserter(result.report.notes));
        return result;
    } catch (const MemberNeeded& inner) {
        return atPlace(place, [&]() -> ReadResult { throw inner.within(name); });
    }
}

ReadResult readFromFile(const std::filesystem::path& path, const ReadOptions& options, const Context& context,
                        const Overflow& overflow)
{
    std::vector<int> streamBase;
    const bool isFile = canBeReadAgain(path);
    const auto read = [&](const ReadOptions& chosen) {
        FileSource file(path, context);
        return readContent(file, chosen, isFile ? std::filesystem::absolute(path) : "", context, overflow, streamBase);
    };
    return atPlace(path == "-" ? "standard input" : path.string(), [&] {
        for (ReadOptions chosen = options;;) {
            try {
                return read(chosen);
            } catch (const UnexpectedZero&) {
                if (!isFile || !std::exchange(streamBase, {0}).empty()) {
                    throw;
                }
            } catch (const TimesAreValues& again) {
                if (!isFile) {
                    throw;
                }
                chosen.value = std::to_string(again.number());
            } catch (const MemberNeeded& choice) {
                // That a member is the only one shows at the archive's end, from where a file can be read again.
                const std::string obvious = obviousMember(choice.members()).value_or("");
                if (!isFile || !options.member.empty() || obvious.size() <= chosen.member.size()) {
                    throw;
                }
                chosen.member = obvious;
            }
        }
    });
}

std::optional<ReadResult> readJoined(const std::filesystem::path& path, const std::vector<Member>& members,
                                     const ReadOptions& options, const Context& context)
{
    const auto read = [&](const std::string& member) {
        return readTensor(path, {.format = options.format, .member = member, .labels = false}, context);
    };
    TensorBuilder builder(context);
    std::optional<EntryTrailer> trailer = joinArrays(members, read, options, builder, context);
    if (!trailer) {
        return std::nullopt;
    }
    refuseBrokenArrays(*trailer, options);
    requireOrder(options, trailer->info.shape.order());
    trailer->info.shape = options.shape.value_or(trailer->info.shape);
    return builder.finish(*std::move(trailer), options.duplicates);
}

} // namespace

ReadResult readTensor(const std::filesystem::path& path, const ReadOptions& options, const Context& context,
                      const Overflow& overflow)
{
    std::error_code ignored;
    const bool isFolder = path != "-" && std::filesystem::is_directory(path, ignored);
    try {
        return (isFolder ? readFromFolder : readFromFile)(path, options, context, overflow);
    } catch (const MemberNeeded& choice) {
        if (options.member.empty() && (isFolder || canBeReadAgain(path))) {
            if (auto joined =
                    atPlace(path.string(), [&] { return readJoined(path, choice.members(), options, context); })) {
                return *std::move(joined);
            }
        }
        throw;
    }
}

ReadResult readTensor(ByteSource& source, const ReadOptions& options, const Context& context)
{
    return readContent(source, options, {}, context);
}

bool namesGzip(const std::filesystem::path& path)
{
    return lowercased(path.extension().string()) == ".gz";
}

const Format& formatForWriting(const std::filesystem::path& path, std::string_view name)
{
    if (!name.empty()) {
        return findRow(formats(), findRow(writableFormats(), name, "format to write").name, "format");
    }
    const std::string own =
        path == "-" ? ".tns" : lowercased((namesGzip(path) ? path.stem() : path.filename()).string());
    std::vector<std::string_view> known;
    for (const Format& format : formats()) {
        if (!format.isWritable() || format.extensions.empty()) {
            continue;
        }
        if (own.ends_with(format.extensions)) {
            return format;
        }
        known.push_back(format.extensions);
    }
    throw UsageError(fmt::format("{}: the name does not tell which format to write; end it in {}, with or without .gz",
                                 printable(path.string()), fmt::join(known, ", ")));
}

std::vector<Note> writeTensor(const SparseTensor& tensor, const std::filesystem::path& path, const Context& context,
                              std::string_view format)
{
    const Format& chosen = formatForWriting(path, format);
    return atPlace(path == "-" ? "standard output" : path.string(), [&] {
        OutputFile file(path);
        const auto deflated = namesGzip(path) ? deflating(file) : nullptr;
        ByteSink& out = deflated ? *deflated : file;
        std::vector<Note> notes = chosen.write(tensor, out, context);
        context.checkpoint();
        out.commit();
        if (hasLabelFilesBeside(path) && wouldTakeOtherLabels(path, chosen, tensor.info(), context)) {
            noteLabelFilesBeside(path, notes);
        }
        return notes;
    });
}

} // namespace tenscope
