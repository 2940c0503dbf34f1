// What a program's ELF file says about the CPU that it needs.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace benchrvv {

/// Names of RISC-V extensions as `-march` has them: `zvbb`.
using Extensions = std::set<std::string>;

bool is_riscv_program(const std::filesystem::path& program);

/// Whether it has debug information that tells its source lines.
bool has_source_lines(const std::filesystem::path& program);

/// The global symbols that an object file or an archive defines.
std::set<std::string> exports_of(const std::filesystem::path& object);

/// The extensions that any part of the program was compiled for (`Tag_RISCV_arch`), without those
/// that rv64gcv includes and those that add no instruction.
Extensions declared_extensions(const std::filesystem::path& program);

/// The VLEN that any part of the program was compiled to count on (`Zvl256b`); 0 if none was.
int declared_vlen(const std::filesystem::path& program);

}  // namespace benchrvv
