#include "driver/cli/tokens.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "driver/cli/quoting.hpp"
#include "driver/error.hpp"
#include "driver/families/list.hpp"
#include "driver/grammar/text.hpp"
#include "driver/message.hpp"

namespace benchrvv::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view line_ends = "\r\n";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view repro_mark = "__REPRO:";
constexpr std::size_t most_earlier_folders = 30;

bool is_control(char character) {
    return static_cast<unsigned char>(character) < ' ';
}

/// oneDNN starts each line of its log with one of these, perhaps after a prefix of the program's.
bool is_verbose_log(std::string_view text) {
    for (const std::string_view mark : {"onednn_verbose,", "dnnl_verbose,", "mkldnn_verbose,"}) {
        const std::size_t found = text.find(mark);
        if (found == std::string_view::npos) continue;
        const std::size_t before = text.find_last_of("#\r\n", found);
        if (before == std::string_view::npos || text[before] != '#') return true;
    }
    return false;
}

/// Our repro lines start with the name that the program was called by, which may be a link's.
bool is_program(std::string_view word) {
    const std::string_view name = word.substr(word.rfind('/') + 1);
    return name == "benchdnn" || name == "benchrvv" || name == program_invocation_short_name;
}

/// A line pasted from a log has a verdict or the program's name before its first option.
std::size_t pasted_prefix_length(std::string_view line) {
    std::size_t start = 0;
    // The reason in a verdict such as `7:FAILED (...)` may hold anything.
    const std::size_t colon = line.find_first_not_of("0123456789");
    if (colon > 0 && colon < line.size() - 1 && line[colon] == ':' && line[colon + 1] >= 'A' &&
        line[colon + 1] <= 'Z' && line.find(repro_mark) != std::string_view::npos) {
        start = line.find(repro_mark);
    }
    for (std::string last; start < line.size() && line[start] != '#';) {
        const ShellWord word = read_batch_word(line.substr(start));
        if (word.text.starts_with('-')) return last == repro_mark || is_program(last) ? start : 0;
        last = word.text;
        start = line.find_first_not_of(shell_blanks, start + word.length);
    }
    return 0;
}

}  // namespace

std::string Token::place() const {
    if (!origin.empty()) return origin;
    return file.empty() ? "command line" : fmt::format("{}:{}", file, line);
}

std::string Token::message(std::string_view cause) const {
    return fmt::format("{}: {}: {}", place(), quote(text), cause);
}

void Token::warn(std::string_view cause) const {
    tell("benchrvv: warning: {}", message(cause));
}

void Token::reject(std::string_view cause) const {
    // Text from a web page or a word processor looks right, so say what is wrong with it.
    const bool is_plain = std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
    const bool says_so = cause.find("plain ASCII") != std::string_view::npos;
    throw InputError(message(cause) +
                     (is_plain || says_so
                          ? ""
                          : " (the token is not plain ASCII: look for a typographic dash, "
                            "quote or space)"));
}

Scanner::Scanner(std::string file, std::string_view text) : file_(std::move(file)), rest_(text) {}

void Scanner::skip_blanks() {
    while (!rest_.empty()) {
        if (rest_.starts_with(byte_order_mark)) {
            rest_.remove_prefix(byte_order_mark.size());
        } else if (rest_.front() == '#') {
            rest_.remove_prefix(std::min(rest_.find_first_of(line_ends), rest_.size()));
        } else if (shell_blanks.find(rest_.front()) != std::string_view::npos) {
            if (line_ends.find(rest_.front()) != std::string_view::npos &&
                !rest_.starts_with("\r\n")) {
                ++line_;
                at_line_start_ = true;
            }
            rest_.remove_prefix(1);
        } else {
            return;
        }
    }
}

void Scanner::skip_pasted_prefix() {
    if (!std::exchange(at_line_start_, false)) return;
    const std::size_t length =
        pasted_prefix_length(rest_.substr(0, rest_.find_first_of(line_ends)));
    line_is_pasted_ = length > 0;
    rest_.remove_prefix(length);
}

bool Scanner::take_word(Token& token) {
    const ShellWord word = read_batch_word(rest_, token.text);
    token.text += word.text;
    if (!word.is_closed) token.reject("a quote is not closed on its line");
    const bool glues = rest_.substr(0, word.length).ends_with('\\');
    if (glues) token.text.pop_back();
    rest_.remove_prefix(word.length);
    return glues;
}

