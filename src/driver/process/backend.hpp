// The driver's end of the protocol: one backend process, restarted after it dies.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "backend/protocol.hpp"
#include "driver/process/child.hpp"
#include "driver/process/coverage.hpp"
#include "driver/process/descriptor.hpp"
#include "driver/process/illegal_instruction.hpp"
#include "driver/process/tensor_memory.hpp"

namespace benchrvv {

struct Launch {
    /// The emulator and its arguments; empty to run the program directly.
    std::vector<std::string> emulator;
    std::string program;
    std::vector<std::string> arguments;
    /// The same kernel with fences around its own arrays: a program and its arguments, or nothing.
    std::vector<std::string> fenced_copy;
    /// The CPUs that it may run on; empty for any.
    std::vector<int> cpus;
    /// Holds it for a debugger, and lifts every time limit.
    bool debug = false;
    /// What the emulator adds to rv64gcv.
    Extensions extensions;
    /// The user chose those, with `--cpu` or `--isa`.
    bool limited = false;
    /// The emulator is one that crashes on some right kernels.
    bool fragile_emulator = false;
    /// Where a kernel that is built from source jumps into a library, and does not come back.
    std::vector<std::uint64_t> tail_calls;
    /// It runs the user's reference in place of the kernel.
    bool runs_reference = false;
};

/// Each request throws a Failure if the backend dies, hangs or breaks the calling convention.
/// The process ends with the thread that started it, so use a Backend from one thread.
class Backend {
public:
    /// `coverage` gets the instructions that an emulator has run, whenever a process ends.
    Backend(Launch launch, const TensorMemory& memory, Coverage* coverage = nullptr);
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    ~Backend() { stop(); }

    /// Starts the process unless it is running. Throws InputError if it is no backend for us.
    const protocol::Hello& start();
    /// Ends the process; the next `prepare` starts a new one.
    void stop();
    /// Starts a new process, which stays on this CPU.
    void restart_on(int cpu);
    /// Deals the threads that the process has now to its CPUs, if it is pinned. Linux does not
    /// spread them over those of `isolcpus`.
    void spread_threads() const;
    /// Sets the seconds that each request may take.
    void set_timeout(double seconds) { timeout_ = seconds; }

    [[nodiscard]] double timeout() const { return timeout_; }
    [[nodiscard]] const Launch& launch() const { return launch_; }
    /// Whether its times are an emulator's: ours, a wrapper's, or one that runs the driver too.
    [[nodiscard]] bool is_emulated() const;

    /// The backend of the launch's `fenced_copy`, on the same CPU; null if there is none.
    [[nodiscard]] Backend* fenced_copy() const { return fenced_copy_.get(); }
    /// Whether the last request ended with an access beside one of the kernel's own arrays.
    [[nodiscard]] bool has_overrun_array() const { return has_overrun_array_; }

    /// Adds the buffers to a problem of `--custom`. Returns why the backend cannot, or nothing.
    std::string lay_out(Problem& problem);
    /// The outcome is `done` or `unsupported`.
    protocol::Reply prepare(const Problem& problem);
    /// The plan of the prepared kernel, as lines; none if it does not explain itself.
    std::vector<std::string> plan();
    /// Calls the prepared kernel once on the staged buffers, and gives the nanoseconds.
    double call(const protocol::Entry& entry = {});
    protocol::Reply sample(std::int64_t calls, bool cold_cache);
    /// Whether the last call, if it watched for that, rounded nothing.
    [[nodiscard]] bool was_exact() const { return was_exact_; }
    /// The buffers that `--setup` has made and that a call of the reference then changed.
    [[nodiscard]] const std::vector<Argument>& updated() const { return updated_; }

private:
    void start_on(const std::vector<int>& cpus);
    void spawn(const std::vector<std::string>& command, const std::vector<int>& cpus);
    template <class Message>
    void send_message(const Message& message);
    /// The size of the message, 0 if the backend has gone, and nothing after `seconds`.
    template <class Message>
    std::optional<std::size_t> receive_message(Message& message, double seconds);
    protocol::Reply await_reply();
    /// Runs the kernel on the staged buffers, between the statements of `--setup` and `--after`.
    protocol::Reply run_kernel(protocol::Request request);
    void run_step(protocol::Command command, std::string_view option);
    void require_compatible() const;
    Failure explain_signal(const protocol::Reply& reply);
    /// The user's `FILE:LINE` that a signal met; empty if that is not known.
    const std::string& line_of(const protocol::Reply& reply);
    /// Ends a process that does not answer.
    Failure interrupt();
    /// Ends the process, and tells how it had ended by itself.
    Failure reap();

    Launch launch_;
    const TensorMemory* memory_;
    Coverage* coverage_;
    Descriptor coverage_log_;
    double timeout_ = 60;
    Descriptor socket_;
    std::optional<Child> process_;
    protocol::Hello hello_;
    std::uint64_t arena_address_ = 0;
    std::unique_ptr<Backend> fenced_copy_;
    bool has_overrun_array_ = false;
    /// The prepared problem, if it is one of `--custom`.
    std::unique_ptr<Problem> custom_;
    bool was_exact_ = false;
    std::vector<Argument> updated_;
    /// Decoding starts two programs, and a batch meets one instruction again and again.
    std::map<IllegalInstruction, std::string> explanations_;
    std::map<protocol::Trail, std::string> lines_;
};

}  // namespace benchrvv
