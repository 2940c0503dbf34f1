// Single runs of the compiler, and what they read.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "driver/source/recipe.hpp"

namespace benchrvv::source {

/// How to compile a file of C or C++ again. The input `-` is `text`.
struct Origin {
    Words command;
    std::string input;
    std::string text;
};

struct Object {
    std::string path;
    /// The compiler's warnings, or its errors.
    Finished step;
    /// What the preprocessor read, as paths that open from our own directory. The system's headers
    /// are among them only in a revision.
    std::set<std::string> files;
    /// Empty for assembly, and for what we did not compile.
    Origin origin;
};

/// The start of a command with the flags of the call's unit, but without its files.
Words probe_command(const Recipe& recipe);

/// Where `compile_glue` has the compiler list what it inlined in this object.
std::string inlining_record_of(const std::string& object);

/// Compiles the glue after the files that the recipe's call includes.
Object compile_glue(const Recipe& recipe, Language language, const Glue& glue,
                    const std::string& path);
Object compile_file(const Recipe& recipe, const File& file, const std::string& path);

/// The text of the sources and the call after their macros have been replaced.
std::string preprocessed(const Recipe& recipe);

/// The files after the colon in a file with a rule for `make`, as the tools write it in
/// `directory`.
std::set<std::string> prerequisites_in(const std::string& rule_file,
                                       const std::filesystem::path& directory);

/// A tool's output without the end of its last line.
std::string_view trimmed(std::string_view text);

}  // namespace benchrvv::source
