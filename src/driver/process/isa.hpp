#pragma once

#include <string>

#include "driver/process/program_file.hpp"

namespace benchrvv {

std::string in_lower_case(std::string text);

/// What a string says that `-march` takes, or that an ELF file holds.
struct Isa {
    /// With those that they imply, and without those that rv64gcv includes and those that add no
    /// instruction.
    Extensions extensions;
    /// What a name such as `zvl256b` promises; 0 without one.
    int least_vlen = 0;
};

Isa isa_in(const std::string& architecture);

/// The same for a CPU to emulate. Throws InputError unless it includes rv64gcv and fits with that.
Isa parse_isa(const std::string& text);

/// Whether a member of `Isa::extensions` is a standard one, or has the prefix of a vendor.
bool is_known_extension(const std::string& name);

}  // namespace benchrvv
