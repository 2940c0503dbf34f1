#include "tag.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <stdexcept>
#include <string>

namespace benchrvv {
namespace {

constexpr std::int32_t max_block_size = 1 << 30;

[[noreturn]] void refuse(std::string_view tag, const std::string& cause) {
    throw std::invalid_argument("tag '" + std::string(tag) + "' " + cause);
}

char lower(char letter) {
    return static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
}

/// The letters that name dimensions 0, 1, ... in a tag whose outer part is `outer`.
std::string alphabet_of(std::string_view outer) {
    std::string letters(outer);
    std::ranges::transform(letters, letters.begin(), lower);
    constexpr std::array named{"nc",   "ncw",   "nchw", "ncdhw", "oi",     "oiw",
                               "oihw", "oidhw", "goiw", "goihw", "goidhw", "tn",
                               "tnc",  "ldnc",  "ldio", "ldgo",  "ldigo"};
    for (const std::string_view alphabet : named) {
        if (std::ranges::is_permutation(alphabet, letters)) return std::string(alphabet);
    }
    return "abcdefghijkl";
}

std::vector<Block> parse_blocks(std::string_view tag, std::string_view text,
                                std::string_view alphabet) {
    std::vector<Block> blocks;
    while (!text.empty()) {
        Block block;
        const auto [letter, error] =
            std::from_chars(text.data(), text.data() + text.size(), block.size);
        text.remove_prefix(letter - text.data());
        if (error != std::errc() || block.size < 1 || block.size > max_block_size || text.empty() ||
            alphabet.find(text.front()) == std::string_view::npos) {
            refuse(tag, "has a malformed block; a block is a size and a letter, as in aBx8b");
        }
        block.dimension = static_cast<std::int32_t>(alphabet.find(text.front()));
        blocks.push_back(block);
        text.remove_prefix(1);
    }
    if (blocks.size() > max_blocks) {
        refuse(tag, "has more than " + std::to_string(max_blocks) + " blocks");
    }
    return blocks;
}

}  // namespace

Arrangement parse_tag(std::string_view tag, int rank) {
    const std::string_view outer =
        tag == "x" ? "a" : tag.substr(0, tag.find_first_of("0123456789"));
    const std::string alphabet = alphabet_of(outer);
    Arrangement result{.blocks = parse_blocks(tag, tag.substr(outer.size()), alphabet)};

    unsigned present = 0;
    unsigned capitals = 0;
    std::ptrdiff_t wildcard = -1;
    for (const char letter : outer) {
        if (letter == 'x' && wildcard < 0) {
            wildcard = std::ssize(result.order);
            continue;
        }
        const std::size_t dimension = alphabet.find(lower(letter));
        if (dimension == std::string::npos || (present >> dimension & 1U) != 0) {
            refuse(tag, "is not a layout; try abx, axb, nhwc or aBx8b");
        }
        present |= 1U << dimension;
        if (letter != lower(letter)) capitals |= 1U << dimension;
        result.order.push_back(static_cast<int>(dimension));
    }
    if (present == 0 || !std::has_single_bit(present + 1)) {
        refuse(tag, "leaves out a dimension");
    }
    unsigned blocked = 0;
    for (const Block& block : result.blocks) blocked |= 1U << block.dimension;
    if (blocked != capitals) {
        refuse(tag, "must have a capital for each blocked dimension and no other, as in aBx8b");
    }

    const int named = static_cast<int>(result.order.size());
    if (wildcard < 0 && named != rank) {
        refuse(tag, "has rank " + std::to_string(named) + " but the shape has rank " +
                        std::to_string(rank));
    }
    for (int dimension = named; dimension < rank; ++dimension) {
        result.order.insert(result.order.begin() + wildcard++, dimension);
    }
    std::erase_if(result.order, [&](int dimension) { return dimension >= rank; });
    std::erase_if(result.blocks, [&](const Block& block) { return block.dimension >= rank; });
    return result;
}

std::string expand_tag(std::string_view tag, int rank) {
    const Arrangement arrangement = parse_tag(tag, rank);
    std::string text;
    for (const int dimension : arrangement.order) {
        const bool blocked =
            std::ranges::count(arrangement.blocks, dimension, &Block::dimension) > 0;
        text += static_cast<char>((blocked ? 'A' : 'a') + dimension);
    }
    for (const Block& block : arrangement.blocks) {
        text += std::to_string(block.size) + static_cast<char>('a' + block.dimension);
    }
    return text;
}

}  // namespace benchrvv
