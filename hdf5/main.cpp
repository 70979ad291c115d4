#include "hdf5/Library.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <span>
#include <utility>

#include <sys/resource.h>

namespace tenscope::hdf5 {

// tenscope-hdf5 is how the core reaches the HDF5 library, in a process of its own. It ships with the core, and is no
// interface for other programs.
//
//   list FILE                                  a line of JSON for each group and dataset
//   read FILE PATH                             a dataset's numbers as they lie in memory, or its texts one to a line
//   write FILE ATTRIBUTE TEXT [TYPE ARRAY]...  a new file, with a dataset for each file of uint32 or float64 numbers
//
// On failure it prints the cause and ends with status 2.
namespace {

using Json = nlohmann::json;

constexpr std::size_t kBlockBytes = std::size_t{8} << 20U;

Json attributesOf(hid_t object)
{
    constexpr std::size_t kLargest = std::size_t{64} << 10U;
    Json all = Json::object();
    const auto add = [](hid_t owner, const char* name, const H5A_info_t* info, void* target) -> herr_t {
        try {
            const Handle attribute = H5Aopen(owner, name, H5P_DEFAULT);
            const ElementType type{Handle(H5Aget_type(attribute))};
            const hid_t count = checked(H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))));
            if (info->data_size <= kLargest && type.kind == "text" && count == 1) {
                std::vector<char> elements(type.bytes);
                checked(H5Aread(attribute, type.inMemory, elements.data()));
                (*static_cast<Json*>(target))[name] = type.textAt(elements, 0).substr(0, kLargest);
            } else if (type.kind.ends_with("int") && count <= H5S_MAX_RANK) {
                std::vector<double> numbers(count);
                checked(H5Aread(attribute, H5T_NATIVE_DOUBLE, numbers.data()));
                (*static_cast<Json*>(target))[name] = numbers;
            }
        } catch (const std::exception&) {
            return 0; // An attribute that matters will be missed, and the others need not be readable.
        }
        return 0;
    };
    checked(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &all));
    return all;
}

/// Whether a dataset that lies in one piece needs no conversion, so that the core can read it without the library.
bool isStoredAsRead(hid_t dataset, const ElementType& type)
{
    return type.bytes > 0 && H5Tequal(Handle(H5Dget_type(dataset)), type.inMemory) > 0 &&
           H5Pget_external_count(Handle(H5Dget_create_plist(dataset))) == 0 &&
           H5Dget_storage_size(dataset) / type.bytes ==
               static_cast<hsize_t>(H5Sget_simple_extent_npoints(Handle(H5Dget_space(dataset))));
}

/// The places in a MATLAB cell array, from 0, that refer to one of `known`, each with its path. A path is given once.
Json cellsOf(hid_t dataset, std::map<hobj_ref_t, std::string>& known)
{
    constexpr hid_t kMostCells = 1 << 20;
    const hid_t count = checked(H5Sget_simple_extent_npoints(Handle(H5Dget_space(dataset))));
    const bool isOwn = H5Pget_external_count(Handle(H5Dget_create_plist(dataset))) == 0;
    std::vector<hobj_ref_t> references(isOwn && std::cmp_less_equal(count, known.size() + kMostCells) ? count : 0);
    if (!references.empty()) {
        checked(H5Dread(dataset, H5T_STD_REF_OBJ, H5S_ALL, H5S_ALL, H5P_DEFAULT, references.data()));
    }
    Json paths = Json::array();
    for (std::size_t place = 0; place < references.size(); ++place) {
        if (const auto found = known.extract(references[place])) {
            paths.push_back({place, found.mapped()});
        }
    }
    return paths;
}

