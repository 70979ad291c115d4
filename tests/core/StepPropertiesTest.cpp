#include "core/ops/Steps.h"
#include "tests/support/Properties.h"
#include "tests/support/Reference.h"
#include "tests/support/Registry.h"
#include "tests/support/Tensors.h"

#include <numeric>
#include <ranges>

namespace tenscope::test {
namespace {

using Place = Reference::Place;
using Maybe = Reference::Value;

/// A step with arguments that suit a tensor, and what it should give.
struct Trial {
    QString step;
    Reference expected;
};

QString listed(const Place& numbers, std::uint64_t offset = 0)
{
    QStringList texts;
    std::ranges::for_each(numbers, [&](std::uint64_t number) { texts.append(QString::number(number + offset)); });
    return texts.join(u',');
}

Place with(Place place, std::size_t mode, std::uint64_t number)
{
    place[mode] = number;
    return place;
}

Place inserted(Place place, std::size_t mode, std::uint64_t number)
{
    place.insert(place.begin() + static_cast<std::ptrdiff_t>(mode), number);
    return place;
}

Place without(Place place, std::size_t mode)
{
    place.erase(place.begin() + static_cast<std::ptrdiff_t>(mode));
    return place;
}

Place taken(const Place& place, std::span<const std::uint64_t> modes)
{
    Place result(modes.size());
    std::ranges::transform(modes, result.begin(), [&](std::uint64_t mode) { return place[mode]; });
    return result;
}

std::uint64_t upTo(std::uint64_t most)
{
    return pick<std::uint64_t>(1, most);
}

/// Makes the trials for one tensor `t`, along one of its modes.
class Trials {
public:
    Trials(Reference tensor, const Scratch& scratch)
        : t(std::move(tensor)), m_scratch(scratch), m_order(t.sizes.size()), m_mode(upTo(m_order) - 1),
          m_size(t.sizes[m_mode]), m_modes(m_order)
    {
        std::iota(m_modes.begin(), m_modes.end(), 0);
    }

    Trial select()
    {
        const std::uint64_t index = upTo(m_size);
        return along("select %1 %2", {index}, without(t.sizes, m_mode),
                     [&](const Place& p) { return t.at(inserted(p, m_mode, index - 1)); });
    }

    Trial narrow()
    {
        const std::uint64_t last = upTo(m_size);
        const std::uint64_t first = upTo(last);
        return along("narrow %1 %2:%3", {first, last}, with(t.sizes, m_mode, last - first + 1),
                     [&](const Place& p) { return t.at(with(p, m_mode, p[m_mode] + first - 1)); });
    }

    Trial split()
    {
        const std::uint64_t size = upTo(5);
        const std::uint64_t part = upTo((m_size + size - 1) / size);
        const std::uint64_t first = (part - 1) * size;
        return along("split %1 %2 %3", {size, part}, with(t.sizes, m_mode, std::min(size, m_size - first)),
                     [&](const Place& p) { return t.at(with(p, m_mode, p[m_mode] + first)); });
    }

    Trial permute()
    {
        shuffleModes();
        return {"permute " + listed(m_modes, 1), permuted()};
    }

    Trial transpose()
    {
        const std::uint64_t other = upTo(m_order);
        std::swap(m_modes[m_mode], m_modes[other - 1]);
        return {QString("transpose %1 %2").arg(m_mode + 1).arg(other), permuted()};
    }

    Trial symmetrize()
    {
        const auto other = static_cast<std::size_t>(std::ranges::find(t.sizes, m_size) - t.sizes.begin());
        return {QString("symmetrize %1,%2").arg(m_mode + 1).arg(other + 1),
                Reference::of(t.sizes, t.fill, [&](const Place& p) {
                    return t.at(p) ? t.at(p) : t.at(with(with(p, m_mode, p[other]), other, p[m_mode]));
                })};
    }

