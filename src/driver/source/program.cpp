#include "driver/source/program.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "driver/process/program_file.hpp"
#include "driver/source/arrays/fenced_copy.hpp"
#include "driver/source/cache.hpp"
#include "driver/source/provenance.hpp"
#include "driver/source/shared_units.hpp"
#include "driver/source/work.hpp"

namespace benchrvv::source {
namespace {

/// Indices of recipes that are to be served by one program.
using Calls = std::vector<std::size_t>;

/// A file that is linked beside the units of calls.
struct SeparateFile {
    const Recipe* recipe;
    const File* file;
    Object object;
};

class Builder {
public:
    explicit Builder(std::span<const Recipe> recipes)
        : recipes_(recipes),
          compiled_(compile_calls(recipes, workshop_)),
          programs_(recipes.size()) {}

    std::vector<Program> build() {
        Calls calls;
        for (std::size_t call = 0; call < recipes_.size(); ++call) {
            programs_[call].error = compiled_[call].error;
            if (compiled_[call].unit) calls.push_back(call);
        }
        compile_separate_files(calls);
        const auto have_same_objects = [&](std::size_t one, std::size_t other) {
            return compiled_[one].unit == compiled_[other].unit &&
                   recipes_[one].units.separate == recipes_[other].units.separate;
        };
        until_done(grouped(calls, have_same_objects),
                   [&](const Calls& group) { return link_together(group); });
        cache_.trim();
        return std::move(programs_);
    }

private:
    std::string new_file() { return workshop_.file(std::to_string(files_++)); }

    [[nodiscard]] const SeparateFile* find_separate(const Recipe& recipe, const File& file) const {
        const auto found = std::ranges::find_if(separate_files_, [&](const SeparateFile& known) {
            return *known.file == file && known.recipe->compiler == recipe.compiler;
        });
        return found == separate_files_.end() ? nullptr : &*found;
    }

    void compile_separate_files(const Calls& calls) {
        for (const std::size_t call : calls) {
            const Recipe& recipe = recipes_[call];
            for (const File& file : recipe.units.separate) {
                if (find_separate(recipe, file) == nullptr)
                    separate_files_.push_back({&recipe, &file});
            }
        }
        in_parallel(separate_files_, [&](SeparateFile& separate) {
            separate.object = object_of(*separate.recipe, *separate.file);
        });
    }

    Object object_of(const Recipe& recipe, const File& file) {
        if (file.language == Language::object) return {file.path, {.succeeded = true}};
        // The unit of this file's own calls has all its code, and the linker drops those calls.
        for (std::size_t call = 0; call < recipes_.size(); ++call) {
            const auto& unit = compiled_[call].unit;
            if (unit && unit->has_plain_exports && recipes_[call].compiler == recipe.compiler &&
                recipes_[call].units.included == std::vector{file}) {
                return unit->object;
            }
        }
        return compile_file(recipe, file, new_file() + ".o");
    }

    /// Gives the smaller groups that have to be tried next.
    std::vector<Calls> link_together(const Calls& calls) {
        const Recipe& recipe = recipes_[calls.front()];
        std::vector<const Object*> objects{&compiled_[calls.front()].unit->object};
        for (const File& file : recipe.units.separate) {
            const Object& object = find_separate(recipe, file)->object;
            if (!object.step.succeeded) {
                fail(calls, file.path + " does not compile", object.step);
                return {};
            }
            objects.push_back(&object);
        }

        const std::size_t statements = compiled_[calls.front()].unit->statements;
        Words paths;
        for (const Object* object : objects) paths.push_back(object->path);
        auto fenced = std::async(std::launch::async, [&] { return fenced_copy(objects, calls); });
        const Object linked = link(recipe, paths, statements, calls);
        if (linked.step.succeeded) {
            deliver(calls, objects, linked);
            add_fenced_copy(calls, fenced.get());
            return {};
        }
        // Either the files do not link even without a call, or halving finds the calls that fail.
        if (calls.size() > 1 && link(recipe, paths, statements, {}).step.succeeded)
            return halves_of(calls);
        fail(calls, "the linker failed", linked.step);
        return {};
    }

