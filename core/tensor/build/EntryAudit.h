#pragma once

#include "core/tensor/build/Duplicates.h"
#include "core/tensor/build/EntrySink.h"
#include "core/tensor/build/EntrySurvey.h"

namespace tenscope {

/// Everything that is checked and noted about a source's entries, batch by batch. TensorBuilder and EntryStream both
/// use it, so a tensor gets the same report whether it is kept or streamed.
class EntryAudit {
public:
    /// What one batch holds.
    struct Verdict {
        EntrySurvey::Tally outside;
        /// Entries that have the cell of the one before.
        std::uint64_t repeats;
        bool areAllOnes;
    };

    /// `declared` is the narrowest kind that the source may turn out to declare.
    EntryAudit(Symmetry symmetry, ValueKind declared);

    /// Checks the next entries, as the source gave them. `place` counts the entries that came before them.
    Verdict checkArrivals(const EntryBatch& entries, std::uint64_t place, const Shape& shape, const Context& context,
                          const EntryPreparer& prepare = {});
    /// Checks values as the tensor has them: after mirroring and merging.
    void checkValues(std::span<const double> values);
    /// For a first entry that was held back, because it is greater than all that followed it.
    void noteLateFirstEntry(std::vector<Index> secondCell);

    bool isSorted() const { return m_descents.count == 0; }
    std::uint64_t mirrorImages() const { return m_below + m_above; }
    bool hasBothTriangles() const { return m_below > 0 && m_above > 0; }

    /// Takes the trailer's notes and adds its own. Widens the trailer's kind if the values do not keep to it.
    ReadReport report(EntryTrailer& trailer, Finding duplicates, Duplicates rule) const;

private:
    /// What all values so far have in common, from the narrowest on.
    enum class Values : std::uint8_t { Ones, Bits, ExactIntegers, Integers, Any };

    void settleKind(ValueKind& kind, std::vector<Note>& notes) const;

    Symmetry m_symmetry;
    Values m_values;
    EntrySurvey::Tally m_descents;
    EntrySurvey::Tally m_zeros;
    EntrySurvey::Tally m_nonFinite;
    std::uint64_t m_below = 0;
    std::uint64_t m_above = 0;
    std::vector<Index> m_lastCell;
};

/// Throws the InputError of Duplicates::Error.
[[noreturn]] void refuseDuplicates(const Finding& duplicates);

} // namespace tenscope
