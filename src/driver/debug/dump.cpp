#include "driver/debug/dump.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <fstream>
#include <map>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/families/rules.hpp"
#include "reference/format.hpp"
#include "reference/reference.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

namespace fs = std::filesystem;
using namespace reference;

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view description_file = "case.txt";

void write_file(const fs::path& path, std::string_view first, std::string_view second) {
    std::ofstream file(path, std::ios::binary);
    file << first << second;
    file.close();
    if (!file)
        throw std::system_error(errno, std::generic_category(), "cannot write " + path.native());
}

/// One tensor in the order of inline values, so that the file can be given back as an input.
class NumpyArray {
public:
    NumpyArray(const Problem& problem, Argument argument)
        : type_(problem.tensors[argument].type),
          order_(rules_of(problem).value_order(problem, argument)),
          bytes_(order_.tensor().elements() * width(), '\0') {}

    void put(const Box& box, const PerElement<std::uint32_t>& bits) {
        const std::int64_t first = order_.first(box);
        const auto distances = order_.distances(box);
        for (std::size_t index = 0; index < distances.size(); ++index) {
            const std::uint32_t element = bits[index] << (type_ == DataType::bf16 ? 16 : 0);
            std::memcpy(&bytes_[(first + distances[index]) * width()], &element, width());
        }
    }

    void put(const Box& box, const PerElement<double>& values) {
        if (!is_supported(type_))
            return store(type_, &bytes_[box.origin[0] * width()],
                         std::span(values).first(box.size()));
        PerElement<std::uint32_t> bits;
        std::transform(values.begin(), values.begin() + box.size(), bits.begin(),
                       [&](double value) { return encode(type_, value); });
        put(box, bits);
    }

    /// The elements of a custom buffer, whose type may have more bits than those of a box.
    void put(std::int64_t first, std::string_view elements) {
        bytes_.replace(first * width(), elements.size(), elements);
    }

    void save(const fs::path& path) const {
        const char kind = !is_integer(type_) ? 'f' : name_of(type_).starts_with('u') ? 'u' : 'i';
        std::string header =
            fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({},), }}", kind,
                        width(), fmt::join(shape(), ", "));
        // The magic, version 1.0 and the header's length. The data starts at a multiple of 64.
        std::string start("\x93NUMPY\x01\x00--", 10);
        header.append(63 - (start.size() + header.size()) % 64, ' ').push_back('\n');
        const auto length = static_cast<std::uint16_t>(header.size());
        std::memcpy(&start[8], &length, sizeof length);
        write_file(path, start + header, bytes_);
    }

private:
    /// NumPy has no bf16, so that is widened to f32.
    [[nodiscard]] std::int64_t width() const {
        return type_ == DataType::bf16 ? 4 : size_of(type_);
    }

    [[nodiscard]] Shape shape() const {
        const Tensor& layout = order_.tensor();
        if (layout.block_count > 0) return {layout.elements()};
        if (layout == logical_indices(layout)) return layout.shape();
        Shape sizes;
        for (const int dimension : layout.storage_order()) sizes.push_back(layout.sizes[dimension]);
        return sizes;
    }

    DataType type_;
    Locator order_;
    std::string bytes_;
};

bool is_dumped_array(const std::string& name, const std::vector<std::string>& tensors) {
    for (const std::string& tensor : tensors) {
        for (const char* ending :
             {"", ".expected", ".low", ".high", ".actual", ".actual.*-[0-9]*"}) {
            if (fnmatch((tensor + ending + ".npy").c_str(), name.c_str(), 0) == 0) return true;
        }
    }
    return false;
}

/// The line of the case that was dumped into a folder; empty if none was.
std::string dumped_case(const fs::path& folder) {
    std::string line;
    std::getline(std::ifstream(folder / description_file), line);
    return line.starts_with("--") ? line : "";
}

