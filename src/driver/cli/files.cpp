#include "driver/cli/files.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "driver/cli/text.hpp"

namespace benchrvv::cli {
namespace {

std::string read_text(const std::filesystem::path& path, std::size_t limit) {
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::array<char, 1 << 14> chunk{};
    while (file && text.size() <= limit) {
        file.read(chunk.data(), chunk.size());
        text.append(chunk.data(), file.gcount());
    }
    if (text.size() > limit) refuse("the file is larger than the limit of {} bytes", limit);
    if (!file.eof()) refuse("cannot read {}: {}", quote(path.native()), std::strerror(errno));
    if (text.find('\0') != std::string::npos) {
        refuse("the file is UTF-16 or binary; save it as UTF-8 text");
    }
    return text;
}

}  // namespace

bool Files::exists(const std::filesystem::path& path) {
    const auto [entry, is_new] = found_.try_emplace(path.native());
    if (is_new) {
        std::error_code missing;
        const std::filesystem::file_status status = std::filesystem::status(path, missing);
        entry->second = std::filesystem::exists(status) && !std::filesystem::is_directory(status);
    }
    return entry->second;
}

const std::string& Files::text(const std::filesystem::path& path) {
    if (!texts_.contains(path.native())) {
        texts_.emplace(path.native(), read_text(path, limits_.batch_bytes));
    }
    return texts_.at(path.native());
}

const Array& Files::array(const std::string& path) {
    if (!arrays_.contains(path)) arrays_.emplace(path, read_npy(path));
    return arrays_.at(path);
}

}  // namespace benchrvv::cli
