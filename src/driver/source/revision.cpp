#include "driver/source/revision.hpp"

#include <algorithm>
#include <fstream>
#include <functional>
#include <vector>

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/message.hpp"
#include "driver/source/cache.hpp"
#include "driver/source/git.hpp"

namespace benchrvv::source {
namespace {

namespace fs = std::filesystem;

// This bounds the memory that a large repository takes.
constexpr std::size_t blobs_at_a_time = 200;

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::string commit_named(const std::string& name, const Repository& repository) {
    if (std::string commit = repository.find_commit(name); !commit.empty()) return commit;
    std::string advice;
    if (!repository.find_commit("origin/" + name).empty()) {
        advice = fmt::format(". Did you mean origin/{}?", name);
    } else if (repository.is_shallow()) {
        advice =
            ", which is a shallow clone. Fetch the revision first: `git fetch --depth=1 origin "
            "BRANCH` makes it FETCH_HEAD. In GitHub Actions, `fetch-depth: 0` gets them all";
    }
    throw InputError(fmt::format("--against: there is no revision '{}' in {}{}", name,
                                 repository.work_tree().native(), advice));
}

}  // namespace

/// Lists what belongs in the export, and writes it. Its paths are relative to the work tree.
class Revision::Exporter {
public:
    Exporter(const Revision& revision, const Repository& repository) : revision_(revision) {
        add(repository, revision.commit_, "");
    }

    /// Equal exports have one name.
    [[nodiscard]] std::string name() const {
        std::string description = revision_.work_tree_;
        for (const Part& part : parts_) description += '\0' + part.commit;
        for (const auto* paths : {&ignored_paths_, &new_files_}) {
            for (const fs::path& path : *paths) {
                std::error_code no_link;
                description += '\0' + path.native() + '\0' +
                               fs::read_symlink(revision_.work_tree_ / path, no_link).native();
            }
        }
        return fmt::format("{:.12}-{:016x}", revision_.commit_,
                           std::hash<std::string>()(description));
    }

    [[nodiscard]] const std::vector<fs::path>& new_files() const { return new_files_; }

    void write_to(const fs::path& folder) const {
        fs::create_directory(folder);
        for (const Part& part : parts_) {
            for (std::span rest(part.entries); !rest.empty();) {
                const auto entries = rest.first(std::min(rest.size(), blobs_at_a_time));
                const std::vector<std::string> blobs = part.repository.blobs_of(entries);
                for (std::size_t index = 0; index < entries.size(); ++index)
                    write(folder, entries[index], blobs[index]);
                rest = rest.subspan(entries.size());
            }
        }
        for (const auto* paths : {&ignored_paths_, &new_files_}) {
            for (const fs::path& path : *paths) borrow(folder, path);
        }
    }

private:
    /// The repository, or one of its submodules.
    struct Part {
        Repository repository;
        std::string commit;
        std::vector<TreeEntry> entries;
    };

    void add(const Repository& repository, const std::string& commit, const fs::path& prefix) {
        Part part{repository, commit};
        for (TreeEntry& entry : repository.tree_of(commit)) {
            entry.path = prefix / entry.path;
            if (entry.kind == TreeEntry::Kind::submodule) {
                add_submodule(entry);
            } else {
                part.entries.push_back(std::move(entry));
            }
        }
        const auto is_ours = [&](const fs::path& path) {
            return is_within(repository.work_tree() / path, revision_.cache_);
        };
        for (const fs::path& path : repository.ignored_paths()) {
            if (!is_ours(path)) ignored_paths_.push_back(prefix / path);
        }
        for (const fs::path& path : repository.new_files()) {
            if (!is_ours(path) && !was_moved_to(path, part)) new_files_.push_back(prefix / path);
        }
        parts_.push_back(std::move(part));
    }

    /// The compiler might find a moved header in its new place before the revision's own.
    [[nodiscard]] bool was_moved_to(const fs::path& path, const Part& part) const {
        const std::string name = path.filename();
        return std::ranges::any_of(part.entries, [&](const TreeEntry& entry) {
            return entry.path.native().ends_with(name) && entry.path.filename() == name &&
                   !fs::exists(revision_.work_tree_ / entry.path);
        });
    }

