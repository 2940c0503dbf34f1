// Elements, numbers, bars and charts. Users' text reaches the page only as text nodes.
/* exported make, round, scaled, bar, largestChange, ticksFor, decimalTicks, chart, commandText */
"use strict";

/**
 * @typedef {Node | string} Child
 * @typedef {{x: number, y: number, label: string}} Point
 * @typedef {{title: string, ticks: number[], label: (tick: number) => string}} Axis
 */

const MOST_LINES = 40;
const COLOURS = ["#2f7ed8", "#e8793a", "#2aa876", "#b05fd3", "#d64f7d", "#9a8a1f", "#29a8bd"];

/**
 * @type {(tag: string, attributes: Record<string, string | number>, ...children: Child[]) =>
 *     Element}
 */
function make(tag, attributes, ...children) {
    const drawn = ["svg", "g", "line", "polyline", "circle", "text", "title"].includes(tag);
    const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) :
                         document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    node.append(...children);
    return node;
}

/**
 * Lines break between its words, not after the dashes of an option.
 * @param {string} text
 */
const commandText = text => make(
    "code", {}, ...text.split(/( )/).map(word => word === " " ? word : make("span", {}, word)));

/** @param {number} value */
const round = value => value.toLocaleString(
    "en", value < 1000 ? {maximumSignificantDigits: 3} : {maximumFractionDigits: 0});

/** @type {(value: number, step: number, units: string[]) => string} */
function scaled(value, step, [unit, ...larger]) {
    return value < step || larger.length === 0 ? `${round(value)} ${unit}` :
                                                 scaled(value / step, step, larger);
}

/**
 * Bars are logarithmic, and grow from the middle: to the right for a gain.
 * @type {(ratio: number, largest: number) => Child[]}
 */
function bar(ratio, largest) {
    const width = 50 * Math.abs(Math.log(ratio)) / Math.log(largest);
    const style = `width:${width}%;margin-left:${ratio < 1 ? 50 - width : 50}%`;
    return [
        `${ratio.toFixed(2)}×`,
        make("span", {class: `bar ${ratio < 1 ? "failed" : "passed"}`}, make("span", {style}))
    ];
}

/** @param {number[]} ratios */
const largestChange = ratios =>
    ratios.reduce((most, ratio) => Math.max(most, ratio, 1 / ratio), 1.5);

/**
 * A few evenly spaced ticks around the values, the step being a multiple of `grain`.
 * @type {(values: number[], grain: number) => number[]}
 */
function ticksFor(values, grain) {
    const low = values.reduce((left, right) => Math.min(left, right));
    const high = values.reduce((left, right) => Math.max(left, right));
    const least = Math.max((high - low) / 6 / grain, 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = grain * power * ([1, 2, 5].find(digit => digit * power >= least) || 10);
    const first = Math.floor(low / step);
    const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
    return Array.from({length: count}, (_, index) => (first + index) * step);
}

/**
 * For an axis of decimal logarithms: 1, 2, 5, 10 over a short range, and else powers of ten.
 * @param {number[]} values
 */
function decimalTicks(values) {
    const decades = ticksFor(values, 1);
    if (decades.length > 3) return decades;
    const ticks = decades.flatMap(decade => [1, 2, 5].map(digit => decade + Math.log10(digit)));
    const first = ticks.filter(tick => values.every(value => tick <= value)).length - 1;
    const last = ticks.findIndex(tick => values.every(value => tick >= value));
    return ticks.slice(first, Math.max(last, first + 1) + 1);
}

/**
 * `series` has the lines of each name, whose place in `names` chooses their colour.
 * @type {(series: [string, Point[][]][], names: string[], across: Axis, up: Axis) => Child[]}
 */
function chart(series, names, across, up) {
    /** @type {(axis: Axis, from: number, to: number) => (value: number) => number} */
    const scale = ({ticks}, from, to) => value =>
        from + (to - from) * (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);
    const [x, y] = [scale(across, 56, 450), scale(up, 240, 26)];
    const svg =
        make("svg",
             {viewBox: "0 0 480 280", role: "img", "aria-label": `${up.title} by ${across.title}`},
             make("text", {x: 0, y: 12}, up.title),
             make("text", {x: 253, y: 276, "text-anchor": "middle"}, across.title),
             ...across.ticks.map(tick => make("text", {x: x(tick), y: 258, "text-anchor": "middle"},
                                              across.label(tick))),
             ...up.ticks.map(
                 tick => make(
                     "g", {}, make("line", {x1: 56, x2: 450, y1: y(tick), y2: y(tick)}),
                     make("text", {x: 48, y: y(tick) + 4, "text-anchor": "end"}, up.label(tick)))));
    const keys = make("p", {});
    const crowded = series.reduce((count, [, lines]) => count + lines.length, 0) > MOST_LINES;
    // Points that would hide each other are drawn once, which keeps a large run quick.
    const taken = new Set();
    for (const [name, lines] of series) {
        const style = `color:${COLOURS[names.indexOf(name) % COLOURS.length]}`;
        const group = svg.appendChild(make("g", {style, opacity: crowded ? 0.55 : 1}));
        keys.append(make("span", {class: "key"}, make("span", {style}, "● "), name));
        for (const line of lines) {
            const points = line.map(point => [x(point.x), y(point.y)]).join(" ");
            if (!crowded) group.append(make("polyline", {points}));
            for (const point of line) {
                const [cx, cy] = [Math.round(x(point.x)), Math.round(y(point.y))];
                if (taken.size === taken.add(`${name} ${cx} ${cy}`).size) continue;
                group.append(
                    make("circle", {cx, cy, r: crowded ? 2 : 3.5}, make("title", {}, point.label)));
            }
        }
    }
    return [svg, keys];
}
