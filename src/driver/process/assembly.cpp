#include "driver/process/assembly.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>
#include <vector>

#include <fmt/format.h>

#include "driver/process/forms.hpp"

namespace benchrvv {
namespace {

/// How the value of a field is written.
using Style = std::string (*)(std::int64_t value);

template <int first>
std::string scalar_name(std::int64_t number) {
    return std::string(scalar_register_names.at(first + number));
}

std::string vector_name(std::int64_t number) {
    return fmt::format("v{}", number);
}

std::string decimal(std::int64_t value) {
    return std::to_string(value);
}

std::string upper_bits(std::int64_t value) {
    return fmt::format("{:#x}", value & 0xfffff);
}

std::string mask_name(std::int64_t is_unmasked) {
    return is_unmasked != 0 ? "" : "v0.t";
}

/// The mode that an assembler assumes is not written.
template <int assumed>
std::string rounding_name(std::int64_t mode) {
    constexpr std::array names{"rne", "rtz", "rdn", "rup", "rmm", "5", "6", "dyn"};
    return mode == assumed ? "" : names.at(mode);
}

std::string fence_set(std::int64_t bits) {
    std::string letters;
    for (int bit = 3; bit >= 0; --bit) {
        if ((bits >> bit & 1) != 0) letters += "wroi"[bit];
    }
    return letters.empty() ? "0" : letters;
}

std::string control_name(std::int64_t number) {
    const std::map<std::int64_t, std::string> names{
        {0x1, "fflags"}, {0x2, "frm"},     {0x3, "fcsr"},    {0x8, "vstart"}, {0x9, "vxsat"},
        {0xa, "vxrm"},   {0xf, "vcsr"},    {0xc00, "cycle"}, {0xc01, "time"}, {0xc02, "instret"},
        {0xc20, "vl"},   {0xc21, "vtype"}, {0xc22, "vlenb"}};
    return names.contains(number) ? names.at(number) : fmt::format("{:#x}", number);
}

std::string type_name(std::int64_t type) {
    constexpr std::array<std::string_view, 8> groups{"m1", "m2",  "m4",  "m8",
                                                     "",   "mf8", "mf4", "mf2"};
    const std::string_view group = groups.at(type & 7);
    const bool is_reserved = group.empty() || (type & ~0xdf) != 0;
    if (is_reserved) return decimal(type);
    return fmt::format("e{}, {}, {}, {}", 8 << (type >> 3 & 3), group,
                       (type & 0x40) != 0 ? "ta" : "tu", (type & 0x80) != 0 ? "ma" : "mu");
}

/// What `fli` loads.
std::string float_constant(std::int64_t index) {
    // clang-format off
    constexpr std::array values{
        "-1.0", "min", "0x1p-16", "0x1p-15", "0x1p-8", "0x1p-7", "0.0625", "0.125", "0.25", "0.3125",
        "0.375", "0.4375", "0.5", "0.625", "0.75", "0.875", "1.0", "1.25", "1.5", "1.75", "2.0",
        "2.5", "3.0", "4.0", "8.0", "16.0", "128.0", "256.0", "32768.0", "65536.0", "inf", "nan"};
    // clang-format on
    return values.at(index);
}

/// Neighbouring bits of an opcode. Both ends are included.
struct Slice {
    int high = 0;
    int low = high;

    [[nodiscard]] int width() const { return high - low + 1; }
    [[nodiscard]] Opcode mask() const { return ((1U << width()) - 1) << low; }
};

struct Field {
    Style style = decimal;
    /// They hold the value, from its highest bit down.
    std::vector<Slice> slices;
    /// The value is counted in units of this size.
    int unit = 1;
    bool is_signed = false;

