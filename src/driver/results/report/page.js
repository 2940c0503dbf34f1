// Draws the report from the data that report.cpp puts into the page.
/* global make, round, scaled, bar, largestChange, ticksFor, decimalTicks, chart, commandText */
"use strict";

/**
 * @typedef {{file: string, started: string, command: string, machine: Record<string, string>,
 *     passed: number, failed: number, skipped: number, interrupted: boolean}} Run
 * @typedef {{text: string, backend: string, target: string, implementation: string,
 *     status: string, reason: string, mismatches: string, repro: string, elements: number,
 *     bytes: number, unit: string, run: number, costs: number[]}} Case
 *     `run` is the last that has the case. There is a cost for every run, with 0 for none.
 * @typedef {{title: string, value: (item: Case) => string | number,
 *     show?: (item: Case) => Child[], numeric?: boolean}} Column
 */

const PAGE_ROWS = 200;
const LISTED_FAILURES = 20;
const LISTED_SPEEDUPS = 9;
const PREVIOUS_RUN = "the previous run";
const FAILURES = ["failed", "crashed", "timeout"];
const STATUSES = [...FAILURES, "expected failure", "passed", "skipped", "listed"];

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const control = id => /** @type {HTMLInputElement} */ (byId(id));

/** @type {{runs: Run[], cases: Case[]}} */
const {runs, cases} = JSON.parse(byId("data").textContent || "");

/** @type {<Item>(items: Item[], key: (item: Item) => string) => Map<string, Item[]>} */
function groupBy(items, key) {
    const groups = new Map();
    for (const item of items) {
        if (!groups.has(key(item))) groups.set(key(item), []);
        groups.get(key(item)).push(item);
    }
    return groups;
}

/**
 * Shows a section, or hides it when there is nothing to put in.
 * @type {(id: string, children: Child[]) => void}
 */
function fill(id, children) {
    byId(id).replaceChildren(...children);
    byId(`${id}-section`).hidden = children.length === 0;
}

/** @param {string} text */
const note = text => make("p", {class: "quiet"}, text);
/** @param {number[]} values */
const geometricMean = values =>
    Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** @param {Case} item */
const cost = item => item.costs[item.run];
/** @param {Case} item */
const isTimed = item => item.unit.endsWith("ns");
/** @param {Case} item */
const costText = item =>
    isTimed(item) ? scaled(cost(item), 1000, ["ns", "µs", "ms", "s"]) : round(cost(item));
/** @param {Case} item */
const where = item => `${item.backend} ${item.target}`.trim();
/**
 * Times of two runs are held against each other only if both name the same CPU.
 * @param {Case} item
 */
const processor = item => isTimed(item) && (runs[item.run].machine.host_cpu || item.run);
/** @type {(item: Case, backend: string) => string} */
const twinKey =
    (item, backend) => [item.text, item.target, item.unit, processor(item), backend].join("\n");

const twins = new Map(cases.map(item => [twinKey(item, item.backend), item]));
const fromOneRun = cases.every(item => item.run === cases[0].run);
const places = [...groupBy(cases.filter(item => item.unit), where).keys()];
const units = [...groupBy(cases.filter(cost), item => item.unit).keys()];

/**
 * 0 when there is nothing to compare with.
 * @param {Case} item
 */
function speedup(item) {
    const baseline = control("baseline").value;
    if (!cost(item) || item.backend === baseline) return 0;
    const twin = twins.get(twinKey(item, baseline));
    const earlier = baseline === PREVIOUS_RUN ? item.costs.slice(0, item.run).filter(Boolean) : [];
    return (twin ? cost(twin) : earlier.pop() || 0) / cost(item);
}

/** @param {Case[]} shown */
function drawThroughput(shown) {
    const [measured] = [
        ...groupBy(shown.filter(item => cost(item) && item.bytes), item => item.unit).values()
    ].sort((left, right) => right.length - left.length);
    if (!measured) return [];
    const {unit} = measured[0];
    const title =
        isTimed(measured[0]) ? unit.replace("ns", "GB/s") : `bytes per ${unit.slice(0, -1)}`;
    /** @param {Case} item */
    const point = item => ({
        x: Math.log2(item.bytes),
        y: Math.log10(item.bytes / cost(item)),
        label: `${item.text}\n${round(item.bytes / cost(item))} ${title}`
    });
    // A line joins the cases that differ only in their shape.
    /** @param {Case[]} items */
    const lines = items => [...groupBy(items, item => item.text.replace(/ \S+$/, "")).values()].map(
        line => line.map(point).sort((left, right) => left.x - right.x));
    const points = measured.map(point);
    return chart(
        [...groupBy(measured, where)].map(([name, items]) => [name, lines(items)]), places, {
            title: "bytes read and written",
            ticks: ticksFor(points.map(each => each.x), 1),
            label: tick => scaled(2 ** tick, 1024, ["B", "KiB", "MiB", "GiB"])
        },
        {title, ticks: decimalTicks(points.map(each => each.y)), label: tick => round(10 ** tick)});
}

