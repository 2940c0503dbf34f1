#include "driver/process/backend.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/process/cpus.hpp"
#include "driver/process/debugger.hpp"
#include "driver/process/input_watch.hpp"
#include "driver/process/machine.hpp"
#include "driver/process/source_lines.hpp"

namespace benchrvv {
namespace {

using protocol::Outcome;
using protocol::Reply;

constexpr double seconds_to_start = 30;
constexpr double seconds_to_quit = 0.25;

Failure killed_by(int signal) {
    const char* const name = sigabbrev_np(signal);
    return {signal == SIGILL ? FailureKind::illegal_instruction : FailureKind::crash,
            name == nullptr ? fmt::format("signal {}", signal)
                            : fmt::format("SIG{}: {}", name, sigdescr_np(signal)),
            true};
}

Failure emulator_crash() {
    return {
        FailureKind::crash,
        "the emulator itself aborted, as QEMU 7.2 does on vfcvt.rtz and vfncvt.rtz: use a newer "
        "one, such as scripts/run brings",
        true};
}

/// An extension that the emulator lacks can end a backend before it is able to say so.
std::string note_on_extensions(const Launch& launch) {
    Extensions lacking = declared_extensions(launch.program);
    for (const std::string& name : launch.extensions) lacking.erase(name);
    if (launch.emulator.empty() || lacking.empty()) return "";
    return fmt::format(". It was built for {}, which this QEMU lacks", fmt::join(lacking, ", "));
}

}  // namespace

Backend::Backend(Launch launch, const TensorMemory& memory, Coverage* coverage)
    : launch_(std::move(launch)),
      memory_(&memory),
      coverage_(launch_.emulator.empty() ? nullptr : coverage) {
    if (launch_.fenced_copy.empty()) return;
    Launch copy = launch_;
    const std::vector<std::string> command = std::exchange(copy.fenced_copy, {});
    copy.program = command.front();
    copy.arguments.assign(command.begin() + 1, command.end());
    copy.debug = false;
    copy.tail_calls.clear();
    fenced_copy_ = std::make_unique<Backend>(std::move(copy), memory);
}

void Backend::stop() {
    process_.reset();
    if (coverage_log_.get() >= 0) coverage_->add(std::exchange(coverage_log_, {}));
}

template <class Message>
void Backend::send_message(const Message& message) {
    // If the backend has gone, the wait for its reply finds out how.
    TEMP_FAILURE_RETRY(send(socket_.get(), &message, sizeof message, MSG_NOSIGNAL));
}

template <class Message>
std::optional<std::size_t> Backend::receive_message(Message& message, double seconds) {
    pollfd ready{.fd = socket_.get(), .events = POLLIN};
    const int milliseconds = static_cast<int>(std::clamp<double>(seconds * 1e3, 1, INT_MAX));
    if (TEMP_FAILURE_RETRY(poll(&ready, 1, launch_.debug ? -1 : milliseconds)) == 0) return {};
    return std::max<ssize_t>(recv(socket_.get(), &message, sizeof message, 0), 0);
}

void Backend::spawn(const std::vector<std::string>& command, const std::vector<int>& cpus) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    socket_ = Descriptor(ends[0]);
    try {
        const Descriptor far_end(ends[1]);
        // Whatever a kernel prints must stay out of the results.
        std::vector<Child::Handover> handovers{{far_end.get(), protocol::socket_descriptor},
                                               {memory_->descriptor(), protocol::arena_descriptor},
                                               {STDERR_FILENO, STDOUT_FILENO}};
        if (coverage_ != nullptr) {
            coverage_log_ = file_in_memory();
            handovers.push_back({coverage_log_.get(), Coverage::log_descriptor});
        }
        process_.emplace(command, handovers, cpus);
    } catch (const std::system_error& error) {
        throw InputError(error.what());
    }
}

const protocol::Hello& Backend::start() {
    if (!process_) start_on(launch_.cpus);
    return hello_;
}

void Backend::restart_on(int cpu) {
    stop();
    start_on({cpu});
}

void Backend::spread_threads() const {
    if (!process_ || launch_.cpus.empty()) return;
    std::vector<pid_t> threads;
    std::error_code gone;
    for (const auto& entry :
         std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process_->id()), gone)) {
        threads.push_back(std::stoi(entry.path().filename()));
    }
    // A lone thread may start others in each call, and they would inherit its one CPU.
    if (threads.size() < 2) return;
    for (std::size_t index = 0; index < threads.size(); ++index) {
        allow_only({&launch_.cpus[index % launch_.cpus.size()], 1}, threads[index]);
    }
}

