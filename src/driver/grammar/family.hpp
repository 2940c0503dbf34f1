// What an operation family tells the command line: its options, and how one value of each and a
// descriptor make a problem.
#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <benchrvv/problem.hpp>

#include "driver/grammar/outline.hpp"
#include "driver/grammar/text.hpp"
#include "driver/sizes.hpp"

namespace benchrvv::cli {

/// A value, and the text for it in a repro line.
template <class Value>
struct Spelled {
    Value value;
    std::string text;
};

using Choice = Spelled<std::any>;
using Choices = std::shared_ptr<const std::vector<Choice>>;

/// Where an option stands in a repro line. Within one place, the order is that of declaration.
enum class Place : std::uint8_t { option, attribute, values, nowhere };

/// An option of a driver. It holds a list, and the cases are the product of all the lists.
struct Axis {
    std::string name;
    std::string placeholder;
    std::string help;
    /// Where it is empty, a list may have an empty element.
    std::string default_text;
    /// The usual values, for the help and for completion.
    std::vector<std::string_view> names;
    /// What `all` stands for.
    bool has_all = false;
    Place place = Place::option;
    bool always_printed = false;
    /// Accepted for benchdnn's sake: absent from the help, and from the parameters unless given.
    bool obscure = false;
    /// It is in the help, but in the parameters only if it is given.
    bool recorded_if_given = false;
    /// With another value it would be another function, so `--shrink` leaves it alone.
    bool chooses_function = false;
    /// Each letter of its value is a switch of its own.
    bool holds_letters = false;
    /// Its values are tags, which the parameters of a case show in plain letters.
    bool holds_tags = false;
    /// Set for inline values, where commas separate elements and not cases.
    std::optional<Argument> argument;
    /// The variables of a call that it sets, and that a sweep should vary.
    std::vector<Parameter> parameters;
    std::function<Choice(std::string_view)> parse;

    /// Reads what follows the `=`.
    [[nodiscard]] Choices parse_list(std::string_view text) const;
};

template <class Value>
struct TypedAxis {
    Axis axis;
};

/// `parse` turns one element of a list into a `Spelled` value.
template <class Parse>
auto make_axis(Axis axis, const Parse& parse) {
    axis.parse = [parse](std::string_view text) {
        auto [value, spelling] = parse(text);
        return Choice{std::move(value), std::move(spelling)};
    };
    return TypedAxis<decltype(parse(std::string_view()).value)>{std::move(axis)};
}

/// Lets a sweep vary the option as this parameter.
template <class Value>
TypedAxis<Value> swept_as(Parameter parameter, TypedAxis<Value> typed) {
    typed.axis.parameters.push_back(std::move(parameter));
    return typed;
}

template <class Value>
struct Key {
    std::size_t index = 0;
};

/// One case in the making.
struct Draft {
    struct Slot {
        const Choice* choice = nullptr;
        /// Replaces the text of the choice when it is not empty.
        std::string spelling;
        /// Why the option does not apply to this case; empty when it does.
        std::string_view left_out;

        [[nodiscard]] const std::string& text() const {
            return spelling.empty() ? choice->text : spelling;
        }
    };

    std::vector<Slot> slots;
    /// Without the name. The family leaves it as a repro line spells it.
    std::string descriptor;
    /// Why benchdnn would call the case invalid.
    std::string_view invalid;
    /// A feature of benchdnn that the case needs and benchrvv lacks.
    std::string_view lacking;
    /// The dimension that a post-op's mask `per_oc` stands for.
    int channel_dimension = 1;

    template <class Value>
    const Value& operator[](Key<Value> key) const {
        return std::any_cast<const Value&>(slots[key.index].choice->value);
    }
    template <class Value>
    void spell(Key<Value> key, std::string text) {
        slots[key.index].spelling = std::move(text);
    }
    /// The option's value if it `applies`, and otherwise `Value{}`. An option that the user gave
    /// and that applies to no case of a descriptor is refused with `cause`.
    template <class Value>
    Value value_if(bool applies, Key<Value> key, std::string_view cause) {
        if (!applies) slots[key.index].left_out = cause;
        return applies ? (*this)[key] : Value{};
    }
};

class Family {
public:
    struct About {
        std::string name;
        std::string summary;
        /// The form of a descriptor, for the help.
        std::string descriptor;
        /// Arguments that run as they stand.
        std::string example;
        /// What stands between a descriptor and its name in a repro line.
        std::string name_mark = "_n";
        /// The descriptor that mode A assumes; empty if it needs one.
        std::string sweep_descriptor;
    };

    explicit Family(About about) : about_(std::move(about)) {}
    virtual ~Family() = default;

    /// Throws std::invalid_argument for a case that cannot work. A thread count of 0 in the problem
    /// stands for that of the run.
    virtual Problem make(Draft& draft) const = 0;

    /// The forms of descriptor that a sweep chooses from, with the fewest lengths first. By default
    /// they are plain shapes.
    [[nodiscard]] virtual std::vector<Outline> outlines(const SizeLimits& /*limits*/) const {
        return shape_outlines(1);
    }

    /// The tensor that inline values must fit; null if the problem has no use for them.
    [[nodiscard]] virtual const Tensor* tensor_for_values(const Problem& problem,
                                                          Argument argument) const {
        return problem.reads(argument) ? &problem.tensors[argument] : nullptr;
    }

    /// For `--shrink`: the shapes in a descriptor, all of one rank, and the descriptor with others.
    [[nodiscard]] virtual std::vector<Shape> shapes_of(std::string_view descriptor) const;
    [[nodiscard]] virtual std::string with_shapes(std::string_view descriptor,
                                                  std::span<const Shape> shapes) const;

    /// Declares an option. The first one declared is the outermost loop over the cases.
    template <class Value>
    Key<Value> add(TypedAxis<Value> typed) {
        defaults_.push_back(typed.axis.parse_list(""));
        axes_.push_back(std::move(typed.axis));
        return {axes_.size() - 1};
    }

    /// The option that a word of the form `--name=value` sets; null if there is none.
    [[nodiscard]] const Axis* axis_of(std::string_view word) const;

    [[nodiscard]] const About& about() const { return about_; }
    [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
    [[nodiscard]] const std::vector<Choices>& defaults() const { return defaults_; }

private:
    About about_;
    std::vector<Axis> axes_;
    std::vector<Choices> defaults_;
};

}  // namespace benchrvv::cli