/**
 * Each step is the mean change of the cases that it shares with earlier runs, so that a case
 * which comes or goes does not bend the line.
 * @param {Case[]} items
 */
function trendLine(items) {
    /** @type {Point[]} */
    const line = [];
    for (const [index, run] of runs.entries()) {
        const measured = items.filter(item => item.costs[index]);
        if (measured.length === 0) continue;
        const last = line[line.length - 1];
        const ratios = measured.filter(item => last && item.costs[last.x - 1])
                           .map(item => item.costs[last.x - 1] / item.costs[index]);
        if (last && ratios.length === 0) continue;
        const y = last ? last.y * geometricMean(ratios) : 1;
        line.push(
            {x: index + 1, y, label: `${run.file} ${run.machine.commit || ""}\n${y.toFixed(3)}×`});
    }
    return line;
}

/** @param {Case[]} shown */
function drawTrend(shown) {
    const lines = [...groupBy(shown, where)]
                      .map(([name, items]) => ({name, line: trendLine(items)}))
                      .filter(({line}) => line.length > 1);
    if (lines.length === 0) return [];
    return chart(lines.map(({name, line}) => [name, [line]]), places,
                 {title: "run", ticks: ticksFor([1, runs.length], 1), label: String}, {
                     title: "speed against the first run (geometric mean)",
                     label: tick => `${tick.toFixed(2)}×`,
                     ticks: ticksFor(lines.flatMap(({line}) => line.map(point => point.y)), 0.01)
                 });
}

/** @param {Case[]} shown */
function drawSpeedups(shown) {
    /** @param {RegExp} words The driver and the options that make a group. */
    const groupsBy = words =>
        groupBy(shown.filter(speedup),
                item => `${(item.text.match(words) || []).join(" ").replace(/--(alg=)?/g, "")}, ${
                    where(item)}`);
    const byAlgorithm = groupsBy(/^\S+|--alg=\w+/g);
    const means = [...byAlgorithm.size > LISTED_SPEEDUPS ? groupsBy(/^\S+/) : byAlgorithm].map(
        ([name, items]) => ({name, count: items.length, mean: geometricMean(items.map(speedup))}));
    if (means.length === 0) return [];
    const largest = largestChange(means.map(({mean}) => mean));
    const rows =
        means.slice(0, LISTED_SPEEDUPS)
            .map(({name, count, mean}) => make(
                     "tr", {},
                     make("td", {}, name, make("span", {class: "quiet"}, ` (${round(count)})`)),
                     make("td", {class: "number"}, ...bar(mean, largest))));
    const rest =
        means.length > rows.length ? ` Filter to see ${means.length - rows.length} more.` : "";
    return [
        note(`Geometric means, over ${control("baseline").value}.${rest}`),
        make("div", {class: "wide"}, make("table", {}, ...rows))
    ];
}

const view = {
    column: "Status",
    direction: 1,
    limit: PAGE_ROWS,
    shown: cases,
    largest: 1
};

/** @type {Column[]} */
const columns = [
    {
        title: "Status",
        value: item => STATUSES.indexOf(item.status) + 1,
        show: item => [make("span", {class: item.status}, item.status)]
    },
    {
        title: "Case",
        value: item => item.text,
        show: item => [commandText(item.text), note(item.reason)]
    },
    {title: "Backend", value: where, show: item => [make("div", {class: "path"}, where(item))]},
    {title: "Implementation", value: item => item.implementation},
    {title: "Run", numeric: true, value: item => fromOneRun ? 0 : item.run + 1},
    {title: "Elements", numeric: true, value: item => item.elements},
    {
        title: units.length === 1 ?
            units[0].replace("ns", "time").replace(/^./, first => first.toUpperCase()) :
            "Cost",
        numeric: true,
        value: cost,
        show:
            item => [costText(item), units.length === 1 ? "" : ` ${item.unit.replace(/ ?ns$/, "")}`]
    },
    {
        title: "Per element",
        numeric: true,
        value: item => item.elements && cost(item) / item.elements,
        show: item => [`${round(cost(item) / item.elements)}${isTimed(item) ? " ns" : ""}`]
    },
    {
        title: "Speed-up",
        numeric: true,
        value: speedup,
        show: item => bar(speedup(item), view.largest)
    },
];

/** @type {(column: Column, item: Case) => Element} */
function cell({value, show, numeric}, item) {
    const plain = value(item);
    const content = !plain ? [] :
        show               ? show(item) :
                             [typeof plain === "number" ? round(plain) : plain];
    return make("td", {class: numeric ? "number" : ""}, ...content);
}

/** @param {Column} column */
function heading({title, numeric}) {
    const button = make("button", {type: "button"}, title);
    button.addEventListener("click", () => {
        view.direction = view.column === title ? -view.direction : 1;
        view.column = title;
        drawTable();
    });
    const order = view.column !== title ? "none" : view.direction > 0 ? "ascending" : "descending";
    return make("th", {class: numeric ? "number" : "", "aria-sort": order}, button);
}

