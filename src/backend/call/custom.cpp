#include "backend/call/custom.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace benchrvv::call {
namespace {

/// Far more than any machine has, and small enough that no sum of buffers overflows.
constexpr std::int64_t most_bytes = std::int64_t{1} << 48;
constexpr std::int64_t page_bytes = 4096;

Custom::Name to_name(std::string_view text) {
    Custom::Name name{};
    text.copy(name.data(), name.size() - 1);
    return name;
}

std::vector<BenchrvvNumber> numbers_of(const Custom& custom, int vlenb) {
    std::vector<BenchrvvNumber> numbers{{.whole = vlenb}};
    for (const std::int64_t size : custom.sizes()) numbers.push_back({.whole = size});
    return numbers;
}

/// Booleans and all that is no number are bytes.
DataType type_of(const BenchrvvBuffer& buffer) {
    using enum DataType;
    const std::int64_t bytes = buffer.element_bytes;
    switch (buffer.kind) {
        case 'f':
            return bytes == 2 ? f16 : bytes == 4 ? f32 : f64;
        case 'b':
            return bf16;
        case 's':
            return bytes == 1 ? s8 : bytes == 2 ? s16 : bytes == 4 ? s32 : s64;
        case 'u':
            return bytes == 1 ? u8 : bytes == 2 ? u16 : bytes == 4 ? u32 : u64;
        default:
            return u8;
    }
}

std::string obstacle_in(const BenchrvvBuffer& buffer) {
    const std::string name = buffer.name;
    if (buffer.count < 0) return "the length of " + name + " is negative";
    if (buffer.count > most_bytes / std::max<std::int64_t>(buffer.element_bytes, 1))
        return name + " is larger than any memory";
    if (buffer.slack < 0 || buffer.slack > most_bytes)
        return "the slack of " + name + " is no number of bytes";
    if (buffer.alignment > page_bytes) return name + " is aligned to more than 4096 bytes";
    return "";
}

}  // namespace

std::string lay_out_custom(const BenchrvvStatement& statement, Problem& problem, int vlenb) {
    if (statement.custom == nullptr) return "the call was not compiled for --custom";
    const BenchrvvCustom& declared = *statement.custom;
    Custom& custom = problem.custom_part();
    std::size_t sizes = 0;
    for (; declared.size_names[sizes] != nullptr; ++sizes)
        custom.size_names.at(sizes) = to_name(declared.size_names[sizes]);
    if (sizes != custom.size_count)
        return "the call was compiled for " + std::to_string(sizes) + " sizes";
    custom.has_setup = declared.setup != nullptr;
    custom.has_after = declared.after != nullptr;

    std::array<BenchrvvBuffer, Custom::max_buffers> buffers{};
    declared.describe(numbers_of(custom, vlenb).data(), buffers.data());
    for (std::size_t index = 0; index < buffers.size() && buffers[index].name != nullptr; ++index) {
        const BenchrvvBuffer& buffer = buffers[index];
        if (std::string obstacle = obstacle_in(buffer); !obstacle.empty()) return obstacle;
        const bool is_boolean = buffer.kind == '?';
        const bool is_opaque = buffer.kind == 0;
        custom.buffers[index] = {.name = to_name(buffer.name),
                                 .has_range = buffer.has_range != 0 || is_boolean,
                                 .low = buffer.low,
                                 .high = buffer.has_range == 0 && is_boolean ? 1 : buffer.high,
                                 .alignment = buffer.alignment,
                                 .slack = buffer.slack,
                                 .is_scalar = buffer.is_scalar != 0,
                                 .is_opaque = is_opaque,
                                 .is_passed = buffer.is_passed != 0};
        const std::int64_t count = buffer.count * (is_opaque ? buffer.element_bytes : 1);
        problem.add(custom_buffer(index), static_cast<Access>(buffer.access),
                    {.type = type_of(buffer), .rank = 1, .sizes = {count}, .strides = {1}});
    }
    return "";
}

Kernel bind_custom(const BenchrvvStatement& statement, const Problem& problem, int vlenb) {
    const auto bound = [&](BenchrvvFunction function) -> std::function<void(const Buffers&)> {
        if (function == nullptr) return nullptr;
        // This only jumps on. A frame that saved registers would hide the kernel's clobbering them.
        return [function, numbers = numbers_of(*problem.custom, vlenb)](const Buffers& buffers) {
            function(&buffers[custom_buffer(0)], numbers.data());
        };
    };
    const BenchrvvCustom& declared = *statement.custom;
    const bool is_reference = problem.custom_part().runs_reference;
    return {.description = is_reference ? declared.description : statement.description,
            .run = bound(is_reference ? declared.reference : statement.calls->function),
            .set_up = bound(declared.setup),
            .follow_up = bound(declared.after)};
}

}  // namespace benchrvv::call
