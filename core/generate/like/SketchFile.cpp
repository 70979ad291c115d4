#include "core/generate/like/SketchFile.h"

#include "core/io/TensorFile.h"
#include "core/io/bytes/ByteSource.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <mutex>
#include <numeric>

namespace tenscope {
namespace {

using SketchJson = nlohmann::ordered_json;
using Numbers = std::vector<std::uint64_t>;

constexpr int kSketchVersion = 1;
constexpr auto kMirrors =
    std::to_array<Named<SquareSketch::Mirror>>({{"equal", SquareSketch::Mirror::Equal},
                                                {"negated", SquareSketch::Mirror::Negated},
                                                {"conjugated", SquareSketch::Mirror::Conjugated}});

void requireInSketch(bool holds, std::string_view what)
{
    if (!holds) {
        throw InputError(0, fmt::format("the sketch is damaged: {}", what));
    }
}

std::string checksumOf(const SketchJson& json)
{
    std::uint64_t hash = 0;
    std::ranges::for_each(
        json.dump(), [&](char letter) { hash = scrambled(hash + static_cast<std::uint8_t>(letter) + kGoldenStep); });
    return fmt::format("{:016x}", hash);
}

/// JSON has no NaN and no infinity.
SketchJson realAsJson(double value)
{
    return std::isfinite(value) ? SketchJson(value) : SketchJson(formatExact(value));
}

double realIn(const SketchJson& json)
{
    return json.is_string() ? parseReal(json.get<std::string>()).value_or(NAN) : json.get<double>();
}

template <class Items, class Convert>
SketchJson arrayOf(const Items& items, const Convert& convert)
{
    SketchJson array = SketchJson::array();
    std::ranges::for_each(items, [&](const auto& item) { array.push_back(convert(item)); });
    return array;
}

SketchJson lawAsJson(const ComplexLaw& law)
{
    return arrayOf(std::array{&law.real, &law.imaginary}, [](const ValueLaw* part) {
        const auto atomAsJson = [](ValueLaw::Atom atom) {
            return SketchJson::array({realAsJson(atom.value), atom.share});
        };
        return SketchJson{
            {"atoms", arrayOf(part->atoms, atomAsJson)}, {"quantiles", part->knots}, {"whole", part->areWhole}};
    });
}

ComplexLaw lawIn(const SketchJson& json)
{
    const auto partIn = [](const SketchJson& part) {
        ValueLaw law{{}, part.at("quantiles"), part.at("whole")};
        for (const SketchJson& atom : part.at("atoms")) {
            law.atoms.push_back({realIn(atom.at(0)), atom.at(1)});
            requireInSketch(law.atoms.back().share >= 0, "a value has a negative share");
        }
        requireInSketch(std::ranges::is_sorted(law.knots), "its quantiles are out of order");
        return law;
    };
    return {partIn(json.at(0)), partIn(json.at(1))};
}

/// The rows of a table of whole numbers.
std::vector<Numbers> tableIn(const SketchJson& json, std::size_t width)
{
    std::vector<Numbers> rows;
    for (const SketchJson& row : json) {
        const auto isCount = [](const SketchJson& number) {
            return number.is_number_unsigned() && number.get<std::uint64_t>() <= kMaxModeSize;
        };
        requireInSketch(row.is_array() && row.size() == width && std::ranges::all_of(row, isCount),
                        "a row of numbers does not fit its table");
        rows.push_back(row);
    }
    return rows;
}

SketchJson squareAsJson(const SquareSketch& square)
{
    const auto classAsJson = [](const SquareSketch::IndexClass& own) {
        return Numbers{own.bin, own.indices, own.onDiagonal ? 1U : 0U, own.entries[0], own.entries[1], own.entries[2]};
    };
    const auto stripAsJson = [](const SquareSketch::Strip& own) {
        return Numbers{own.arePairs ? 1U : 0U,
                       own.areBelow ? 1U : 0U,
                       own.rowBin,
                       own.columnBin,
                       own.nearest,
                       own.farthest,
                       own.count};
    };
    return {{"indices", arrayOf(square.classes, classAsJson)}, {"strips", arrayOf(square.strips, stripAsJson)},
            {"mirror", nameOf(kMirrors, square.mirror)},       {"mirror_share", square.mirrorShare},
            {"diagonal", lawAsJson(square.diagonal)},          {"off_diagonal", lawAsJson(square.offDiagonal)}};
}

SquareSketch squareIn(const SketchJson& json, const Sketch& sketch)
{
    requireInSketch(sketch.shape.order() == 2 && sketch.shape[0] == sketch.shape[1], "its shape is not square");
    SquareSketch square{{},
                        {},
                        findRow(kMirrors, json.at("mirror").get<std::string>(), "mirror").value,
                        json.at("mirror_share"),
                        lawIn(json.at("diagonal")),
                        lawIn(json.at("off_diagonal"))};
    for (const Numbers& row : tableIn(json.at("indices"), 6)) {
        requireInSketch(row[0] < sketch.binsOf(0) && row[1] > 0,
                        "a class of indices is empty, or lies outside the grid");
        square.classes.push_back({row[0], row[1], row[2] != 0, {row[3], row[4], row[5]}});
    }
    for (const Numbers& row : tableIn(json.at("strips"), 7)) {
        requireInSketch(std::max(row[2], row[3]) < sketch.binsOf(0) && row[4] > 0 && row[4] <= row[5] &&
                            row[5] < sketch.shape[0] && row[6] > 0,
                        "a strip is empty, or lies outside the matrix");
        square.strips.push_back({row[0] != 0, row[1] != 0, row[2], row[3], row[4], row[5], row[6]});
    }
    return square;
}

void readLevels(const SketchJson& json, Sketch& sketch)
{
    requireInSketch(json.size() == sketch.shape.order(), "it has not one level for each mode");
    for (const SketchJson& own : json) {
        const std::size_t mode = own.at("mode").get<std::size_t>() - 1;
        requireInSketch(mode < sketch.shape.order() &&
                            std::ranges::count(sketch.levels, mode, &Sketch::Level::mode) == 0,
                        "it has not one level for each mode");
        Sketch::Level level{mode, {}};
        std::uint64_t entries = 0;
        for (const Numbers& row : tableIn(own.at("slices"), 3 + sketch.subsetsAt(sketch.levels.size()))) {
            requireInSketch(row[0] < sketch.binsOf(mode) && row[1] > 0 && row[2] >= row[1],
                            "a class of slices is empty, or lies outside the grid");
            entries += level.classes.emplace_back(row[0], row[1], row[2], Numbers(row.begin() + 3, row.end())).entries;
        }
        requireInSketch(entries == sketch.entries, "its slices do not add up to its entries");
        sketch.levels.push_back(std::move(level));
    }
}

Sketch sketchIn(SketchJson json)
{
    if (const SketchJson& version = json.at("tenscope_sketch"); version != kSketchVersion) {
        throw InputError(0, fmt::format("the sketch has version {}, and this Tenscope knows only version {}",
                                        inQuotes(version.dump()), kSketchVersion));
    }
    const std::string checksum = json.value("checksum", "");
    json.erase("checksum");
    requireInSketch(checksum.empty() || checksum == checksumOf(json), "its checksum does not match");
    Sketch sketch{Shape(json.at("shape").get<Numbers>()),
                  findRow(kValueKinds, json.at("kind").get<std::string>(), "kind").value, realIn(json.at("fill")),
                  json.at("entries"), json.at("bins")};
    requireInSketch(sketch.bins >= 1 && sketch.bins <= 1024 && sketch.entries <= kMaxModeSize,
                    "it has too many bins or entries");
    const std::size_t order = sketch.shape.order();
    for (const Numbers& row : tableIn(json.at("blocks"), order + 1)) {
        Sketch::Block& block = sketch.blocks.emplace_back(std::vector<Index>(), row.back());
        for (std::size_t mode = 0; mode < order; ++mode) {
            requireInSketch(row[mode] < sketch.binsOf(mode) && row.back() > 0,
                            "a block is empty, or lies outside the grid");
            block.bins.push_back(static_cast<Index>(row[mode]));
        }
    }
    requireInSketch(sketch.blocks.empty() == (sketch.entries == 0), "its blocks do not fit its entries");
    readLevels(json.at("levels"), sketch);
    sketch.values = lawIn(json.at("values"));
    if (json.contains("square")) {
        sketch.square = squareIn(json["square"], sketch);
    }
    return sketch;
}

Sketch readSketchOrTensor(const std::filesystem::path& path, const Context& context)
{
    const std::string start =
        atPlace(path.string(), [&] { return std::string(FileSource(path, context).peek(kMostSketchBytes + 1)); });
    if (lowercased(path.extension().string()) == ".sketch" ||
        start.substr(0, 64).find("tenscope_sketch") != std::string::npos) {
        return atPlace(path.string(), [&] { return sketchFromText(start); });
    }
    return sketchOf(*readTensor(path, {}, context).tensor, context);
}

} // namespace

std::string sketchToText(const Sketch& sketch)
{
    const auto blockAsJson = [](const Sketch::Block& block) {
        SketchJson row = block.bins;
        row.push_back(block.entries);
        return row;
    };
    const auto classAsJson = [](const Sketch::SliceClass& own) {
        Numbers row = own.tuples;
        row.insert(row.begin(), {own.bin, own.slices, own.entries});
        return row;
    };
    const auto levelAsJson = [&](const Sketch::Level& level) {
        return SketchJson{{"mode", level.mode + 1}, {"slices", arrayOf(level.classes, classAsJson)}};
    };
    SketchJson json{{"tenscope_sketch", kSketchVersion},
                    {"shape", sketch.shape.sizes()},
                    {"entries", sketch.entries},
                    {"kind", nameOf(kValueKinds, sketch.kind)},
                    {"fill", realAsJson(sketch.fill)},
                    {"bins", sketch.bins},
                    {"blocks", arrayOf(sketch.blocks, blockAsJson)},
                    {"levels", arrayOf(sketch.levels, levelAsJson)},
                    {"values", lawAsJson(sketch.values)}};
    if (sketch.square) {
        json["square"] = squareAsJson(*sketch.square);
    }
    const std::string checksum = checksumOf(json);
    json["checksum"] = checksum;
    return json.dump() + "\n";
}

Sketch sketchFromText(std::string_view text)
{
    constexpr int kDeepest = 8;
    requireInSketch(text.size() <= kMostSketchBytes, "it is larger than 256 KiB");
    try {
        return sketchIn(SketchJson::parse(text, [](int depth, SketchJson::parse_event_t, SketchJson&) {
            requireInSketch(depth <= kDeepest, "it is nested too deeply");
            return true;
        }));
    } catch (const SketchJson::parse_error&) {
        throw InputError(0, "the sketch is damaged or cut short: it is no valid JSON");
    } catch (const SketchJson::exception&) {
        throw InputError(0, "the sketch is damaged: a part is missing, or has the wrong type");
    }
}

std::shared_ptr<const Sketch> loadSketch(const std::filesystem::path& path, const Context& context)
{
    using Stamp = std::tuple<std::filesystem::path, std::uintmax_t, std::filesystem::file_time_type>;
    static std::mutex mutex;
    static std::pair<Stamp, std::shared_ptr<const Sketch>> last;
    if (std::error_code ignored; path == "-" || std::filesystem::is_fifo(path, ignored)) {
        throw UsageError("a look-alike reads its file more than once, so it takes no pipe; 'tenscope sketch -' does");
    }
    std::error_code unknown;
    const Stamp stamp{std::filesystem::absolute(path), std::filesystem::file_size(path, unknown),
                      std::filesystem::last_write_time(path, unknown)};
    if (const std::scoped_lock lock(mutex); last.second && last.first == stamp) {
        return last.second;
    }
    auto sketch = std::make_shared<const Sketch>(readSketchOrTensor(path, context));
    const std::scoped_lock lock(mutex);
    last = {stamp, sketch};
    return sketch;
}

std::optional<GeneratorSource> lookAlikeIn(const std::filesystem::path& path, const Context& context)
{
    if (lowercased(path.extension().string()) != ".sketch") {
        return std::nullopt;
    }
    return GeneratorSource{"like", loadSketch(path, context)->shape, 1, {{"file", path.string()}}};
}

} // namespace tenscope
