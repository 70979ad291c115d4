#pragma once

#include "core/analysis/Check.h"
#include "core/analysis/Difference.h"
#include "core/analysis/Statistics.h"
#include "core/generate/Generators.h"
#include "core/io/TensorFile.h"
#include "core/tensor/Numbering.h"

#include <ranges>

namespace tenscope {

// The library's front door. readTensor() and writeTensor() come from core/io/TensorFile.h.
//
// Each function that takes indices or modes, as numbers or in text, is told how they count: Numbering::NumPy from 0
// with half-open ranges, or Numbering::FromOne with inclusive ones. Its messages count the same way. The numbers in
// results always count from 0. Trouble is thrown as an Error with a message for the user.

/// A view of a caller's array of numbers, whatever their type. The array must outlive the call that is given the view.
class NumberArray {
public:
    template <class Number>
        requires std::is_arithmetic_v<Number>
    NumberArray(const Number* numbers, std::size_t size)
        : m_numbers(numbers), m_size(size), m_read([](const void* array, std::size_t i) {
              return static_cast<double>(static_cast<const Number*>(array)[i]);
          })
    {
    }

    template <std::ranges::contiguous_range Array>
    NumberArray(const Array& array) : NumberArray(std::ranges::data(array), std::ranges::size(array))
    {
    }

    std::size_t size() const { return m_size; }
    double operator[](std::size_t i) const { return m_read(m_numbers, i); }

private:
    const void* m_numbers;
    std::size_t m_size;
    double (*m_read)(const void*, std::size_t);
};

/// A tensor from one array of indices per mode (COO). Entries may come in any order, and those that share a cell are
/// summed; the report tells of both, for check().
ReadResult fromCoordinates(const Shape& shape, const std::vector<NumberArray>& indices, NumberArray values,
                           Numbering numbering, const Context& context = {});

enum class Compressed : std::uint8_t { Rows, Columns };

/// A matrix from CSR or CSC arrays. The pointers count as the indices do, so Fortran's and Julia's start at 1.
ReadResult fromCompressed(const Shape& shape, Compressed by, NumberArray pointers, NumberArray indices,
                          NumberArray values, Numbering numbering, const Context& context = {});

/// Runs a generator, such as {"banded", {100, 100}, seed, {{"lower", "2"}}}.
TensorPtr generate(GeneratorSource source, Numbering numbering, const Context& context = {});

/// Applies steps as they are typed, such as "reduce sum 2". What they assume is added to `notes`.
TensorPtr applySteps(TensorPtr tensor, const std::vector<std::string>& steps, Numbering numbering,
                     const Context& context = {}, std::vector<Note>* notes = nullptr);

Summary summaryOf(const SparseTensor& tensor, const Context& context = {});
Statistics statisticsOf(const SparseTensor& tensor, const Context& context = {});

/// Likely mistakes, as `tenscope check` finds them; for a tensor without a report, pass {tensor, {}}.
/// Each finding's mend can be given to applySteps().
std::vector<CheckFinding> check(const ReadResult& read, Numbering numbering, const Context& context = {});

/// How two tensors differ, with the first ten cells in which they do.
Difference diff(const SparseTensor& a, const SparseTensor& b, const Tolerance& tolerance = {},
                const Context& context = {});

/// Pixels of three bytes each, red, green and blue, row by row.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

/// The data without axes, as `tenscope render --bare` draws it. `flags` are that command's flags for the view and the
/// size, without their dashes: {{"axes", "2,3"}, {"select", "fullest,:,:"}, {"size", "400x400"}}.
Image picture(const TensorPtr& tensor, const Settings& flags, Numbering numbering, const Context& context = {});

void writePng(const Image& image, const std::filesystem::path& path);

} // namespace tenscope
