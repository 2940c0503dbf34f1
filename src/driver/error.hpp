#pragma once

#include <stdexcept>

namespace benchrvv {

/// A mistake in what the user gave us or has installed. Its text is shown, and the exit status
/// is 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace benchrvv
