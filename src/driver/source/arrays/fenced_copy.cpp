#include "driver/source/arrays/fenced_copy.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "driver/source/arrays/uses.hpp"

namespace benchrvv::source {
namespace {

/// The functions of backend/arrays. Nothing else refers to them, so the first one is asked for.
constexpr const char* runtime_flags =
    "-Wl,--undefined=benchrvv_stack_array,--wrap=__stack_chk_fail,--wrap=malloc,--wrap=calloc,"
    "--wrap=realloc,--wrap=free,--wrap=aligned_alloc,--wrap=memalign,--wrap=posix_memalign";

/// The name of the symbol that tells where each moved array lies.
using Markers = std::map<const StaticArray*, std::string>;

/// The indices of the objects that must be compiled again for their arrays to be told apart, each
/// with the functions that it need not have.
std::map<std::size_t, FunctionNames> objects_to_compile(
    const Survey& survey, const std::vector<const Object*>& objects,
    const std::vector<std::size_t>& statements) {
    std::set<std::size_t> wanted;
    std::set<std::string_view> used;
    for (const std::size_t statement : statements) {
        Uses uses = survey.uses_of(statement_symbol(statement));
        wanted.merge(uses.with_locals);
        wanted.merge(uses.with_merged_statics);
        used.merge(uses.functions);
    }
    std::map<std::size_t, FunctionNames> chosen;
    for (std::size_t index = 0; index < objects.size(); ++index) {
        // With `-flto` an object tells nothing.
        const bool is_wanted = wanted.contains(index) || survey.file(index).sections.empty();
        if (is_wanted && !objects[index]->origin.command.empty())
            chosen[index] = survey.unused_in(index, used);
    }
    return chosen;
}

/// As backend/arrays/hooks.hpp has them.
std::map<std::size_t, Words> arguments_for(const std::map<std::size_t, Uses>& users,
                                           const Markers& markers, const ElfFile& program) {
    std::map<std::string_view, const Elf64_Sym*> symbols;
    for (const Elf64_Sym& symbol : program.symbols) {
        if (program.name_of(symbol).starts_with("benchrvv_"))
            symbols[program.name_of(symbol)] = &symbol;
    }
    std::map<std::size_t, Words> arguments;
    for (const auto& [statement, uses] : users) {
        Words& words = arguments[statement] = {std::to_string(statement)};
        for (const StaticArray* array : uses.statics) {
            const Elf64_Sym* const marker = symbols[markers.at(array)];
            if (marker == nullptr) continue;
            words = joined(words, {std::to_string(marker->st_value), std::to_string(array->bytes),
                                   ELF64_ST_TYPE(marker->st_info) == STT_TLS ? "thread" : "process",
                                   array->description});
        }
    }
    return arguments;
}

}  // namespace

std::string FencedCopier::new_file() {
    return workshop_.file(fmt::format("fenced{}.o", files_++));
}

std::shared_future<Object> FencedCopier::compiled_again(const Compiler& compiler,
                                                        const Object& object,
                                                        const FunctionNames& unused) {
    const std::scoped_lock lock(mutex_);
    std::shared_future<Object>& again = compiled_again_[{object.path, unused}];
    if (!again.valid()) {
        again = std::async(std::launch::async, compile_with_fenced_locals, compiler, object, unused,
                           new_file());
    }
    return again;
}

FencedCopy FencedCopier::copy(const Compiler& compiler, const std::vector<const Object*>& objects,
                              const std::vector<std::size_t>& statements, const Link& link) {
    Words paths;
    for (const Object* object : objects) paths.push_back(compiler.directory() / object->path);
    std::optional<Survey> survey(paths);

    std::map<std::size_t, std::shared_future<Object>> compiled;
    for (const auto& [index, unused] : objects_to_compile(*survey, objects, statements))
        compiled[index] = compiled_again(compiler, *objects[index], unused);
    for (const auto& [index, object] : compiled) {
        if (!object.get().step.succeeded) return {.error = object.get().step.text};
        paths[index] = object.get().path;
    }
    if (!compiled.empty()) survey.emplace(paths);

    std::map<std::size_t, Uses> users;
    Markers markers;
    for (const std::size_t statement : statements) {
        const Uses uses = survey->uses_of(statement_symbol(statement));
        // In what was compiled again, the pointers that lead to no variable are for spills.
        const bool has_frames = std::ranges::any_of(
            uses.with_locals, [&](std::size_t index) { return !compiled.contains(index); });
        if (has_frames || uses.calls_runtime || !uses.statics.empty()) users[statement] = uses;
        for (const StaticArray* array : uses.statics)
            markers.try_emplace(array, fmt::format("benchrvv_array_{}", markers.size()));
    }
    if (users.empty()) return {};

    for (std::size_t index = 0; index < paths.size(); ++index) {
        std::optional<ElfFile> changed;
        for (const StaticArray& array : survey->statics(index)) {
            if (!markers.contains(&array)) continue;
            if (!changed) changed = survey->file(index);
            move_to_plot(*changed, array, markers[&array]);
        }
        if (changed) changed->write(paths[index] = new_file());
    }
    const Object linked = link(joined(paths, {runtime_flags}));
    if (!linked.step.succeeded) return {.error = linked.step.text};
    return {linked.path, arguments_for(users, markers, ElfFile(linked.path))};
}

}  // namespace benchrvv::source
