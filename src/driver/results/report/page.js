// The headline and the controls. The page's address holds what the controls say, so the view
// survives Back and a reload, and can be sent as a link.
/* global make, round, runs, notes, cases, byId, control, groupBy, STATUSES, FIRST_RUN */
/* global PREVIOUS_RUN, selectedBy, drawFailures, drawChanges, drawAccuracy, drawSpeedups */
/* global drawThroughput, drawTrend, drawCases, units, where */
"use strict";

const CONTROLS = ["search", "status", "backend", "baseline"];

/**
 * Shows a section, or hides it when there is nothing to put in.
 * @type {(id: string, children: Child[]) => void}
 */
function fill(id, children) {
    byId(id).replaceChildren(...children);
    byId(`${id}-section`).hidden = children.length === 0;
}

const view = () => new URLSearchParams(location.hash.slice(1));

/** @type {(name: string, value: string) => void} */
function change(name, value) {
    const next = view();
    next.set(name, value);
    history.replaceState(null, "", `#${next}`);
    drawView();
}

function drawView() {
    for (const id of CONTROLS) {
        const [input, wanted] = [control(id), view().get(id) || ""];
        if (input.value !== wanted) input.value = wanted;
        if (input instanceof HTMLSelectElement && input.selectedIndex < 0) input.selectedIndex = 0;
    }
    const [status, backend] = [control("status").value, control("backend").value];
    const shown = selectedBy(control("search").value)
                      .filter(item => ["all", item.status].includes(status) &&
                                  ["all", item.backend].includes(backend));
    fill("failures", drawFailures(shown));
    fill("changes", drawChanges(shown));
    fill("accuracy", drawAccuracy(shown));
    fill("speedups", drawSpeedups(shown));
    fill("throughput", drawThroughput(shown));
    fill("trend", drawTrend(shown));
    drawCases(shown, view().get("order") || "", order => change("order", order));
}

/** @param {[string, Case[]][]} statuses */
function drawHeadline(statuses) {
    const standing = cases.flatMap(
        item => [...groupBy(item.changes.filter(each => each.stands), each => each.verdict)
                     .keys()]);
    // A new failure is already counted as a failure.
    const worse = groupBy(standing.filter(verdict => verdict !== "newly_failing"), String);
    const slower = cases.filter(item => item.slower).length;
    const parts = [
        ...runs.some(run => run.incomplete) ? [["incomplete", "incomplete"]] : [],
        ...slower > 0 ? [["failed", `${round(slower)} slower than the other revision`]] : [],
        ...[...worse].map(
            ([verdict, all]) => ["failed", `${round(all.length)} ${verdict.replace("_", " ")}`]),
        ...statuses.map(([status, items]) => [status, `${round(items.length)} ${status}`])
    ];
    byId("headline").append(...parts.flatMap(([kind,
                                               text]) => [make("span", {class: kind}, text), " "]));
    const {started, machine, passed, failed, skipped} = runs[runs.length - 1];
    byId("subtitle").textContent = [
        started, machine.commit, machine.host_cpu,
        passed + failed + skipped > cases.length && "a repeated case counts once",
        units.some(unit => unit.includes("emulated")) &&
            "times are emulated, and say nothing about hardware",
        units.some(unit => unit.includes("one-call")) &&
            "the time of one call is only a rough guide",
        units.includes("modelled cycles") && "cycles are modelled, not measured"
    ].filter(Boolean).join(" · ");
    fill("notes", notes.map(text => make("li", {}, text)));
}

/** @param {Run} run */
const runDetails = run =>
    make("details", {},
         make("summary", {}, make("code", {}, run.file),
              make("span", {class: "quiet"},
                   ` ${run.machine.commit || ""} ${run.started} · ${round(run.passed)} passed, ${
                       round(run.failed)} failed, ${round(run.skipped)} skipped`),
              run.incomplete ? make("span", {class: "incomplete"}, " incomplete") : ""),
         make("pre", {}, [
             run.command, "", ...Object.entries(run.machine).map(entry => entry.join(": "))
         ].join("\n")));

/**
 * A choice with too few options to matter is hidden.
 * @type {(id: string, options: string[], fewest: number) => void}
 */
function offer(id, options, fewest) {
    control(id).append(...options.map(option => make("option", {value: option}, option)));
    /** @type {HTMLElement} */ (control(id).parentElement).hidden = options.length < fewest;
}

const statuses = [...groupBy(cases, item => item.status)].sort(
    ([left], [right]) => STATUSES.indexOf(left) - STATUSES.indexOf(right));
const backends = [...groupBy(cases, item => item.backend).keys()].filter(Boolean);
// Others' kernels come first as the baseline, since ours is the one that people ask about.
const peers = groupBy(cases.filter(where), item => item.backend).size < 2 ?
    [] :
    [...backends].sort((left, right) => Number(left === "rvv") - Number(right === "rvv"));
const hasHistory = cases.some(item => item.speeds.filter(Boolean).length > 1);
offer("status", ["all", ...statuses.map(([status]) => status)], 3);
offer("backend", ["all", ...backends], 3);
offer("baseline", [...hasHistory ? [FIRST_RUN, PREVIOUS_RUN] : [], ...peers], 1);
drawHeadline(statuses);
byId("runs").append(...runs.map(runDetails));
for (const id of CONTROLS) {
    control(id).addEventListener(id === "search" ? "input" : "change",
                                 () => change(id, control(id).value));
}
addEventListener("hashchange", drawView);
drawView();
