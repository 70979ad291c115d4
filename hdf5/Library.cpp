#include "hdf5/Library.h"

#include <cstring>
#include <memory>

namespace tenscope::hdf5 {
namespace {

std::string memberName(hid_t compound, unsigned member)
{
    const std::unique_ptr<char, herr_t (*)(void*)> name(H5Tget_member_name(compound, member), H5free_memory);
    return name ? name.get() : "";
}

} // namespace

hid_t checked(hid_t result)
{
    if (result >= 0) {
        return result;
    }
    std::string cause;
    H5Ewalk2(
        H5E_DEFAULT, H5E_WALK_UPWARD,
        [](unsigned, const H5E_error2_t* error, void* text) -> herr_t {
            auto& kept = *static_cast<std::string*>(text);
            const std::string own = error->desc != nullptr ? error->desc : "";
            kept = kept.empty() || own.starts_with("required filter") ? own : kept;
            return 0;
        },
        &cause);
    throw std::runtime_error(cause.starts_with("required filter")
                                 ? "it is compressed in a way that HDF5 needs a plugin for (" + cause +
                                       "); save it with gzip"
                                 : "the HDF5 file is damaged or cut short (" + cause + ")");
}

ElementType::ElementType(hid_t stored)
{
    const H5T_class_t family = H5Tget_class(stored);
    const std::size_t size = H5Tget_size(stored);
    const bool isUsualSize = size == 1 || size == 2 || size == 4 || size == 8;
    if (family == H5T_COMPOUND) {
        takeCompound(stored);
    } else if (family == H5T_STRING) {
        kind = "text";
        inMemory = H5Tcopy(stored);
        isPointer = H5Tis_variable_str(stored) > 0;
    } else if (family == H5T_ENUM && size == 1) {
        kind = H5Tget_nmembers(stored) == 2 && memberName(stored, 0) == "FALSE" ? "bool" : "int";
        inMemory = H5Tcopy(stored);
    } else if (family == H5T_FLOAT && size == 2 && H5Tget_ebias(stored) == 15) {
        kind = "float";
        inMemory = H5Tcopy(stored);
        H5Tset_order(inMemory, H5T_ORDER_LE);
    } else if (family == H5T_FLOAT) {
        kind = "float";
        inMemory = H5Tcopy(size <= 4 ? H5T_IEEE_F32LE : H5T_IEEE_F64LE);
    } else if ((family == H5T_INTEGER || family == H5T_BITFIELD) && isUsualSize) {
        kind = family == H5T_INTEGER && H5Tget_sign(stored) == H5T_SGN_2 ? "int" : "uint";
        inMemory = H5Tget_native_type(stored, H5T_DIR_ASCEND);
    }
    bytes = kind == "other" ? 0 : H5Tget_size(checked(inMemory));
}

/// Two numbers named as h5py or MATLAB name the parts of a complex one; or a record whose first field is text.
void ElementType::takeCompound(hid_t stored)
{
    const int count = H5Tget_nmembers(stored);
    const std::string first = count > 0 ? memberName(stored, 0) : "";
    if (count == 2 && (first == "r" || first == "re" || first == "real")) {
        kind = "complex";
        inMemory = H5Tcreate(H5T_COMPOUND, 2 * sizeof(double));
        checked(H5Tinsert(inMemory, first.c_str(), 0, H5T_IEEE_F64LE));
        checked(H5Tinsert(inMemory, memberName(stored, 1).c_str(), sizeof(double), H5T_IEEE_F64LE));
    } else if (count > 0 && H5Tget_member_class(stored, 0) == H5T_STRING) {
        const Handle field = H5Tget_member_type(stored, 0);
        kind = "text";
        isPointer = H5Tis_variable_str(field) > 0;
        inMemory = H5Tcreate(H5T_COMPOUND, H5Tget_size(field));
        checked(H5Tinsert(inMemory, first.c_str(), 0, field));
    }
}

ElementType::~ElementType()
{
    H5Tclose(inMemory);
}

std::string ElementType::textAt(const std::vector<char>& elements, std::size_t place) const
{
    const char* element = &elements.at(place * bytes);
    if (!isPointer) {
        return {element, strnlen(element, bytes)};
    }
    char* text = nullptr;
    std::memcpy(static_cast<void*>(&text), element, sizeof text);
    const std::unique_ptr<char, herr_t (*)(void*)> owned(text, H5free_memory);
    return owned ? owned.get() : "";
}

std::vector<hsize_t> sizesOf(hid_t space)
{
    std::vector<hsize_t> sizes(checked(H5Sget_simple_extent_ndims(space)));
    checked(H5Sget_simple_extent_dims(space, sizes.data(), nullptr));
    return H5Sget_simple_extent_type(space) == H5S_NULL ? std::vector<hsize_t>{0} : sizes;
}

} // namespace tenscope::hdf5
