// The arrays that have fences. The rest of an array's pages holds canaries. Nothing here allocates,
// because `malloc` and the signal handler use it.
#pragma once

#include <pthread.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "backend/protocol.hpp"

namespace benchrvv::arrays {

enum class Storage : std::uint8_t { lasting, stack, allocated, freed };

struct Array {
    std::byte* start = nullptr;
    std::size_t bytes = 0;
    /// As in "the static array scratch".
    const char* description = "";
    Storage storage = Storage::lasting;
    /// Of an array on the stack: where it would lie without us, and on whose stack.
    const void* home = nullptr;
    pthread_t thread = 0;

    [[nodiscard]] std::byte* plot() const;
    /// Where an address lies relative to it.
    [[nodiscard]] protocol::Text locate(const std::byte* address) const;
    /// Ends the program if a canary has changed.
    void inspect() const;
};

/// Tells the driver of a write that no fence stopped, and ends the program.
[[noreturn]] void report_write(const protocol::Text& place);

class Fences {
public:
    [[nodiscard]] std::span<Array> all() { return {arrays_.data(), count_}; }
    [[nodiscard]] bool is_full() const { return count_ == arrays_.size(); }

    /// Takes an array that lies in a plot already.
    void adopt(const Array& array);
    /// Maps a plot for the array and gives its start, or null if there is no room.
    std::byte* place(Array array, std::size_t alignment);

    /// Inspects and unmaps the arrays that are chosen, which `place` must have made.
    template <class Choice>
    void remove_if(const Choice& is_chosen) {
        for (std::size_t index = count_; index-- > 0;) {
            if (is_chosen(arrays_[index])) remove(arrays_[index]);
        }
    }

private:
    void remove(Array& array);

    /// Few enough to search at each entry to a function.
    std::array<Array, 256> arrays_{};
    std::size_t count_ = 0;
};

}  // namespace benchrvv::arrays
