// Building elements, and numbers for people to read.

/** @param {string} id */
export function byId(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`the page has no #${id}`);
    return found;
}

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Strings become text, never markup.
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    node.append(...children);
    return node;
}

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Black's expected score from 0 to 1, its 95% interval, the chance that it is in fact won or lost, the search behind it,
 * and the side that is proved to win.
 * @typedef {{ value: number | null, low: number | null, high: number | null, decided?: number | null, nodes?: number,
 *     proved?: string | null }} Valued
 */

/** @param {number | null | undefined} value */
export const percent = (value) => (typeof value === "number" ? `${(100 * value).toFixed(1)}%` : "–");

/** @param {number} value */
const wholePercent = (value) => Math.round(100 * Math.min(Math.max(value, 0), 1));

/** @param {number} number */
export const counted = (number) => number.toLocaleString("en");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Valued} valued */
export function intervalText({ proved, low, high }) {
    if (proved) return "proved";
    return low === null || high === null ? "–" : `${wholePercent(low)}–${wholePercent(high)}`;
}

/** @param {Valued} valued */
export const decidedText = ({ proved, decided }) =>
    (typeof decided === "number" && !proved ? `${Math.min(wholePercent(decided), 99)}%` : "–");

const SHORT_NUMBER = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {Pick<Valued, "proved" | "nodes">} valued */
export const effortText = ({ proved, nodes }) => (nodes && !proved ? SHORT_NUMBER.format(nodes).replace("K", "k") : "–");

/** @param {Valued} valued */
export function verdictText(valued) {
    if (valued.proved) return `proved win for ${capitalised(valued.proved)}`;
    if (valued.value === null) return "no value";
    return `${percent(valued.value)} (${intervalText(valued)})${valued.nodes ? ` at ${effortText(valued)} nodes` : ""}`;
}

/** @param {{ value: number | null, proved?: string | null }} valued */
export function markText({ proved, value }) {
    if (proved) return proved[0].toUpperCase();
    return value === null ? "·" : String(Math.min(Math.max(wholePercent(value), 1), 99));
}
