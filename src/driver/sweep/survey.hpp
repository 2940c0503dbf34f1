// Finds out by trying what a call lets the sweep do with an outline: which dials can turn, and
// which of the call's sizes each one drives. So no family has to say how its options, its layouts
// and the names in a call bear on each other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/sweep/generator.hpp"
#include "driver/sweep/maker.hpp"

namespace benchrvv::sweep {

/// Whether each size that has a limit keeps to it.
bool is_within(const SizeLimits& limits, const Problem& problem);

class Survey {
public:
    /// `call` is null for a backend that is not built from one, and then every dial can turn.
    Survey(const Subject& subject, const cli::Outline& outline, const source::Statement* call,
           const SizeLimits& limits);

    /// False if the outline does not suit the options, as when its rank is not that of a tag.
    [[nodiscard]] bool has_cases() const { return !findings_.empty(); }
    /// Whether two tensors have different layouts once no length is 1.
    [[nodiscard]] bool tells_layouts_apart() const;
    /// How many independent things can be varied.
    [[nodiscard]] int breadth() const;

    /// Whether the call expresses the operation only where layouts happen to coincide, or not at
    /// all. A pass there would say nothing of the kernel.
    [[nodiscard]] bool misses_the_point() const;
    /// A case in which no length is 1. There must be cases.
    [[nodiscard]] const Made& typical() const { return whole_; }

    [[nodiscard]] std::vector<Freedom> freedoms() const;
    /// Nothing unless the call can express the case, and it is within the limits.
    [[nodiscard]] std::optional<Made> make(const Point& point) const;

    /// The positions of the options that vary.
    [[nodiscard]] std::set<std::size_t> varied_options() const;
    [[nodiscard]] const cli::Outline& outline() const { return *outline_; }

private:
    struct Finding {
        /// As far as the limits admit them; empty for a length.
        std::vector<std::int64_t> levels;
        bool turns = false;
        /// The sizes that are proportional to a length, and those of them that the call names.
        call::Names drives;
        call::Names role;
    };

    void try_each_dial();
    void find_roles();
    [[nodiscard]] bool expresses(const Problem& problem) const;
    [[nodiscard]] std::string signature_in(const Problem& problem) const;
    [[nodiscard]] bool leads_its_role(std::size_t dial) const;
    [[nodiscard]] SizeLimit limit_of_length(std::size_t dial) const;

    const cli::Outline* outline_;
    const source::Statement* call_;
    const SizeLimits* limits_;
    Maker maker_;
    std::vector<Finding> findings_;
    /// The variables of the neutral point, and the types that the call has there.
    std::vector<call::Number> neutral_numbers_;
    std::string signature_;
    /// Every dial that can turn is turned here.
    Point widest_;
    /// The case in which no length is 1, whether the call can express it or not.
    Made whole_;
};

}  // namespace benchrvv::sweep
