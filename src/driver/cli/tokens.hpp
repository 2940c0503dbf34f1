// The words of the command line and of the batch files that it includes, as one stream.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/grammar/files.hpp"

namespace benchrvv::cli {

struct Token {
    std::string text;
    /// Empty on the command line.
    std::string file;
    int line = 0;
    /// Whether its line is a whole command or a verdict, as from a log.
    bool is_pasted = false;
    /// For a word that acts as if it were typed, but was written in a project file: `FILE:LINE`.
    std::string origin;

    /// `FILE:LINE` or `command line`.
    [[nodiscard]] std::string place() const;
    /// The place, the token and the cause.
    [[nodiscard]] std::string message(std::string_view cause) const;
    void warn(std::string_view cause) const;
    /// Throws InputError.
    [[noreturn]] void reject(std::string_view cause) const;
};

/// Cuts the text of one batch file into tokens.
class Scanner {
public:
    Scanner(std::string file, std::string_view text);

    std::optional<Token> next();
    [[nodiscard]] const std::string& file() const { return file_; }

private:
    void skip_blanks();
    void skip_pasted_prefix();
    /// Adds the next word to the token. True if a backslash at its end asks for more.
    bool take_word(Token& token);

    std::string file_;
    std::string_view rest_;
    int line_ = 1;
    bool at_line_start_ = true;
    bool line_is_pasted_ = false;
};

class TokenStream {
public:
    TokenStream(std::span<const Token> arguments, Files& files)
        : arguments_(arguments), files_(&files) {}

    std::optional<Token> next();

    /// Makes the tokens of a batch file come next.
    void include(std::string_view name);
    /// From here to the end of the file being read, `ci` means this driver's. It must not reach
    /// further, or `--batch=mine --batch=ci` would run only a part of the gate.
    void prefer_batches_of(std::string driver) { drivers_.back() = std::move(driver); }

    /// `name` beside the file that is being read, if it is there, and otherwise as it stands.
    [[nodiscard]] std::filesystem::path locate(std::string_view name) const;

    [[nodiscard]] bool has_included() const { return included_files_ > 0; }

private:
    /// Makes one batch of those that the drivers ship under this name. False if none does.
    bool join_shipped_batches(std::string_view name);
    std::filesystem::path find_batch(std::string_view name);

    std::span<const Token> arguments_;
    Files* files_;
    std::vector<Scanner> open_;
    /// For the command line, and for each open file.
    std::vector<std::string> drivers_{""};
    std::vector<std::filesystem::path> earlier_folders_;
    std::size_t included_files_ = 0;
    std::size_t included_bytes_ = 0;
};

}  // namespace benchrvv::cli
