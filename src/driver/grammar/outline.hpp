// What a family tells the sweep: which numbers make up its descriptors, and which of its options
// are parameters of a call.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <benchrvv/problem.hpp>

namespace benchrvv::cli {

/// One number that the sweep can turn while the others stand still.
struct Dial {
    /// A level that leaves the number to the outline, as a window's width follows its height.
    static constexpr std::int64_t unset = -1;

    /// What a call and `--sizes` name it. A tensor's length has no name: what a call names it
    /// depends on the layout, and the sweep finds that out by trying.
    std::string name;
    /// The values of a small number, with the neutral one first. A length has none, since it gets
    /// every kind of value from 1 on.
    std::vector<std::int64_t> levels;
    /// It stays neutral for a call that does not pass this variable.
    std::string needs;

    [[nodiscard]] bool is_length() const { return levels.empty(); }
};

/// A value for each dial.
using Point = std::vector<std::int64_t>;

/// One form of a family's descriptors.
struct Outline {
    std::vector<Dial> dials;
    /// It gives an empty text for a point that is not worth its time.
    std::function<std::string(const Point&)> descriptor;
    /// Values that networks use together, and for which kernels have paths of their own. Each has a
    /// value for every dial, but those of the lengths do not count.
    std::vector<Point> habits;
    /// Whether it is swept on a backend that has no call to choose an outline by.
    bool suits_backends = false;
};

/// A variable of a call that an option sets. The sweep varies it if the user leaves it open.
struct Parameter {
    std::string variable;
    /// Texts for the option, none of them neutral, to suit a problem in which it is neutral. The
    /// count does not depend on the problem's sizes.
    std::function<std::vector<std::string>(const Problem&)> values;
    /// The text is one entry of the option, and is joined to the user's own by a `+`.
    bool is_entry = false;
    /// If it is set and gives a text, that stands in for the option's default.
    std::function<std::string(const Problem&)> neutral;
    /// Set if it is a real number. It gives the text for one that the kernel's code tests for.
    std::function<std::string(float)> text_for;
};

/// A parameter whose values suit every problem.
Parameter parameter(std::string variable, std::vector<std::string> values);
/// The same for one that may be any real number.
Parameter real_parameter(std::string variable, std::vector<std::string> values);

/// The outlines of descriptors that are one shape, from one dimension on.
std::vector<Outline> shape_outlines(int rank_for_backends);

/// The dimensions in which the second shape of a descriptor has the first one's size, and not 1.
struct SecondShape {
    /// Bit d is set for dimension d.
    unsigned kept = 0;
    bool suits_backends = false;
};

/// The same for `SHAPE:SHAPE`. `seconds` gives the second shapes of a rank, the likeliest first.
std::vector<Outline> pair_outlines(const std::function<std::vector<SecondShape>(int)>& seconds);

}  // namespace benchrvv::cli