/// An array left by an earlier run would pass for one of this run.
void remove_earlier_dump(const fs::path& folder) {
    if (dumped_case(folder).empty()) return;
    // The lines after the first have the names that the user gave to the tensors.
    std::vector<std::string> tensors;
    std::ifstream description(folder / description_file);
    for (std::string line; std::getline(description, line);) tensors.push_back(line);
    tensors.erase(tensors.begin());
    for (std::size_t index = 0; index < max_arguments; ++index)
        tensors.push_back(argument_name(static_cast<Argument>(index)));
    // Another shard may be removing the same files.
    std::error_code gone;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, gone)) {
        if (is_dumped_array(entry.path().filename(), tensors)) fs::remove(entry, gone);
    }
    fs::remove(folder / description_file, gone);
}

}  // namespace

void create_dump_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw InputError(
            fmt::format("--dump cannot make {}: {}", folder.native(), error.message()));
    }
}

void clear_dump_folder(const fs::path& folder, const std::map<std::int64_t, std::string>& wanted,
                       const std::vector<std::string>& inputs) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        std::int64_t index = -1;
        std::from_chars(name.data(), name.data() + name.size(), index);
        std::error_code ignored;
        if (index < 0 || name != std::to_string(index) || entry.is_symlink(ignored)) continue;
        const std::string line = dumped_case(entry);
        const bool is_wanted = wanted.contains(index) && wanted.at(index) == line;
        const bool holds_input = std::ranges::any_of(inputs, [&](const std::string& input) {
            return fs::equivalent(fs::canonical(input, ignored).parent_path(), entry, ignored);
        });
        if (line.empty() || is_wanted || holds_input) continue;
        remove_earlier_dump(entry);
        // This fails, as it should, if the user has put something there.
        fs::remove(entry, ignored);
    }
}

Dump::Dump(const fs::path& parent, const Case& test_case, std::string_view line,
           const Buffers& inputs)
    : folder_(parent / std::to_string(test_case.index)),
      problem_(&test_case.problem),
      oracle_(test_case.oracle) {
    remove_earlier_dump(folder_);
    fs::create_directories(folder_);
    std::string names = "\n";
    for (const Argument argument : problem_->arguments()) {
        if (problem_->custom) names += problem_->name(argument) + "\n";
    }
    write_file(folder_ / description_file, line, names);
    for (const Argument argument : problem_->arguments()) {
        if (problem_->reads(argument)) add_as_stored(argument, inputs[argument], "");
    }
    add_expected(inputs);
}

void Dump::add_as_stored(Argument argument, const void* data, std::string_view suffix) const {
    NumpyArray array(*problem_, argument);
    Locator memory(problem_->tensors[argument]);
    PerElement<std::uint32_t> bits;
    for_each_box(whole(memory.tensor()), [&](const Box& box) {
        if (const DataType type = memory.tensor().type; !is_supported(type)) {
            const std::string_view all(static_cast<const char*>(data), memory.tensor().bytes());
            return array.put(box.origin[0],
                             all.substr(box.origin[0] * size_of(type), box.size() * size_of(type)));
        }
        load(memory, box, data, bits);
        array.put(box, bits);
    });
    array.save(folder_ / fmt::format("{}{}.npy", problem_->name(argument), suffix));
}

void Dump::add_expected(const Buffers& inputs) const {
    // One at a time, so that a large case needs room for only one more copy of its outputs.
    for (const auto& [suffix, member] :
         {std::pair("expected", &Piece::exact), {"low", &Piece::low}, {"high", &Piece::high}}) {
        std::map<Argument, NumpyArray> arrays;
        for (const Argument argument : problem_->arguments()) {
            if (problem_->writes(argument)) arrays.try_emplace(argument, *problem_, argument);
        }
        oracle_(
            *problem_, inputs,
            [&](const Piece& piece) { arrays.at(piece.argument).put(piece.box, piece.*member); },
            {});
        for (const auto& [argument, array] : arrays) {
            array.save(folder_ / fmt::format("{}.{}.npy", problem_->name(argument), suffix));
        }
    }
}

void Dump::add_actual(const Buffers& outputs, std::string_view label) const {
    const std::string suffix = label.empty() ? ".actual" : fmt::format(".actual.{}", label);
    for (const Argument argument : problem_->arguments()) {
        if (problem_->writes(argument)) add_as_stored(argument, outputs[argument], suffix);
    }
}

}  // namespace benchrvv
