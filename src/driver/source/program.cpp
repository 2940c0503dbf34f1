#include "driver/source/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/process/command.hpp"

namespace benchrvv::source {
namespace {

Finished run_with(Words command, const Words& more, std::string_view input = {}) {
    command.insert(command.end(), more.begin(), more.end());
    return run_command(command, input);
}

class Builder {
public:
    Builder(const Recipe& recipe, const Cache& cache)
        : recipe_(recipe), workshop_(cache.workshop()) {}

    /// With the compiler's fingerprint, it decides the program. The sources are preprocessed, which
    /// brings in whichever headers they find now. Assembly has its own includes, so it is
    /// assembled.
    std::string code() {
        const std::string glue = Glue(recipe_.statement, recipe_.signatures, false).text();
        std::string text = recipe_.statement.text + glue + contents_of(library()) +
                           std::filesystem::current_path().native();
        for (const Language language : recipe_.units.languages) {
            text += run_with(glue_command(language), {"-E", "-"}, glue).text;
        }
        for (const File& file : recipe_.units.separate) {
            const bool is_code = file.language == Language::c || file.language == Language::cxx;
            text += is_code
                        ? run_with(recipe_.compiler.compile(file.language), {"-E", file.path}).text
                        : contents_of(object_of(file, "assembled.o"));
        }
        return text;
    }

    /// Gives the program's path, which lasts as long as the builder.
    std::string build() {
        warnings_.clear();
        Words objects{compile_glue()};
        for (const File& file : recipe_.units.separate) {
            objects.push_back(object_of(file, fmt::format("{}.o", objects.size())));
        }
        objects.push_back(library());
        std::string program = workshop_.file("program");
        require(run_command(recipe_.compiler.link(objects, program)), "the linker failed");
        return program;
    }

    [[nodiscard]] const std::string& warnings() const { return warnings_; }

private:
    [[nodiscard]] std::string library() const { return recipe_.runtime / "libcall.a"; }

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
        require(run_with(recipe_.compiler.compile(file.language), {"-c", file.path, "-o", object}),
                file.path + " does not compile");
        return object;
    }

    [[nodiscard]] Words glue_command(Language language) const {
        Words command = recipe_.compiler.compile(language);
        for (const File& file : recipe_.units.included) {
            command.insert(command.end(), {"-include", file.path});
        }
        command.insert(command.end(), {"-include", recipe_.runtime / "call.h"});
        return command;
    }

    /// Succeeds if the statement compiles for any signature.
    [[nodiscard]] Finished compile_glue_as(Language language, const std::string& object) const {
        const auto compile = [&](const Glue& glue) {
            return run_with(glue_command(language), {"-c", "-", "-o", object}, glue.text());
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
    Workshop workshop_;
    std::string warnings_;
};

}  // namespace

Program build_program(const Recipe& recipe, const Cache& cache) {
    Builder builder(recipe, cache);
    const std::string code = builder.code();
    const std::size_t code_hash = std::hash<std::string>()(code);
    const std::string before = recipe.compiler.fingerprint() + code;
    if (const auto place = cache.place_for(before); Cache::has(place))
        return {place, "", code_hash};

    const std::string built = builder.build();
    const std::string warnings = builder.warnings();
    // If a file was saved meanwhile, the program may be of either version, and must pass for
    // neither.
    const std::string after = recipe.compiler.fingerprint() + builder.code();
    const auto place = cache.place_for(after == before ? before : before + after);
    std::filesystem::rename(built, place);
    return {place, warnings, code_hash};
}

}  // namespace benchrvv::source
