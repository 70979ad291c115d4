#include "core/lab/bias/BiasReport.h"

#include "core/base/Text.h"

#include <fmt/format.h>

namespace tenscope {

std::size_t BiasReport::add(BiasPlot plot)
{
    plots.push_back(std::move(plot));
    return plots.size() - 1;
}

std::string BiasReport::text() const
{
    std::string lines = summary.empty() ? "" : summary + "\n";
    for (const BiasFinding& finding : findings) {
        lines += fmt::format("{}: {}{}{}\n", finding.kind, finding.message,
                             finding.cause.empty() ? "" : " Usual cause: ", finding.cause);
    }
    for (const BiasFinding& finding : intended) {
        lines += fmt::format("As intended: {} {}\n", finding.message, finding.cause);
    }
    for (const Statistic& statistic : statistics) {
        lines += fmt::format("  {:<42}A {:<22}B {}\n", statistic.name, statistic.a, statistic.b);
    }
    for (const std::string& limit : limits) {
        lines += limit + "\n";
    }
    return lines;
}

std::string formatRatio(double ratio)
{
    return ratio >= 1 ? formatRounded(ratio, ratio < 1.2 || ratio >= 100 ? 3 : 2) + " times"
                      : formatShare(ratio, 2) + " of";
}

} // namespace tenscope
