#include "driver/project/file.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "driver/error.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv::project {
namespace {

namespace fs = std::filesystem;
using cli::quote;

constexpr std::uintmax_t most_bytes = 4 << 20;

class FileReader {
public:
    FileReader(const fs::path& path, const Keys& keys) : path_(path), keys_(&keys) {}

    [[nodiscard]] File read() const {
        const toml::table top = parse();
        File file{.defaults = entries_of(top, false)};
        const toml::node* const kernels = top.get("kernel");
        if (kernels == nullptr) {
            throw InputError(path_.native() + ": it has no kernel; begin one with [kernel.NAME]");
        }
        require_table(*kernels, "kernel");
        for (const auto& [name, body] : in_order(*kernels->as_table())) {
            file.kernels.push_back(kernel_of(std::string(name->str()), *body, file.defaults));
        }
        return file;
    }

private:
    [[nodiscard]] std::string place(const toml::source_region& region) const {
        return fmt::format("{}:{}", path_.native(), region.begin.line);
    }

    [[noreturn]] void reject(const toml::source_region& region, std::string_view cause) const {
        throw InputError(fmt::format("{}: {}", place(region), cause));
    }

    [[nodiscard]] toml::table parse() const {
        if (fs::file_size(path_) > most_bytes) {
            throw InputError(fmt::format("{}: a project file may have at most {} MiB",
                                         path_.native(), most_bytes >> 20));
        }
        try {
            return toml::parse_file(path_.native());
        } catch (const toml::parse_error& error) {
            reject(error.source(), fmt::format("this is not valid TOML: {}", error.description()));
        }
    }

    /// toml++ sorts a table by its keys.
    static std::vector<std::pair<const toml::key*, const toml::node*>> in_order(
        const toml::table& table) {
        std::vector<std::pair<const toml::key*, const toml::node*>> members;
        for (const auto& [key, value] : table) members.emplace_back(&key, &value);
        std::ranges::sort(members, {}, [](const auto& member) {
            const toml::source_position start = member.first->source().begin;
            return std::pair(start.line, start.column);
        });
        return members;
    }

    void require_table(const toml::node& node, std::string_view name) const {
        if (node.is_table() && !node.as_table()->empty()) return;
        reject(node.source(), fmt::format("{} must be a table with keys; begin each kernel with "
                                          "[kernel.NAME], in single brackets",
                                          quote(name)));
    }

    [[nodiscard]] Kernel kernel_of(const std::string& name, const toml::node& body,
                                   const Entries& defaults) const {
        // `--kernel` must be able to name it, without a comma or a wildcard.
        const auto is_plain = [](char letter) {
            return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
                   std::string_view("_-.+").find(letter) != std::string::npos;
        };
        if (name.empty() || !std::ranges::all_of(name, is_plain)) {
            reject(body.source(),
                   quote(name) + ": a kernel's name has only letters, digits and _ - . +");
        }
        require_table(body, name);
        Kernel kernel{name, place(body.source()), entries_of(*body.as_table(), true)};
        for (const Entry& entry : std::views::reverse(defaults)) {
            if (find_entry(kernel.entries, entry.name) == nullptr)
                kernel.entries.insert(kernel.entries.begin(), entry);
        }
        return kernel;
    }

    [[nodiscard]] const Key& key_of(const toml::key& name, bool is_in_kernel) const {
        const auto found = keys_->find(name.str());
        if (found == keys_->end()) {
            std::vector<std::string_view> known{"kernel"};
            std::ranges::copy(std::views::keys(*keys_), std::back_inserter(known));
            const std::string hint = cli::suggestion(cli::without_prefix(name.str(), "--"), known);
            reject(name.source(),
                   fmt::format("unknown key {}{}", quote(name.str()),
                               hint.empty() ? "; docs/project.md lists the keys" : hint));
        }
        if (found->second.is_only_typed)
            reject(name.source(), fmt::format("--{} belongs on the command line", name.str()));
        if (is_in_kernel && found->second.role == Role::run) {
            reject(name.source(),
                   quote(name.str()) + " holds for the whole run: put it before the first kernel");
        }
        return found->second;
    }

    /// A long call may take several lines of the file, but an option has only one.
    [[nodiscard]] std::string on_one_line(const toml::value<std::string>& value) const {
        std::string text = value.get();
        if (text.find('\n', text.find("//")) != std::string::npos) {
            reject(value.source(),
                   "the lines of a value are joined, so write its comments as /* ... */");
        }
        std::ranges::replace_if(
            text, [](unsigned char letter) { return std::isspace(letter) != 0; }, ' ');
        return text;
    }

    [[nodiscard]] std::string text_of(const toml::node& value, std::string_view name,
                                      const Key& key) const {
        if (const auto* text = value.as_string()) return on_one_line(*text);
        if (key.takes_numbers && value.is_integer())
            return std::to_string(value.as_integer()->get());
        if (key.takes_numbers && value.is_floating_point())
            return cli::to_text(value.as_floating_point()->get());
        if (key.takes_booleans && value.is_boolean())
            return value.as_boolean()->get() ? "true" : "false";
        reject(
            value.source(),
            fmt::format("{} has a value of the wrong type ({}); write it as {} = {}", quote(name),
                        (std::ostringstream() << value.type()).str(), name, key.example));
    }

    [[nodiscard]] Entries entries_of(const toml::table& table, bool is_in_kernel) const {
        Entries entries;
        for (const auto& [name, value] : in_order(table)) {
            if (!is_in_kernel && name->str() == "kernel") continue;
            const Key& key = key_of(*name, is_in_kernel);
            Entry& entry = entries.emplace_back(
                Entry{std::string(name->str()), key.role, {}, place(name->source())});
            if (!value->is_array() || key.list == List::none) {
                entry.values = {text_of(*value, entry.name, key)};
                continue;
            }
            for (const toml::node& element : *value->as_array())
                entry.values.push_back(text_of(element, entry.name, key));
            if (key.list == List::one_word) entry.values = {cli::join(entry.values, ",")};
        }
        return entries;
    }

    fs::path path_;
    const Keys* keys_;
};

}  // namespace

File read_file(const fs::path& path, const Keys& keys) {
    return FileReader(path, keys).read();
}

const Entry* find_entry(const Entries& entries, std::string_view name) {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    return found == entries.end() ? nullptr : &*found;
}

}  // namespace benchrvv::project
