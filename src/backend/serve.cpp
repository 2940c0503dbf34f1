#include <benchrvv/backend.hpp>

#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <cfenv>
#include <csignal>
#include <cstdio>
#include <exception>
#include <memory>

#include "backend/clock.hpp"
#include "backend/fatal_signals.hpp"
#include "backend/guarded_arena.hpp"
#include "backend/guarded_call.hpp"
#include "backend/needs_quantization.hpp"
#include "backend/protocol.hpp"
#include "backend/sampler.hpp"

namespace benchrvv {
namespace {

using protocol::Outcome;
using protocol::Reply;
using protocol::Text;

#ifdef __clang__
constexpr std::string_view compiler = __VERSION__;
#else
constexpr std::string_view compiler = "GCC " __VERSION__;
#endif

template <class Message>
bool send_message(const Message& message) {
    return send(protocol::socket_descriptor, &message, sizeof message, MSG_NOSIGNAL) ==
           sizeof message;
}

template <class Message>
bool receive_message(Message& message) {
    return TEMP_FAILURE_RETRY(recv(protocol::socket_descriptor, &message, sizeof message, 0)) ==
           sizeof message;
}

class Server {
public:
    Server(const std::function<Kernel(const Problem&)>& prepare, bool has_vectors,
           const BackendTraits& traits)
        : prepare_(prepare), has_vectors_(has_vectors), traits_(traits) {}

    [[nodiscard]] const Sampler& sampler() const { return sampler_; }

    Reply answer(const protocol::Request& request) {
        if (request.command == protocol::Command::prepare) return prepare();
        if (request.command == protocol::Command::explain) return explain();
        if (request.command == protocol::Command::lay_out) return lay_out();
        const std::byte* const previous = arena_.base();
        const std::optional<Buffers> buffers = arena_.arrange(request.placement);
        if (!buffers) return {.outcome = Outcome::no_room};
        if (arena_.base() != previous) {
            send_message(Reply{.outcome = Outcome::mapped,
                               .arena_address = reinterpret_cast<std::uintptr_t>(arena_.base())});
        }
        if (request.command == protocol::Command::call) {
            return guarded_call(kernel_, *buffers, has_vectors_, request.entry);
        }
        if (request.command == protocol::Command::set_up)
            return run_untimed(kernel_.set_up, *buffers);
        if (request.command == protocol::Command::follow_up)
            return run_untimed(kernel_.follow_up, *buffers);
        return sampler_.sample(kernel_, *buffers, arena_.base(), request);
    }

private:
    static Reply run_untimed(const std::function<void(const Buffers&)>& step,
                             const Buffers& buffers) {
        // As in a guarded call, this makes QEMU's floating point faster.
        std::feraiseexcept(FE_INEXACT);
        step(buffers);
        return {};
    }

    /// The problem goes back between two replies.
    Reply lay_out() {
        const auto problem = std::make_unique<Problem>();
        if (!receive_message(*problem)) return {.outcome = Outcome::exception};
        const std::string obstacle = traits_.lay_out
                                         ? traits_.lay_out(*problem)
                                         : "--custom is for kernels that are built from --source";
        if (!obstacle.empty())
            return {.outcome = Outcome::unsupported,
                    .text = Text("Case not supported: " + obstacle)};
        send_message(Reply{.outcome = Outcome::piece});
        send_message(*problem);
        return {};
    }

    Reply prepare() {
        // The old kernel may refer to the old problem.
        kernel_ = {};
        sampler_.forget_overhead();
        if (!receive_message(*problem_)) return {.outcome = Outcome::exception};
        const auto needs_trait = [&](const auto& operation) {
            return needs_quantization(*problem_, operation);
        };
        if (!traits_.quantization && std::visit(needs_trait, problem_->operation)) {
            return {.outcome = Outcome::unsupported,
                    .text = Text("Case not supported: it is quantized or converts, and the backend "
                                 "does not pass {.quantization = true} to serve")};
        }
        const Stopwatch stopwatch;
        kernel_ = prepare_(*problem_);
        return {.outcome = kernel_ ? Outcome::done : Outcome::unsupported,
                .text = Text(kernel_.description),
                .nanoseconds = stopwatch.nanoseconds()};
    }

    [[nodiscard]] Reply explain() const {
        const std::string plan = kernel_.explain ? kernel_.explain() : "";
        for (std::size_t sent = 0; sent < plan.size(); sent += sizeof(Text)) {
            send_message(Reply{.outcome = Outcome::piece,
                               .text = Text(std::string_view(plan).substr(sent))});
        }
        return {};
    }

    const std::function<Kernel(const Problem&)>& prepare_;
    bool has_vectors_;
    const BackendTraits& traits_;
    std::unique_ptr<Problem> problem_ = std::make_unique<Problem>();
    Kernel kernel_;
    GuardedArena arena_;
    Sampler sampler_;
};

}  // namespace

int serve(const std::function<Kernel(const Problem&)>& prepare, BackendTraits traits) {
    // The driver arranges this for its child; here it also covers a backend behind a wrapper.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (traits.compiler.empty()) traits.compiler = compiler;
    const Processor processor = probe_processor();
    Server server(prepare, processor.vlen != 0, traits);
    if (!send_message(protocol::Hello{.magic = protocol::magic,
                                      .version = BENCHRVV_PROTOCOL,
                                      .problem_bytes = sizeof(Problem),
                                      .vlen = processor.vlen,
                                      .needs_vectors = traits.needs_vectors,
                                      .computes = traits.computes,
                                      .cpu = sched_getcpu(),
                                      .compiler = Text(traits.compiler),
                                      .counters = Text(server.sampler().counters())})) {
        std::fputs("This program is a backend. Run it as: benchrvv --backend=PATH ...\n", stderr);
        return 2;
    }
    report_fatal_signals(processor.vlen != 0);

    protocol::Request request;
    while (receive_message(request)) {
        Reply reply;
        try {
            reply = server.answer(request);
        } catch (const std::exception& error) {
            reply = {.outcome = Outcome::exception, .text = Text(error.what())};
        }
        // What a kernel printed belongs beside its case, and the driver may kill us at any time.
        std::fflush(stdout);
        send_message(reply);
    }
    return 0;
}

}  // namespace benchrvv
