// The costs by which plans are chosen. They are rough cycles on an in-order core that takes one
// cycle for each register of an instruction. They only rank alternatives that are all correct.
#pragma once

#include <limits>

namespace benchrvv::pipeline::costs {

inline constexpr float impossible = std::numeric_limits<float>::infinity();

/// Entering a loop: the indirect call, reading its `Call`, and setting the vector length.
inline constexpr float call = 24;
/// A lone call is a jump; with a second one there is a list to walk.
inline constexpr float second_call = 16;
/// The pointers and the branch of one strip.
inline constexpr float strip = 2;

/// A unit-stride load or store, for each register that it fills.
inline constexpr float dense_register = 2;
/// The least for such an access, however short: its latency is not hidden.
inline constexpr float dense_access = 3;
/// No strip costs less: it has an output.
inline constexpr float least_strip = strip + dense_access;
/// Loading one element for all lanes.
inline constexpr float scalar_access = 1;
/// A strided or indexed access goes element by element.
inline constexpr float scattered_element = 1;

/// A field of a strided segment access. It is no quicker than a strided access of its own, but the
/// fields share a cache line. That counts where a stride is a power of two, and lines evict each
/// other.
inline constexpr float field_of_segment = 0.9F;
/// Among the measured cores, only the SiFive X280 takes a segment load quicker than strided loads.
/// A kernel cannot ask which core it runs on, but no other measured core has this VLEN.
inline constexpr int vlen_of_x280 = 512;
/// A word of a segment load, as a multiple of a strided load.
constexpr float segment_word(int vlen) {
    return vlen == vlen_of_x280 ? 0 : 1.5F;
}
/// One round of shuffling a register's elements into groups, or out of them. Part of it is hidden
/// behind the loads and stores.
inline constexpr float interleaving = 1;
inline constexpr float separating = 1.5F;

/// Packing by index, for each element: the indexed load, plus reading the index and the store.
inline constexpr float gathered_element = 1.75F;

/// Making the mask that skips the gaps between rows, once in a call.
inline constexpr float row_mask = 24;

/// A factor on strips that do not follow the order of storage, which prefetchers like. It is just
/// enough to break ties.
inline constexpr float disorder = 1.05F;

// For a partly filled block, in the units of `Operation::weight`.

/// Loading and storing an element of the padding, on top of computing on it.
inline constexpr float padding_element = 4;
/// Picking one real element out of the block instead, with short or strided vectors.
inline constexpr float picked_element = 12;

}  // namespace benchrvv::pipeline::costs
