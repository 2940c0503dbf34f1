#include "driver/grammar/outline.hpp"

#include "driver/grammar/text.hpp"

#include <fmt/format.h>

namespace benchrvv::cli {

Parameter parameter(std::string variable, std::vector<std::string> values) {
    return {std::move(variable), [values = std::move(values)](const Problem&) { return values; }};
}

Parameter real_parameter(std::string variable, std::vector<std::string> values) {
    Parameter real = parameter(std::move(variable), std::move(values));
    real.text_for = [](float value) { return fmt::to_string(value); };
    return real;
}

std::vector<Outline> shape_outlines(int rank_for_backends) {
    std::vector<Outline> outlines;
    for (int rank = 1; rank <= max_rank; ++rank) {
        outlines.push_back({.dials = std::vector<Dial>(rank),
                            .descriptor = [](const Point& shape) { return to_text(shape); },
                            .suits_backends = rank == rank_for_backends});
    }
    return outlines;
}

std::vector<Outline> pair_outlines(const std::function<std::vector<SecondShape>(int)>& seconds) {
    std::vector<Outline> outlines;
    for (int rank = 1; rank <= max_rank; ++rank) {
        for (const SecondShape second : seconds(rank)) {
            const auto descriptor = [kept = second.kept](const Point& shape) {
                Shape other = shape;
                for (std::size_t dimension = 0; dimension < other.size(); ++dimension) {
                    if ((kept >> dimension & 1U) == 0) other[dimension] = 1;
                }
                return to_text(shape) + ":" + to_text(other);
            };
            outlines.push_back({.dials = std::vector<Dial>(rank),
                                .descriptor = descriptor,
                                .suits_backends = second.suits_backends});
        }
    }
    return outlines;
}

}  // namespace benchrvv::cli
