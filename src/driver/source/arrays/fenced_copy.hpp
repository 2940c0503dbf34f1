// Builds a second copy of a program, in which the kernels' own arrays lie between inaccessible
// pages. It is only there to find overruns: see docs/checks.md.
#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "driver/source/arrays/locals.hpp"
#include "driver/source/cache.hpp"
#include "driver/source/object.hpp"

namespace benchrvv::source {

struct FencedCopy {
    /// Empty if no statement has arrays, or if there is an error.
    std::filesystem::path program;
    /// For the index of each statement that has arrays, the arguments that make it serve that one.
    std::map<std::size_t, Words> arguments;
    std::string error;
};

class FencedCopier {
public:
    /// Links these objects and flags as it does those of the program itself.
    using Link = std::function<Object(const Words& inputs)>;

    explicit FencedCopier(const Workshop& workshop) : workshop_(workshop) {}

    /// The statements are in the first object. Several threads may ask at once.
    FencedCopy copy(const Compiler& compiler, const std::vector<const Object*>& objects,
                    const std::vector<std::size_t>& statements, const Link& link);

private:
    std::string new_file();
    /// Many programs may have one object, and those that use the same functions share the work.
    std::shared_future<Object> compiled_again(const Compiler& compiler, const Object& object,
                                              const FunctionNames& unused);

    const Workshop& workshop_;
    std::atomic<int> files_ = 0;
    std::mutex mutex_;
    std::map<std::pair<std::string, FunctionNames>, std::shared_future<Object>> compiled_again_;
};

}  // namespace benchrvv::source