    void add_submodule(const TreeEntry& entry) {
        const fs::path folder = revision_.work_tree_ / entry.path;
        // The work tree builds without a submodule that is not checked out.
        if (!fs::exists(folder / ".git")) return;
        const Repository submodule(folder);
        if (submodule.find_commit(entry.hash).empty()) {
            tell(
                "benchrvv: warning: the revision is built without its submodule {0}. To have it: "
                "git -C {0} fetch origin {1}",
                folder.native(), entry.hash);
            return;
        }
        add(submodule, entry.hash, entry.path);
    }

    /// False if the place is taken, or if a link on the way to it leads elsewhere.
    static bool make_room_for(const fs::path& place) {
        std::error_code error;
        if (fs::exists(fs::symlink_status(place)) || fs::weakly_canonical(place, error) != place)
            return false;
        fs::create_directories(place.parent_path(), error);
        return fs::is_directory(place.parent_path());
    }

    void write(const fs::path& folder, const TreeEntry& entry, const std::string& blob) const {
        const fs::path place = folder / entry.path;
        if (make_room_for(place) && entry.kind == TreeEntry::Kind::link) {
            copy_link(folder, entry.path, blob);
            return;
        }
        if (fs::weakly_canonical(place) != place ||
            !(std::ofstream(place, std::ios::binary) << blob << std::flush)) {
            throw InputError(fmt::format("--against cannot write {}", place.native()));
        }
        // A compiler's message leads the user's editor here.
        fs::permissions(place, fs::perms::owner_write | fs::perms::group_write,
                        fs::perm_options::remove);
    }

    /// A link into the work tree becomes a link into the export.
    void copy_link(const fs::path& folder, const fs::path& path, const fs::path& target) const {
        fs::create_symlink(
            revision_.counterpart(revision_.work_tree_ / path.parent_path() / target),
            folder / path);
    }

    /// Links in what git does not track, unless the revision has its own.
    void borrow(const fs::path& folder, const fs::path& path) const {
        const fs::path original = revision_.work_tree_ / path;
        const fs::path place = folder / path;
        if (fs::is_directory(fs::symlink_status(place)) && fs::is_directory(original)) {
            for (const auto& entry : fs::directory_iterator(original))
                borrow(folder, path / entry.path().filename());
        } else if (make_room_for(place)) {
            if (fs::is_symlink(original)) {
                copy_link(folder, path, fs::read_symlink(original));
            } else {
                fs::create_symlink(original, place);
            }
        }
    }

    const Revision& revision_;
    std::vector<Part> parts_;
    std::vector<fs::path> ignored_paths_;
    std::vector<fs::path> new_files_;
};

Revision::Revision(const std::string& name, const fs::path& directory) {
    const Repository repository(fs::current_path() / directory);
    work_tree_ = repository.work_tree();
    commit_ = commit_named(name, repository);

    const Cache cache(revision_shelf);
    cache_ = cache.folder().parent_path();
    const Exporter exporter(*this, repository);
    export_ = cache.folder() / exporter.name();
    for (const fs::path& path : exporter.new_files()) new_files_.insert(export_ / path);
    if (!mark_as_used(export_)) {
        const Workshop workshop = cache.workshop();
        exporter.write_to(workshop.file("export"));
        // This fails if another run has just made the same export.
        std::error_code ignored;
        fs::rename(workshop.file("export"), export_, ignored);
    }
    cache.trim();
}

fs::path Revision::counterpart(const fs::path& path) const {
    const fs::path whole = (fs::current_path() / path).lexically_normal();
    if (is_within(whole, cache_)) return path;
    // Links are followed as far as the work tree. Within it, the revision's own links count.
    fs::path start;
    for (const fs::path& step : whole) {
        start /= step;
        std::error_code unreadable;
        const fs::path real = fs::weakly_canonical(start, unreadable);
        if (!is_within(real, work_tree_)) continue;
        const fs::path place =
            (export_ / real.lexically_relative(work_tree_) / whole.lexically_relative(start))
                .lexically_normal();
        return place.has_filename() ? place : place.parent_path();
    }
    return path;
}

bool Revision::has(const fs::path& path) const {
    const fs::path place = counterpart(path);
    return fs::is_regular_file(place) && is_within(fs::canonical(place), export_);
}

bool Revision::lacks(const fs::path& path) const {
    const fs::path place = counterpart(path);
    return !fs::is_regular_file(place) || (new_files_.contains(place) && !has(path));
}

}  // namespace benchrvv::source