    Trial squeeze()
    {
        const bool one = m_size == 1 && pick(0, 1) == 1;
        Place sizes = one ? without(t.sizes, m_mode) : t.sizes;
        std::erase(sizes, one ? 0 : 1);
        return {one ? QString("squeeze %1").arg(m_mode + 1) : "squeeze", reshaped(t, sizes)};
    }

    Trial unsqueeze()
    {
        const std::uint64_t mode = upTo(m_order + 1);
        return {QString("unsqueeze %1").arg(mode), reshaped(t, inserted(t.sizes, mode - 1, 1))};
    }

    Trial reshape()
    {
        Place sizes{t.cells.size()};
        for (int cuts = pick(0, 3); cuts > 0; --cuts) {
            const std::uint64_t factor = std::gcd(sizes[0], upTo(6));
            sizes[0] /= factor;
            sizes.push_back(factor);
        }
        return {
            "reshape " +
                (pick(0, 1) == 1 ? listed(sizes) : listed(with(sizes, 0, 0)).replace(0, 1, "-1")).replace(u',', u'x'),
            reshaped(t, sizes)};
    }

    Trial fold()
    {
        const std::uint64_t inner = upTo(5);
        return {QString("fold %1 -1x%2").arg(m_mode + 1).arg(inner),
                Reference::of(inserted(with(t.sizes, m_mode, inner), m_mode, (m_size + inner - 1) / inner), t.fill,
                              [&](const Place& p) {
                                  const std::uint64_t index = (p[m_mode] * inner) + p[m_mode + 1];
                                  return index < m_size ? t.at(with(without(p, m_mode), m_mode, index)) : std::nullopt;
                              })};
    }

    Trial name() { return {QString("name %1 day").arg(m_mode + 1), t}; }

    Trial label() { return {QString("label %1 1..%2").arg(m_mode + 1).arg(m_size), t}; }

    Trial sort()
    {
        Place counts(m_size);
        Reference::of(t.sizes, t.fill, [&](const Place& p) {
            counts[p[m_mode]] += t.at(p) ? 1 : 0;
            return Maybe();
        });
        Place order(m_size);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](std::uint64_t index) { return counts[index]; });
        return {QString("sort %1 entries").arg(m_mode + 1), Reference::of(t.sizes, t.fill, [&](const Place& p) {
                    return t.at(with(p, m_mode, order[p[m_mode]]));
                })};
    }

    Trial matricize()
    {
        shuffleModes();
        const Place rowModes(m_modes.begin(), m_modes.begin() + static_cast<std::ptrdiff_t>(m_mode) + 1);
        std::sort(m_modes.begin() + std::ssize(rowModes), m_modes.end());
        const auto rows = static_cast<std::uint64_t>(Shape(taken(t.sizes, rowModes)).cells());
        return {"matricize " + listed(rowModes, 1), reshaped(permuted(), {rows, t.cells.size() / rows})};
    }

    Trial fibers()
    {
        Reference expected{{0, t.sizes.back()}, t.fill};
        for (std::size_t first = 0; first < t.cells.size(); first += t.sizes.back()) {
            const auto fiber = std::span(t.cells).subspan(first, t.sizes.back());
            if (std::ranges::any_of(fiber, &Maybe::has_value)) {
                expected.cells.insert(expected.cells.end(), fiber.begin(), fiber.end());
                ++expected.sizes[0];
            }
        }
        expected.sizes[0] = std::max<std::uint64_t>(expected.sizes[0], 1);
        expected.cells.resize(expected.sizes[0] * expected.sizes[1]);
        return {"fibers", expected};
    }

    Trial unfold()
    {
        const std::uint64_t size = upTo(m_size);
        const std::uint64_t step = upTo(3);
        return along("unfold %1 %2 %3", {size, step},
                     inserted(with(t.sizes, m_mode, ((m_size - size) / step) + 1), m_order, size),
                     [&](const Place& p) { return t.at(with(p, m_mode, (p[m_mode] * step) + p.back())); });
    }

