// Moves the static arrays of an object file to plots of their own, without touching its code.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "driver/source/elf_file.hpp"

namespace benchrvv::source {

struct StaticArray {
    /// As in "the static array scratch".
    std::string description;
    /// Where it lies; `SHN_COMMON` is no section.
    std::size_t section = 0;
    std::size_t offset = 0;
    std::size_t bytes = 0;
    std::size_t alignment = 1;
    /// The indices of the symbols that lie in it.
    std::vector<std::size_t> symbols;
};

/// Where labels have no sizes, code may well go from one to the next, so their whole section is
/// one array. Tables of addresses, and what the compiler made for its own use, are left out.
std::vector<StaticArray> static_arrays_in(const ElfFile& file);

/// The global symbol `marker` then tells where the linker has put it.
void move_to_plot(ElfFile& file, const StaticArray& array, const std::string& marker);

}  // namespace benchrvv::source
