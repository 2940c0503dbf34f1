#include "driver/source/revision.hpp"

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/process/command.hpp"
#include "driver/source/cache.hpp"

namespace benchrvv::source {

Revision::Revision(const std::string& name, const std::filesystem::path& directory) {
    const auto ask = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"git", "-C", directory, "rev-parse"});
        const std::string answer = output_of(words);
        return answer.substr(0, answer.find('\n'));
    };
    work_tree_ = ask({"--show-toplevel"});
    commit_ = ask({"--verify", "--quiet", "--end-of-options", name + "^{commit}"});
    if (commit_.empty())
        throw InputError(fmt::format("--against: there is no revision '{}'", name));
    const Workshop workshop = Cache().workshop();
    export_ = std::filesystem::path(workshop.file(commit_)).parent_path().parent_path() / commit_;
    std::filesystem::create_directories(export_);
    run_command({"tar", "-x", "-C", export_},
                output_of({"git", "-C", work_tree_, "archive", commit_}));
}

std::filesystem::path Revision::counterpart(const std::filesystem::path& path) const {
    const auto inner = std::filesystem::weakly_canonical(std::filesystem::current_path() / path)
                           .lexically_relative(work_tree_);
    return *inner.begin() == ".." ? path : export_ / inner;
}

}  // namespace benchrvv::source
