#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace benchrvv {

/// A process that is killed with its owner, and with the thread that started it, however that ends.
class Child {
public:
    /// Our descriptor `from` is the child's `to`, which is below 10.
    struct Handover {
        int from;
        int to;
    };

    /// Throws std::system_error if the program cannot be started.
    Child(const std::vector<std::string>& command, const std::vector<Handover>& handovers,
          const std::vector<int>& cpus = {}, const std::string& directory = {});
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    [[nodiscard]] pid_t id() const { return id_; }
    /// Lets it end by itself, and gives its wait status.
    int wait();
    /// Kills it if it is still alive, and gives its wait status.
    int end();

private:
    pid_t id_ = -1;
    std::optional<int> status_;
};

}  // namespace benchrvv
