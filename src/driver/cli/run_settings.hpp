// Gathers the options that hold for a whole run, and sees to it that none is misread: one that
// stands between descriptors, or one that would silently replace another.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/cli/option_table.hpp"
#include "driver/cli/tokens.hpp"

namespace benchrvv::cli {

class RunSettings {
public:
    /// Throws std::invalid_argument if it clashes with an earlier one.
    void add(const Token& token, Setting setting);
    /// Call this at each descriptor. Throws InputError if an option since the last one would change
    /// the cases before it. In benchdnn it would leave those alone.
    void pass_descriptor();

    [[nodiscard]] std::vector<Setting> all() const;
    /// Where an option was given a value; null if it was not.
    [[nodiscard]] const Token* origin_of(std::string_view option) const;

private:
    struct Use {
        Setting setting;
        Token token;
        std::int64_t descriptors_before = 0;
    };

    [[nodiscard]] const Use* first_use(std::string_view option) const;
    [[nodiscard]] bool only_adds_target(const Use& use) const;
    [[nodiscard]] bool changes_earlier_cases(const Use& use) const;
    void replace(Use& earlier, Use use) const;

    std::vector<Use> uses_;
    std::int64_t descriptors_ = 0;
    /// An option that is an error if another descriptor follows.
    std::optional<Token> misplaced_;
};

}  // namespace benchrvv::cli