void Backend::start_on(const std::vector<int>& cpus) {
    std::vector<std::string> command = launch_.emulator;
    std::optional<DebuggerSocket> debugger;
    if (launch_.debug && !command.empty()) {
        command.insert(command.end(), {"-g", debugger.emplace(launch_.program).path()});
    }
    if (coverage_ != nullptr)
        std::ranges::copy(coverage_->emulator_arguments(), std::back_inserter(command));
    command.push_back(launch_.program);
    command.insert(command.end(), launch_.arguments.begin(), launch_.arguments.end());
    spawn(command, cpus);
    hello_ = {};
    if (receive_message(hello_, seconds_to_start) == 0U) {
        throw InputError(fmt::format("{} did not start as a benchrvv backend: {}{}",
                                     launch_.program, reap().what(), note_on_extensions(launch_)));
    }
    require_compatible();
    if (launch_.debug && !debugger && process_) await_debugger(launch_.program, process_->id());
}

bool Backend::is_emulated() const {
    return !launch_.emulator.empty() ||
           (host_is_riscv ? !emulator_of_this_machine().empty() : hello_.vlen != 0);
}

void Backend::require_compatible() const {
    if (hello_.magic != protocol::magic) {
        throw InputError(fmt::format("{} is not a benchrvv backend", launch_.program));
    }
    if (hello_.version != BENCHRVV_PROTOCOL || hello_.problem_bytes != sizeof(Problem)) {
        throw InputError(fmt::format(
            "{} was built for backend protocol version {}, and this benchrvv speaks version "
            "{}: rebuild it against the library of this benchrvv",
            launch_.program, hello_.version, BENCHRVV_PROTOCOL));
    }
    if (hello_.needs_vectors && hello_.vlen == 0) {
        throw InputError(fmt::format(
            "this CPU has no RVV 1.0, which {} needs: use --backend=scalar, or set BENCHRVV_QEMU "
            "to a qemu-riscv64 to emulate one",
            launch_.program));
    }
}

Failure Backend::reap() {
    const int status = process_ ? process_->end() : 0;
    stop();
    // A backend reports these two signals in a message, so here they are the emulator's own.
    if (launch_.fragile_emulator && WIFSIGNALED(status) &&
        (WTERMSIG(status) == SIGABRT || WTERMSIG(status) == SIGSEGV)) {
        return emulator_crash();
    }
    if (WIFSIGNALED(status)) return killed_by(WTERMSIG(status));
    return {FailureKind::early_exit,
            fmt::format("the backend exited with status {}", WEXITSTATUS(status)), true};
}

Failure Backend::explain_signal(const Reply& reply) {
    if (launch_.fragile_emulator && reply.aborted_from_outside) return emulator_crash();
    if (reply.instruction) {
        const IllegalInstruction instruction{*reply.instruction, reply.vtype};
        std::string& explanation = explanations_[instruction];
        if (explanation.empty()) {
            explanation =
                explain(instruction, declared_extensions(launch_.program),
                        launch_.emulator.empty() ? nullptr : &launch_.extensions, launch_.limited);
        }
        return {FailureKind::illegal_instruction, "SIGILL: " + explanation, true};
    }
    has_overrun_array_ = !reply.text.str().empty();
    if (has_overrun_array_) {
        const bool write = reply.faulted_on_write;
        return {write ? FailureKind::out_of_bounds_write : FailureKind::out_of_bounds_read,
                fmt::format("the kernel {} {}", write ? "wrote" : "read", reply.text.str()), true};
    }
    const auto offset = static_cast<std::int64_t>(reply.fault_address - arena_address_);
    const auto stray_access = reply.signal == SIGSEGV
                                  ? memory_->explain_fault(offset, reply.faulted_on_write)
                                  : std::nullopt;
    return stray_access.value_or(killed_by(reply.signal));
}

