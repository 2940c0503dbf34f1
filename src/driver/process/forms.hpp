// The encodings of the ratified instructions that a riscv64 Linux program can run.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "driver/process/opcode.hpp"

namespace benchrvv {

/// How one instruction is encoded and written.
struct Form {
    std::string mnemonic;
    /// The opcode with zeros in the fields of the operands.
    Opcode bits = 0;
    /// As in `rd, imm(rs1)`. assembly.cpp has the names of the fields; other words stand for
    /// themselves.
    std::string_view operands;
    /// Any one of these, separated by spaces, adds it to rv64gcv. Empty if it is part of that.
    std::string_view extensions;
};

struct Encoding {
    std::string_view mnemonic;
    Opcode bits = 0;
};

/// Where two forms fit an opcode, as an alias and its instruction do, the first counts.
struct Forms {
    std::vector<Form> all;

    void add(std::string_view extensions, std::string_view operands,
             std::initializer_list<Encoding> encodings) {
        for (const auto& [mnemonic, bits] : encodings) {
            all.push_back({std::string(mnemonic), bits, operands, extensions});
        }
    }
};

void add_scalar_forms(Forms& forms);
void add_vector_forms(Forms& forms);

}  // namespace benchrvv
