#include "kernels/pipeline/sweep.hpp"

#include <algorithm>

#include "kernels/planner.hpp"

namespace benchrvv::pipeline {

Sweep::Sweep(const Machine& machine, const Operation& operation,
             std::span<const std::int64_t> sizes, std::span<const View* const> views)
    : machine_(machine), operation_(operation), views_(views) {
    axes_.reserve(sizes.size());
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        if (views[0]->strides[index] == 0) continue;
        Axis& axis = axes_.emplace_back(Axis{sizes[index]});
        std::ranges::transform(views, axis.strides.begin(),
                               [&](const View* view) { return view->strides[index]; });
    }
    merge_axes(axes_);
    if (axes_.empty()) axes_.emplace_back();
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) try_lanes_along(axis);
}

bool Sweep::is_flat() const {
    return axes_.size() == 1 && std::ranges::max(axes_[0].strides) <= 1 && cost() != impossible;
}

bool Sweep::takes(const Variant& variant, const Axis& lanes, const Axis& strips) const {
    for (std::size_t stream = 0; stream < views_.size(); ++stream) {
        const Form form = variant.forms[stream];
        if (form == Form::held && strips.strides[stream] != 0) return false;
        if (lanes.size == 1 || form == Form::strided || form == Form::address) continue;
        if (lanes.strides[stream] != (form == Form::scalar ? 0 : 1)) return false;
    }
    return true;
}

float Sweep::strip_cost(const Variant& variant) const {
    const auto lmul = static_cast<float>(variant.lmul);
    float cost = 2 + lmul * operation_.weight;
    for (std::size_t stream = 0; stream < views_.size(); ++stream) {
        const Form form = variant.forms[stream];
        if (form == Form::dense) {
            cost += std::max(lmul * static_cast<float>(views_[stream]->element_bytes) / 2, 3.0F);
        } else if (form == Form::scalar) {
            cost += 1;
        } else if (form != Form::held) {
            cost += static_cast<float>(machine_.lanes(variant));
        }
    }
    return cost;
}

Sweep::Part Sweep::cheapest(const Axis& lanes, std::vector<Axis> others) const {
    merge_axes(others);
    if (others.empty()) others.emplace_back();
    float strips = 1;
    for (const Axis& axis : others) strips *= static_cast<float>(axis.size);
    Part best{.cost = impossible, .lanes = lanes};
    auto along = others.begin();
    for (const Variant& variant : operation_.variants) {
        if (machine_.lanes(variant) < lanes.size) break;
        for (auto axis = others.begin(); axis != others.end(); ++axis) {
            if (!takes(variant, lanes, *axis)) continue;
            // Prefetchers like the order of storage.
            const float disorder = axis == others.begin() ? 1 : 1.05F;
            const float cost = strips * disorder *
                               (strip_cost(variant) + call_cost / static_cast<float>(axis->size));
            if (cost < best.cost) {
                best.cost = cost;
                best.variant = &variant;
                along = axis;
            }
        }
    }
    best.strips = *along;
    others.erase(along);
    best.calls = std::move(others);
    return best;
}

void Sweep::try_lanes_along(std::size_t axis) {
    const Axis& row = axes_[axis];
    const auto widest = std::ranges::find_if(
        operation_.variants, [&](const Variant& variant) { return takes(variant, row, {}); });
    if (widest == operation_.variants.end()) return;
    const std::int64_t width = std::min(machine_.lanes(*widest), row.size);
    const std::int64_t left = row.size % width;

    std::vector<Axis> others = axes_;
    others[axis].size = 1;
    Part tail = left == 0 ? Part{} : cheapest({left, row.strides}, others);
    tail.first_lane = row.size - left;
    others[axis].size = row.size / width;
    for (std::int64_t& stride : others[axis].strides) stride *= width;
    Part body = cheapest({width, row.strides}, std::move(others));
    if (body.cost + tail.cost < cost()) {
        body_ = std::move(body);
        tail_ = std::move(tail);
    }
}

void Sweep::append_calls(std::vector<Call>& calls) const {
    for (const Part* part : {&body_, &tail_}) {
        if (part->variant == nullptr) continue;
        PerStream offsets = part->lanes.strides;
        for (std::int64_t& offset : offsets) offset *= part->first_lane;
        append_calls(*part, part->calls.size(), offsets, calls);
    }
}

void Sweep::append_calls(const Part& part, std::size_t depth, PerStream offsets,
                         std::vector<Call>& calls) const {
    if (depth > 0) {
        const Axis& axis = part.calls[depth - 1];
        for (std::int64_t index = 0; index < axis.size; ++index) {
            append_calls(part, depth - 1, offsets, calls);
            std::ranges::transform(offsets, axis.strides, offsets.begin(), std::plus());
        }
        return;
    }
    Call& call = calls.emplace_back(Call{part.variant->loop, operation_.constants.data(),
                                         static_cast<std::size_t>(part.lanes.size),
                                         static_cast<std::size_t>(part.strips.size)});
    for (std::size_t stream = 0; stream < views_.size(); ++stream) {
        const View& view = *views_[stream];
        call.streams[stream] = {view.slot, view.offset + offsets[stream] * view.element_bytes,
                                part.strips.strides[stream] * view.element_bytes,
                                part.lanes.strides[stream]};
    }
}

}  // namespace benchrvv::pipeline
