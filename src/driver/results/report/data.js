// The data that report.cpp puts into the page. Every verdict in it is that of `compare`.
/* global scaled, round */
/* exported byId, control, groupBy, notes, isTimed, costText, where, runName, speedup, isCertain */
/* exported FAILURES, STATUSES, FIRST_RUN, PREVIOUS_RUN, WHERE_TITLE, geometricMean */
"use strict";

/**
 * @typedef {{file: string, name: string, started: string, command: string,
 *     machine: Record<string, string>, passed: number, failed: number, skipped: number,
 *     incomplete: boolean}} Run
 * @typedef {{verdict: string, ratio: number, run: number, base: number, stands: boolean,
 *     note: string}} Change
 *     `stands` is set for bad news that no later run took back.
 * @typedef {{points: number, exhaustive: boolean, max_abs?: number, max_rel?: number,
 *     worst?: {ulp: number, input: number}, histogram: Record<string, number>}} Accuracy
 * @typedef {{kernel: string, slower: boolean,
 *     text: string, options: string, parameters: string, backend: string,
 *     target: string, implementation: string, status: string, reason: string, mismatches: string,
 *     repro: string, shrunk: string, elements: number, bytes: number, unit: string, run: number,
 *     cost: number, speeds: number[], changes: Change[], accuracy: Accuracy | null}} Case
 *     In a project, `backend` is only the kernel's variant. `slower` is the verdict of --against.
 *     `run` is the one that it is shown from. `speeds` has its speed in each run against the first
 *     that can be compared, and 0 where there is none.
 */

const FIRST_RUN = "the first run";
const PREVIOUS_RUN = "the previous run";
const FAILURES = ["failed", "crashed", "timeout"];
const STATUSES = [...FAILURES, "expected failure", "passed", "skipped", "listed"];

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const control = id => /** @type {HTMLInputElement} */ (byId(id));

/** @type {{runs: Run[], notes: string[], cases: Case[]}} */
const {runs, notes, cases} = JSON.parse(byId("data").textContent || "");

/** @type {<Item>(items: Item[], key: (item: Item) => string) => Map<string, Item[]>} */
function groupBy(items, key) {
    const groups = new Map();
    for (const item of items) {
        if (!groups.has(key(item))) groups.set(key(item), []);
        groups.get(key(item)).push(item);
    }
    return groups;
}

/** @param {number[]} values */
const geometricMean = values =>
    Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** @param {Case} item */
const isTimed = item => item.unit.endsWith("ns");
/** @param {Case} item */
const costText = item =>
    isTimed(item) ? scaled(item.cost, 1000, ["ns", "µs", "ms", "s"]) : round(item.cost);
/** @param {Case} item */
const where = item => [item.kernel, item.backend, item.target].filter(Boolean).join(" ");
const WHERE_TITLE = cases.some(item => item.kernel) ? "Kernel" : "Backend";
/** @param {number} run */
const runName = run => runs[run].name;

/**
 * Times of two backends are held against each other only if both name the same CPU.
 * @type {(item: Case, backend: string) => string}
 */
const twinKey =
    (item, backend) => [item.kernel, item.text, item.target, item.unit,
                        isTimed(item) && (runs[item.run].machine.host_cpu || item.run), backend]
                           .join("\n");
const twins = new Map(cases.map(item => [twinKey(item, item.backend), item]));

const isOverRuns = () => [FIRST_RUN, PREVIOUS_RUN].includes(control("baseline").value);

/**
 * Over the chosen baseline; 0 when there is nothing to compare with.
 * @param {Case} item
 */
function speedup(item) {
    const baseline = control("baseline").value;
    if (!item.cost || item.backend === baseline) return 0;
    if (!isOverRuns()) {
        const twin = twins.get(twinKey(item, baseline));
        return twin ? twin.cost / item.cost : 0;
    }
    const earlier = item.speeds.slice(0, item.run).filter(Boolean);
    const base = baseline === FIRST_RUN ? earlier[0] : earlier.pop();
    return base ? item.speeds[item.run] / base : 0;
}

/**
 * False for a speed-up over an earlier run in which `compare` sees no change.
 * @param {Case} item
 */
const isCertain = item => !isOverRuns() ||
    item.changes.some(({verdict, run}) => ["slower", "faster"].includes(verdict) &&
                          (run === item.run || control("baseline").value === FIRST_RUN));
