#include "core/ops/LabelMatching.h"
#include "core/ops/StepText.h"
#include "core/ops/Steps.h"
#include "core/tenscope.h"
#include "core/tensor/ScopedNumbering.h"

namespace tenscope {

TensorPtr generate(GeneratorSource source, Numbering numbering, const Context& context)
{
    const ScopedNumbering scope(numbering);
    for (auto& [name, value] : source.settings) {
        value = storedSetting(findRow(findGenerator(source.name).parameters, name, "parameter"), value);
    }
    return generateTensor(source, context).tensor;
}

TensorPtr applySteps(TensorPtr tensor, const std::vector<std::string>& steps, Numbering numbering,
                     const Context& context, std::vector<Note>* notes)
{
    const ScopedNumbering scope(numbering);
    for (const std::string& step : steps) {
        tensor = applyStep(*tensor, storedStep(step), context, notes);
    }
    return tensor;
}

Summary summaryOf(const SparseTensor& tensor, const Context& context)
{
    return summarize(tensor.entries(), context);
}

Statistics statisticsOf(const SparseTensor& tensor, const Context& context)
{
    return statisticsOf(tensor, summaryOf(tensor, context), context);
}

std::vector<CheckFinding> check(const ReadResult& read, Numbering numbering, const Context& context)
{
    const ScopedNumbering scope(numbering);
    std::vector<CheckFinding> findings = runChecks(*read.tensor, read.report, context);
    for (CheckFinding& finding : findings) {
        finding.mend = shownStep(finding.mend);
    }
    return findings;
}

Difference diff(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance, const Context& context)
{
    const MatchedTensors matched = matchLabels(a, b, context);
    return differenceOf(matched.a ? *matched.a : a, matched.b ? *matched.b : b, tolerance, 10, context);
}

} // namespace tenscope