    Trial repeat()
    {
        Place counts(upTo(m_order + 1));
        std::ranges::generate(counts, [] { return upTo(2); });
        Place sizes = counts.size() > m_order ? inserted(t.sizes, 0, 1) : t.sizes;
        std::ranges::transform(counts | std::views::reverse, sizes | std::views::reverse, sizes.rbegin(),
                               std::multiplies());
        return {"repeat " + listed(counts), tiled(sizes)};
    }

    Trial expand()
    {
        Place sizes = pick(0, 1) == 1 ? inserted(t.sizes, 0, 1) : t.sizes;
        std::ranges::replace(sizes, std::uint64_t{1}, upTo(3));
        return {"expand " + listed(sizes), tiled(sizes)};
    }

    Trial concat()
    {
        const Reference other = saved(with(t.sizes, m_mode, upTo(3)), t.fill);
        return along("concat %1 " + m_scratch.path("b.npz"), {}, with(t.sizes, m_mode, m_size + other.sizes[m_mode]),
                     [&](const Place& p) {
                         return p[m_mode] < m_size ? t.at(p) : other.at(with(p, m_mode, p[m_mode] - m_size));
                     });
    }

    Trial reduce()
    {
        const QString kind = QStringList{"sum", "min", "max", "count"}[pick(0, 3)];
        const auto combined = [&](const std::vector<double>& all, std::size_t stored) {
            const double extreme = kind == "min" ? std::ranges::min(all) : std::ranges::max(all);
            return kind == "count" ? static_cast<double>(stored)
                                   : (kind == "sum" ? std::reduce(all.begin(), all.end()) : extreme);
        };
        Trial trial = along("reduce " + kind + " %1", {}, without(t.sizes, m_mode), [&](const Place& p) {
            std::vector<double> all(m_size);
            std::size_t stored = 0;
            for (std::uint64_t index = 0; index < m_size; ++index) {
                all[index] = t.worth(inserted(p, m_mode, index));
                stored += t.at(inserted(p, m_mode, index)) ? 1 : 0;
            }
            return stored > 0 ? Maybe(combined(all, stored)) : std::nullopt;
        });
        trial.expected.fill = combined(std::vector(m_size, t.fill), 0);
        return trial;
    }

    Trial sample()
    {
        const int chance = pick(0, 1);
        return {QString("sample %1 7").arg(chance),
                Reference::of(t.sizes, t.fill, [&](const Place& p) { return chance == 1 ? t.at(p) : std::nullopt; })};
    }

    Trial filter()
    {
        return along("filter 'v > 0 && i%1 % 2 == 1'", {}, t.sizes,
                     [&](const Place& p) { return t.at(p) > 0 && p[m_mode] % 2 == 0 ? t.at(p) : std::nullopt; });
    }

    Trial map()
    {
        return {"map abs(v) / 2 + 1", mapped([](double v) { return (std::abs(v) / 2) + 1; })};
    }

    Trial zip()
    {
        const Reference other = saved(t.sizes, pick(0, 2));
        return {"zip " + m_scratch.path("b.npz") + " 'a - 2 * b'",
                Reference::of(t.sizes, t.fill - (2 * other.fill), [&](const Place& p) {
                    return t.at(p) || other.at(p) ? Maybe(t.worth(p) - (2 * other.worth(p))) : std::nullopt;
                })};
    }

    Trial cast()
    {
        Trial trial{"cast boolean", mapped([](double v) { return v != 0; })};
        if (pick(0, 1) == 1) {
            trial = {"cast pattern", mapped([](double) { return 1; })};
            trial.expected.fill = 0;
        }
        return trial;
    }

