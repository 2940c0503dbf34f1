#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace benchrvv {

/// Throws what errno says if a system call gave a negative result.
template <class Result>
Result checked(Result result, const char* what) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), what);
    return result;
}

/// An open file descriptor, closed with its owner.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    [[nodiscard]] int get() const { return number_; }

private:
    int number_ = -1;
};

/// Unlike a pipe, it never fills up, so nothing has to read it while a program writes.
inline Descriptor file_in_memory() {
    return Descriptor(checked(memfd_create("benchrvv", MFD_CLOEXEC), "memfd_create"));
}

inline std::string contents_of(const Descriptor& file) {
    std::string text(checked(lseek(file.get(), 0, SEEK_END), "lseek"), '\0');
    checked(pread(file.get(), text.data(), text.size(), 0), "read");
    return text;
}

struct Pipe {
    Descriptor reader;
    Descriptor writer;
};

inline Pipe open_pipe(int flags = 0) {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC | flags), "pipe");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace benchrvv
