#include "driver/inspection/registers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace benchrvv::inspection {
namespace {

using Kind = Content::Kind;

constexpr Register global_pointer_register = 3;
constexpr Register thread_pointer_register = 4;

Content constant(std::int64_t number) {
    return {Kind::constant, static_cast<double>(number)};
}

Content times(Content content, double factor) {
    if (content.kind == Kind::address || content.kind == Kind::stack) return {};
    content.number *= factor;
    content.factor *= factor;
    if (content.kind == Kind::constant) content.number = std::floor(content.number);
    return content;
}

Content sum(Content left, Content right) {
    if (left.kind == Kind::constant || right.kind == Kind::stack) std::swap(left, right);
    if (right.kind == Kind::constant) return {left.kind, left.number + right.number, left.factor};
    // An index does not leave its array, and the room for vector registers is of no interest.
    return left.kind == Kind::stack ? left : Content{};
}

}  // namespace

std::int64_t Content::whole() const {
    constexpr double limit = 0x1p62;
    return std::abs(number) < limit ? static_cast<std::int64_t>(number) : 0;
}

Registers::Registers(const ProgramImage& image) : image_(&image) {
    contents_[0] = constant(0);
    contents_[stack_pointer] = {Kind::stack};
    contents_[global_pointer_register] = {Kind::address,
                                          static_cast<double>(image.global_pointer())};
    contents_[thread_pointer_register] = {Kind::address, ProgramImage::thread_storage};
}

Content Registers::operator[](Register number) const {
    return number < contents_.size() ? contents_[number] : Content{Kind::element};
}

float Registers::real_in(Register number) const {
    const std::size_t index = number - first_float_register;
    return index < reals_.size() ? reals_[index] : 0;
}

std::array<Content, 2> Registers::operands_of(const MachineInstruction& instruction) const {
    const Register second = instruction.sources[1].number;
    const bool is_branch = instruction.flow == MachineInstruction::Flow::branch;
    return {(*this)[instruction.sources[0].number],
            second != 0 || is_branch ? (*this)[second] : constant(instruction.immediate)};
}

Content Registers::result_of(const MachineInstruction& instruction, Address address) const {
    const auto is = [&](auto... names) { return ((instruction.mnemonic == names) || ...); };
    const auto [left, right] = operands_of(instruction);
    if (is("vcpop.m", "vfirst.m")) return {};
    if (is("lb", "lbu", "lh", "lhu", "c.lbu", "c.lh", "c.lhu") || left.kind == Kind::element ||
        right.kind == Kind::element) {
        return {Kind::element};
    }
    if (is("li", "lui")) return right;
    if (is("auipc")) return {Kind::address, static_cast<double>(address) + right.number};
    if (is("mv", "sext.w", "add", "addw", "addi", "addiw", "add.uw")) return sum(left, right);
    if (is("sub", "subw")) return sum(left, times(right, -1));
    if (is("sh1add", "sh2add", "sh3add"))
        return sum(times(left, std::exp2(instruction.mnemonic[2] - '0')), right);
    if (is("ld") && left.kind == Kind::address) {
        // This is how code finds a symbol of another file.
        for (const Address word : image_->words_at(sum(left, right).whole(), sizeof(Address))) {
            if (image_->symbol_at(word) != nullptr)
                return {Kind::address, static_cast<double>(word)};
        }
    }
    if (right.kind != Kind::constant) return {};
    if (is("slli", "slliw", "slli.uw")) return times(left, std::exp2(right.number));
    if (is("srli", "srliw", "srai", "sraiw")) return times(left, std::exp2(-right.number));
    if (is("bseti") && left.kind == Kind::constant)
        return sum(left, {Kind::constant, std::exp2(right.number)});
    // This aligns the stack.
    return is("andi", "and") && left.kind == Kind::stack ? left : Content{};
}

float Registers::real_result_of(const MachineInstruction& instruction) const {
    const auto [left, right] = operands_of(instruction);
    if (instruction.mnemonic == "fmv.w.x" && left.kind == Kind::constant)
        return std::bit_cast<float>(static_cast<std::uint32_t>(left.whole()));
    if (instruction.mnemonic == "flw" && left.is_fixed())
        return image_->real_at(sum(left, right).whole());
    return 0;
}

void Registers::execute(const MachineInstruction& instruction, Address address) {
    const Register destination = instruction.destination.number;
    if (destination != 0 && destination < contents_.size())
        contents_[destination] = result_of(instruction, address);
    if (const std::size_t index = destination - first_float_register; index < reals_.size())
        reals_[index] = real_result_of(instruction);
}

Registers Registers::in_callee() const {
    Registers registers = *this;
    for (Content& content : registers.contents_) {
        if (content.kind == Kind::stack) content = {};
    }
    registers.contents_[stack_pointer] = {Kind::stack};
    return registers;
}

void Registers::return_from_call() {
    for (std::size_t number = 0; number < contents_.size(); ++number) {
        const std::string_view name = scalar_register_names.at(number);
        if (name.starts_with('a') || (name.starts_with('t') && name != "tp"))
            contents_[number] = {};
    }
}

}  // namespace benchrvv::inspection
