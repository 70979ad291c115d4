// A program written against release 0.1. It includes each header of that release under the name that it had, and uses
// what the header declares. It must build and succeed, unchanged, against every later release.

#include "core/analysis/Slices.h"
#include "core/base/Column.h"
#include "core/base/Context.h"
#include "core/base/Error.h"
#include "core/base/Limits.h"
#include "core/base/MemoryBudget.h"
#include "core/base/OutputFile.h"
#include "core/base/Parameter.h"
#include "core/base/Table.h"
#include "core/base/Text.h"
#include "core/generate/Generators.h"
#include "core/io/Formats.h"
#include "core/io/ReadOptions.h"
#include "core/io/TensorFile.h"
#include "core/io/bytes/ByteSource.h"
#include "core/io/text/EntryWriter.h"
#include "core/ops/Assignment.h"
#include "core/ops/Elementwise.h"
#include "core/ops/Growth.h"
#include "core/ops/Modes.h"
#include "core/ops/Reduction.h"
#include "core/ops/Renumbering.h"
#include "core/ops/Reshape.h"
#include "core/ops/StepCall.h"
#include "core/ops/Steps.h"
#include "core/tensor/Comparison.h"
#include "core/tensor/CsrMatrix.h"
#include "core/tensor/DenseSlice.h"
#include "core/tensor/DenseTensor.h"
#include "core/tensor/Duplicates.h"
#include "core/tensor/Entries.h"
#include "core/tensor/EntryFeed.h"
#include "core/tensor/EntrySink.h"
#include "core/tensor/EntryStream.h"
#include "core/tensor/Labels.h"
#include "core/tensor/LineMap.h"
#include "core/tensor/Numbering.h"
#include "core/tensor/ReadReport.h"
#include "core/tensor/Selection.h"
#include "core/tensor/Shape.h"
#include "core/tensor/SparseTensor.h"
#include "core/tensor/TensorBuilder.h"
#include "core/tensor/TensorMaker.h"
#include "core/tensor/Trace.h"

#include <cerrno>
#include <iostream>
#include <source_location>

using namespace tenscope;