    Trial set() { return assigned("set %1 2.5", 2.5); }
    Trial erase() { return assigned("erase %1", {}); }
    Trial fill() { return {"fill -7", {t.sizes, -7, t.cells}}; }
    Trial dropZeros()
    {
        return {"drop-zeros",
                Reference::of(t.sizes, t.fill, [&](const Place& p) { return t.at(p) == 0 ? std::nullopt : t.at(p); })};
    }

    Trial compact()
    {
        Place used;
        for (std::uint64_t index = 0; index < m_size; ++index) {
            const Reference slice = Reference::of(without(t.sizes, m_mode), 0,
                                                  [&](const Place& p) { return t.at(inserted(p, m_mode, index)); });
            if (std::ranges::any_of(slice.cells, &Maybe::has_value)) {
                used.push_back(index);
            }
        }
        used.resize(std::max<std::size_t>(used.size(), 1));
        return along("compact %1", {}, with(t.sizes, m_mode, used.size()),
                     [&](const Place& p) { return t.at(with(p, m_mode, used[p[m_mode]])); });
    }

    const Reference t;

private:
    Trial along(const QString& pattern, const Place& numbers, const Place& sizes,
                const std::function<Maybe(const Place&)>& valueAt) const
    {
        QString step = pattern.arg(m_mode + 1);
        std::ranges::for_each(numbers, [&](std::uint64_t number) { step = step.arg(number); });
        return {step, Reference::of(sizes, t.fill, valueAt)};
    }

    static Reference reshaped(const Reference& from, const Place& sizes)
    {
        return {sizes.empty() ? Place{1} : sizes, from.fill, from.cells};
    }

    void shuffleModes()
    {
        for (std::size_t mode = 1; mode < m_order; ++mode) {
            std::swap(m_modes[mode], m_modes[upTo(mode + 1) - 1]);
        }
    }

    Reference permuted() const
    {
        Reference result{taken(t.sizes, m_modes), t.fill, t.cells};
        for (std::size_t flat = 0; flat < t.cells.size(); ++flat) {
            result.cells[flatPlace(taken(placeOfFlat(flat, t.sizes), m_modes), result.sizes)] = t.cells[flat];
        }
        return result;
    }

    Reference tiled(const Place& sizes) const
    {
        return Reference::of(sizes, t.fill, [&](const Place& p) {
            Place within(m_order);
            std::ranges::transform(t.sizes | std::views::reverse, p | std::views::reverse, within.rbegin(),
                                   [](auto size, auto index) { return index % size; });
            return t.at(within);
        });
    }

    Reference mapped(const std::function<double(double)>& function) const
    {
        return Reference::of(t.sizes, function(t.fill),
                             [&](const Place& p) { return t.at(p) ? Maybe(function(t.worth(p))) : std::nullopt; });
    }

    Trial assigned(const QString& pattern, Maybe value) const
    {
        Selection box;
        QStringList ranges;
        for (const std::uint64_t size : t.sizes) {
            const std::uint64_t end = upTo(size);
            ranges.append(QString::fromStdString(formatRange(box.emplace_back(IndexRange{upTo(end) - 1, end}))));
        }
        return {pattern.arg(ranges.join(", ")), Reference::of(t.sizes, t.fill, [&](const Place& p) {
                    return std::ranges::equal(box, p,
                                              [](const IndexRange& range, auto index) { return range.contains(index); })
                               ? value
                               : t.at(p);
                })};
    }

    Reference saved(const Place& sizes, double fillValue) const
    {
        std::vector<Entry> entries = randomEntries(Shape(sizes), pick(0, 6), pick(0, 99));
        std::ranges::for_each(entries, [](Entry& entry) { entry.value = std::round(entry.value); });
        const TensorPtr tensor = build(Shape(sizes), entries, fillValue).tensor;

        m_scratch.write("b.npz", QByteArray::fromStdString(writtenAs("npz", *tensor)));
        return Reference::of(*tensor);
    }

    const Scratch& m_scratch;
    std::size_t m_order;
    std::size_t m_mode;
    std::uint64_t m_size;
    Place m_modes;
};