    /// Leaves out those of the first object's statements that are not among `calls`.
    Object link(const Recipe& recipe, Words inputs, std::size_t statements, const Calls& calls) {
        inputs.push_back(recipe.runtime / "libcall.a");
        for (std::size_t index = 0; index < statements; ++index) {
            if (std::ranges::none_of(
                    calls, [&](std::size_t call) { return compiled_[call].index == index; })) {
                inputs.push_back(fmt::format("-Wl,--defsym={}=0", statement_symbol(index)));
            }
        }
        const std::string program = new_file();
        const std::string rule = program + ".d";
        if (recipe.revision != nullptr)
            inputs = joined(inputs, {"-Xlinker", "--dependency-file=" + rule});
        const Finished step = recipe.compiler.run(recipe.compiler.link(inputs, program));
        return {program, step, prerequisites_in(rule, recipe.compiler.directory())};
    }

    FencedCopy fenced_copy(const std::vector<const Object*>& objects, const Calls& calls) {
        const Recipe& recipe = recipes_[calls.front()];
        std::vector<std::size_t> indices;
        for (const std::size_t call : calls) {
            if (recipes_[call].is_checked) indices.push_back(compiled_[call].index);
        }
        if (indices.empty()) return {};
        return copier_.copy(recipe.compiler, objects, indices, [&](const Words& inputs) {
            return link(recipe, inputs, compiled_[calls.front()].unit->statements, calls);
        });
    }

    void add_fenced_copy(const Calls& calls, const FencedCopy& copy) {
        const std::string path = copy.program.empty() ? "" : cache_.keep(copy.program);
        for (const std::size_t call : calls) {
            const auto arguments = copy.arguments.find(compiled_[call].index);
            if (arguments != copy.arguments.end())
                programs_[call].fenced_copy = joined({path}, arguments->second);
            if (copy.error.empty()) continue;
            programs_[call].warnings.push_back(
                "benchrvv: warning: overruns of the kernel's own arrays are not checked, because "
                "its copy with fences does not build:\n" +
                copy.error);
        }
    }

    void fail(const Calls& calls, std::string_view failure, const Finished& step) {
        for (const std::size_t call : calls)
            programs_[call].error = fmt::format("{}:\n{}", failure, trimmed(step.text));
    }

    void deliver(const Calls& calls, const std::vector<const Object*>& objects,
                 const Object& linked) {
        Program program{cache_.keep(linked.path)};
        const auto exports = std::make_shared<std::set<std::string>>();
        program.exports = exports;
        for (const Object* object : objects) {
            exports->merge(exports_of(recipes_[calls.front()].compiler.directory() / object->path));
            program.files.insert(object->files.begin(), object->files.end());
            if (!object->step.text.empty()) program.warnings.push_back(object->step.text);
        }
        if (!linked.step.text.empty()) program.warnings.push_back(linked.step.text);

        const Provenance provenance(recipes_[calls.front()], program.files, linked.files);
        for (const std::size_t call : calls) {
            const auto& [unit, index, error] = compiled_[call];
            if (unit->statements > 1) program.arguments = {std::to_string(index)};
            program.statement = statement_symbol(index);
            const std::string objection = provenance.objection_to(recipes_[call], unit->imports);
            programs_[call] = objection.empty() ? program : Program{.error = objection};
        }
    }

    std::span<const Recipe> recipes_;
    Cache cache_{program_shelf};
    Workshop workshop_ = cache_.workshop();
    FencedCopier copier_{workshop_};
    std::atomic<int> files_ = 0;
    std::vector<CompiledCall> compiled_;
    std::vector<SeparateFile> separate_files_;
    std::vector<Program> programs_;
};

}  // namespace

std::vector<Program> build_programs(std::span<const Recipe> recipes) {
    return recipes.empty() ? std::vector<Program>() : Builder(recipes).build();
}

}  // namespace benchrvv::source
