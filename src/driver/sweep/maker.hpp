// Makes the case for one point of an outline.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/grammar/family.hpp"
#include "driver/source/statement.hpp"

namespace benchrvv::sweep {

/// A driver with one value of each of its options.
struct Subject {
    const cli::Family* family = nullptr;
    std::vector<const cli::Choice*> choices;
    /// For each option, whether the user has left it at its default.
    std::vector<bool> is_open;
    /// The floats that the kernel's code tests for.
    std::set<float> special_reals;
};

/// One case of a sweep.
struct Sample {
    std::string descriptor;
    /// The values that replace the subject's, by the positions of their options.
    std::map<std::size_t, cli::Choice> options;
};

struct Made {
    Sample sample;
    Problem problem;
};

class Maker {
public:
    /// It adds a dial for each parameter that the call passes and the user has left open. `call` is
    /// null for a backend that is not built from one.
    Maker(const Subject& subject, const cli::Outline& outline, const source::Statement* call);

    /// Those of the outline, and then those of the parameters, whose level 0 is the neutral one.
    [[nodiscard]] const std::vector<cli::Dial>& dials() const { return dials_; }

    /// The position of the option that a dial sets, if it is a parameter's.
    [[nodiscard]] std::optional<std::size_t> option_of(std::size_t dial) const;

    /// Nothing if there is no such case, or it is an invalid one.
    [[nodiscard]] std::optional<Made> make(const cli::Point& point) const;

    /// The point with every length at 1 and everything else neutral.
    [[nodiscard]] cli::Point neutral() const;

private:
    struct OpenParameter {
        std::size_t option = 0;
        const cli::Parameter* parameter = nullptr;
    };

    [[nodiscard]] std::optional<Made> make(Sample sample) const;
    [[nodiscard]] std::vector<std::string> values_of(const cli::Parameter& parameter,
                                                     const Problem& problem) const;

    const Subject* subject_;
    const cli::Outline* outline_;
    std::vector<cli::Dial> dials_;
    std::vector<OpenParameter> parameters_;
};

}  // namespace benchrvv::sweep