void list(hid_t file)
{
    // Only hard links are followed, so nothing leads out of the file.
    std::vector<std::string> paths{""};
    checked(H5Lvisit(
        file, H5_INDEX_NAME, H5_ITER_INC,
        [](hid_t, const char* name, const H5L_info_t* link, void* target) -> herr_t {
            if (link->type == H5L_TYPE_HARD) {
                static_cast<std::vector<std::string>*>(target)->emplace_back(name);
            }
            return 0;
        },
        static_cast<void*>(&paths)));
    std::map<hobj_ref_t, std::string> contentsOfCells;
    for (const std::string& path : paths) {
        if (hobj_ref_t reference = 0; path.starts_with("#refs#/") && std::ranges::count(path, '/') == 1) {
            checked(H5Rcreate(&reference, file, path.c_str(), H5R_OBJECT, -1));
            contentsOfCells[reference] = path;
        }
    }
    for (const std::string& path : paths) {
        const Handle object = H5Oopen(file, ("/" + path).c_str(), H5P_DEFAULT);
        Json about{{"path", path}, {"kind", "group"}, {"attributes", attributesOf(object)}};
        if (H5Iget_type(object) == H5I_DATASET) {
            const ElementType type{Handle(H5Dget_type(object))};
            const bool isOwn = H5Pget_layout(Handle(H5Dget_create_plist(object))) != H5D_VIRTUAL;
            about.update({{"kind", isOwn ? type.kind : "other"},
                          {"bytes", type.bytes},
                          {"sizes", isOwn ? sizesOf(Handle(H5Dget_space(object))) : std::vector<hsize_t>()}});
            if (const haddr_t offset = H5Dget_offset(object); offset != HADDR_UNDEF && isStoredAsRead(object, type)) {
                about["offset"] = offset;
            }
            if (isOwn && about["attributes"].value("MATLAB_class", Json()) == "cell" &&
                H5Tequal(Handle(H5Dget_type(object)), H5T_STD_REF_OBJ) > 0) {
                about["cells"] = cellsOf(object, contentsOfCells);
            }
        }
        std::cout << about.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
    }
}

void print(const ElementType& type, const std::vector<char>& elements)
{
    if (type.kind != "text") {
        std::cout.write(elements.data(), std::ssize(elements));
    }
    for (std::size_t place = 0; type.kind == "text" && place < elements.size() / type.bytes; ++place) {
        std::string text = type.textAt(elements, place);
        std::ranges::replace(text, '\n', ' ');
        std::cout << text << '\n';
    }
    std::cout.flush();
}

