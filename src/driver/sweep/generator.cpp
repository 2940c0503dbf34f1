#include "driver/sweep/generator.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>

namespace benchrvv::sweep {
namespace {

/// The dials that a point must have at certain values.
using Demand = std::map<std::size_t, std::int64_t>;

/// Two dials, each with a kind of value.
using Pair = std::tuple<std::size_t, int, std::size_t, int>;

/// The kinds of length that are paired, as places in what a limit admits: one, tiny, within a
/// vector, a few vectors, and more than a strip. Whole tiles are one more kind.
constexpr std::array<std::pair<int, int>, 6> length_ranges{
    {{1, 1}, {2, 3}, {4, 8}, {9, 31}, {33, 127}, {129, 300}}};
constexpr int tile = 16;
constexpr int whole_tiles = length_ranges.size();

/// The lengths that are not demanded fill a point up to about this many elements.
constexpr std::int64_t elements_to_fill = 3000;
/// Limits may make every length large. Only one length by itself may take a case past this.
constexpr std::int64_t most_elements = 1 << 19;
/// The cases for the thresholds stop here, however many constants a kernel has.
constexpr std::int64_t elements_for_thresholds = 1 << 23;
constexpr std::int64_t largest_small_size = 70;

constexpr int candidates_at_once = 6;
constexpr int rounds_of_candidates = 4;

class Generator {
public:
    Generator(const Space& space, Random random, const std::function<bool(const Point&)>& take)
        : space_(space), random_(random), take_(take) {
        for (std::size_t dial = 0; dial < space.dials.size(); ++dial) {
            const Freedom& freedom = space.dials[dial];
            if (freedom.kind == Freedom::Kind::length) lengths_.push_back(dial);
            if (kinds_of(dial) > 1) turning_.push_back(dial);
            smallest_.push_back(freedom.kind == Freedom::Kind::length ? length_at(1, freedom.limit)
                                                                      : freedom.levels.front());
        }
    }

    void generate() {
        offer(smallest_);
        for (const std::size_t dial : lengths_) {
            for (const std::int64_t length :
                 lengths_within(limit_of(dial), space_.effort, random_.fork(dial)))
                meet({{dial, length}});
        }
        for (const std::size_t one : turning_) {
            for (const std::size_t other : turning_) {
                if (one < other) meet_in_every_pair(one, other);
            }
        }
        if (space_.effort == Effort::full) leave_shortcuts();
        cross_thresholds();
    }

private:
    [[nodiscard]] const SizeLimit& limit_of(std::size_t dial) const {
        return space_.dials[dial].limit;
    }

    [[nodiscard]] bool is_length(std::size_t dial) const {
        return space_.dials[dial].kind == Freedom::Kind::length;
    }

    [[nodiscard]] int kinds_of(std::size_t dial) const {
        return is_length(dial) ? whole_tiles + 1
                               : static_cast<int>(space_.dials[dial].levels.size());
    }

    [[nodiscard]] int kind_of(std::size_t dial, std::int64_t value) const {
        const std::vector<std::int64_t>& levels = space_.dials[dial].levels;
        if (!is_length(dial))
            return static_cast<int>(std::ranges::find(levels, value) - levels.begin());
        const std::vector<std::int64_t>& list = limit_of(dial).list;
        const std::int64_t place =
            1 + (list.empty() ? (value - smallest_[dial]) / limit_of(dial).step
                              : std::ranges::find(list, value) - list.begin());
        if (place % tile == 0) return whole_tiles;
        return static_cast<int>(std::ranges::count_if(
                   length_ranges, [&](const auto& range) { return range.first <= place; })) -
               1;
    }

    std::int64_t value_of(std::size_t dial, int kind) {
        if (!is_length(dial)) return space_.dials[dial].levels[kind];
        if (kind == whole_tiles) return length_at(tile << random_.below(3), limit_of(dial));
        const auto [low, high] = length_ranges.at(kind);
        const int place = random_.integer(low, high);
        return length_at(place % tile == 0 ? place + 1 : place, limit_of(dial));
    }

