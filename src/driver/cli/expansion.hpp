#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/case.hpp"
#include "driver/cli/state.hpp"
#include "driver/grammar/descriptor.hpp"
#include "driver/sweep/sweep.hpp"

namespace benchrvv::cli {

/// The cases of one descriptor: every combination of the lists, in benchdnn's order.
/// It throws InputError for a case that cannot work.
class Expansion {
public:
    /// `request` must outlive it.
    Expansion(Group group, Files& files, const sweep::Request& request);

    /// At least the number of cases, and known without making them. That of a sweep is a guess.
    [[nodiscard]] double combinations() const;

    /// Moves to the next case that passes `--match`, and says whether there was one.
    bool advance();

    /// The case that `advance` found, without an index. `canonical` spells out the defaults.
    [[nodiscard]] Case current(bool canonical) const;
    [[nodiscard]] bool is_sweep() const { return sweep_.has_value(); }
    [[nodiscard]] const State& state() const { return group_.state; }

private:
    bool step();
    bool step_options();
    void derive_sweep();
    void make();
    [[nodiscard]] bool is_repeat() const;
    [[nodiscard]] bool matches() const;
    void require_every_option_used() const;
    [[nodiscard]] std::vector<std::string> option_words(bool canonical) const;
    [[nodiscard]] std::vector<std::string> words(bool canonical) const;
    [[nodiscard]] const std::vector<Axis>& axes() const { return group_.state.family->axes(); }

    Group group_;
    Files* files_;
    const sweep::Request* request_;
    Descriptor descriptor_;
    /// For the descriptor `sweep`: that of the present combination of the lists.
    std::optional<sweep::Sweep> sweep_;
    /// The position among the descriptor's bodies, or among the samples of the sweep.
    std::size_t body_ = 0;
    bool started_ = false;
    /// For each axis, the position in its list, and whether any case has used it.
    std::vector<std::size_t> positions_;
    std::vector<bool> used_;

    Draft draft_;
    Problem problem_;
    std::vector<InlineValues> values_;
};

}  // namespace benchrvv::cli
