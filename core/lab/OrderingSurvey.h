#pragma once

#include "core/recipe/Loading.h"

// Every ordering that suits a tensor, tried in turn and measured.
namespace tenscope {

/// A row of the table of what an ordering is judged by. Less is better.
struct OrderingMeasure {
    /// As JSON has it.
    std::string_view name;
    /// What follows the number in a figure.
    std::string (*words)(const Shape&);
    bool needsSquareMatrix;
    std::uint64_t (*of)(const SparseTensor&, const Context&);
};

std::span<const OrderingMeasure> orderingMeasures();

/// The side of the cubes whose number tells how well the entries are packed.
std::uint64_t tileSideFor(const Shape& shape);

struct OrderingTrial {
    /// "rcm", or "original" with an empty step.
    std::string name;
    std::string step;
    /// Its tensor is null if the ordering was refused.
    LoadedTensor loaded = {};
    std::string refusal = {};
    /// One for each of orderingMeasures(), where it applies.
    std::vector<std::optional<std::uint64_t>> measures = {};
    /// "1,541 blocks"; empty if it finds no groups.
    std::string groups = {};
};

/// The input without its last step, if that is an ordering which one of the trials would replace.
Input withoutLastOrdering(Input input);

class OrderingSurvey {
public:
    /// `loaded` is the input's tensor.
    OrderingSurvey(Input input, const LoadedTensor& loaded);

    const Input& input() const { return m_input; }
    std::size_t planned() const { return m_trials.size(); }
    /// The quick ones come first.
    std::span<const OrderingTrial> finished() const { return std::span(m_trials).first(m_finished); }
    bool isComplete() const { return m_finished == planned(); }

    /// The tensors of the earlier trials count against the budget.
    void tryNext(const Context& context);

    /// Whether no finished trial has less. If all have the same, none is the best.
    bool isBest(const OrderingTrial& trial, std::size_t measure) const;
    Input inputOf(const OrderingTrial& trial) const;

    /// The finished trials that were not refused, and a figure with a panel for each of them.
    std::vector<const OrderingTrial*> drawn() const;
    Recipe recipe(const View& view) const;
    LoadedTensor loaded() const;

private:
    std::string captionOf(const OrderingTrial& trial) const;

    Input m_input;
    std::vector<OrderingTrial> m_trials;
    std::size_t m_finished = 0;
};

} // namespace tenscope
