#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <hdf5.h>

namespace tenscope::hdf5 {

/// Throws a runtime_error with the library's own words if a call has failed.
hid_t checked(hid_t result);

/// Anything that the library has opened.
class Handle {
public:
    Handle(hid_t id) : m_id(checked(id)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { H5Idec_ref(m_id); }

    operator hid_t() const { return m_id; }

private:
    hid_t m_id;
};

/// How the elements of a dataset or an attribute are handed over: little-endian numbers, or texts.
struct ElementType {
    explicit ElementType(hid_t stored);
    ElementType(const ElementType&) = delete;
    ElementType& operator=(const ElementType&) = delete;
    ~ElementType();

    /// The text at a place in what was read as this type.
    std::string textAt(const std::vector<char>& elements, std::size_t place) const;

    /// bool, int, uint, float, complex, text or other.
    std::string kind = "other";
    /// The type to read them as.
    hid_t inMemory = H5I_INVALID_HID;
    std::size_t bytes = 0;
    bool isPointer = false;

private:
    void takeCompound(hid_t stored);
};

std::vector<hsize_t> sizesOf(hid_t space);

/// Lets the library undo h5py's filter LZF, which it lacks.
void registerLzf();

} // namespace tenscope::hdf5
