#pragma once

#include "core/io/binary/SparseArrays.h"
#include "core/io/bytes/Pieces.h"

#include <nlohmann/json.hpp>

namespace tenscope {

/// An HDF5 file, seen through the program tenscope-hdf5. That keeps the library out of this process, where a damaged
/// file could crash it, and where it would slow every start.
class Hdf5File {
public:
    struct Object {
        bool isGroup = false;
        /// Set if it is a dataset of numbers.
        std::optional<ArrayHeader> array = {};
        /// It is a dataset of texts, or of records whose first field is one.
        bool hasTexts = false;
        /// Texts as strings, and numbers as arrays.
        nlohmann::json attributes = nlohmann::json::object();
        /// Where its numbers lie in the file, if they can be read from there as they are.
        std::optional<std::uint64_t> offset = {};

        /// Of a MATLAB cell array: places from 0, and the paths of their contents. No path is in two cells.
        std::vector<std::pair<std::uint64_t, std::string>> cells = {};

        /// Empty if there is no such text.
        std::string text(const std::string& attribute) const;
    };

    Hdf5File(ByteSource& content, const Context& context);

    /// By their paths, which have no slash at the start. Links are not followed.
    const std::map<std::string, Object>& objects() const { return m_objects; }
    /// Null if there is none.
    const Object* find(const std::string& path) const;
    bool hasArray(const std::string& path) const { return find(path) != nullptr && find(path)->array; }

    /// These throw an InputError unless it is a dataset of numbers.
    const ArrayHeader& headerOf(const std::string& path) const;
    std::unique_ptr<ByteSource> numbers(const std::string& path) const;
    LoadedArray load(const std::string& path, SparseArrays& set) const;

    /// Null unless there is a dataset of that many texts.
    LabelsPtr labels(const std::string& path, std::uint64_t count) const;

private:
    const Context& m_context;
    SeekableFile m_file;
    std::map<std::string, Object> m_objects;
};

/// What tenscope-hdf5 prints when it is given these arguments. If it fails, reading throws an InputError.
std::unique_ptr<ByteSource> runHdf5Helper(std::vector<std::string> arguments, const Context& context);

/// "dataset" within "group".
std::string pathWithin(const std::string& group, std::string_view name);

} // namespace tenscope
