#pragma once

#include "core/io/binary/CheckedArray.h"

#include <mutex>

namespace tenscope {

/// Collects what is wrong in a compressed tensor's arrays, so that reading can go on. Thread-safe.
class ArrayAudit {
public:
    /// Where each of `rows` rows starts among `entries`, and where the last ends. A pointer that falls or lies beyond
    /// the entries gives way to the one before it.
    std::vector<std::uint64_t> startsIn(const CheckedArray& pointers, std::uint64_t rows, std::uint64_t entries);

    /// The indices of one row, from that position of their array on. They must rise, and lie below `size`.
    void checkRow(std::string_view array, std::uint64_t position, std::span<const double> indices, std::uint64_t size);
    /// Returns whether it lies below `size`.
    bool checkIndex(std::string_view array, std::uint64_t position, double index, std::uint64_t size);

    void note(std::string_view kind, std::string_view array, std::uint64_t position,
              const std::function<std::string()>& remark);
    const std::vector<ArrayFault>& faults() const { return m_faults; }

private:
    std::mutex m_mutex;
    std::vector<ArrayFault> m_faults;
};

} // namespace tenscope
