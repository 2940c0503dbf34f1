#include "driver/results/output.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "driver/error.hpp"

namespace benchrvv::results {
namespace {

std::system_error cannot_write(const std::string& name) {
    return {errno, std::generic_category(), "cannot write " + name};
}

int release_stdout(std::FILE* file) {
    // The shell may keep the file open, and the lock with it.
    flock(fileno(file), LOCK_UN);
    return std::fflush(file);
}

}  // namespace

bool are_one_file(const std::string& left, const std::string& right) {
    std::error_code not_a_file;
    return std::filesystem::is_regular_file(left, not_a_file) &&
           std::filesystem::equivalent(left, right, not_a_file);
}

Output::Output(std::string name, File file) : name_(std::move(name)), file_(std::move(file)) {
    if (!file_) throw InputError(cannot_write(name_).what());
}

Output::Output() : Output("to stdout", File(stdout, release_stdout)) {
    // Several runs may well append to one log.
    if ((fcntl(fileno(stdout), F_GETFL) & O_APPEND) == 0) lock();
}

void Output::lock() const {
    const int descriptor = fileno(file_.get());
    struct stat status{};
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw InputError(fmt::format("cannot write {}: another run is writing that file", name_));
    }
}

std::vector<Output> Output::create(const std::vector<std::string>& paths,
                                   const std::vector<std::string>& inputs) {
    for (const std::string& path : paths) {
        if (path == "-") throw InputError("an output must be a file, and '-' is none");
        for (const std::string& input : inputs) {
            if (!are_one_file(path, input)) continue;
            throw InputError(fmt::format("an output would overwrite the input {}", input));
        }
    }
    std::vector<Output> outputs;
    for (const std::string& path : paths) {
        // "e" keeps the file from the backends.
        Output output(path, File(std::fopen(path.c_str(), "ae"), std::fclose));
        for (const Output& other : outputs) {
            if (are_one_file(path, other.name_)) {
                throw InputError(fmt::format("{} is named as an output twice", path));
            }
        }
        output.lock();
        outputs.push_back(std::move(output));
    }
    for (const std::string& path : paths) {
        if (std::filesystem::is_regular_file(path)) std::filesystem::resize_file(path, 0);
    }
    return outputs;
}

Output Output::temporary() {
    return {"a temporary file", File(std::tmpfile(), std::fclose)};
}

void Output::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
        std::fflush(file_.get()) != 0) {
        throw cannot_write(name_);
    }
}

void Output::append(Output& temporary) {
    std::FILE* const source = temporary.file_.get();
    std::array<char, BUFSIZ> piece{};
    const bool rewound = std::fseek(source, 0, SEEK_SET) == 0;
    while (rewound && !std::feof(source) && !std::ferror(source)) {
        write({piece.data(), std::fread(piece.data(), 1, piece.size(), source)});
    }
    if (!rewound || std::ferror(source)) throw cannot_write(name_);
}

void Output::close() {
    if (file_.get_deleter()(file_.release()) != 0) throw cannot_write(name_);
}

}  // namespace benchrvv::results
