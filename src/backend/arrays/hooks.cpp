#include "backend/arrays/hooks.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "backend/arrays/layout.hpp"
#include "backend/arrays/state.hpp"

namespace benchrvv::arrays {
namespace {

/// The usual limit of a process.
constexpr std::size_t stack_bytes = std::size_t{8} << 20;

std::byte* new_stack() {
    void* const plot = mmap(nullptr, plot_bytes(stack_bytes), PROT_NONE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (plot == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
    std::byte* const stack = static_cast<std::byte*>(plot) + fence_bytes;
    mprotect(stack, stack_bytes, PROT_READ | PROT_WRITE);
    return stack;
}

/// This only jumps on, so the kernel's own frame ends at the fence.
void enter_kernel(const decltype(Kernel::run)* run, const Buffers* buffers) {
    (*run)(*buffers);
}

void run_on(std::byte* stack, const decltype(Kernel::run)& run, const Buffers& buffers) {
    ucontext_t caller{};
    ucontext_t callee{};
    getcontext(&callee);
    callee.uc_stack = {.ss_sp = stack, .ss_size = stack_bytes};
    callee.uc_link = &caller;
    makecontext(&callee, reinterpret_cast<void (*)()>(enter_kernel), 2, &run, &buffers);
    swapcontext(&caller, &callee);
}

void end_call() {
    state().is_in_call = false;
    const std::scoped_lock lock(state().mutex);
    // A thread of the kernel's may live on, with its arrays.
    state().fences.remove_if([](const Array& array) {
        return array.storage == Storage::freed || array.thread == pthread_self();
    });
    for (const Array& array : state().fences.all()) array.inspect();
}

}  // namespace

void fence_statics(int count, char** arguments) {
    for (int index = 2; index + 3 < count; index += 4) {
        std::uintptr_t address = std::stoul(arguments[index]);
        if (std::string_view(arguments[index + 2]) == "thread")
            address += reinterpret_cast<std::uintptr_t>(__builtin_thread_pointer());
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        state().fences.adopt({reinterpret_cast<std::byte*>(address),
                              std::stoul(arguments[index + 1]), arguments[index + 3]});
    }
}

Kernel fenced(Kernel kernel) {
    if (!kernel) return kernel;
    if (state().stack == nullptr) state().stack = new_stack();
    kernel.run = [run = std::move(kernel.run)](const Buffers& buffers) {
        state().is_in_call = true;
        run_on(state().stack, run, buffers);
        end_call();
    };
    return kernel;
}

protocol::Text locate(std::uintptr_t address) {
    const auto is_within = [&](const std::byte* start, std::size_t bytes) {
        return address - reinterpret_cast<std::uintptr_t>(start) < bytes;
    };
    for (const Array& array : state().fences.all()) {
        if (is_within(array.plot(), plot_bytes(array.bytes)))
            return array.locate(reinterpret_cast<std::byte*>(address));  // NOLINT(*-int-to-ptr)
    }
    const bool is_above_stack =
        state().stack != nullptr && is_within(state().stack + stack_bytes, fence_bytes);
    return protocol::Text(is_above_stack ? "past the end of its stack frame" : "");
}

/// The code that GCC made calls this when the canary in a frame has changed.
[[noreturn]] void report_wrecked_frame() asm("__wrap___stack_chk_fail");

void report_wrecked_frame() {
    report_write(protocol::Text("past the end of an array on the stack"));
}

/// The code that clang made asks this where to keep a local variable whose address it takes.
/// Two live variables never have one home, so there is no need to tell when one ends.
extern "C" void* benchrvv_stack_array(void* home, std::size_t bytes, std::size_t alignment,
                                      const char* description) {
    if (!state().is_in_call) return home;
    const std::scoped_lock lock(state().mutex);
    Fences& fences = state().fences;
    for (const Array& array : fences.all()) {
        if (array.home == home && array.description == description && array.bytes == bytes)
            return array.start;
    }
    const pthread_t thread = pthread_self();
    if (fences.is_full()) {
        // The stack grows down, so the variable's instances below this one have ended.
        fences.remove_if([&](const Array& array) {
            return array.description == description && array.thread == thread && array.home < home;
        });
    }
    void* const start =
        fences.place({nullptr, bytes, description, Storage::stack, home, thread}, alignment);
    return start == nullptr ? home : start;
}

}  // namespace benchrvv::arrays