void read(hid_t file, const std::string& path)
{
    const Handle access = H5Pcreate(H5P_DATASET_ACCESS);
    H5Pset_chunk_cache(access, 10007, 32 * kBlockBytes, 1);
    const Handle dataset = H5Dopen2(file, path.c_str(), access);
    const Handle creation = H5Dget_create_plist(dataset);
    if (H5Pget_external_count(creation) != 0 || H5Pget_layout(creation) == H5D_VIRTUAL) {
        throw std::runtime_error("its values lie in other files, which are not followed");
    }
    const ElementType type{Handle(H5Dget_type(dataset))};
    const Handle space = H5Dget_space(dataset);
    const std::vector<hsize_t> sizes = sizesOf(space);
    if (std::ranges::count(sizes, 0) > 0 || type.bytes == 0) {
        return;
    }
    // A block is whole in the last modes, a run in one, and a single index in those before.
    std::vector<hsize_t> block(sizes.size(), 1);
    for (hsize_t mode = sizes.size(), room = std::max<hsize_t>(kBlockBytes / type.bytes, 1); mode-- > 0;) {
        block[mode] = std::min(sizes[mode], room);
        room /= block[mode];
    }
    std::vector<hsize_t> start(sizes.size());
    std::vector<char> elements;
    for (bool hasMore = true; hasMore;) {
        std::vector<hsize_t> count(sizes.size());
        for (std::size_t mode = 0; mode < sizes.size(); ++mode) {
            count[mode] = std::min(block[mode], sizes[mode] - start[mode]);
        }
        if (!sizes.empty()) {
            checked(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
        }
        const Handle target = H5Screate_simple(static_cast<int>(count.size()), count.data(), nullptr);
        elements.assign(checked(H5Sget_simple_extent_npoints(target)) * type.bytes, 0);
        checked(H5Dread(dataset, type.inMemory, target, space, H5P_DEFAULT, elements.data()));
        print(type, elements);
        hasMore = false;
        for (std::size_t mode = sizes.size(); mode-- > 0 && !hasMore;) {
            hasMore = start[mode] + count[mode] < sizes[mode];
            start[mode] = hasMore ? start[mode] + count[mode] : 0;
        }
    }
}

void writeDataset(hid_t file, hid_t type, const std::filesystem::path& array)
{
    const std::size_t bytes = H5Tget_size(type);
    const hsize_t size = std::filesystem::file_size(array) / bytes;
    const Handle space = H5Screate_simple(1, &size, nullptr);
    const Handle creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_obj_track_times(creation, false); // The same tensor then gives the same bytes.
    const Handle dataset = H5Dcreate2(file, array.filename().c_str(), type, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    std::ifstream numbers(array, std::ios::binary);
    std::vector<char> block(kBlockBytes);
    for (hsize_t start = 0, count = 0; start < size; start += count) {
        count = std::min<hsize_t>(kBlockBytes / bytes, size - start);
        numbers.exceptions(std::ios::failbit);
        numbers.read(block.data(), static_cast<std::streamsize>(count * bytes));
        checked(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, nullptr, &count, nullptr));
        checked(
            H5Dwrite(dataset, type, Handle(H5Screate_simple(1, &count, nullptr)), space, H5P_DEFAULT, block.data()));
        std::cout << '.' << std::flush; // A sign of life.
    }
}

void write(std::span<const std::string> words)
{
    const Handle file = H5Fcreate(words[0].c_str(), H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
    const Handle text = H5Tcopy(H5T_C_S1);
    H5Tset_size(text, H5T_VARIABLE);
    H5Tset_cset(text, H5T_CSET_UTF8);
    const char* value = words[2].c_str();
    checked(H5Awrite(
        Handle(H5Acreate2(file, words[1].c_str(), text, Handle(H5Screate(H5S_SCALAR)), H5P_DEFAULT, H5P_DEFAULT)), text,
        static_cast<const void*>(&value)));
    for (words = words.subspan(3); words.size() >= 2; words = words.subspan(2)) {
        writeDataset(file, words[0] == "uint32" ? H5T_STD_U32LE : H5T_IEEE_F64LE, words[1]);
    }
    checked(H5Fflush(file, H5F_SCOPE_GLOBAL));
}

void run(const std::vector<std::string>& words)
{
#ifndef __SANITIZE_ADDRESS__
    // A damaged size must not take the machine's memory. HDF5 unpacks a chunk as a whole, and it has up to 4 GiB.
    const rlimit memory{rlim_t{6} << 30U, rlim_t{6} << 30U};
    setrlimit(RLIMIT_DATA, &memory);
#endif
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
    setenv("HDF5_USE_FILE_LOCKING", "FALSE", 1);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    registerLzf();
    if (words.size() >= 4 && words[0] == "write") {
        write(std::span(words).subspan(1));
    } else if (words.size() == (words.empty() || words[0] == "read" ? 3 : 2)) {
        const Handle file = H5Fopen(words[1].c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
        words[0] == "read" ? read(file, words[2]) : list(file);
    } else {
        throw std::runtime_error("tenscope-hdf5 is a part of Tenscope, which runs it to read and write HDF5 files");
    }
}

} // namespace

} // namespace tenscope::hdf5

int main(int count, char** arguments)
{
    std::ios::sync_with_stdio(false);
    int status = 0;
    try {
        tenscope::hdf5::run({arguments + 1, arguments + count});
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        status = 2;
    }
    std::cout.flush();
    // After a fault, the library's own clean-up may hang or crash.
    std::_Exit(status);
}
