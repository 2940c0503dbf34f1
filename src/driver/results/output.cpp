#include "driver/results/output.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "driver/error.hpp"

namespace benchrvv::results {
namespace {

std::string cannot_write(const std::string& name) {
    return fmt::format("cannot write {}: {}", name, std::strerror(errno));
}

}  // namespace

bool are_one_file(const std::string& left, const std::string& right) {
    std::error_code not_a_file;
    return std::filesystem::is_regular_file(left, not_a_file) &&
           std::filesystem::equivalent(left, right, not_a_file);
}

Output::Output(std::string name, File file) : name_(std::move(name)), file_(std::move(file)) {
    if (!file_) throw InputError(cannot_write(name_));
}

Output::Output() : Output("to stdout", File(stdout, std::fflush)) {}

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
        throw std::runtime_error(cannot_write(name_));
    }
}

void Output::append(Output& temporary) {
    std::FILE* const source = temporary.file_.get();
    std::array<char, BUFSIZ> piece{};
    const bool rewound = std::fseek(source, 0, SEEK_SET) == 0;
    while (rewound && !std::feof(source) && !std::ferror(source)) {
        write({piece.data(), std::fread(piece.data(), 1, piece.size(), source)});
    }
    if (!rewound || std::ferror(source)) throw std::runtime_error(cannot_write(name_));
}

void Output::close() {
    if (file_.get_deleter()(file_.release()) != 0) throw std::runtime_error(cannot_write(name_));
}

}  // namespace benchrvv::results