const std::string& Backend::line_of(const Reply& reply) {
    const auto [known, is_new] = lines_.try_emplace(reply.trail);
    std::string& line = known->second;
    if (!is_new || !has_source_lines(launch_.program)) return line;
    line = innermost_line(launch_.program, {reply.trail.begin(), reply.trail.end()});
    if (line.empty() && reply.trail.front() != 0)
        line = only_line(launch_.program, launch_.tail_calls);
    return line;
}

Failure Backend::interrupt() {
    Reply reply;
    if (process_ && kill(process_->id(), SIGQUIT) == 0) receive_message(reply, seconds_to_quit);
    reap();
    const Failure hang(FailureKind::hang, fmt::format("no answer in {:.3g} s", timeout_));
    return {FailureKind::hang,
            fmt::format("{}; --timeout sets the limit", hang.at(line_of(reply)).what()), true};
}

Reply Backend::await_reply() {
    has_overrun_array_ = false;
    Reply reply;
    const auto size = receive_message(reply, timeout_);
    if (!size) throw interrupt();
    if (*size != sizeof reply) throw reap();
    switch (reply.outcome) {
        case Outcome::done:
        case Outcome::piece:
        case Outcome::unsupported:
            return reply;
        case Outcome::no_room:
            throw NoRoom("the backend cannot map the tensors");
        case Outcome::mapped:
            arena_address_ = reply.arena_address;
            return await_reply();
        case Outcome::register_clobbered:
            throw Failure(FailureKind::register_clobbered,
                          "the kernel did not preserve the register " + reply.text.str());
        case Outcome::rounding_mode_changed:
            throw Failure(FailureKind::rounding_mode_changed,
                          "the kernel did not restore the floating-point rounding mode");
        case Outcome::signal:
            reap();
            throw explain_signal(reply).at(line_of(reply));
        case Outcome::exception:
            reap();
            throw Failure(FailureKind::crash, "the backend threw: " + reply.text.str(), true);
    }
    throw reap();
}

std::string Backend::lay_out(Problem& problem) {
    start();
    send_message(protocol::Request{.command = protocol::Command::lay_out});
    send_message(problem);
    if (const Reply reply = await_reply(); reply.outcome == Outcome::unsupported)
        return reply.text.str();
    if (receive_message(problem, timeout_) != sizeof problem) throw reap();
    await_reply();
    return "";
}

Reply Backend::prepare(const Problem& problem) {
    start();
    custom_ = problem.custom ? std::make_unique<Problem>(problem) : nullptr;
    if (custom_) custom_->custom_part().runs_reference = launch_.runs_reference;
    send_message(protocol::Request{.command = protocol::Command::prepare});
    send_message(custom_ ? *custom_ : problem);
    return await_reply();
}

std::vector<std::string> Backend::plan() {
    send_message(protocol::Request{.command = protocol::Command::explain});
    std::stringstream text;
    for (Reply reply = await_reply(); reply.outcome == Outcome::piece; reply = await_reply()) {
        text << reply.text.str();
    }
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return lines;
}

void Backend::run_step(protocol::Command command, std::string_view option) {
    try {
        send_message(protocol::Request{.command = command, .placement = memory_->placement()});
        await_reply();
        memory_->inspect();
    } catch (const Failure& failure) {
        throw failure.blaming(option);
    }
}

Reply Backend::run_kernel(protocol::Request request) {
    request.placement = memory_->placement();
    if (!custom_) {
        send_message(request);
        return await_reply();
    }
    const Custom& custom = custom_->custom_part();
    if (custom.has_setup) {
        // Samples follow each other without staging, and the setup must not meet its own results.
        if (request.command == protocol::Command::time) memory_->restage();
        run_step(protocol::Command::set_up, "--setup");
        memory_->save_for_timing();
    }
    const InputWatch inputs(*custom_, *memory_);
    send_message(request);
    const Reply reply = await_reply();
    updated_ = inputs.check(launch_.runs_reference);
    if (custom.has_after) {
        memory_->inspect();
        run_step(protocol::Command::follow_up, "--after");
    }
    return reply;
}

double Backend::call(const protocol::Entry& entry) {
    const Reply reply = run_kernel({.command = protocol::Command::call, .entry = entry});
    was_exact_ = reply.was_exact;
    return reply.nanoseconds;
}

Reply Backend::sample(std::int64_t calls, bool cold_cache) {
    return run_kernel(
        {.command = protocol::Command::time, .cold_cache = cold_cache, .calls = calls});
}

}  // namespace benchrvv
