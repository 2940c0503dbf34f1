// The keys of a project file. Nearly all are options of the command line, without their dashes.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace benchrvv::project {

/// Where the words of a key go in a kernel's command.
enum class Role : std::uint8_t {
    run,       ///< an option of the whole run, which no kernel can have by itself
    kernel,    ///< how a kernel is built and run
    contract,  ///< `accept` and `range`
    cases,     ///< a driver with its options
    axis,      ///< one more option of that driver
    shapes,    ///< descriptors
};

/// What an array stands for.
enum class List : std::uint8_t { none, one_word, many_words };

struct Key {
    Role role = Role::run;
    List list = List::none;
    bool takes_numbers = false;
    bool takes_booleans = false;
    bool is_only_typed = false;
    /// A value to show in a message.
    std::string example;
};

using Keys = std::map<std::string, Key, std::less<>>;

Keys all_keys();

}  // namespace benchrvv::project