/// Any order will do, if each cell holds what stood at its origin, and no origin comes twice.
void checkReordering(const SparseTensor& tensor)
{
    const TensorPtr result = applyStep(tensor, "reorder " + std::string(std::array{"degree", "rcm", "amd", "random",
                                                                                   "sum", "components"}[pick(0, 5)]));
    const Reference before = Reference::of(tensor);
    std::set<Place> origins;
    const Reference expected = Reference::of(before.sizes, before.fill, [&](const Place& p) {
        const std::vector<Index> origin = result->originOf(std::vector<Index>(p.begin(), p.end()));
        const bool onSquareDiagonal = p.size() == 2 && before.sizes[0] == before.sizes[1] && p[0] == p[1];
        const auto [place, isNew] = origins.emplace(origin.begin(), origin.end());
        return isNew && (!onSquareDiagonal || origin[0] == origin[1]) ? before.at(*place) : 99;
    });
    requireSame(Reference::of(*result).shown(), expected.shown());
}

} // namespace

class StepPropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithADenseReference_data()
    {
        QTest::addColumn<bool>("unused");
        for (const Step& step : steps()) {
            // One needs dates and the other a fill value of 0, so LabelingTest and LookAlikeTest have them.
            // OrderingsTest has the orderings that apply only to some tensors.
            if (step.name != "calendar" && step.name != "coarsen" &&
                (step.group != "Reorder" || step.name == "reorder")) {
                QTest::newRow(std::string(step.name).c_str()) << true;
            }
        }
    }

    void agreesWithADenseReference()
    {
        using T = Trials;
        const std::map<std::string, Trial (Trials::*)()> trials{{"select", &T::select},
                                                                {"narrow", &T::narrow},
                                                                {"split", &T::split},
                                                                {"permute", &T::permute},
                                                                {"transpose", &T::transpose},
                                                                {"symmetrize", &T::symmetrize},
                                                                {"squeeze", &T::squeeze},
                                                                {"unsqueeze", &T::unsqueeze},
                                                                {"reshape", &T::reshape},
                                                                {"matricize", &T::matricize},
                                                                {"fold", &T::fold},
                                                                {"sample", &T::sample},
                                                                {"name", &T::name},
                                                                {"label", &T::label},
                                                                {"sort", &T::sort},
                                                                {"fibers", &T::fibers},
                                                                {"unfold", &T::unfold},
                                                                {"repeat", &T::repeat},
                                                                {"expand", &T::expand},
                                                                {"concat", &T::concat},
                                                                {"reduce", &T::reduce},
                                                                {"filter", &T::filter},
                                                                {"map", &T::map},
                                                                {"zip", &T::zip},
                                                                {"cast", &T::cast},
                                                                {"set", &T::set},
                                                                {"erase", &T::erase},
                                                                {"fill", &T::fill},
                                                                {"drop-zeros", &T::dropZeros},
                                                                {"compact", &T::compact}};
        const std::string name = QTest::currentDataTag();
        const Scratch scratch;
        const Context context{MemoryBudget(std::uint64_t{1} << 24U)};
        QVERIFY(holds([&] {
            const TensorPtr tensor = anyTensor({.fill = true, .oddValues = false});
            if (name == "reorder") {
                checkReordering(*tensor);
                return;
            }
            Trials maker(Reference::of(*tensor), scratch);
            const Trial trial = (maker.*trials.at(name))();
            const TensorPtr result = applyStep(*tensor, trial.step.toStdString(), context);
            requireSame(trial.step + ": " + Reference::of(*result).shown(), trial.step + ": " + trial.expected.shown());
            requireSame(QString::number(result->nnz()),
                        QString::number(std::ranges::count_if(trial.expected.cells, &Maybe::has_value)));
        }));
    }
};

TENSCOPE_TEST(StepPropertiesTest);

} // namespace tenscope::test

#include "StepPropertiesTest.moc"
