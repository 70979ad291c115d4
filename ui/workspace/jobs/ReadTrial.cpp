#include "ui/workspace/jobs/ReadTrial.h"

#include "core/io/Preview.h"
#include "core/recipe/Description.h"
#include "core/render/Readout.h"
#include "ui/figure/QtText.h"
#include "ui/figure/export/ContactSheet.h"

namespace tenscope::ui {
namespace {

constexpr std::size_t kPreviewedLines = 40;

QString numbered(const std::vector<TextLine>& lines, std::uint64_t marked = 0)
{
    QStringList texts;
    for (const TextLine& line : lines) {
        const auto digits = static_cast<int>(std::to_string(lines.back().number).size());
        const QString mark = marked == 0 ? QString() : QString(line.number == marked ? u'▶' : u' ') + u' ';
        texts.append(mark + QString::number(line.number).rightJustified(digits) + QStringLiteral(" │ ") +
                     toQt(line.text));
    }
    return texts.join(u'\n');
}

QString firstEntriesOf(const SparseTensor& tensor)
{
    QStringList texts;
    for (std::size_t i = 0; i < std::min(tensor.nnz(), kPreviewedLines); ++i) {
        texts.append(toQt(describeCell(tensor, tensor.entries().coordinate(i))));
    }
    return texts.join(u'\n');
}

} // namespace

ReadTrouble ReadTrouble::of(const TensorFileSource& source, const Error& error, const Context& context)
{
    ReadTrouble trouble{source, toQt(error.what()), {}, dynamic_cast<const MemberNeeded*>(&error) != nullptr};
    if (const auto* input = dynamic_cast<const InputError*>(&error); input != nullptr && input->line() != 0) {
        const std::uint64_t before = std::min<std::uint64_t>(input->line() - 1, 2);
        trouble.excerpt = numbered(
            previewLines(source.path, source.options, input->line() - before, before + 2, context), input->line());
    }
    return trouble;
}

void ReadTrial::findMembers(const std::filesystem::path& path)
{
    m_jobs.submit({this, Lane::Purpose::Search},
                  {tr("Listing the archive"), Job::Earlier::Stop, [this, path](const JobContext& context) {
                       context.deliver([this, members = membersOf(path, context)] { emit membersFound(members); });
                   }});
}

void ReadTrial::start(const TensorFileSource& source)
{
    const auto work = [this, source](const JobContext& context) {
        context.deliver([this, lines = numbered(previewLines(source.path, source.options, 1, kPreviewedLines,
                                                             context))] { emit previewed(lines); });
        context.deliver(
            [this, columns = ColumnChoices::of(source.path, source.options, context)] { emit columnsFound(columns); });
        try {
            const LoadedTensor loaded = loadInput({source}, context);
            const TensorPtr& tensor = loaded.tensor;
            const ReadReport& report = loaded.report;
            context.deliver([this, thumbnail = thumbnailOf(loaded, Show::Auto, context)] { emit drawn(thumbnail); });
            QStringList notes;
            for (const Note& note : report.notes) {
                notes.append(toQt(note.text));
            }
            context.deliver([this, notes, format = toQt(report.format), line = toQt(headline(*tensor)),
                             entries = firstEntriesOf(*tensor)] { emit succeeded(format, line, entries, notes); });
        } catch (const Error& error) {
            context.deliver([this, trouble = ReadTrouble::of(source, error, context)] { emit failed(trouble); });
        }
    };
    m_jobs.submit({this, Lane::Purpose::Load},
                  {tr("Trying the options"), Job::Earlier::Stop, work,
                   [this, source](const QString& message) { emit failed({source, message}); }});
}

} // namespace tenscope::ui
