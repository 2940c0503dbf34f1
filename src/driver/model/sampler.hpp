// A call of millions of instructions cannot be kept, or priced, whole. It is cut into windows, and
// windows that run the same code form a group. Each group is counted in full and priced from a few
// of its windows, so every pass of the call weighs what it should, however late it comes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <vector>

#include "driver/model/code.hpp"

namespace benchrvv {

class WindowSampler {  // NOLINT(bugprone-random-generator-seed): see `random_`.
public:
    struct Visit {
        int piece = 0;
        std::size_t instructions = 0;
        /// The piece that last set the vector type before this one.
        std::optional<int> type_setter;
    };

    void add(const Visit& visit);
    /// Windows whose bodies, each times its weight, are as long as all that was added.
    [[nodiscard]] std::vector<Window> finish();

private:
    struct Sample {
        Window window;
        std::size_t instructions = 0;
    };
    struct Group {
        std::size_t instructions = 0;
        std::size_t windows = 0;
        /// Drawn evenly from all its windows.
        std::vector<Sample> kept;
    };

    void close_window();
    [[nodiscard]] Group& group_of_body();
    [[nodiscard]] Path end_of_body() const;

    Path lead_in_;
    std::vector<Visit> body_;
    std::size_t body_instructions_ = 0;
    std::size_t instructions_ = 0;
    /// By the pieces that they run.
    std::map<std::vector<int>, Group> groups_;
    /// The same draws every time, for the same figures.
    std::mt19937_64 random_;
};

}  // namespace benchrvv
