// The emulator may run instructions that the priced core does not have. They have no cost there.
#pragma once

#include <map>
#include <set>
#include <string>

#include "driver/model/trace.hpp"
#include "driver/process/program_file.hpp"

namespace benchrvv {

/// For each missing extension, the mnemonics that need it.
using Lacking = std::map<std::string, std::set<std::string>>;

/// Notes that the core lacks this instruction.
void add_lacking(Lacking& lacking, Opcode opcode);

/// What a call ran that a core with just these `extensions` beyond rv64gcv does not have.
Lacking lacking_in(const CallTrace& trace, const Extensions& extensions);

/// As in `zvbb (vclz.v, vctz.v) and zfa (fli.s)`.
std::string words_for(const Lacking& lacking);

}  // namespace benchrvv
