#include "tests/support/Drawn.h"

#include <nlohmann/json.hpp>

namespace tenscope::test {
namespace {

class DrawnKind final : public SourceKind {
public:
    DrawnKind(Shape shape, std::function<void(Drawing&)> draw, std::uint64_t seed)
        : m_shape(std::move(shape)), m_draw(std::move(draw)), m_seed(seed)
    {
    }

    std::string name() const override { return "drawn"; }
    std::vector<std::filesystem::path> files() const override { return {}; }
    Json toJson(const std::filesystem::path& /*folder*/) const override { return {}; }
    bool equals(const SourceKind& other) const override { return this == &other; }
    std::optional<Tuning> tuning() const override { return Tuning{{}, {}, m_seed}; }
    Source withShape(const Shape& shape) const override { return drawnSource(shape, m_draw, m_seed); }
    Source tuned(const Settings& /*settings*/, std::uint64_t seed) const override
    {
        return drawnSource(m_shape, m_draw, seed);
    }

    EntryPass entries() const override
    {
        Drawing drawing(m_shape, m_seed);
        m_draw(drawing);
        TensorMaker maker({m_shape}, 0, {MemoryBudget(std::uint64_t{1} << 24U)});
        for (const auto& [cell, value] : drawing.entries) {
            maker.add(cell, value);
        }
        return EntryPass(ReadResult{maker.finish(), {}});
    }

private:
    Shape m_shape;
    std::function<void(Drawing&)> m_draw;
    std::uint64_t m_seed;
};

} // namespace

Cell Drawing::anyCell()
{
    Cell cell{};
    std::ranges::transform(shape.sizes(), cell.begin(), [this](std::uint64_t size) { return below(size); });
    return cell;
}

Source drawnSource(const Shape& shape, std::function<void(Drawing&)> draw, std::uint64_t seed)
{
    return Source(std::make_shared<DrawnKind>(shape, std::move(draw), seed));
}

} // namespace tenscope::test