function drawTable() {
    const used = columns.filter(column => view.shown.some(column.value));
    const {value} = columns.find(column => column.title === view.column) || columns[0];
    const {compare} = new Intl.Collator("en", {numeric: true});
    // Empty cells go last in both directions.
    const sorted = view.shown.map(item => ({item, key: value(item)}))
                       .sort(({key: left}, {key: right}) => Number(!left) - Number(!right) ||
                                 view.direction *
                                     (typeof left === "number" ? left - Number(right) :
                                                                 compare(left, String(right))));
    byId("headings").replaceChildren(...used.map(heading));
    byId("rows").replaceChildren(
        ...sorted.slice(0, view.limit)
            .map(({item}) => make("tr", {}, ...used.map(column => cell(column, item)))));
    byId("count").textContent = `${round(sorted.length)} of ${round(cases.length)}`;
    byId("more").hidden = sorted.length <= view.limit;
}

function applyFilter() {
    const words =
        control("search").value.toLowerCase().split(/\s+/).filter(word => word && word !== "!");
    const [status, backend] = [control("status").value, control("backend").value];
    view.shown = cases.filter(item => {
        const text =
            [item.text, where(item), item.implementation, item.reason].join(" ").toLowerCase();
        return ["all", item.status].includes(status) && ["all", item.backend].includes(backend) &&
            words.every(word => word.startsWith("!") ? !text.includes(word.slice(1)) :
                                                       text.includes(word));
    });
    view.limit = PAGE_ROWS;
    view.largest = largestChange(view.shown.map(speedup).filter(Boolean));
    fill("speedups", drawSpeedups(view.shown));
    fill("throughput", drawThroughput(view.shown));
    fill("trend", drawTrend(view.shown));
    drawTable();
}

/** @param {number} limit */
function drawFailures(limit) {
    const failures = cases.filter(item => FAILURES.includes(item.status));
    const listed = failures.slice(0, limit).map(
        (item, index) => make(
            "details", index === 0 ? {open: ""} : {},
            make("summary", {}, make("span", {class: item.status}, item.status), " ",
                 commandText(item.text),
                 make("span", {class: "quiet"},
                      ` on ${where(item)}${runs.length > 1 ? `, in run ${item.run + 1}` : ""}`)),
            make("p", {}, item.reason), item.mismatches ? make("pre", {}, item.mismatches) : "",
            item.repro ? make("pre", {class: "repro"}, item.repro) : ""));
    const rest = failures.length - listed.length;
    const more = make("button", {type: "button"}, `Show more of the other ${round(rest)}`);
    more.addEventListener("click", () => drawFailures(limit * 5));
    fill("failures", rest > 0 ? [...listed, more] : listed);
}

function drawOverview() {
    const counts = [...groupBy(cases, item => item.status)].sort(
        ([left], [right]) => STATUSES.indexOf(left) - STATUSES.indexOf(right));
    byId("headline")
        .append(...counts.flatMap(
            ([status,
              items]) => [make("span", {class: status}, `${round(items.length)} ${status}`), " "]));
    const {started, machine, interrupted, passed, failed, skipped} = runs[runs.length - 1];
    if (interrupted) byId("headline").append(make("span", {class: "interrupted"}, "interrupted"));
    byId("subtitle").textContent = [
        started, machine.commit, machine.host_cpu,
        passed + failed + skipped > cases.length && "a repeated case counts once",
        units.some(unit => unit.includes("emulated")) &&
            "times are emulated, and say nothing about hardware",
        units.some(unit => unit.includes("one-call")) &&
            "the time of one call is only a rough guide",
        units.includes("modelled cycles") && "cycles are modelled, not measured"
    ].filter(Boolean).join(" · ");
    byId("runs").append(...runs.map(
        (run, index) =>
            make("details", {},
                 make("summary", {}, `${index + 1}. `, make("code", {}, run.file),
                      make("span", {class: "quiet"},
                           ` ${run.started} · ${round(run.passed)} passed, ${
                               round(run.failed)} failed, ${round(run.skipped)} skipped`)),
                 make("pre", {}, [
                     run.command, "", ...Object.entries(run.machine).map(entry => entry.join(": "))
                 ].join("\n")))));
    return counts.map(([status]) => status);
}

/**
 * A choice with too few options to matter is hidden.
 * @type {(id: string, options: string[], fewest: number) => void}
 */
function offer(id, options, fewest) {
    control(id).append(...options.map(option => make("option", {value: option}, option)));
    /** @type {HTMLElement} */ (control(id).parentElement).hidden = options.length < fewest;
}

const backends = [...groupBy(cases, item => item.backend).keys()].filter(Boolean);
// Others' kernels come first as the baseline, since ours is the one that people ask about.
const baselines = backends.length < 2 ?
    [] :
    [...backends].sort((left, right) => Number(left === "rvv") - Number(right === "rvv"));
offer("status", ["all", ...drawOverview()], 3);
offer("backend", ["all", ...backends], 3);
offer("baseline", [...baselines, ...runs.length > 1 ? [PREVIOUS_RUN] : []], 1);
byId("controls").addEventListener("input", applyFilter);
byId("more").addEventListener("click", () => {
    view.limit *= 3;
    drawTable();
});
drawFailures(LISTED_FAILURES);
applyFilter();
