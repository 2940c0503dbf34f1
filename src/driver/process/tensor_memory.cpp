#include "driver/process/tensor_memory.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

#include <fmt/format.h>

namespace benchrvv {
namespace {

using protocol::guard_bytes;

// Memory up to this size stays mapped between cases: fresh pages cost more than most checks.
constexpr std::int64_t kept_bytes = std::int64_t{32} << 20;
// Of a gap of gigabytes, only this much at each end holds canaries, so the rest stays unallocated.
constexpr std::int64_t canary_reach = 4096;
constexpr std::int64_t cache_line = 64;
constexpr std::int64_t stagger_bytes = 5 * cache_line;

std::int64_t round_up(std::int64_t value, std::int64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

std::int64_t capacity_of(const Mapping& mapping) {
    return mapping ? mapping.get_deleter().bytes : 0;
}

/// The offset of the first byte that is not `value`.
std::optional<std::int64_t> first_other(const std::byte* bytes, std::int64_t size,
                                        std::byte value) {
    if (size == 0 || (bytes[0] == value && std::memcmp(bytes, bytes + 1, size - 1) == 0)) return {};
    return std::find_if(bytes, bytes + size, [&](std::byte byte) { return byte != value; }) - bytes;
}

}  // namespace

TensorMemory::TensorMemory() : file_(checked(memfd_create("tensors", MFD_CLOEXEC), "memfd")) {}

std::vector<TensorMemory::Region> TensorMemory::regions_of(const Problem& problem) {
    std::vector<Region> regions;
    for (const Argument argument : problem.arguments()) {
        if (problem.in_place && argument == problem.main_input()) continue;
        const Tensor& tensor = problem.tensors[argument];
        Region& region =
            regions.emplace_back(Region{argument, {}, ByteRuns(tensor), tensor.bytes()});
        if (problem.reads(argument)) region.source = argument;
        if (problem.in_place && argument == problem.main_output()) {
            region.source = problem.main_input();
        }
    }
    return regions;
}

std::int64_t TensorMemory::bytes_needed(const Problem& problem, bool for_timing) {
    std::int64_t total = 0;
    for (const Region& region : regions_of(problem)) {
        const double sparse = static_cast<double>(region.runs.count()) *
                              static_cast<double>(region.runs.length() + 4 * canary_reach);
        const auto touched =
            static_cast<std::int64_t>(std::min(static_cast<double>(region.bytes), sparse));
        const bool restored = for_timing && region.source && problem.writes(region.argument);
        total += (restored ? 2 * region.bytes : touched) + (region.source ? touched : 0);
    }
    return total;
}

const Buffers& TensorMemory::reserve(const Problem& problem) {
    problem_ = &problem;
    regions_ = regions_of(problem);
    PerArgument<std::int64_t> offsets;
    std::int64_t end = 0;
    for (const Argument argument : problem.arguments()) {
        offsets[argument] = end;
        if (problem.reads(argument)) end += round_up(problem.tensors[argument].bytes(), cache_line);
    }
    if (end >= capacity_of(private_)) {
        // The old addresses may be needed for the new ones.
        private_.reset();
        private_ = map_memory(std::max(end, kept_bytes));
    }

    inputs_ = {};
    for (const Argument argument : problem.arguments()) {
        if (problem.reads(argument)) inputs_[argument] = private_.get() + offsets[argument];
    }
    // In place, an output that the kernel reads is the input.
    if (problem.in_place && problem.reads(problem.main_output())) {
        inputs_[problem.main_output()] = inputs_[problem.main_input()];
    }
    return inputs_;
}

void TensorMemory::lay_out(const Staging& staging) {
    const std::int64_t page = getpagesize();
    placement_ = {};
    std::int64_t end = 0;
    const auto add_guard = [&] {
        placement_.guards.at(placement_.guard_count++) = end;
        end += guard_bytes;
    };
    add_guard();
    for (Region& region : regions_) {
        const Custom::Buffer declared = problem_->declared(region.argument);
        const std::int64_t element = declared.alignment;
        const std::int64_t readable = round_up(region.bytes + declared.slack, element);
        const std::int64_t index = placement_.guard_count - 1;
        // The spare page lets a buffer move from call to call while its guards stay.
        const std::int64_t fixed_lead = staging.offset ? *staging.offset * element
                                        : staging.for_timing
                                            ? round_up(index * stagger_bytes, element)
                                            : 0;
        const std::int64_t space = round_up(fixed_lead + readable, page) + page;
        std::int64_t lead = fixed_lead;
        if (staging.offset || staging.for_timing) {
            if (staging.position == Position::staggered) lead += page;
        } else if (staging.position == Position::at_end) {
            lead = space - readable;
        } else if (staging.position == Position::staggered) {
            lead = index * element % page;
        }
        region.space_begin = end;
        region.start = end + lead;
        region.space_end = end += space;
        // Each buffer has its own canary, or a copy of one buffer's gaps to another would pass.
        region.canary = std::byte((staging.other_poison ? 0x11 : 0x81) + placement_.guard_count);
        // Bytes that may be read must spoil a result that takes them in: they are NaN, or huge.
        if (declared.slack > 0) region.canary = std::byte(staging.other_poison ? 0x7B : 0xFF);
        add_guard();

        if (staging.locks_inputs && problem_->access[region.argument] == Access::read)
            placement_.locked |= std::uint64_t{1} << index;
        placement_.buffers[region.argument] = region.start;
        if (region.source) placement_.buffers[*region.source] = region.start;
        if (staging.for_timing &&
            (declared.is_updated || (region.source && problem_->writes(region.argument)))) {
            placement_.restorations.at(placement_.restoration_count++) = {.to = region.start,
                                                                          .bytes = region.bytes};
        }
    }
    for (protocol::Restoration& restoration : placement_.restorations) {
        restoration.from = end;
        end += restoration.bytes;
    }
    placement_.eviction_from = end;
    end += placement_.eviction_bytes = staging.eviction_bytes;

    if (end > capacity_of(shared_)) {
        const std::int64_t bytes = round_up(end, kept_bytes);
        shared_.reset();
        if (ftruncate(file_.get(), bytes) != 0) throw NoRoom("the shared memory cannot grow");
        shared_ = map_memory(bytes, file_.get());
    }
    placement_.arena_bytes = capacity_of(shared_);
    std::ranges::transform(
        placement_.buffers.values, shared_buffers_.values.begin(),
        [&](std::int64_t start) { return start == 0 ? nullptr : &shared_[start]; });
}

/// Calls `visit(offset, size)` for each stretch of the arena around and between a region's runs.
template <class Visit>
void TensorMemory::for_each_canary(const Region& region, Visit visit) {
    std::int64_t begin = region.space_begin;
    const auto visit_until = [&](std::int64_t end) {
        if (end - begin > 2 * canary_reach) {
            visit(begin, canary_reach);
            begin = end - canary_reach;
        }
        visit(begin, end - begin);
    };
    region.runs.for_each([&](std::int64_t run) {
        visit_until(region.start + run);
        begin = region.start + run + region.runs.length();
    });
    visit_until(region.space_end);
}

void TensorMemory::stage(const Staging& staging) {
    lay_out(staging);
    staging_ = staging;
    restage();
}

void TensorMemory::restage() const {
    for (const Region& region : regions_) {
        for_each_canary(region, [&](std::int64_t offset, std::int64_t size) {
            std::fill_n(&shared_[offset], size, region.canary);
        });
        region.runs.for_each([&](std::int64_t run) {
            std::byte* const bytes = &shared_[region.start + run];
            if (region.source) {
                std::memcpy(bytes, static_cast<std::byte*>(inputs_[*region.source]) + run,
                            region.runs.length());
            } else {
                std::fill_n(bytes, region.runs.length(), staging_.poison());
            }
        });
    }
    save_for_timing();
}

void TensorMemory::save_for_timing() const {
    for (const auto& [from, to, bytes] : placement_.restorations)
        std::copy_n(shared_.get() + to, bytes, shared_.get() + from);
}

std::string TensorMemory::locate(const Region& region, std::int64_t offset) const {
    const std::string name = problem_->name(region.argument);
    const std::int64_t inside = offset - region.start;
    if (inside < 0) return fmt::format("{} bytes before the start of {}", -inside, name);
    if (inside == region.bytes) return "just past the end of " + name;
    if (inside > region.bytes) {
        return fmt::format("{} bytes past the end of {}", inside - region.bytes, name);
    }
    return fmt::format("at byte {} of {}", inside, name);
}

void TensorMemory::inspect() const {
    for (const Region& region : regions_) {
        for_each_canary(region, [&](std::int64_t offset, std::int64_t size) {
            const auto damage = first_other(&shared_[offset], size, region.canary);
            if (!damage) return;
            const std::int64_t place = offset + *damage;
            const bool in_gap = place >= region.start && place < region.start + region.bytes;
            throw Failure(in_gap ? FailureKind::gap_written : FailureKind::out_of_bounds_write,
                          fmt::format("the kernel wrote {}{}", locate(region, place),
                                      in_gap ? ", in a gap between rows" : ""));
        });
        // The statements around a custom call may change its inputs, so `InputWatch` watches those.
        if (problem_->writes(region.argument) || problem_->custom) continue;
        region.runs.for_each([&](std::int64_t run) {
            const std::byte* const now = &shared_[region.start + run];
            const std::byte* const before = static_cast<std::byte*>(inputs_[region.argument]) + run;
            if (std::memcmp(now, before, region.runs.length()) == 0) return;
            const std::byte* const place =
                std::mismatch(now, now + region.runs.length(), before).first;
            throw Failure(FailureKind::input_modified,
                          "the kernel changed an input " + locate(region, place - shared_.get()));
        });
    }
}

std::size_t TensorMemory::fingerprint() const {
    std::size_t hash = 0;
    for (const Region& region : regions_) {
        if (!problem_->writes(region.argument)) continue;
        region.runs.for_each([&](std::int64_t run) {
            const std::string_view bytes(reinterpret_cast<char*>(&shared_[region.start + run]),
                                         region.runs.length());
            hash = hash * 0x9E37'79B9'7F4A'7C15 + std::hash<std::string_view>()(bytes);
        });
    }
    return hash;
}

void TensorMemory::release() {
    if (capacity_of(private_) > kept_bytes) private_.reset();
    if (!shared_ || capacity_of(shared_) > kept_bytes) {
        shared_.reset();
        checked(ftruncate(file_.get(), 0), "cannot free the shared memory");
    }
}

std::optional<Failure> TensorMemory::explain_fault(std::int64_t offset, bool write) const {
    for (const Region& region : regions_) {
        // Neighbours share a guard; the nearer half of it belongs to each.
        if (offset >= region.space_begin - guard_bytes / 2 &&
            offset < region.space_end + guard_bytes / 2) {
            return Failure(
                write ? FailureKind::out_of_bounds_write : FailureKind::out_of_bounds_read,
                fmt::format("SIGSEGV: the kernel {} {}", write ? "wrote" : "read",
                            locate(region, offset)),
                true);
        }
    }
    return {};
}

}  // namespace benchrvv
