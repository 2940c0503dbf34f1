#include "driver/source/arrays/locals.hpp"

#include <map>
#include <ranges>
#include <vector>

#include <fmt/format.h>

#include "driver/process/assembly.hpp"

namespace benchrvv::source {
namespace {

/// What lies after the first `start`, up to any of the `ends`. Empty without that start.
std::string_view between(std::string_view line, std::string_view start, std::string_view ends) {
    const std::size_t place = line.find(start);
    if (place == std::string::npos) return {};
    line.remove_prefix(place + start.size());
    return line.substr(0, line.find_first_of(ends));
}

/// In LLVM's text: `%4 = alloca [64 x float], align 4` or `%6 = alloca float, i64 %0, align 4`.
struct Local {
    std::string_view value;
    std::string_view type;
    std::string_view count = "i64 1";
    std::string_view alignment;
};

constexpr std::string_view alloca_mark = " = alloca ";

Local read_local(std::string_view line) {
    Local local{.value = between(line, "  ", " "), .alignment = between(line, ", align ", ",")};
    const std::size_t start = line.find(alloca_mark) + alloca_mark.size();
    local.type = line.substr(start, line.rfind(", align ") - start);
    // A type that has commas ends in a bracket or a quotation mark.
    const std::size_t last = local.type.find_last_of(",]}>)\"");
    if (last != std::string::npos && local.type[last] == ',') {
        local.count = local.type.substr(last + 2);
        local.type = local.type.substr(0, last);
    }
    return local;
}

std::vector<std::string_view> lines_in(std::string_view text) {
    std::vector<std::string_view> lines;
    for (const auto line : std::views::split(text, '\n'))
        lines.emplace_back(line.begin(), line.end());
    return lines;
}

/// Lets the optimizer drop these functions, as it does an `inline` one that nothing calls.
std::string with_optional(const FunctionNames& functions, std::string_view module) {
    constexpr std::string_view start = "define ";
    std::string text;
    for (std::string_view line : lines_in(module)) {
        if (line.starts_with(start) && functions.contains(between(line, "@", "("))) {
            text.append(start).append("linkonce_odr ");
            line.remove_prefix(start.size());
        }
        text.append(line).push_back('\n');
    }
    return text;
}

/// Rewrites a module that is already optimized, so only what the real code keeps in memory is left.
/// Each such variable then lies where `benchrvv_stack_array` says.
std::string with_fenced_locals(std::string_view module) {
    const std::vector<std::string_view> lines = lines_in(module);
    std::map<std::string_view, std::string_view> names_by_node;
    for (const std::string_view line : lines) {
        if (line.starts_with('!')) {
            names_by_node[line.substr(0, line.find(' '))] =
                between(line, "!DILocalVariable(name: \"", "\"");
        }
    }
    const auto name_of = [&](const Local& local, std::size_t index) {
        const std::string mark = fmt::format("#dbg_declare(ptr {}, ", local.value);
        for (; index < lines.size() && lines[index] != "}"; ++index) {
            const std::string_view node = between(lines[index], mark, ",");
            if (!node.empty()) return names_by_node[node];
        }
        return std::string_view();
    };

    std::string text;
    std::string additions = "declare ptr @benchrvv_stack_array(ptr, i64, i64, ptr)\n";
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string_view line = lines[index];
        // Without these marks, no two variables of a function share a place.
        if (line.find("call void @llvm.lifetime.") != std::string::npos) continue;
        // A vector register's worth has no size that could be too small.
        if (!line.starts_with("  %") || line.find(alloca_mark) == std::string::npos ||
            line.find("vscale") != std::string::npos) {
            text.append(line).push_back('\n');
            continue;
        }
        const Local local = read_local(line);
        const std::string_view name = name_of(local, index);
        const std::string description =
            name.empty() ? "an array on the stack" : fmt::format("the stack array {}", name);
        // The address of this text also tells the variable from others, so it must not be merged.
        additions += fmt::format("@fence.{} = private constant [{} x i8] c\"{}\\00\"\n", index,
                                 description.size() + 1, description);
        text += fmt::format(
            "  %home.{0} = alloca {1}, {2}, align {3}\n"
            "  %end.{0} = getelementptr {1}, ptr null, {2}\n"
            "  %bytes.{0} = ptrtoint ptr %end.{0} to i64\n"
            "  {4} = call ptr @benchrvv_stack_array(ptr %home.{0}, i64 %bytes.{0}, i64 {3}, "
            "ptr @fence.{0})\n",
            index, local.type, local.count, local.alignment, local.value);
    }
    return text + additions;
}

}  // namespace

bool points_into_stack(std::string_view code) {
    while (code.size() >= 2) {
        Opcode opcode = 0;
        code.copy(reinterpret_cast<char*>(&opcode), length_of(code[0]));
        code.remove_prefix(std::min<std::size_t>(length_of(opcode), code.size()));
        const std::string text = assembly_of(opcode).text;
        if (is_vector_access(opcode)
                ? text.find("(sp)") != std::string::npos
                : text.find(", sp") != std::string::npos && between(text, " ", ",") != "sp")
            return true;
    }
    return false;
}

Object compile_with_fenced_locals(const Compiler& compiler, const Object& object,
                                  const FunctionNames& unused, const std::string& path) {
    const Origin& origin = object.origin;
    const auto run = [&](Words flags, std::string_view text) {
        flags = joined(flags, {"-w", "-fno-lto", "-fno-save-optimization-record", "-o", path});
        return compiler.run(joined(origin.command, flags), text);
    };
    // GCC has no form of its code that we could change. It puts a canary after a frame's arrays.
    if (!compiler.is_clang())
        return {path, run({"-fstack-protector-strong", "-c", origin.input}, origin.text)};

    // The three steps are parsing, optimizing and making the code. The names of the variables are
    // in the debugging information.
    const Words to_text{"-S", "-emit-llvm", "-g", "-Xclang",
                        "-fexperimental-assignment-tracking=disabled"};
    const Words unoptimized{"-Xclang", "-disable-llvm-passes"};
    Finished step = run(joined(joined(to_text, unoptimized), {origin.input}), origin.text);
    if (step.succeeded)
        step = run(joined(to_text, {"-x", "ir", "-"}), with_optional(unused, contents_of(path)));
    if (step.succeeded) {
        step = run(joined(unoptimized,
                          {"-mllvm", "-riscv-enable-global-merge=false", "-c", "-x", "ir", "-"}),
                   with_fenced_locals(contents_of(path)));
    }
    return {path, step};
}

}  // namespace benchrvv::source