    [[nodiscard]] std::int64_t elements_of(const Point& point) const {
        double elements = 1;
        for (const std::size_t dial : lengths_) elements *= static_cast<double>(point[dial]);
        return static_cast<std::int64_t>(std::min(elements, 0x1p62));
    }

    /// Calls `visit` with the two dials and their kinds, for each pair that the point has.
    template <class Visit>
    void for_each_pair(const Point& point, Visit visit) const {
        std::vector<int> kinds(point.size());
        for (const std::size_t dial : turning_) kinds[dial] = kind_of(dial, point[dial]);
        for (const std::size_t one : turning_) {
            for (const std::size_t other : turning_) {
                if (one < other) visit(Pair{one, kinds[one], other, kinds[other]});
            }
        }
    }

    [[nodiscard]] int news_in(const Point& point) const {
        int count = 0;
        for_each_pair(point, [&](const Pair& pair) { count += paired_.contains(pair) ? 0 : 1; });
        return count;
    }

    /// Whether the point is a case, now or since earlier.
    bool offer(const Point& point) {
        const auto [verdict, is_new] = offered_.try_emplace(point, false);
        if (!is_new) return verdict->second;
        const std::int64_t elements = elements_of(point);
        const bool is_one_length = std::ranges::count(point, elements) > 0;
        if (elements > std::max(most_elements, 8 * elements_of(smallest_)) && !is_one_length)
            return false;
        verdict->second = take_(point);
        if (verdict->second) for_each_pair(point, [&](const Pair& pair) { paired_.insert(pair); });
        return verdict->second;
    }

    /// It is the neutral value where the habit has none that the dial can take.
    [[nodiscard]] std::int64_t value_in(const Point& habit, std::size_t dial) const {
        const bool has_one =
            dial < habit.size() && std::ranges::count(space_.dials[dial].levels, habit[dial]) > 0;
        return has_one ? habit[dial] : smallest_[dial];
    }

    /// Fills in what is not demanded. The higher the `caution`, the more of it is neutral.
    Point draw(const Demand& demand, const Point* habit, int caution) {
        Point point = smallest_;
        for (const auto& [dial, value] : demand) point[dial] = value;
        // Beside a long length, the others may still be 2 or 3.
        std::int64_t room = std::max<std::int64_t>(elements_to_fill / (elements_of(point) + 1), 3);
        std::vector<std::size_t> order = turning_;
        random_.shuffle(order);
        for (const std::size_t dial : order) {
            if (demand.contains(dial) || random_.below(rounds_of_candidates - 1) < caution)
                continue;
            const std::vector<std::int64_t>& levels = space_.dials[dial].levels;
            if (is_length(dial)) {
                const int place =
                    random_.integer(1, static_cast<int>(std::min<std::int64_t>(room, 9)));
                point[dial] = length_at(place, limit_of(dial));
                room /= place;
            } else {
                point[dial] = habit == nullptr ? random_.pick(levels) : value_in(*habit, dial);
            }
        }
        return point;
    }

    /// A kernel may have a path of its own for usual values, and then every length must reach that
    /// path too. Where a family has no habits, the usual values are the neutral ones.
    const Point* choose_habit() {
        if (space_.habits.empty()) return random_.one_in(5) ? &smallest_ : nullptr;
        return random_.one_in(2) ? &space_.habits[random_.below(space_.habits.size())] : nullptr;
    }

    /// Finds a case that has the demanded values, and that brings as many new pairs as it can.
    void meet(const Demand& demand, bool may_follow_habit = true) {
        const Point* const habit = may_follow_habit ? choose_habit() : nullptr;
        for (int caution = 0; caution < rounds_of_candidates; ++caution) {
            std::multimap<int, Point, std::greater<>> candidates;
            for (int count = 0; count < candidates_at_once; ++count) {
                const Point point = draw(demand, habit, caution);
                candidates.emplace(news_in(point), point);
            }
            for (const auto& [news, point] : candidates) {
                if (offer(point)) return;
            }
        }
    }

