// Reads each input as a batch file, or as a .npy file if it starts like one. Only InputError may
// come of that, and every case must parse back from its own words.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

#include "driver/cli/command_line.hpp"
#include "driver/error.hpp"

namespace {

using namespace benchrvv;
namespace fs = std::filesystem;

constexpr Limits limits{.nesting_depth = 4, .batch_files = 8, .cases = 200};

/// Holds the input and a file to include, so that a batch can name nothing else.
struct Folder {
    Folder() {
        fs::create_directory(path);
        std::ofstream(path / "shapes") << "2x2 # a shape\n";
    }
    ~Folder() { fs::remove_all(path); }

    fs::path path = fs::temp_directory_path() / ("benchrvv-fuzz-" + std::to_string(getpid()));
};

void require_round_trip(const Case& original, const fs::path& folder) {
    const Suite suite = read_command(original.words, folder);
    auto again = suite.case_count == 1 ? suite.cases()() : std::nullopt;
    if (!again) std::abort();
    again->problem.threads = original.problem.threads;
    if (again->problem != original.problem || again->identity != original.identity) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Folder folder;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const bool is_array = text.starts_with("\x93NUMPY");
    if (!is_array && text.find('/') != std::string_view::npos) return -1;
    const std::string file = folder.path / "input";
    std::ofstream(file, std::ios::binary) << text;

    std::optional<Suite> request;
    try {
        request = is_array ? read_command({"--eltwise", "--src=@" + file, "4x6"}, folder.path)
                           : read_command({"--batch=" + file}, folder.path, limits);
    } catch (const InputError&) {
        return 0;
    }
    std::int64_t count = 0;
    for (const CaseCursor cursor = request->cases(); const auto next = cursor(); ++count) {
        if (count == 0 || count + 1 == request->case_count) require_round_trip(*next, folder.path);
    }
    if (count != request->case_count) std::abort();
    return 0;
}
