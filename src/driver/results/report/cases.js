// The table of all cases, which sorts by any column.
/* global make, note, round, bar, largestChange, table, commandText, cases, byId, groupBy */
/* global isTimed, costText, where, runName, speedup, isCertain, STATUSES, WHERE_TITLE */
/* exported drawCases */
"use strict";

/**
 * @typedef {{title: string, value: (item: Case) => string | number,
 *     show?: (item: Case, largest: number) => Child[], kind?: string}} Column
 */

const PAGE_ROWS = 200;

const fromOneRun = cases.every(item => item.run === cases[0].run);
const units = [...groupBy(cases.filter(item => item.cost), item => item.unit).keys()];

/** @type {Column[]} */
const caseColumns = [
    {
        title: "Status",
        value: item => STATUSES.indexOf(item.status) + 1,
        show: item => [make("span", {class: item.status}, item.status)]
    },
    {
        title: "Case",
        kind: "case",
        value: item => item.text,
        show: item => [commandText(item.text), note(item.reason)]
    },
    {title: WHERE_TITLE, kind: "path", value: where},
    {title: "Implementation", kind: "path", value: item => item.implementation},
    {title: "Run", value: item => fromOneRun ? 0 : item.run + 1, show: item => [runName(item.run)]},
    {title: "Elements", kind: "number", value: item => item.elements},
    {
        title: units.length === 1 ?
            units[0].replace("ns", "time").replace(/^./, first => first.toUpperCase()) :
            "Cost",
        kind: "number",
        value: item => item.cost,
        show:
            item => [costText(item), units.length === 1 ? "" : ` ${item.unit.replace(/ ?ns$/, "")}`]
    },
    {
        title: "Per element",
        kind: "number",
        value: item => item.elements && item.cost / item.elements,
        show: item => [`${round(item.cost / item.elements)}${isTimed(item) ? " ns" : ""}`]
    },
    {
        title: "Speed-up",
        kind: "number",
        value: speedup,
        show: (item, largest) => bar(speedup(item), largest, isCertain(item))
    },
];

/**
 * Empty cells go last in both directions.
 * @type {(items: Case[], column: Column, direction: number) => Case[]}
 */
function sortedBy(items, {value}, direction) {
    const {compare} = new Intl.Collator("en", {numeric: true});
    return items.map(item => ({item, key: value(item)}))
        .sort(({key: left}, {key: right}) => Number(!left) - Number(!right) ||
                  direction *
                      (typeof left === "number" ? left - Number(right) :
                                                  compare(left, String(right))))
        .map(({item}) => item);
}

/**
 * `order` is a column's title, after a `-` if it descends. A click on a heading calls `reorder`.
 * @type {(shown: Case[], order: string, reorder: (order: string) => void, limit?: number) => void}
 */
function drawCases(shown, order, reorder, limit = PAGE_ROWS) {
    const sorting =
        caseColumns.find(({title}) => title === order.replace(/^-/, "")) || caseColumns[0];
    const descends = order.startsWith("-");
    const used = caseColumns.filter(column => shown.some(column.value)).map(column => {
        const chosen = column === sorting;
        const button = make("button", {type: "button"}, column.title);
        button.addEventListener("click",
                                () => reorder((chosen && !descends ? "-" : "") + column.title));
        const direction = !chosen ? "none" : descends ? "descending" : "ascending";
        return {
            ...column,
            heading: make("th", {class: column.kind || "", "aria-sort": direction}, button)
        };
    });
    const largest = largestChange(shown.map(speedup).filter(Boolean));
    /** @param {Case} item */
    const cells = item => used.map(({value, show}) => {
        const plain = value(item);
        if (!plain) return [];
        return show ? show(item, largest) : [typeof plain === "number" ? round(plain) : plain];
    });
    const rows = sortedBy(shown, sorting, descends ? -1 : 1).slice(0, limit).map(cells);
    byId("cases").replaceChildren(...table(used, rows));
    byId("count").textContent = `${round(shown.length)} of ${round(cases.length)}`;
    byId("more").hidden = shown.length <= limit;
    byId("more").onclick = () => drawCases(shown, order, reorder, limit * 3);
}
