#include "driver/source/program.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/process/command.hpp"

namespace benchrvv::source {
namespace {

Words glue_command(const Recipe& recipe, Language language) {
    Words command = recipe.compiler.compile(language);
    for (const File& file : recipe.units.included) {
        command.insert(command.end(), {"-include", file.path});
    }
    return joined(command, {"-include", recipe.runtime / "call.h"});
}

/// The files after the colon of a rule for `make`, as `-MMD` writes it.
std::set<std::string> prerequisites_in(std::string_view rule) {
    std::set<std::string> paths;
    std::string path;
    for (std::size_t index = rule.find(": ") + 1; index < rule.size(); ++index) {
        const std::string_view pair = rule.substr(index, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            path += rule[++index];
        } else if (pair.front() == ' ' || pair.front() == '\n') {
            // The compilers spell one file with and without this.
            if (path.starts_with("./")) path.erase(0, 2);
            if (!path.empty()) paths.insert(std::exchange(path, ""));
        } else if (pair != "\\\n") {
            path += pair.front();
        }
    }
    return paths;
}

class Builder {
public:
    Builder(const Recipe& recipe, const Cache& cache)
        : recipe_(recipe), cache_(cache), workshop_(cache.workshop()) {}

    Program build() {
        Words objects{compile_glue()};
        for (const File& file : recipe_.units.separate) {
            objects.push_back(object_of(file, fmt::format("{}.o", objects.size())));
        }
        objects.push_back(recipe_.runtime / "libcall.a");
        const std::string program = workshop_.file("program");
        require(run_command(recipe_.compiler.link(objects, program)), "the linker failed");
        return {cache_.keep(program), warnings_, files_};
    }

private:
    /// The input `-` is `text`.
    Finished compile_to(const std::string& object, const Words& command, const std::string& input,
                        std::string_view text = {}) {
        const std::string rule = object + ".d";
        Finished step = run_command(
            joined(command, {"-MMD", "-MF", rule, "-MT", "object", "-c", input, "-o", object}),
            text);
        if (step.succeeded) files_.merge(prerequisites_in(contents_of(rule)));
        return step;
    }

    void require(const Finished& step, std::string_view failure) {
        if (!step.succeeded) throw InputError(fmt::format("{}:\n{}", failure, trimmed(step.text)));
        warnings_ += step.text;
    }

    static std::string_view trimmed(std::string_view text) {
        return text.substr(0, text.find_last_not_of('\n') + 1);
    }

    std::string object_of(const File& file, std::string_view name) {
        if (file.language == Language::object) return file.path;
        std::string object = workshop_.file(name);
        require(compile_to(object, recipe_.compiler.compile(file.language), file.path),
                file.path + " does not compile");
        return object;
    }

    /// Succeeds if the statement compiles for any signature.
    Finished compile_glue_as(Language language, const std::string& object) {
        const auto compile = [&](const Glue& glue) {
            return compile_to(object, glue_command(recipe_, language), "-", glue.text());
        };
        // In C a declaration that disagrees with the real one is an error; in C++ it is an
        // overload.
        const bool may_declare = language == Language::c && !recipe_.units.separate.empty();
        Glue glue(recipe_.statement, recipe_.signatures, may_declare);
        Finished step = compile(glue);
        while (!step.succeeded && glue.learn_from(step.text)) {
            if (glue.has_given_up_all()) return errors_of_first_signature(compile);
            step = compile(glue);
        }
        return step;
    }

    /// One mistake in the statement is an error in every function, and once is enough to read it.
    template <class Compile>
    [[nodiscard]] Finished errors_of_first_signature(const Compile& compile) const {
        const auto& first = *recipe_.signatures.begin();
        const Finished step = compile(Glue(recipe_.statement, {first}, false));
        return {.text = fmt::format("{}\nA call may use: {}\nThis one was given: {}. The case's "
                                    "options, such as dt, choose the tensors and their types",
                                    trimmed(step.text), fmt::join(recipe_.offered, ", "),
                                    first.first.empty() ? "nothing" : first.first)};
    }

    std::string compile_glue() {
        std::string object = workshop_.file("call.o");
        Finished best;
        for (const Language language : recipe_.units.languages) {
            const Finished step = compile_glue_as(language, object);
            // The language with less to complain of is the one that a header was written in.
            if (step.succeeded || best.text.empty() || step.text.size() < best.text.size())
                best = step;
            if (best.succeeded) break;
        }
        require(best, "the source or the call does not compile");
        return object;
    }

    const Recipe& recipe_;
    const Cache& cache_;
    Workshop workshop_;
    std::string warnings_;
    std::set<std::string> files_;
};

}  // namespace

Program build_program(const Recipe& recipe, const Cache& cache) {
    return Builder(recipe, cache).build();
}

std::string preprocessed(const Recipe& recipe) {
    const std::string glue = Glue(recipe.statement, recipe.signatures, false).text();
    std::string text;
    for (const Language language : recipe.units.languages) {
        text += output_of(joined(glue_command(recipe, language), {"-E", "-"}), glue);
    }
    for (const File& file : recipe.units.separate) {
        if (file.language == Language::object) continue;
        text += output_of(joined(recipe.compiler.compile(file.language), {"-E", file.path}));
    }
    return text;
}

}  // namespace benchrvv::source
