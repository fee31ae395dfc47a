// The live board itself: its stones, the line of moves, and the keys.
import { PlayableBoard } from "./board.js";
import { PASS, cellText, openingOf, parseMoves } from "./cells.js";
import { byId, field, html } from "./dom.js";
import { analysisMarks, keepPolling } from "./live_analysis.js";
import { bookMarks } from "./live_book.js";
import { openFile } from "./live_files.js";
import { chooseFifth, ruleMarks } from "./live_opening.js";
import { endPractice } from "./live_practice.js";
import { about } from "./live_server.js";
import { actAsUser, attempt, changes, clickable, currentMoves, decisionsAt, goTo, restore, rootNode, state } from "./live_state.js";
import { storeNow, storeSoon, when } from "./live_state.js";
import { endOf, lineFrom, pathTo, promote } from "./live_tree.js";
import { mayPlay, untilEnd } from "./rules.js";

/** @typedef {import("./live_tree.js").Variation} Variation */

const FIRST_RULES = ["taraguchi-10", "soosyrv-8", "rif"];
const OTHER_LINES_SHOWN = 12;

/** @type {(node: Variation, decided?: number) => Promise<boolean>} */
function browseTo(node, decided = 0) {
    endPractice();
    return goTo(node, decided);
}

/** @param {number} cell */
async function choosePoint(cell) {
    const stone = cell === PASS ? undefined : pathTo(state.node).find((node) => node.cell === cell);
    if (stone) return state.opponent || goTo(stone);
    if (cell === PASS || !(await chooseFifth(cell))) await actAsUser(`play ${cellText(cell)}`);
}

const board = new PlayableBoard(byId("board"), (cell) => attempt(() => choosePoint(cell)));

/** The rule's advice, or else the book's moves, or else the search's. Then the variations that none of them has. */
function marksToShow() {
    if (state.opponent) return ruleMarks() ?? [];
    const fromBook = ruleMarks() ?? bookMarks();
    const marks = fromBook.length > 0 || state.answer?.step.kind !== "play" ? fromBook : analysisMarks();
    const others = state.node.children.filter(({ cell }) => !marks.some((mark) => mark.cell === cell));
    return [...marks, ...others.map(({ cell, notes }) => ({ cell, text: notes.label?.slice(0, 3) ?? "·", style: "thin" }))];
}

const drawBoard = () => board.draw({ moves: currentMoves(), renju: about.renju, marks: marksToShow(), ghosts: state.ghosts });

/** @type {(node: Variation, ply: number) => HTMLElement[]} */
function lineEntry(node, ply) {
    const others = (node.parent?.children ?? []).filter((other) => other !== node).slice(0, OTHER_LINES_SHOWN);
    const move = html("button", ply > currentMoves().length ? { class: "ahead" } : {}, html("small", {}, String(ply)), cellText(node.cell));
    if (node === state.node) move.ariaCurrent = "step";
    return [
        clickable(move, () => browseTo(node)),
        ...others.map((other) => clickable(html("button", { class: "other-line" }, `(${cellText(other.cell)})`), () => browseTo(other))),
        ...decisionsAt(node).map((words) => html("i", {}, words)),
    ];
}

function drawPage() {
    const { node } = state;
    drawBoard();
    byId("line").replaceChildren(...pathTo(endOf(node)).flatMap((step, ply) => (ply ? lineEntry(step, ply) : [])));
    if (field("comment").value !== (node.notes.comment ?? "")) field("comment").value = node.notes.comment ?? "";
    field("rule").value = state.rule;
    field("opening-choice").value = openingOf(about.openings, currentMoves());
    for (const id of ["to-start", "back", "why", "promote", "delete"]) byId(id).toggleAttribute("disabled", !node.parent);
    byId("pass").toggleAttribute("disabled", !mayPlay(currentMoves(), PASS, about.renju));
}

function goBack() {
    const { node, decided } = state;
    if (decided > 0) return browseTo(node, decided - 1);
    return node.parent && browseTo(node.parent, decisionsAt(node.parent).length);
}

function goForward() {
    const { node, decided } = state;
    if (decided < decisionsAt(node).length) return browseTo(node, decided + 1);
    return node.children.length > 0 && browseTo(node.children[0]);
}

/** @param {number} step */
function goSideways(step) {
    const siblings = state.node.parent?.children ?? [];
    const other = siblings[siblings.indexOf(state.node) + step];
    return other && browseTo(other);
}

function deleteFromHere() {
    const { node } = state;
    if (!node.parent || (node.children.length > 0 && !confirm("Delete this move and all that follows it?"))) return;
    node.parent.children = node.parent.children.filter((child) => child !== node);
    return browseTo(node.parent);
}

/**
 * One point is the next move. Anything longer is a game from the empty board, in any format.
 * @param {string} text
 */
async function takeText(text) {
    const moves = parseMoves(text);
    if (moves?.length === 1) return choosePoint(moves[0]);
    if (moves?.length === 0) return;
    endPractice();
    if (moves && untilEnd(moves, about.renju) === moves && !moves.slice(0, 3).includes(PASS)) return goTo(lineFrom(rootNode(), moves));
    return openFile(new Blob([text]), "the text");
}

/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
    ArrowLeft: goBack,
    ArrowRight: goForward,
    ArrowUp: () => goSideways(-1),
    ArrowDown: () => goSideways(1),
    Home: () => browseTo(rootNode()),
    End: () => browseTo(endOf(state.node)),
};

/** @param {Event} event */
const isTyping = (event) => event.target instanceof Element && event.target.matches("input, select, textarea");

/** @param {KeyboardEvent} event */
function pressKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || isTyping(event)) return;
    if (/^[a-p]$/i.test(event.key)) byId("typed").focus();
    const action = KEYS[event.key];
    if (!action) return;
    event.preventDefault();
    attempt(action);
}

/** @param {ClipboardEvent} event */
function paste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (isTyping(event) && !(event.target === byId("typed") && text.trim().includes("\n"))) return;
    event.preventDefault();
    attempt(() => takeText(text));
}

function fillChoices() {
    /** @param {{ name: string }} rule */
    const rank = ({ name }) => (FIRST_RULES.includes(name) ? FIRST_RULES.indexOf(name) : FIRST_RULES.length);
    byId("rule").append(...about.rules.sort((a, b) => rank(a) - rank(b)).map(({ name, summary }) =>
        html("option", { value: name, title: summary }, name === "none" ? "no opening rule" : name)));
    byId("opening-choice").append(...about.openings.map(({ name, moves }) => html("option", { value: moves }, name)));
}

when("to-start", () => browseTo(rootNode()));
when("back", goBack);
when("forward", goForward);
when("to-end", () => browseTo(endOf(state.node)));
when("pass", () => choosePoint(PASS));
when("delete", deleteFromHere);
when("promote", () => {
    promote(state.node);
    return goTo(state.node, state.decided);
});
when("comment", () => {
    state.node.notes.comment = field("comment").value;
    storeSoon();
}, "input");
when("rule", () => {
    state.rule = field("rule").value;
    return browseTo(state.node);
}, "change");
when("opening-choice", () => browseTo(lineFrom(rootNode(), parseMoves(field("opening-choice").value) ?? [])), "change");
byId("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field("typed").value;
    field("typed").value = "";
    attempt(() => takeText(text));
});
addEventListener("keydown", pressKey);
addEventListener("paste", paste);
addEventListener("pagehide", storeNow);
changes.addEventListener("draw", drawPage);
changes.addEventListener("board", drawBoard);

fillChoices();
await attempt(restore);
keepPolling();
await attempt(() => goTo(state.node));
