#include "driver/cli/typed_promises.hpp"

#include "driver/grammar/contract_text.hpp"
#include "driver/grammar/tier.hpp"

namespace benchrvv::cli {

void TypedPromises::set_contract(const Token& token, const Setting& setting, State& state) {
    const auto change = [&](UserContract& contract) {
        if (setting.name == "accept") {
            contract.acceptance = parse_acceptance(setting.value);
        } else {
            contract.range = parse_range(setting.value);
        }
    };
    change(state.contract);
    if (!token.file.empty()) return;
    change(for_driver_.contract);
    if (state.family == nullptr) change(for_run_.contract);
}

void TypedPromises::set_tiers(std::string_view list, const State& state) {
    for_driver_.tiers = tier_axis().axis.parse_list(list);
    if (state.family == nullptr) for_run_.tiers = for_driver_.tiers;
}

std::vector<std::string> TypedPromises::restore(const Token& cause, State& state) {
    std::vector<std::string> ended;
    if (cause.file.empty()) {
        if (options_of(for_driver_.contract) != options_of(for_run_.contract)) {
            ended = {"accept", "range"};
        }
        if (for_driver_.tiers != for_run_.tiers) ended.emplace_back(tier_option);
        for_driver_ = for_run_;
    }
    state.contract = for_driver_.contract;
    for (std::size_t axis = 0; for_driver_.tiers && axis < state.lists.size(); ++axis) {
        if (state.family->axes()[axis].name == tier_option) state.lists[axis] = for_driver_.tiers;
    }
    return ended;
}

}  // namespace benchrvv::cli
