// The report's board and its choice of opening. The address holds both, as #moves=h8i9&opening=I7.
import { PlayableBoard } from "./board.js";
import { cellText, colourAt, movesText, openingOf, parseMoves, transform } from "./cells.js";
import { byId, capitalised, counted, decidedText, effortText, field, html, intervalText, markText, percent, verdictText } from "./dom.js";
import { book, lookUp } from "./report_book.js";
import { endingOf, mayPlay, untilEnd } from "./rules.js";

/**
 * @typedef {import("./report_book.js").Position} Position
 * @typedef {import("./report_book.js").Candidate} Candidate
 * @typedef {import("./report_book.js").Lookup} Lookup
 */

const MIRROR = 1;
const QUARTER_TURN = 5;

/** `line` runs on past `ply` after going back, so that Forward retraces it. */
const state = { line: /** @type {number[]} */ ([]), ply: 0, opening: "", found: /** @type {Lookup | null} */ (null) };

const played = () => state.line.slice(0, state.ply);

const board = new PlayableBoard(byId("explorer-board"), (cell) => {
    const moves = played();
    if (moves.includes(cell)) go(moves.slice(0, moves.indexOf(cell) + 1));
    else if (mayPlay(moves, cell, book.renju)) go([...moves, cell]);
});

/** @param {number[]} moves */
const linkTo = (moves) => `#moves=${movesText(moves)}`;

// Drawing

/** @param {Candidate[]} candidates */
function marksOf(candidates) {
    const leader = candidates.find(({ best }) => best) ?? candidates[0];
    return candidates.flatMap(({ cells, position, best, offered }) => cells.map((cell) => ({
        cell,
        text: markText(position),
        style: best ? "chosen" : offered ? "offered" : position.solid ? "other" : "thin",
        loss: Math.abs((position.value ?? 0) - (leader.position.value ?? 0)),
    })));
}

function drawLine() {
    byId("line").replaceChildren(...state.line.map((cell, index) =>
        html("a", {
            href: linkTo(state.line.slice(0, index + 1)),
            ...(index + 1 === state.ply ? { "aria-current": "step" } : index >= state.ply ? { class: "ahead" } : {}),
        }, html("small", {}, String(index + 1)), cellText(cell))));
}

/** @param {Position} position */
function gamesText({ games, blackWins, draws, whiteWins, imported }) {
    if (games === 0) return "No games.";
    return `${counted(games)} game${games === 1 ? "" : "s"}${imported ? ` (${counted(imported)} imported)` : ""}: ` +
        `Black won ${counted(blackWins)}, White ${counted(whiteWins)}, drawn ${counted(draws)}; ` +
        `raw score ${percent((blackWins + draws / 2) / games)}.`;
}

/** @type {(moves: number[], found: Lookup | null) => Node[]} */
function describe(moves, found) {
    const ending = endingOf(moves, book.renju);
    if (ending) return [html("h3", {}, ending)];
    const turn = `${capitalised(colourAt(moves.length))} to move`;
    /** @param {string} text */
    const askTheBook = (text) =>
        html("p", { class: "notice" }, `${text} `, html("code", {}, `tengen book query tengen.book ${movesText(moves) || '""'}`));
    if (!found) return [html("h3", {}, turn), askTheBook("This position is not in the report. To ask the whole book:")];

    const { position, decisions } = found;
    const nodes = [html("h3", {}, `${turn} · ${verdictText(position)}`), html("p", {}, gamesText(position))];
    if (decisions) nodes.push(html("p", { class: "notice decisions" }, decisions));
    if (position.comment) nodes.push(html("p", { class: "notice comment" }, position.comment));
    if (typeof position.moves === "number" && position.moves > 0)
        nodes.push(askTheBook("The report stops here, but the book goes on:"));
    else if (found.candidates.length === 0)
        nodes.push(html("p", { class: "notice" }, "The book ends here."));
    return nodes;
}

/** @param {Position} position */
function resultsBar(position) {
    const parts = [position.blackWins, position.draws, position.whiteWins].map((games) => html("i", { style: `flex:${games}` }));
    return position.games ? html("div", { class: "results", title: gamesText(position) }, ...parts) : "";
}

/** @type {(moves: number[], candidate: Candidate) => HTMLElement} */
function candidateRow(moves, { cells, position }) {
    const row = html("tr", position.solid ? {} : { class: "thin" },
        html("th", {}, html("a", { href: linkTo([...moves, cells[0]]) }, cellText(cells[0])),
            html("small", {}, cells.slice(1).map((cell) => ` ${cellText(cell)}`).join(""))),
        html("td", { class: "value" }, percent(position.value)),
        html("td", position.proved ? { class: "proved" } : {}, intervalText(position)),
        html("td", {}, decidedText(position)),
        html("td", {}, effortText(position)),
        html("td", {}, counted(position.games)),
        html("td", {}, resultsBar(position)));
    board.pointFrom(row, cells);
    row.addEventListener("click", (event) => {
        if (!(event.target instanceof HTMLAnchorElement)) go([...moves, cells[0]]);
    });
    return row;
}