namespace {

int failures = 0;

void expect(bool holds, std::source_location place = std::source_location::current())
{
    if (!holds) {
        std::cerr << "line " << place.line() << " does not hold\n";
        ++failures;
    }
}

template <class Thrown, class Work>
bool throws(const Work& work)
{
    try {
        work();
    } catch (const Thrown&) {
        return true;
    }
    return false;
}

struct TextSink final : ByteSink {
    void write(std::string_view bytes) override { text += bytes; }
    void commit() override {}
    std::string text;
};

struct CountingSink final : EntrySink {
    void begin(const EntryLayout& given) override { layout = given; }
    EntrySpace lend(std::size_t capacity) override { return buffer.reset(layout.order, layout.complex, capacity); }
    void accept(std::size_t accepted) override { count += accepted; }
    EntryLayout layout;
    EntryBuffer buffer;
    std::size_t count = 0;
};

struct EmptySource final : ByteSource {
    std::size_t readSome(std::span<char> /*buffer*/) override { return 0; }
};

/// 2 x 3, with 1.5 at (0, 1), 0 at (1, 0) and -2 at (1, 2).
TensorPtr sample()
{
    TensorMaker maker({{2, 3}, ValueKind::Real, 0, {{"row"}, {"column"}}}, 3, {});
    maker.add({1, 2}, -2);
    maker.add({0, 1}, 1.5);
    maker.add({1, 0}, 0, 0);
    return maker.finish();
}

void useErrorsAndMemory()
{
    auto column = Column<int>::ofSize(4);
    column.data()[3] = 7;
    column.truncate(4);
    column.discard(0);
    PageBlock block(100);
    block.commit(100);
    expect(column.data()[3] == 7 && block.data() != nullptr);

    double progress = 0;
    std::stop_source stopper; // NOLINT(misc-const-correctness): stopping is not const in every standard library.
    const Context context{MemoryBudget::parse("1K"), stopper.get_token(), [&](double share) { progress = share; }};
    context.reportProgress(0.5);
    stopper.request_stop();
    expect(progress == 0.5 && context.host == nullptr && throws<Cancelled>([&] { context.checkpoint(); }));
    expect(context.memory.bytes() == 1024 && MemoryBudget::available().bytes() > 0);
    expect(throws<LimitError>([&] { context.memory.require(2000, "it"); }));
    expect(InputError(3, "bad").line() == 3 && Error("a", "b").details() == "b");
    expect(throws<FileError>([] { atPlace("here", [] { throw FileError("read", ENOENT); }); }));
    expect(kMaxOrder >= 32 && kMaxModeSize >= 1U << 31U && kMaxExactInteger == 0x1p53 && kMaxPictureSide >= 16384);
    expect(std::min<std::uint64_t>({kMaxLineBytes, kMaxHeaderBytes, kMaxHeaderLines, kMaxTextPerEntry, kMaxIdleBytes,
                                    kMaxDenseCells, kMaxWrappers, kMaxMembers, kMaxDiscardedBytes, kMaxStreamedEntries,
                                    kMaxTableCells}) >= 4);
}

void useText()
{
    expect(trimmed(" a ") == "a" && lowercased("Ab") == "ab" && split("a,,b", ",").size() == 3 && isDigits("12"));
    expect(splitOutsideQuotes("\"a,b\",c", ",").size() == 2 && words("a  b").size() == 2);
    expect(printable("\n") == "\\x0a" && inQuotes("a") == "'a'" && nearestName("sun", {"sum"}) == "sum");
    expect(!unknownName("rule", "x", {"sum"}).empty() && parseReal("1.5") == 1.5 && parseWhole("3e0") == 3);
    expect(formatCount(1200) == "1,200" && counted(1, "a", "b") == "1 a" && formatExact(0.1) == "0.1");
    expect(formatRounded(1.26, 2) == "1.3" && formatShare(0.5) == "50 %" && formatBytes(1536) == "1.5 KiB");
    expect(kLeastPercentage > 0 && namesOf(kYesOrNo).size() == 2 && findRow(kYesOrNo, "YES", "answer").value);
    expect(nameOf(kValueKinds, ValueKind::Complex) == "complex" && nameOf(kDuplicateRules, Duplicates::Max) == "max");

    const std::vector<Parameter> parameters{{"n", "help", Parameter::Type::Integer, "2", {0, 9}, {0, 5}}};
    const Arguments arguments(parameters, withSetting({}, parameters, "n", "3"));
    expect(arguments.has("n") && arguments.whole("n") == 3 && arguments.text("n") == "3" && !arguments.all().empty());
    expect(parameters[0].isNumber() && parameters[0].checked("4") == "4" && applies(parameters[0], parameters, {}));
    expect(shownParameter(parameters[0]) == parameters[0] && shownSetting(parameters[0], "1") == "1" &&
           storedSetting(parameters[0], "1") == "1");
}

void useNumbering()
{
    setUserNumbering(findRow(kNumberings, "numpy", "numbering").value);
    expect(userNumbering() == Numbering::NumPy && toUser(0) == 0 && fromUser(1, Numbering::FromOne) == 0);
    setUserNumbering(Numbering::FromOne);
    expect(modeLabel(2) == "mode 3" && formatRange({9, 20}) == "10:20" && parseRange("3:").end == kOpenEnd);
    expect(formatCoordinate(std::vector<Index>{0, 1}) == "(1, 2)" && parseIndex("2") == 1 && parseMode("1") == 0);
    const Shape shape = Shape::parse("2x3");
    expect(parseModes("2,1").front() == 1 && shape.cells() == 6 && shape.toString() == "2x3" && shape[1] == 3);
    expect(throws<UsageError>([&] { requireMode(shape, 2); }) && splitSizes("2x3").size() == shape.sizes().size());
    expect(throws<UsageError>([&] { requireRange(shape, 0, IndexRange::only(2)); }));

    Selection box = selectAll(shape);
    Cell cell{};
    expect(advanceInBox(cell, box) && cell[1] == 1 && SelectionFilter(box, shape).passesAll());
    box = cellsAt(std::vector<Index>{0, 1});
    const TensorPtr tensor = sample();
    std::array<std::uint32_t, 3> marks{};
    SelectionFilter(box, shape).markOutside(tensor->entries(), marks.data());
    expect(cornerOf(box)[1] == 1 && SelectionFilter(box, shape).passes(tensor->entries(), 0) && marks[1] != 0);
}

void useTensors()
{
    const TensorPtr tensor = sample();
    const EntryBatch& entries = tensor->entries();
    const std::vector<Index> last{1, 2};
    expect(tensor->nnz() == 3 && tensor->order() == 2 && tensor->density() == 0.5 && tensor->memoryBytes() > 0);
    expect(tensor->indices(1)[0] == 1 && tensor->values()[2] == -2 && tensor->modeName(0) == "row");
    expect(tensor->at(last).size == 1 && tensor->valueAt(last) == valueOf(entries, 2) &&
           tensor->originOf(last) == last);
    expect(tensor->candidates(cellsAt(last)).size == 1 && tensor->withFill(4)->info().fill == 4);
    expect(entries.isZero(1) && entries.isFinite(0) && entries.compare(0, 1) < 0 && entries.coordinate(2) == last);
    expect(highestOf(tensor->indices(1)) == 2 && entryBytes(2, false) == 16 && modesBut(*tensor).size() == 2);
    expect(*tensor == *sample() && almostEqual(*tensor, *dropZeros(*tensor)) && unique(*tensor).values.size() == 3);
    expect(isSameValue(NAN, NAN) && errorBetween(1, 3) == 2 && isClose(1, 1.1, 0.2, 0));
    std::size_t visits = 0;
    forEachInEither(entries, entries.part(0, 1), [&](std::size_t, std::size_t b) { visits += b == kNoEntry ? 1 : 0; });
    forEachEntry(entries, {}, [&](const Cell&, double, double) { ++visits; });
    expect(visits == 5);

    auto labels = std::make_shared<Labels>();
    labels->append("a");
    labels->append("bb");
    const ModeInfo mode = tensor->withModes({{"m", {}, labels}, {}})->info().modes[0];
    expect(labels->find("bb") == 1 && labels->longest() == "bb" && labels->search("B", 5).size() == 1);
    expect(mode.renumbered(1, [](Index) { return 1; }, {}).labelOf(0) == "bb" && mode.originOf(1).size() == 1);

    const Selection all = selectAll(tensor->shape());
    expect(entriesPerSlice(*tensor, 0, all).back() == SliceCount{1, 2} && fullestSlice(*tensor, 0, all) == 1);
    expect(nextNonEmptySlice(*tensor, 0, {{0, 1}, {0, 3}}, Direction::Forward) == 1);
}

void useDenseAndCompressed()
{
    const TensorPtr tensor = sample();
    const DenseTensor<double> dense = toDense(*tensor);
    expect(dense.transpose(0, 1).narrow(0, {1, 3}).select(0, 1).at({1}) == -2 && dense.strides()[0] == 3);
    expect(toSparse(dense)->nnz() == 2 && toDense<int>({2}, {{1}}, {5}, -1).at({0}) == -1);
    expect(denseSlice(*tensor, 0, 1, selectAll(tensor->shape()))(0, 1) == 1.5);

    CsrMatrix matrix(*tensor);
    expect(matrix == CsrMatrix(matrix.shape(), matrix.pointers(), matrix.columns(), matrix.values()));
    expect(matrix == CsrMatrix(matrix.shape(), matrix.pointers().first(2), matrix.pointers().last(2), matrix.columns(),
                               matrix.values()));
    expect(matrix == CsrMatrix(matrix.toEigen()) && *matrix.toSparse() == *tensor && matrix.nnz() == 3);
    const CsrMatrix::View view = matrix.view({0, 1}, {1, 3});
    matrix.put(0, 2, 8);
    expect(view.get(0, 1) == 8 && view.nnz() == 2 && view.valuesOfRow(0).size() == view.shape()[1]);
    expect(matrix.get(0, 2) == matrix.toDense().at({0, 2}) && view.toDense().at({0, 0}) == 1.5);
}

void useSinks()
{
    const Context context;
    const TensorPtr tensor = sample();
    TensorBuilder builder(context);
    EntryFeed feed(builder, {2, false, Symmetry::General}, context);
    feed.add(std::vector<Index>{1, 2}.data(), 5);
    feed.flush();
    builder.append(tensor->entries());
    EntryTrailer trailer{tensor->info()};
    trailer.lines.append(1, 4);
    expect(builder.collected().size == 4 && builder.canSort() && !builder.isSorted(trailer));
    expect(trailer.lines.lineOf(3) == 4 && trailer.lines.entries() == 4 && kUnknownRank != 0);
    const auto [built, report] = builder.finish(trailer, Duplicates::Sum);
    expect(built->values()[2] == 3 && report.duplicates.where() == " (line 4)" && report.disorder.count == 1);
    expect(duplicatesNote(report.duplicates, Duplicates::Sum).topic == Note::Topic::Duplicates && !report.streamed);

    EntryColumns columns(2, false, 3);
    const EntrySpace space = columns.grow(3);
    copyEntries(tensor->entries(), space);
    expect(mirrorEntry(space.readOnly(), 0, Symmetry::Symmetric, space, 2));
    expect(mergeDuplicates(columns.truncate(3), Duplicates::Last, [](std::size_t) { return 0; }).count == 1);

    std::size_t count = 0;
    const BatchVisitor visit = [&](const EntryBatch& entries) { count += entries.size; };
    EntryStream stream({2}, StreamRules{Duplicates::Sum, {1}}, visit, context);
    stream.inspect(tensor->entries());
    stream.push(tensor->entries());
    expect(stream.finish({tensor->info()}).report.streamed && count == 3 && UnexpectedZero().line() == 0);
    expect(emptyTensor(tensor->info())->nnz() == 0);
    expect(throws<LimitError>([&] { requireRoomFor(tensor->info(), 1e18L, context); }));
}

void useFiles()
{
    const TensorPtr tensor = sample();
    writeTensor(*tensor, "a.mtx.gz");
    expect(namesGzip("a.mtx.gz") && canBeReadAgain("a.mtx.gz") && *readTensor("a.mtx.gz").tensor == *tensor);
    std::size_t count = 0;
    const Overflow overflow{[&] { return [&](const EntryBatch& entries) { count += entries.size; }; }, {}, true};
    expect(readTensor("a.mtx.gz", {}, {}, overflow).report.streamed && count == 3);

    writeFile("b.tns", "0 0 1\n");
    OutputFile("b.tns").write("never committed");
    requireRoomOnDisk("b.tns", 1);
    FileSource file("b.tns", {});
    const ReadOptions options{"plain", parseBase("0"), Shape{2, 2}, Duplicates::Error, "", "", false, parseColumns("")};
    requireOrder(options, 2);
    expect(file.peek(1) == "0" && options.baseOf(1, 2) == 0 && readTensor(file, options).tensor->shape()[0] == 2);

    MemorySource memory("#\n1 1 1\n");
    CountingSink sink;
    memory.skip(2);
    const Format& format = formatOf(memory);
    expect(format.read(memory, {}, sink, {}).format == "tns" && sink.count == 1 && EmptySource().peek(1).empty());
    expect(format.isText() && format.hasColumns() && format.hasBase() && format.family == Format::Family::Columns);
    expect(&formatForWriting("c.tns") == formats().data() && writableFormats().front().isWritable());

    TextSink text;
    format.write(*tensor, text, {});
    writeEntryLines(tensor->entries().part(0, 1), ValueFields::None, text, {}, ',');
    const LinesWriter ownWriter = [](const EntryLines& lines, ByteSink& out) {
        out.write(std::to_string(lines.count) + (lines.needsShapeLine() ? "!" : " of ") + lines.info.shape.toString());
        return std::vector<Note>();
    };
    writeTensorWith(ownWriter, *tensor, text, {});
    expect(text.text == "1 2 1.5\n2 1 0\n2 3 -2\n1,2\n3 of 2x3");
}

void useGenerators()
{
    const GeneratorSource source{"minmax", {20, 20, 20}, parseSeed("2"), {{"spread", "3"}}};
    const Generator& generator = findGenerator(source.name);
    const GeneratorRequest request{source.shape, source.seed, Arguments(generator.parameters, source.settings)};
    expect(generators().size() >= 10 && generator.opensOnSlice && !generator.presets.empty());
    expect(generator.expectedEntries(request) == expectedEntries(source) && outgrows(source, MemoryBudget(1)));
    expect(generateTensor(source).tensor->nnz() > 0);
    const std::shared_ptr<const Trace> trace = traceOf(source);
    expect(!trace->tallies({}).empty() && !trace->story(std::vector<Index>{0, 0, 0}, {}).empty());
    const Marks marks = trace->marks({kOverlays[0].value}, selectAll(source.shape), 0, 1, {});
    expect(!marks.tooMany && marks.marks.begin()->overlay == Overlay::Centers);
}

void useSteps()
{
    const TensorPtr made = sample();
    const SparseTensor& tensor = *made;
    const auto is = [&](const TensorPtr& result, std::string_view step) { return *result == *applyStep(tensor, step); };
    expect(is(setCells(tensor, {{0, 1}, {0, 3}}, 2), "set 1,: 2") &&
           is(eraseCells(tensor, {{0, 1}, {0, 3}}), "erase 1,:"));
    expect(is(filterEntries(tensor, "v > 0"), "filter v > 0") && is(mapValues(tensor, "2 * v"), "map v + v"));
    expect(is(zipValues(tensor, tensor, "a * b"), "map v ^ 2") &&
           is(castValues(tensor, ValueKind::Integer), "cast integer"));
    expect(is(unfold(tensor, 1, 2, 1), "unfold 2 2 1") && is(repeat(tensor, {2, 1}), "repeat 2,1"));
    expect(is(expand(tensor, {2, kOpenEnd, 3}), "expand 2x2x3") && is(concat(tensor, 0, tensor), "repeat 2,1"));
    expect(is(permuteModes(tensor, {1, 0}), "permute 2,1") && is(transposeModes(tensor, 0, 1), "transpose 1 2"));
    expect(is(selectSlice(tensor, 0, 1), "select 1 2") && is(narrow(tensor, 1, {1, 3}), "narrow 2 2:3"));
    expect(is(splitOff(tensor, 1, 2, 1), "split 2 2 2") && is(squeeze(*unsqueeze(tensor, 0)), "squeeze"));
    expect(is(reduceMode(tensor, kModeReductions[0].value, 0), "reduce sum 1") && is(compact(tensor, 0), "compact 1"));
    expect(is(compact(tensor, {}), "compact") && is(reorder(tensor, kOrderings[1].value), "reorder rcm"));
    expect(is(reshape(tensor, {kOpenEnd}), "reshape 6") && is(matricize(tensor, {1}), "matricize 2"));
    expect(infoOfModes(tensor.info(), std::vector<std::size_t>{1}).modeName(0) == "column");
    expect(throws<StepError>([&] { applyStep(tensor, "select 9 1"); }) &&
           StepError("a", LimitError("b")).isOverLimit());

    const Context context;
    std::vector<Note> notes;
    const StepCall call{tensor, {"2", "3", "1,2"}, context, notes};
    const Step& select = findRow(steps(), "select", "step");
    expect(is(select.apply(call), "select 2 3") && select.entryByEntry && select.usage() == "select MODE INDEX");
    expect(call.mode(0) == 1 && !call.optionalMode(3) && call.modes(2).size() == 2 && call.whole(1) == 3);
    expect(call.position(1) == call.index(1) && call.range(1).size() == 1 && call.cells(2).size() == 2);
    expect(call.sizes(2).back() == 2 && call.number(1) == 3.0 &&
           select.arguments[0].type == Step::Argument::Type::Modes);
    expect(*StepCall{tensor, {"a.mtx.gz"}, context, notes}.file(0) == tensor);
}

} // namespace

int main()
{
    for (const auto use : {useErrorsAndMemory, useText, useNumbering, useTensors, useDenseAndCompressed, useSinks,
                           useFiles, useGenerators, useSteps}) {
        use();
    }
    return failures == 0 ? 0 : 1;
}
