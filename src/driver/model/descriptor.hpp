#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace benchrvv::model {

/// Owns the result of a system call that opens something, and throws if it failed.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {
        if (number < 0) throw std::system_error(errno, std::generic_category(), "mode M");
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(number_); }

    [[nodiscard]] int get() const { return number_; }

private:
    int number_;
};

}  // namespace benchrvv::model
