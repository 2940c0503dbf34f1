// Where a fenced array lies: it ends as near to an inaccessible page as its alignment allows. The
// driver lays out the static arrays in this way, and the backend all others.
#pragma once

#include <cstddef>

namespace benchrvv::arrays {

inline constexpr std::size_t page_bytes = 4096;
/// On each side of the array's pages.
inline constexpr std::size_t fence_bytes = 8 * page_bytes;

constexpr std::size_t rounded_up(std::size_t bytes, std::size_t step) {
    return (bytes + step - 1) / step * step;
}

/// The array's pages and both fences.
constexpr std::size_t plot_bytes(std::size_t bytes) {
    return rounded_up(bytes, page_bytes) + 2 * fence_bytes;
}

/// From the start of the plot. The alignment is at most a page.
constexpr std::size_t offset_in_plot(std::size_t bytes, std::size_t alignment) {
    return plot_bytes(bytes) - fence_bytes - rounded_up(bytes, alignment);
}

}  // namespace benchrvv::arrays
