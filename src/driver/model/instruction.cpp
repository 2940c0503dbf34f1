#include "driver/model/instruction.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <climits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "driver/model/classes.hpp"

namespace benchrvv {
namespace {

using Words = std::vector<std::string_view>;

constexpr Extent one_register{Extent::Kind::fixed, 0};
constexpr Extent double_width{Extent::Kind::times_lmul, 1};

/// The mnemonic, and then the operands.
Words words_of(std::string_view assembly) {
    Words words;
    while (!assembly.empty()) {
        const std::string_view word = assembly.substr(0, assembly.find_first_of(" ,()"));
        if (!word.empty()) words.push_back(word);
        assembly.remove_prefix(std::min(word.size() + 1, assembly.size()));
    }
    return words;
}

std::optional<std::int64_t> number_in(std::string_view word) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    return error == std::errc() && end == word.end() ? std::optional(number) : std::nullopt;
}

/// The power of two of the first number in a word: 5 for `vle32.v`.
int power_in(std::string_view word) {
    unsigned number = 1;
    std::from_chars(std::ranges::find_if(word, isdigit), word.end(), number);
    return std::countr_zero(number);
}

std::optional<Register> register_named(std::string_view word) {
    if (const auto number = number_in(word.substr(1)); number && word.starts_with('v')) {
        return first_vector_register + *number % 32;
    }
    const auto* found = std::ranges::find(scalar_register_names, word);
    if (found == scalar_register_names.end()) return std::nullopt;
    return found - scalar_register_names.begin();
}

void read_registers(Instruction& instruction, const std::string& mnemonic, const Words& words) {
    bool wants_destination = !matches(
        mnemonic, "s[bhwd] fs[hwd] beq* bne* blt* bge* jr vse[0-9]* vsse* vs?xei* vs?r.v vsm.v");
    std::size_t source = 0;
    for (const std::string_view word : std::span(words).subspan(1)) {
        instruction.masked |= word == "v0.t";
        instruction.immediate = number_in(word).value_or(instruction.immediate);
        const std::optional<Register> number = register_named(word);
        if (!number) continue;
        if (std::exchange(wants_destination, false)) {
            instruction.destination.number = *number;
        } else if (source < instruction.sources.size()) {
            instruction.sources.at(source++).number = *number;
        }
    }
}

// vsetvli a0, a1, e32, mf2, ta, ma
void read_vector_type(Instruction& instruction, const Words& words) {
    constexpr std::size_t width = 3;
    constexpr std::size_t group = 4;
    if (words.size() <= group) return;
    const int power = power_in(words[group]);
    instruction.vector_type = {power_in(words[width]),
                               words[group].starts_with("mf") ? -power : power};
    instruction.constant = number_in(words[2]);
}

/// Turns a segment access into its plain form, `vlseg3e8.v` into `vle8.v`, and gives its fields.
int take_fields(std::string& mnemonic) {
    const std::size_t start = mnemonic.find("seg");
    if (start == std::string::npos) return 1;
    const int fields = mnemonic.at(start + 3) - '0';
    mnemonic.erase(start, 4);
    return fields;
}

VectorClass with_fields(VectorClass plain, int fields) {
    using enum VectorClass;
    if (fields == 1 || (plain != load && plain != store && plain != first_fault_load)) return plain;
    if (fields == 2) return plain == store ? pair_store : pair_load;
    if (fields <= 4) return plain == store ? segment_store : segment_load;
    // Every core that was measured moves these one element at a time.
    return plain == store ? strided_store : strided_load;
}

void size_memory_operands(Instruction& instruction, const std::string& mnemonic) {
    const Extent of_named_width{Extent::Kind::of_width, power_in(mnemonic)};
    auto& [first, second, third] = instruction.sources;
    const bool loads = instruction.destination.is_vector();
    if (matches(mnemonic, "v??xei*")) {
        (loads ? second : third).extent = of_named_width;
    } else if (matches(mnemonic, "v?[1248]r* v?m.v")) {
        instruction.size = {Extent::Kind::fixed, power_in(mnemonic)};
    } else {
        instruction.size = of_named_width;
    }
    (loads ? instruction.destination : first).extent = instruction.size;
    if (!matches(mnemonic, "v??xei*")) {
        const std::size_t width = mnemonic.find('e');
        instruction.element_bytes =
            width == std::string::npos ? 1 : (1 << power_in(mnemonic.substr(width))) / CHAR_BIT;
    }
}

void size_arithmetic_operands(Instruction& instruction, const std::string& mnemonic) {
    Extent& result = instruction.destination.extent;
    auto& [first, second, third] = instruction.sources;
    if (matches(mnemonic, "vw* vfw*")) result = double_width;
    if (matches(mnemonic, "*.w *.w[vxif]")) first.extent = double_width;
    if (matches(mnemonic, "v?ext.vf?")) first.extent.power = -power_in(mnemonic);
    if (matches(mnemonic, "vrgatherei16.vv")) second.extent = {Extent::Kind::of_width, 4};
    // Masks, and operands of which only the first element counts.
    if (matches(mnemonic, "*.vs vcompress.vm")) second.extent = one_register;
    if (matches(mnemonic, "*.v[xif]m")) {
        second.extent = third.extent = one_register;
    } else if (matches(mnemonic, "*.vvm")) {
        third.extent = one_register;
    }
    if (matches(mnemonic, "viota.m")) first.extent = one_register;
    if (matches(mnemonic, "*.vs") || instruction.vector_class == VectorClass::compare) {
        result = one_register;
    }
    if (matches(mnemonic, "*.mm vms?f.m vcpop.m vfirst.m *mv.?.s *mv.s.? vmv?r.v")) {
        instruction.size = {Extent::Kind::fixed, power_in(mnemonic)};
        result = first.extent = second.extent = instruction.size;
    }
}

}  // namespace

Instruction decode(std::string_view assembly) {
    const Words words = words_of(assembly);
    Instruction instruction;
    if (words.empty()) return instruction;
    // Only the compressed instructions of Zcb and Zcmop have names of their own.
    const bool compressed = words.front().starts_with("c.");
    std::string mnemonic(words.front().substr(compressed ? 2 : 0));
    instruction.fields = take_fields(mnemonic);
    read_registers(instruction, mnemonic, words);

    if (const auto kind = mnemonic.starts_with('v') ? vector_class_of(mnemonic) : std::nullopt) {
        instruction.vector_class = with_fields(*kind, instruction.fields);
        if (accesses_memory(*kind)) {
            size_memory_operands(instruction, mnemonic);
        } else {
            size_arithmetic_operands(instruction, mnemonic);
        }
        return instruction;
    }
    instruction.scalar_class = scalar_class_of(mnemonic);
    if (compressed && !matches(mnemonic, "[ls][bh]*")) {
        instruction.sources.back() = instruction.destination;
    }
    if (matches(mnemonic, "vset*vli")) read_vector_type(instruction, words);
    if (mnemonic == "li") instruction.constant = instruction.immediate;
    return instruction;
}

}  // namespace benchrvv
