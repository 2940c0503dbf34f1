// The lists above the charts: failures, changes from run to run, and accuracy.
/* global make, note, round, table, commandText, runs, where, runName, FAILURES, WHERE_TITLE */
/* exported drawFailures, drawChanges, drawAccuracy */
"use strict";

const LISTED = 50;

/**
 * Draws the first items, with a button that adds more.
 * @type {<Item>(items: Item[], draw: (some: Item[]) => Child[]) => Child[]}
 */
function paged(items, draw) {
    const list = make("div", {});
    /** @param {number} limit */
    const show = limit => {
        const more = make("button", {type: "button", class: "more"},
                          `Show more of the other ${round(items.length - limit)}`);
        more.addEventListener("click", () => show(limit * 5));
        list.replaceChildren(...draw(items.slice(0, limit)), items.length > limit ? more : "");
    };
    show(LISTED);
    return items.length > 0 ? [list] : [];
}

/** @type {(title: string, command: string) => Child} */
function copyable(title, command) {
    if (!command) return "";
    const text = make("pre", {}, command);
    const button = make("button", {type: "button"}, `Copy ${title}`);
    button.addEventListener("click", () => {
        // navigator.clipboard is absent from a page that is served over plain HTTP.
        /** @type {Selection} */ (getSelection()).selectAllChildren(text);
        if (document.execCommand("copy")) button.textContent = "Copied";
        setTimeout(() => button.textContent = `Copy ${title}`, 1500);
    });
    return make("div", {class: `command ${title}`}, text, button);
}

/** @param {Case} item */
function failure(item) {
    const run = runs.length > 1 ? `, at ${runName(item.run)}` : "";
    const values = make("details", {}, make("summary", {}, "The wrong values"),
                        make("pre", {}, item.mismatches));
    return make(
        "article", {},
        make("p", {}, make("span", {class: item.status}, item.status), " ", commandText(item.text),
             make("span", {class: "quiet"}, ` on ${where(item)}${run}`)),
        make("p", {class: "reason"}, item.reason), item.mismatches ? values : "",
        copyable("repro", item.repro), copyable("shrunk", item.shrunk));
}

/** @param {Case[]} shown */
const drawFailures = shown =>
    paged(shown.filter(item => FAILURES.includes(item.status)), items => items.map(failure));

/** @param {Case[]} shown */
function drawChanges(shown) {
    /** @param {Change} change */
    const size = ({ratio}) => Math.abs(Math.log(ratio || 1));
    const changes =
        shown.flatMap(item => item.changes.map(change => ({item, change})))
            .sort(({change: left}, {change: right}) =>
                      Number(right.stands) - Number(left.stands) || size(right) - size(left));
    const columns = [
        {title: "Verdict"}, {title: "Change", kind: "number"}, {title: "At"}, {title: "Since"},
        {title: "Case", kind: "case"}, {title: WHERE_TITLE, kind: "path"}
    ];
    /** @param {{item: Case, change: Change}} row */
    const cells = ({item, change: {verdict, ratio, run, base, stands, note: why}}) => [
        [make(
            "span",
            {class: stands                             ? "failed" :
                 ["faster", "fixed"].includes(verdict) ? "passed" :
                                                         "quiet"},
            verdict.replace("_", " "))],
        ratio ? [`${ratio > 1 ? "+" : ""}${(100 * (ratio - 1)).toFixed(1)}%`] : [], [runName(run)],
        [runName(base)], [commandText(item.text), note(why)], [where(item)]];
    return paged(changes, rows => [make("table", {}, ...table(columns, rows.map(cells)))]);
}

/**
 * The bars are logarithmic, since the few inputs with the largest errors matter most.
 * @param {Accuracy} accuracy
 */
function histogram({histogram: counts, points}) {
    // JavaScript lists whole-number keys first, whatever their place in the file.
    const bound = (/** @type {string} */ name) => Number(name) || Infinity;
    const rows = Object.entries(counts).sort(([left], [right]) => bound(left) - bound(right));
    return make(
        "div", {class: "histogram"},
        ...rows.flatMap(
            ([name, count]) => [make("span", {}, Number(name) ? `≤ ${name}` : name), make("span", {
                                    class: "count",
                                    style: `width:${100 * Math.log1p(count) / Math.log1p(points)}%`
                                }),
                                make("span", {}, round(count))]));
}

/** @param {Case[]} shown */
function drawAccuracy(shown) {
    const columns = [
        {title: "Function", kind: "case"}, {title: WHERE_TITLE, kind: "path"},
        ...["Worst ulp", "At input", "Absolute", "Relative", "Inputs"].map(
            title => ({title, kind: "number"})),
        {title: "Inputs by error in ulp", kind: "whole"}
    ];
    /** @param {number | string | undefined} error JSON has an infinity as text. */
    const brief = error => error === undefined ?
        [] :
        [typeof error === "number" ? String(Number(error.toPrecision(3))) : error];
    /** @param {Case} item */
    const cells = item => {
        const accuracy = /** @type {Accuracy} */ (item.accuracy);
        const {worst, points, exhaustive} = accuracy;
        return [
            [commandText(item.options)], [where(item)], brief(worst && worst.ulp),
            worst ? [String(worst.input)] : [], brief(accuracy.max_abs), brief(accuracy.max_rel),
            [`${exhaustive ? "all " : ""}${round(points)}`], [histogram(accuracy)]
        ];
    };
    return paged(shown.filter(item => item.accuracy),
                 items => [make("table", {}, ...table(columns, items.map(cells)))]);
}
