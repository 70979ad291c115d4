#pragma once

#include "core/base/Parameter.h"

namespace tenscope::ui {

/// Maps a parameter's usual range to a slider's positions, so that each position is a round number.
class SliderScale {
public:
    explicit SliderScale(const Parameter& parameter);

    bool isLogarithmic() const { return m_logarithmic; }
    int lastPosition() const { return positionOf(m_bounds.high); }
    int positionOf(double value) const;
    std::string valueAt(int position) const;

private:
    Parameter::Bounds m_bounds;
    bool m_whole;
    bool m_logarithmic;
    double m_step;
};

} // namespace tenscope::ui
