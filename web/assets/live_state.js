// Where the page stands, and the ways to move on. Each part of the page draws itself when this changes.
import { cellOf, cellText, movesText, parseMoves } from "./cells.js";
import { byId, capitalised } from "./dom.js";
import { about, request } from "./live_server.js";
import { childOf, lineFrom, listTree, movesTo, newTree, pathTo, treeOf } from "./live_tree.js";
import { mayPlay } from "./rules.js";

/** @typedef {import("./live_tree.js").Variation} Variation */

const STORAGE_KEY = about.renju ? "tengen-renju" : "tengen-freestyle";
const STORAGE_VERSION = 1;
const STORAGE_DELAY = 300;

export const state = {
    node: newTree(),
    /** How many of the node's decisions have been taken. */
    decided: 0,
    rule: about.renju ? "taraguchi-10" : "none",
    /** Null until the server has answered for this position. @type {import("./live_server.js").PositionAnswer | null} */
    answer: null,
    /** Fifth moves chosen so far, for an offer. @type {number[]} */
    picked: [],
    /** Moves to come, shown on the board. @type {number[]} */
    ghosts: [],
    /** Hears of each move that the user would make, and may refuse it; and acts after it.
     * @type {{ allows: (cell: number | null) => boolean, answer: () => Promise<void> } | null} */
    opponent: null,
};

export const currentMoves = () => movesTo(state.node);
export const rootNode = () => pathTo(state.node)[0];

/** @param {Variation} node */
export const decisionsAt = (node) => node.notes.decisions?.[state.rule] ?? [];

/** The position as the server takes it. */
export function positionQuery() {
    const words = pathTo(state.node).flatMap((node) => [
        ...(node.parent ? [`play ${cellText(node.cell)}`] : []),
        ...decisionsAt(node).slice(0, node === state.node ? state.decided : undefined),
    ]);
    return { moves: movesText(currentMoves()), rule: state.rule, sequence: words.join(" ") };
}

/** @param {string} text */
export function say(text) {
    byId("message").textContent = text && `${capitalised(text).replace(/\.$/, "")}.`;
    byId("message").hidden = !text;
}

/**
 * A failure becomes a message.
 * @type {(action: () => unknown) => Promise<void>}
 */
export async function attempt(action) {
    try {
        await action();
    } catch (error) {
        say(error instanceof Error ? error.message : String(error));
    }
}

/** @type {(id: string, action: () => unknown, event?: string) => void} */
export const when = (id, action, event = "click") => byId(id).addEventListener(event, () => attempt(action));

/** @type {(node: HTMLElement, action: () => unknown) => HTMLElement} */
export function clickable(node, action) {
    node.addEventListener("click", (event) => {
        event.stopPropagation();
        attempt(action);
    });
    return node;
}

export const changes = new EventTarget();

/** @param {"draw" | "move" | "board"} [what] */
export const announce = (what = "draw") => changes.dispatchEvent(new Event(what));

// The browser keeps the tree, so that closing the page loses nothing.

export function storeNow() {
    const kept = { version: STORAGE_VERSION, rule: state.rule, moves: movesText(currentMoves()), nodes: listTree(rootNode()) };
    try {
        localStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
    } catch {
        say("The browser cannot keep this tree: save it as a file before you close the page");
    }
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let storeTimer;

export function storeSoon() {
    clearTimeout(storeTimer);
    storeTimer = setTimeout(storeNow, STORAGE_DELAY);
}

export function restore() {
    const kept = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
    if (kept?.version !== STORAGE_VERSION) return;
    state.rule = kept.rule;
    state.node = lineFrom(treeOf(kept.nodes), parseMoves(kept.moves) ?? []);
}

// Moving on

/** Returns whether the page still stands where it asked. */
export async function askAgain() {
    const query = positionQuery();
    const answer = await request("position", query);
    if (JSON.stringify(query) !== JSON.stringify(positionQuery())) return false;
    state.answer = answer;
    announce();
    return true;
}

/** @type {(node: Variation, decided?: number) => Promise<boolean>} */
export function goTo(node, decided = 0) {
    Object.assign(state, { node, decided, answer: null, picked: [], ghosts: [] });
    say("");
    announce("move");
    announce();
    storeSoon();
    return askAgain();
}

/** @param {string[]} decisions */
function setDecisions(decisions) {
    state.node.notes.decisions = { ...state.node.notes.decisions, [state.rule]: decisions };
}

/**
 * A move or a decision, in the words of the advice: "play i10", "keep g8", "swap", "declare 3" or "offer g8 i9".
 * @param {string} words
 */
export function act(words) {
    const [verb, move] = words.split(" ");
    const taken = decisionsAt(state.node).slice(0, state.decided);
    if (verb !== "play" && verb !== "keep") {
        if (decisionsAt(state.node)[state.decided] !== words) setDecisions([...taken, words]);
        return goTo(state.node, state.decided + 1);
    }
    if (!state.node.children.some(({ cell }) => cell === cellOf(move))) setDecisions(taken);
    return goTo(childOf(state.node, cellOf(move)));
}

/** @param {string} words */
export async function actAsUser(words) {
    const [verb, move] = words.split(" ");
    const cell = verb === "play" || verb === "keep" ? cellOf(move) : null;
    if (cell !== null && !mayPlay(currentMoves(), cell, about.renju)) return say(`${move} cannot be played here`);
    if (state.opponent && !state.opponent.allows(cell)) return;
    if (await act(words)) await state.opponent?.answer();
}
