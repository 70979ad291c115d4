#pragma once

#include "core/analysis/Summary.h"
#include "core/recipe/Recipe.h"
#include "core/render/bins/StreamSupply.h"

#include <list>
#include <mutex>

namespace tenscope {

class IndexShelf;

/// The result of loading an input.
struct LoadedTensor {
    TensorPtr tensor;
    /// Of the source, before any steps; these add only notes.
    ReadReport report;
    Summary summary;
    /// Set if the tensor is as a generator made it, and that can explain it.
    std::shared_ptr<const Trace> trace = {};
    /// Set if the entries were streamed, and can be drawn. The tensor then has none.
    std::shared_ptr<StreamSupply> stream = {};
    /// Set if the tensor is the difference between the input's own and a reference.
    ComparedPtr compared = {};
    std::shared_ptr<const LoadedTensor> subject = {};
    /// Goes through the entries again: from memory, or from the source if they were streamed.
    EntryPass entries = {};
    /// One for each of Recipe::morePanels.
    std::vector<LoadedTensor> morePanels = {};
    /// Set if the tensor is in the ColumnCache.
    std::shared_ptr<IndexShelf> indexes = {};

    /// A copy whose pictures throw NeedsReading where they would take another pass through a stream.
    LoadedTensor withoutReading() const;
    const LoadedTensor& panel(std::size_t place) const { return place == 0 ? *this : morePanels.at(place - 1); }

    /// In a comparison, the input's own tensor.
    const LoadedTensor& own() const { return subject ? *subject : *this; }
};

/// Tensors by source and steps, so that an undo or a change to a later step reads no file again. Thread-safe.
class TensorCache {
public:
    /// Beyond `bytes`, the tensors that were used longest ago are forgotten, but never the newest or its source.
    explicit TensorCache(std::uint64_t bytes) : m_capacity(bytes) {}

    std::optional<LoadedTensor> find(const Input& input);
    void insert(const Input& input, const LoadedTensor& loaded);

private:
    std::uint64_t m_capacity;
    std::mutex m_mutex;
    /// The most recently used first.
    std::list<std::pair<Input, LoadedTensor>> m_entries;
};

/// Reads or generates the source and applies the steps, starting from as much of that as the cache has.
///
/// Entries that do not fit the memory budget are streamed through the steps, which must then work entry by entry. If
/// the result does not fit either, it goes to `overflow`, or is a LimitError. Its tensor then has no entries, and its
/// summary is still that of all. With a Context::spill, what cannot be streamed is kept on disk instead.
LoadedTensor loadInput(const Input& input, const Context& context = {}, TensorCache* cache = nullptr,
                       const Overflow& overflow = {});

/// The difference from `a` to `b`, ready to be drawn. The one of lower order gains modes of size 1.
LoadedTensor compareLoaded(const LoadedTensor& a, const LoadedTensor& b, const CompareOptions& options,
                           const Context& context);

/// For Recipe::fingerprints; none for entries that were streamed.
std::vector<std::string> fingerprintsOf(const LoadedTensor& loaded, const Context& context);

/// The part of the values that the view's profiles sum; unset if they count entries.
std::optional<Part> summedPart(const View& view, const LoadedTensor& loaded);

} // namespace tenscope