    [[nodiscard]] std::string text_in(Opcode opcode) const {
        std::int64_t value = is_signed && (opcode >> slices.front().high & 1) != 0 ? -1 : 0;
        for (const Slice& slice : slices) {
            value = value << slice.width() | (opcode & slice.mask()) >> slice.low;
        }
        return style(value * unit);
    }
};

/// By the names that `Form::operands` uses. Those of compressed instructions start with `c_`.
std::map<std::string_view, Field> operand_fields() {
    constexpr Style integer = scalar_name<0>;
    constexpr Style floating = scalar_name<first_float_register>;
    // Three bits name one of the registers 8 to 15.
    constexpr Style short_integer = scalar_name<8>;
    constexpr Style short_floating = scalar_name<first_float_register + 8>;
    constexpr bool is_signed = true;
    return {
        {"rd", {integer, {{11, 7}}}},
        {"rs1", {integer, {{19, 15}}}},
        {"rs2", {integer, {{24, 20}}}},
        {"fd", {floating, {{11, 7}}}},
        {"fs1", {floating, {{19, 15}}}},
        {"fs2", {floating, {{24, 20}}}},
        {"fs3", {floating, {{31, 27}}}},
        {"vd", {vector_name, {{11, 7}}}},
        {"vs1", {vector_name, {{19, 15}}}},
        {"vs2", {vector_name, {{24, 20}}}},
        {"vm", {mask_name, {{25}}}},
        {"imm", {decimal, {{31, 20}}, 1, is_signed}},
        {"imm5", {decimal, {{19, 15}}, 1, is_signed}},
        {"uimm5", {decimal, {{19, 15}}}},
        {"uimm6", {decimal, {{26}, {19, 15}}}},
        {"shift5", {decimal, {{24, 20}}}},
        {"shift6", {decimal, {{25, 20}}}},
        {"store", {decimal, {{31, 25}, {11, 7}}, 1, is_signed}},
        {"branch", {decimal, {{31}, {7}, {30, 25}, {11, 8}}, 2, is_signed}},
        {"jump", {decimal, {{31}, {19, 12}, {20}, {30, 21}}, 2, is_signed}},
        {"upper", {upper_bits, {{31, 12}}}},
        {"rounding", {rounding_name<7>, {{14, 12}}}},
        {"exact", {rounding_name<0>, {{14, 12}}}},
        {"constant", {float_constant, {{19, 15}}}},
        {"before", {fence_set, {{27, 24}}}},
        {"after", {fence_set, {{23, 20}}}},
        {"csr", {control_name, {{31, 20}}}},
        {"type", {type_name, {{30, 20}}}},
        {"short_type", {type_name, {{29, 20}}}},
        {"round", {decimal, {{23, 20}}}},
        {"byte", {decimal, {{31, 30}}}},
        {"c_high", {short_integer, {{9, 7}}}},
        {"c_low", {short_integer, {{4, 2}}}},
        {"c_float_low", {short_floating, {{4, 2}}}},
        {"c_rs2", {integer, {{6, 2}}}},
        {"c_fs2", {floating, {{6, 2}}}},
        {"c_imm", {decimal, {{12}, {6, 2}}, 1, is_signed}},
        {"c_upper", {upper_bits, {{12}, {6, 2}}, 1, is_signed}},
        {"c_shift", {decimal, {{12}, {6, 2}}}},
        {"c_frame", {decimal, {{10, 7}, {12, 11}, {5}, {6}}, 4}},
        {"c_stack", {decimal, {{12}, {4, 3}, {5}, {2}, {6}}, 16, is_signed}},
        {"c_byte", {decimal, {{5}, {6}}}},
        {"c_half", {decimal, {{5}}, 2}},
        {"c_word", {decimal, {{5}, {12, 10}, {6}}, 4}},
        {"c_double", {decimal, {{6, 5}, {12, 10}}, 8}},
        {"c_pop_word", {decimal, {{3, 2}, {12}, {6, 4}}, 4}},
        {"c_pop_double", {decimal, {{4, 2}, {12}, {6, 5}}, 8}},
        {"c_push_word", {decimal, {{8, 7}, {12, 9}}, 4}},
        {"c_push_double", {decimal, {{9, 7}, {12, 10}}, 8}},
        {"c_branch", {decimal, {{12}, {6, 5}, {2}, {11, 10}, {4, 3}}, 2, is_signed}},
        {"c_jump", {decimal, {{12}, {8}, {10, 9}, {6}, {7}, {2}, {11}, {5, 3}}, 2, is_signed}},
    };
}

Extensions extensions_of(const Form& form) {
    if (form.extensions.empty()) return {};
    std::istringstream words{std::string(form.extensions)};
    return {std::istream_iterator<std::string>(words), {}};
}

class Disassembler {
public:
    Disassembler() {
        add_scalar_forms(forms_);
        add_vector_forms(forms_);
        for (const Form& form : forms_.all) {
            Opcode fixed = ~Opcode{0};
            for_each_part(form.operands, [&](std::string_view, const Field* field) {
                if (field == nullptr) return;
                for (const Slice& slice : field->slices) fixed &= ~slice.mask();
            });
            patterns_.push_back({fixed, form.bits});
        }
    }

    [[nodiscard]] const std::vector<Form>& forms() const { return forms_.all; }

    [[nodiscard]] Assembly read(Opcode opcode) const {
        const auto found = std::ranges::find_if(
            patterns_, [&](const Pattern& each) { return (opcode & each.fixed) == each.bits; });
        if (found == patterns_.end()) return {fmt::format(".insn {:#x}", opcode)};
        const Form& form = forms_.all[found - patterns_.begin()];
        std::string text = form.mnemonic + " ";
        for_each_part(form.operands, [&](std::string_view part, const Field* field) {
            text += field == nullptr ? std::string(part) : field->text_in(opcode);
        });
        // The last operand may have no text.
        text.erase(text.find_last_not_of(", ") + 1);
        return {text, extensions_of(form)};
    }

private:
    /// The bits that are in no operand's field, and their values.
    struct Pattern {
        Opcode fixed = 0;
        Opcode bits = 0;
    };

    /// `visit` gets each word and each sign between words, with the field that it names, or null.
    template <class Visit>
    void for_each_part(std::string_view operands, Visit visit) const {
        while (!operands.empty()) {
            const std::string_view part =
                operands.substr(0, std::max<std::size_t>(operands.find_first_of(", ()"), 1));
            const auto field = fields_.find(part);
            visit(part, field == fields_.end() ? nullptr : &field->second);
            operands.remove_prefix(part.size());
        }
    }

    std::map<std::string_view, Field> fields_ = operand_fields();
    Forms forms_;
    /// One for each form.
    std::vector<Pattern> patterns_;
};

const Disassembler& disassembler() {
    static const Disassembler built_once;
    return built_once;
}

}  // namespace

Assembly assembly_of(Opcode opcode) {
    return disassembler().read(opcode);
}

bool is_decoded(const std::string& extension) {
    // These two let the instructions of V work on f16, and have none of their own.
    return extension == "zvfh" || extension == "zvfhmin" ||
           std::ranges::any_of(disassembler().forms(), [&](const Form& form) {
               return extensions_of(form).contains(extension);
           });
}

}  // namespace benchrvv
