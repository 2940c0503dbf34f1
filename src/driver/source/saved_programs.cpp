#include "driver/source/saved_programs.hpp"

#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "driver/error.hpp"
#include "driver/json.hpp"
#include "driver/shell.hpp"
#include "driver/source/compiler.hpp"

namespace benchrvv::source {
namespace {

/// It has an entry for each variant, under the options that build it.
constexpr std::string_view index_file = "programs.json";

Json read_index(const std::filesystem::path& folder) {
    return Json::parse(contents_of(folder / index_file), nullptr, false);
}

}  // namespace

void save_programs(const std::filesystem::path& folder, std::span<const Build> builds) {
    Json index = read_index(folder);
    if (!index.is_object()) index = Json::object();
    // The name of a program is a hash of its bytes.
    const auto saved = [&](Words command) {
        if (command.empty()) return command;
        const std::filesystem::path program = command.front();
        copy_file(program, folder / program.filename(),
                  std::filesystem::copy_options::overwrite_existing);
        command.front() = program.filename();
        return command;
    };
    try {
        create_directories(folder);
        for (const Build& build : builds) {
            for (const Variant& variant : build.variants) {
                index.erase(shell_line(variant.words));
                if (!variant.error.empty()) continue;
                index[shell_line(variant.words)] = {
                    {"command", saved(joined({variant.program}, variant.arguments))},
                    {"fenced_copy", saved(variant.fenced_copy)},
                    {"counts", variant.code.thresholds.counts},
                    {"bytes", variant.code.thresholds.bytes}};
            }
        }
    } catch (const std::filesystem::filesystem_error& error) {
        throw InputError(fmt::format("--save-programs cannot write to {}: {}", folder.native(),
                                     error.code().message()));
    }
    std::ofstream file(folder / index_file);
    if (!(file << index.dump(1, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush))
        throw InputError("--save-programs cannot write " + (folder / index_file).native());
}

std::vector<Build> load_programs(const std::filesystem::path& folder,
                                 std::span<const Order> orders) {
    const Json index = read_index(folder);
    const std::string refusal =
        fmt::format("--programs: {} is no folder that --save-programs has made", folder.native());
    if (!index.is_object()) throw InputError(refusal);
    const auto found = [&](Words command) {
        if (!command.empty()) command.front() = absolute(folder / command.front());
        return command;
    };
    std::vector<Build> builds;
    for (const Order& order : orders) {
        for (Variant& variant : builds.emplace_back(Build{variants_of(order.options)}).variants) {
            const auto entry = index.find(shell_line(variant.words));
            if (entry == index.end()) {
                variant.error =
                    fmt::format("{} has no program that was saved with just these options: {}",
                                folder.native(), shell_line(variant.words));
                continue;
            }
            try {
                const Words command = found(entry->at("command"));
                if (command.empty() || !std::filesystem::is_regular_file(command.front()))
                    throw InputError(refusal);
                variant.program = command.front();
                variant.arguments.assign(command.begin() + 1, command.end());
                variant.fenced_copy = found(entry->at("fenced_copy"));
                entry->at("counts").get_to(variant.code.thresholds.counts);
                entry->at("bytes").get_to(variant.code.thresholds.bytes);
            } catch (const Json::exception&) {
                throw InputError(refusal);
            }
        }
    }
    return builds;
}

}  // namespace benchrvv::source
