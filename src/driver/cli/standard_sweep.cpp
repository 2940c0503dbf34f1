#include "driver/cli/standard_sweep.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "driver/source/statement.hpp"

namespace benchrvv::cli {
namespace {

std::set<std::string> batches_for(const Family& family, const call::Names& names) {
    for (const auto& [variable, batch] : family.about().special_sweeps) {
        if (names.contains(variable)) return {batch};
    }
    std::set<std::string> batches{"standard"};
    const bool names_total = names.contains("n") || names.contains("bytes");
    if (names.contains("rows") || (names.contains("cols") && names_total)) {
        batches.insert("standard_rows");
    }
    if (names.contains("inner")) batches.insert("standard_inner");
    return batches;
}

std::vector<NamedDimension> dimensions_named_in(const State& state) {
    std::vector<NamedDimension> dimensions;
    for (std::size_t index = 0; index < state.lists.size(); ++index) {
        const Axis& axis = state.family->axes()[index];
        if (!axis.dimensions_named_by) continue;
        for (const Choice& choice : *state.lists[index]) {
            std::ranges::copy(axis.dimensions_named_by(choice), std::back_inserter(dimensions));
        }
    }
    return dimensions;
}

}  // namespace

StandardSweep::StandardSweep(Reader& reader, const std::filesystem::path& shipped,
                             std::span<const std::string> calls)
    : reader_(&reader), dimensions_(dimensions_named_in(reader.state())) {
    const Family& family = *reader.state().family;
    const std::filesystem::path folder = shipped / family.about().name;
    std::set<std::string> batches;
    for (const std::string& call : calls) {
        batches.merge(batches_for(family, source::read_statement(call).names));
    }
    std::erase_if(batches, [&](const std::string& batch) { return !exists(folder / batch); });
    if (batches.empty()) batches.insert("standard");
    // The last file to be included is read first.
    std::for_each(batches.rbegin(), batches.rend(),
                  [&](const std::string& batch) { reader.include((folder / batch).native()); });

    // Every shape meets every value of the options, so all have one rank.
    const int after = batches.contains("standard_inner") ? 1 : 0;
    for (const auto [index] : dimensions_) {
        rank_ = std::max(rank_, index < 0 ? 1 - index : index + 1 + after);
    }
    rank_ = std::min<int>(rank_, max_rank);
}

std::optional<Group> StandardSweep::next() {
    while (pending_.empty()) {
        std::optional<Group> group = reader_->next();
        if (!group || dimensions_.empty()) return group;
        try {
            add_shapes_for(*group);
        } catch (const std::invalid_argument& error) {
            group->descriptor.reject(error.what());
        }
    }
    Group group = std::move(pending_.front());
    pending_.pop_front();
    return group;
}

void StandardSweep::add_shapes_for(Group group) {
    Shape sizes = parse_shape(group.descriptor.text);
    if (sizes.size() == 1) sizes.insert(sizes.begin(), 1);
    sizes.resize(3, 1);
    for (const NamedDimension dimension : dimensions_) {
        // Where the columns come first or last, they take the place of the rows or the inner size.
        Shape shape(rank_, 1);
        shape.front() = sizes[0];
        shape.back() = sizes[2];
        shape.at(dimension.within(rank_)) = sizes[1];
        group.descriptor.text = to_text(shape);
        if (shapes_so_far_.insert(shape).second) pending_.push_back(group);
    }
}

}  // namespace benchrvv::cli