/** @returns {number | undefined} */
function nextMove() {
    const candidates = state.found?.candidates ?? [];
    return state.line[state.ply] ?? (candidates.length === 1 ? candidates[0] : candidates.find(({ best }) => best))?.cells[0];
}

/** @param {number[]} moves */
function show(moves) {
    if (moves.some((cell, ply) => cell !== state.line[ply])) state.line = moves;
    state.ply = moves.length;
    state.found = lookUp(moves);

    const candidates = state.found?.candidates ?? [];
    board.draw({ moves, renju: book.renju, marks: marksOf(candidates) });
    drawLine();
    byId("position").replaceChildren(...describe(moves, state.found));
    byId("candidate-rows").replaceChildren(...candidates.map((candidate) => candidateRow(moves, candidate)));
    byId("candidates").hidden = candidates.length === 0;
    field("opening-choice").value = openingOf(book.openings, moves);
    for (const id of ["to-start", "back"]) byId(id).toggleAttribute("disabled", state.ply === 0);
    byId("forward").toggleAttribute("disabled", nextMove() === undefined);
}

function showOpening() {
    const shown = document.getElementById(`opening-${state.opening}`) ?? document.querySelector("article");
    for (const article of document.querySelectorAll("article")) article.classList.toggle("shown", article === shown);
    for (const link of document.querySelectorAll(".picker a"))
        link.ariaCurrent = link.getAttribute("href") === `#${shown?.id}` ? "true" : null;
}

// Moving about

/** @param {number[]} moves */
function go(moves) {
    const address = linkTo(moves) + (state.opening ? `&opening=${state.opening}` : "");
    if (address !== location.hash) history.pushState(null, "", address);
    show(moves);
}

/** @param {number} symmetry */
function reorient(symmetry) {
    state.line = state.line.map((cell) => transform(symmetry, cell));
    go(played());
}

/** The first position of the book with a choice of moves. */
function firstChoice() {
    const moves = [];
    for (let found = lookUp([]); found?.candidates.length === 1; found = lookUp(moves))
        moves.push(found.candidates[0].cells[0]);
    return moves;
}

function isBoardInView() {
    const box = board.picture.getBoundingClientRect();
    const middle = (box.top + box.bottom) / 2;
    return middle > 0 && middle < innerHeight;
}

function bringBoardIntoView() {
    if (!isBoardInView()) byId("board").scrollIntoView();
}

function followAddress() {
    const address = new URLSearchParams(location.hash.slice(1).replace(/^opening-/, "opening="));
    state.opening = address.get("opening")?.replace(/\W/g, "") ?? "";
    showOpening();
    const text = address.get("moves");
    const moves = text === null ? firstChoice() : parseMoves(text);
    show(untilEnd(moves ?? [], book.renju));
    if (!moves) byId("position").prepend(html("p", { class: "notice" }, "The address is not a list of moves, such as h8i9j10."));
    if (text !== null) bringBoardIntoView();
    else if (state.opening) document.querySelector("article.shown")?.scrollIntoView();
}

/**
 * A link changes only its own part of the address.
 * @param {MouseEvent} event
 */
function followLink(event) {
    const target = event.target instanceof Element ? event.target.closest("a")?.getAttribute("href") : null;
    if (!target?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (target.startsWith("#moves=")) {
        go(parseMoves(target.slice("#moves=".length)) ?? []);
        bringBoardIntoView();
        return;
    }
    if (target.startsWith("#opening-")) {
        state.opening = target.slice("#opening-".length);
        showOpening();
        go(played());
    }
    byId(target.slice(1)).scrollIntoView();
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
    "to-start": () => go([]),
    back: () => go(played().slice(0, -1)),
    forward: () => {
        const cell = nextMove();
        if (cell !== undefined) go([...played(), cell]);
    },
    turn: () => reorient(QUARTER_TURN),
    mirror: () => reorient(MIRROR),
};

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = { ArrowLeft: ACTIONS.back, ArrowRight: ACTIONS.forward };

/** @param {KeyboardEvent} event */
function pressKey(event) {
    const action = KEYS[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLSelectElement || !isBoardInView())
        return;
    event.preventDefault();
    action();
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
byId("opening-choice").append(...book.openings.map(({ name, moves }) => html("option", { value: moves }, name)));
byId("opening-choice").addEventListener("change", () => go(parseMoves(field("opening-choice").value) ?? []));
addEventListener("click", followLink);
addEventListener("keydown", pressKey);
addEventListener("hashchange", followAddress);
followAddress();
