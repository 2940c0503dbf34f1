#include "driver/source/cache.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <vector>

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/process/descriptor.hpp"
#include "driver/source/files.hpp"

namespace benchrvv::source {
namespace {

namespace fs = std::filesystem;

fs::path variable(const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace

Workshop::Workshop(const fs::path& parent) {
    std::string name = parent / "building-XXXXXX";
    checked(mkdtemp(name.data()) == nullptr ? -1 : 0, "cannot make a folder to build in");
    folder_ = name;
}

Workshop::~Workshop() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

Cache::Cache(const Shelf& shelf) : shelf_(shelf) {
    const fs::path chosen = variable("XDG_CACHE_HOME");
    folder_ = fs::absolute((chosen.empty() ? variable("HOME") / ".cache" : chosen) / "benchrvv" /
                           shelf.name);
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    if (access(folder_.c_str(), W_OK) != 0) {
        throw InputError(fmt::format(
            "--source cannot write to {}: set XDG_CACHE_HOME to another folder", folder_.native()));
    }
    folder_ = fs::canonical(folder_);
}

fs::path Cache::keep(const fs::path& program) const {
    const std::string bytes = contents_of(program);
    fs::path place = folder_ / fmt::format("{:016x}", std::hash<std::string>()(bytes));
    const bool is_intact =
        mark_as_used(place) && access(place.c_str(), X_OK) == 0 && contents_of(place) == bytes;
    if (!is_intact) fs::rename(program, place);
    return place;
}

void Cache::trim() const {
    // Another run may be removing the same entries.
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (const auto& entry : fs::directory_iterator(folder_)) {
        entries.emplace_back(entry.last_write_time(ignored), entry.path());
    }
    std::ranges::sort(entries, std::greater());
    const auto limit = fs::file_time_type::clock::now() - shelf_.shortest_stay;
    for (std::size_t index = shelf_.entries_to_keep; index < entries.size(); ++index) {
        // An entry leaves in one step, so that no run finds half of it.
        if (entries[index].first < limit)
            fs::rename(entries[index].second, workshop().file("old"), ignored);
    }
}

bool mark_as_used(const fs::path& entry) {
    std::error_code missing;
    fs::last_write_time(entry, fs::file_time_type::clock::now(), missing);
    return !missing;
}

}  // namespace benchrvv::source