    void meet_in_every_pair(std::size_t one, std::size_t other) {
        for (int first = 0; first < kinds_of(one); ++first) {
            for (int second = 0; second < kinds_of(other); ++second) {
                if (paired_.contains({one, first, other, second})) continue;
                const Demand demand{{one, value_of(one, first)}, {other, value_of(other, second)}};
                // A narrow limit gives one value for several kinds.
                if (!paired_.contains({one, kind_of(one, demand.at(one)), other,
                                       kind_of(other, demand.at(other))}))
                    meet(demand, false);
            }
        }
        if (!is_length(one) || !is_length(other)) return;
        // A kernel may have a path for squares.
        for (const int place : {4, 2 * tile, 2 * tile + 5})
            meet({{one, length_at(place, limit_of(one))},
                  {other, length_at(place, limit_of(other))}});
    }

    /// A kernel may take a shortcut where its parameters are neutral, equal or usual, and test one
    /// of them wrongly. No pair shows that, so each in turn departs from such a setting.
    void leave_shortcuts() {
        Demand neutral;
        Demand alike;
        for (const std::size_t dial : turning_) {
            if (is_length(dial)) continue;
            neutral[dial] = space_.dials[dial].levels[0];
            alike[dial] = space_.dials[dial].levels[1];
        }
        if (neutral.size() < 3) return;
        depart_from(neutral);
        if (space_.habits.empty()) depart_from(alike);
        for (const Point& habit : space_.habits) {
            Demand usual = neutral;
            for (auto& [dial, value] : usual) value = value_in(habit, dial);
            depart_from(usual);
        }
    }

    void depart_from(const Demand& setting) {
        for (const auto& [dial, value] : setting) {
            for (const std::int64_t level : space_.dials[dial].levels) {
                Demand demand = setting;
                demand[dial] = level;
                if (!has_case_with(demand)) meet(demand, false);
            }
        }
    }

    void cross_thresholds() {
        std::multimap<std::int64_t, std::size_t> by_value;
        for (std::size_t dial = 0; dial < space_.dials.size(); ++dial) {
            if (space_.dials[dial].kind == Freedom::Kind::choice) continue;
            for (const std::int64_t value : lengths_around(space_.thresholds, limit_of(dial))) {
                if (is_length(dial) || value <= largest_small_size) by_value.emplace(value, dial);
            }
        }
        std::int64_t elements = 0;
        for (const auto& [value, dial] : by_value) {
            elements += value;
            if (elements > elements_for_thresholds) return;
            // The kernel may hold the product of the lengths against its threshold.
            Demand demand;
            for (const std::size_t length : lengths_) demand[length] = smallest_[length];
            demand[dial] = value;
            if (is_length(dial) && !has_case_with(demand)) meet(demand);
            if (value <= long_length && !has_case_with({{dial, value}}, demand))
                meet({{dial, value}});
        }
    }

    /// Whether there is a case that meets `demand`, and does not meet `but_not`.
    [[nodiscard]] bool has_case_with(const Demand& demand, const Demand& but_not = {}) const {
        const auto meets = [](const Point& point, const Demand& values) {
            return !values.empty() && std::ranges::all_of(values, [&](const auto& entry) {
                return point[entry.first] == entry.second;
            });
        };
        return std::ranges::any_of(offered_, [&](const auto& entry) {
            return entry.second && meets(entry.first, demand) && !meets(entry.first, but_not);
        });
    }

    const Space& space_;
    Random random_;
    const std::function<bool(const Point&)>& take_;
    /// The dials that are lengths, and all that have more than one value.
    std::vector<std::size_t> lengths_;
    std::vector<std::size_t> turning_;
    Point smallest_;
    /// Whether each was taken.
    std::map<Point, bool> offered_;
    std::set<Pair> paired_;
};

}  // namespace

void generate(const Space& space, Random random, const std::function<bool(const Point&)>& take) {
    Generator(space, random, take).generate();
}

}  // namespace benchrvv::sweep