std::optional<Token> Scanner::next() {
    skip_blanks();
    if (rest_.empty()) return std::nullopt;
    skip_pasted_prefix();
    Token token{.file = file_, .line = line_, .is_pasted = line_is_pasted_};
    bool glues = take_word(token);
    for (skip_blanks(); !rest_.empty() && (glues || rest_.starts_with('\\')); skip_blanks()) {
        if (glues) at_line_start_ = false;
        glues = take_word(token);
    }
    if (glues) {
        token.text += '\\';
        token.reject("the file ends after a backslash");
    }
    return token;
}

std::optional<Token> TokenStream::next() {
    std::optional<Token> token;
    while (!open_.empty() && !(token = open_.back().next())) open_.pop_back();
    drivers_.resize(open_.size() + 1);
    if (!token && !arguments_.empty()) {
        token = arguments_.front();
        arguments_ = arguments_.subspan(1);
    }
    if (!token) return std::nullopt;
    if (token->text.size() > files_->limits().token_bytes) {
        token->reject(fmt::format("the token is longer than the limit of {} bytes",
                                  files_->limits().token_bytes));
    }
    if (std::ranges::any_of(token->text, is_control)) token->reject("it has a control character");
    return token;
}

fs::path TokenStream::locate(std::string_view name) const {
    if (open_.empty()) return name;
    const fs::path beside = fs::path(open_.back().file()).parent_path() / name;
    return files_->exists(beside) ? beside : fs::path(name);
}

bool TokenStream::join_shipped_batches(std::string_view name) {
    std::string text;
    for (const Family* family : families()) {
        const std::string& driver = family->about().name;
        if (!files_->exists(files_->shipped() / driver / name)) continue;
        text += fmt::format("--{0} --batch={0}/{1}\n", driver, name);
    }
    if (!text.empty()) files_->invent(files_->shipped() / name, text);
    return !text.empty();
}

fs::path TokenStream::find_batch(std::string_view name) {
    const std::string& driver = drivers_.back();
    if (driver.empty() && !files_->exists(locate(name)) && join_shipped_batches(name))
        return files_->shipped() / name;
    std::vector<fs::path> candidates{locate(name), files_->shipped() / driver / name,
                                     files_->shipped() / name};
    for (const fs::path& folder : earlier_folders_) candidates.push_back(folder / name);
    const auto found = std::ranges::find_if(
        candidates, [&](const fs::path& candidate) { return files_->exists(candidate); });
    if (found == candidates.end()) {
        std::error_code missing;
        if (fs::is_directory(name, missing)) refuse("that is a folder, not a batch file");
        refuse("cannot find the batch file {}in the working directory or in {}",
               open_.empty() ? "" : "beside this one, ", (files_->shipped() / driver).native());
    }
    // benchdnn also looks wherever an earlier --batch did, and command lines rely on that.
    if (found == candidates.begin() && earlier_folders_.size() < most_earlier_folders &&
        std::ranges::count(earlier_folders_, found->parent_path()) == 0) {
        earlier_folders_.push_back(found->parent_path());
    }
    return *found;
}

void TokenStream::include(std::string_view name) {
    const fs::path path = find_batch(name);
    const Limits& limits = files_->limits();
    for (const Scanner& outer : open_) {
        if (files_->are_one_file(outer.file(), path.native())) {
            std::string chain;
            for (const Scanner& link : open_) chain += link.file() + " -> ";
            refuse("the batch files form a cycle: {}{}", chain, path.native());
        }
    }
    if (open_.size() == limits.nesting_depth) {
        refuse("batch files nest deeper than the limit of {}", limits.nesting_depth);
    }
    if (++included_files_ > limits.batch_files) {
        refuse("batch files are included more often than the limit of {}", limits.batch_files);
    }
    const std::string& text = files_->text(path);
    if (is_verbose_log(text)) {
        refuse(
            "this is a verbose log of oneDNN; its scripts/verbose_converter/verbose_converter.py "
            "-i LOG -o FILE makes a batch file of it");
    }
    included_bytes_ += text.size();
    if (included_bytes_ > limits.batch_bytes) {
        refuse("the batch files add up to more than the limit of {} bytes", limits.batch_bytes);
    }
    open_.emplace_back(path.native(), text);
    drivers_.push_back(drivers_.back());
}

}  // namespace benchrvv::cli
