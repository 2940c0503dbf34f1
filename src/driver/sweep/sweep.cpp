#include "driver/sweep/sweep.hpp"

#include <algorithm>
#include <map>

#include "driver/families/rules.hpp"
#include "driver/sweep/survey.hpp"

namespace benchrvv::sweep {
namespace {

/// A call has at most three sizes for a tensor: rows, columns and an inner one. So outlines with
/// more lengths than this, beyond the simplest one that suits the options, add nothing.
constexpr int most_further_lengths = 2;

std::vector<Survey> surveys_of(const Subject& subject, const std::vector<cli::Outline>& outlines,
                               const source::Statement* call, const SizeLimits& limits) {
    const auto lengths_in = [](const cli::Outline& outline) {
        return std::ranges::count_if(outline.dials, &cli::Dial::is_length);
    };
    std::vector<Survey> surveys;
    for (const cli::Outline& outline : outlines) {
        if (!surveys.empty() &&
            lengths_in(outline) > lengths_in(surveys.front().outline()) + most_further_lengths)
            break;
        if (!surveys.emplace_back(subject, outline, call, limits).has_cases()) surveys.pop_back();
    }
    return surveys;
}

/// Keeps the outline that lets a call show the most. A backend gets all those that are meant for
/// it.
void keep_best(std::vector<Survey>& surveys, bool has_call) {
    const auto keep_if_any = [&](const auto& is_wanted) {
        const bool has_any = std::ranges::any_of(surveys, is_wanted);
        if (has_any) std::erase_if(surveys, std::not_fn(is_wanted));
        return has_any;
    };
    keep_if_any([](const Survey& survey) { return survey.tells_layouts_apart(); });
    const auto suits_backends = [](const Survey& survey) {
        return survey.outline().suits_backends;
    };
    if (surveys.empty() || (!has_call && keep_if_any(suits_backends))) return;
    surveys = {has_call ? *std::ranges::max_element(surveys, {}, &Survey::breadth)
                        : surveys.front()};
}

void require_known_sizes(const SizeLimits& limits, const Problem& problem) {
    // There the limits declare the sizes.
    if (problem.custom) return;
    std::vector<std::string_view> names;
    const call::Variables variables = call::variables_of(problem);
    for (const call::Number& number : variables.numbers) {
        if (number.type != call::Number::Type::real) names.push_back(number.name);
    }
    for (const SizeLimit& limit : limits) {
        if (std::ranges::count(names, limit.name) > 0) continue;
        cli::refuse("--sizes names {}, but the sizes here are {}{}", cli::quote(limit.name),
                    cli::join(names, ", "), cli::suggestion(limit.name, names));
    }
}

/// An array's size in bytes may be that of f32 elements, or of those of any tensor. The types of
/// `--custom` are not known yet, so there it may be that of any type.
std::vector<std::int64_t> in_elements(const Thresholds& thresholds, const Problem& problem) {
    std::set<std::int64_t> all = thresholds.counts;
    for (const std::int64_t bytes : thresholds.bytes) {
        all.insert(bytes / size_of(DataType::f32));
        if (problem.custom) all.insert({bytes, bytes / 2, bytes / 8});
        for (const Argument argument : problem.arguments())
            all.insert(bytes / size_of(problem.tensors[argument].type));
    }
    return {all.begin(), all.end()};
}

/// Gathers the cases of all calls, each once.
class Collection {
public:
    explicit Collection(const Request& request) : request_(&request) {}

    void add(const Survey& survey, bool has_call) {
        if (has_call) require_known_sizes(request_->limits, survey.typical().problem);
        if (survey.misses_the_point()) return add(survey.typical());
        const Space space{survey.freedoms(), survey.outline().habits,
                          has_call ? Effort::full : Effort::brief,
                          in_elements(request_->thresholds, survey.typical().problem)};
        bool has_any = false;
        generate(space, Random(request_->seed), [&](const Point& point) {
            const std::optional<Made> made = survey.make(point);
            if (made) add(*made);
            has_any = has_any || made;
            return made.has_value();
        });
        if (!has_any) cli::refuse("--sizes leaves no case that the call can take");
        varied_options_.merge(survey.varied_options());
    }

    [[nodiscard]] Sweep finish() const {
        Sweep sweep{.varied_options = varied_options_};
        for (const auto& [work, sample] : by_work_) sweep.samples.push_back(sample);
        return sweep;
    }

private:
    void add(const Made& made) {
        std::string text = made.sample.descriptor;
        for (const auto& [option, choice] : made.sample.options)
            text += fmt::format(" {}={}", option, choice.text);
        if (known_.insert(text).second) by_work_.emplace(work_of(made.problem), made.sample);
    }

    const Request* request_;
    std::set<std::string> known_;
    std::multimap<std::int64_t, Sample> by_work_;
    std::set<std::size_t> varied_options_;
};

}  // namespace

Sweep derive(const Subject& subject, const Request& request) {
    const std::vector<cli::Outline> outlines = subject.family->outlines(request.limits);
    std::vector<const source::Statement*> calls;
    calls.reserve(request.calls.size());
    for (const source::Statement& call : request.calls) calls.push_back(&call);
    if (calls.empty()) calls.push_back(nullptr);

    Collection collection(request);
    for (const source::Statement* call : calls) {
        std::vector<Survey> surveys = surveys_of(subject, outlines, call, request.limits);
        keep_best(surveys, call != nullptr);
        for (const Survey& survey : surveys) collection.add(survey, call != nullptr);
    }
    Sweep sweep = collection.finish();
    if (sweep.samples.empty()) {
        // The options make every case wrong or invalid, and one case is enough to say why.
        const Maker maker(subject, outlines.front(), nullptr);
        sweep.samples.push_back({outlines.front().descriptor(maker.neutral())});
    }
    return sweep;
}

}  // namespace benchrvv::sweep
