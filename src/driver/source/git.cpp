#include "driver/source/git.hpp"

#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/process/command.hpp"
#include "driver/source/compiler.hpp"

namespace benchrvv::source {
namespace {

Words git_in(const std::filesystem::path& directory, const Words& words) {
    // A partial clone would fetch what it lacks into .git, and a file monitor keeps files there.
    return joined({"git", "-C", directory, "--no-optional-locks", "-c", "protocol.allow=never",
                   "-c", "core.fsmonitor="},
                  words);
}

std::string first_line(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

/// The lines of a list that was asked for with `-z`.
Words items_of(const std::string& list) {
    Words items;
    std::istringstream stream(list);
    for (std::string item; std::getline(stream, item, '\0');) items.push_back(item);
    return items;
}

std::vector<std::filesystem::path> paths_of(const std::string& list) {
    std::vector<std::filesystem::path> paths;
    for (std::string item : items_of(list)) {
        if (item.ends_with('/')) item.pop_back();
        paths.emplace_back(item);
    }
    return paths;
}

InputError lack_of_files() {
    return InputError{
        "--against: this clone lacks files of that revision. If it is a partial one, clone without "
        "--filter, or check the revision out once"};
}

}  // namespace

Repository::Repository(const std::filesystem::path& directory) {
    const Words command = git_in(directory, {"rev-parse", "--show-toplevel"});
    try {
        work_tree_ = first_line(output_of(command));
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("--against needs git: {}", error.what()));
    }
    if (work_tree_.empty()) {
        const std::string said = run_command(command).text;
        throw InputError(fmt::format("--against needs a git repository at {}. git says: {}",
                                     directory.native(), said.substr(0, said.rfind('\n'))));
    }
    work_tree_ = canonical(work_tree_);
}

std::string Repository::ask(const Words& words, const std::string& input) const {
    return output_of(git_in(work_tree_, words), input);
}

std::string Repository::find_commit(const std::string& name) const {
    // No revision starts with these: git would read an option, or the end of a range.
    if (name.starts_with('-') || name.starts_with('^')) return "";
    return first_line(ask({"rev-parse", "--verify", "--quiet", name + "^{commit}"}));
}

bool Repository::is_shallow() const {
    return first_line(ask({"rev-parse", "--is-shallow-repository"})) == "true";
}

std::vector<TreeEntry> Repository::tree_of(const std::string& commit) const {
    const Words command = git_in(work_tree_, {"ls-tree", "-r", "-z", commit});
    if (!run_command(command).succeeded) throw lack_of_files();
    std::vector<TreeEntry> entries;
    for (const std::string& item : items_of(output_of(command))) {
        TreeEntry& entry = entries.emplace_back();
        std::string mode;
        std::string type;
        std::istringstream(item) >> mode >> type >> entry.hash;
        entry.path = item.substr(item.find('\t') + 1);
        if (mode == "120000") entry.kind = TreeEntry::Kind::link;
        if (type == "commit") entry.kind = TreeEntry::Kind::submodule;
    }
    return entries;
}

Words Repository::blobs_of(std::span<const TreeEntry> entries) const {
    std::string hashes;
    for (const TreeEntry& entry : entries) hashes += entry.hash + '\n';
    std::istringstream answer(ask({"cat-file", "--batch"}, hashes));
    Words blobs(entries.size());
    for (std::string& blob : blobs) {
        std::string hash;
        std::string type;
        std::size_t size = 0;
        if (!(answer >> hash >> type) || type != "blob" || !(answer >> size)) throw lack_of_files();
        blob.resize(size);
        if (!answer.ignore().read(blob.data(), std::ssize(blob))) throw lack_of_files();
    }
    return blobs;
}

std::vector<std::filesystem::path> Repository::new_files() const {
    return paths_of(ask({"ls-files", "-z", "--others", "--exclude-standard"}));
}

std::vector<std::filesystem::path> Repository::ignored_paths() const {
    return paths_of(
        ask({"ls-files", "-z", "--others", "--exclude-standard", "--ignored", "--directory"}));
}

}  // namespace benchrvv::source
