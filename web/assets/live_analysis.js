// The live search. Asking for its news keeps it going, and also brings the news of deepening and proving.
import { cellOf, cellText, colourAt, movesText, parseMoves } from "./cells.js";
import { byId, capitalised, effortText, field, html, markText, percent } from "./dom.js";
import { about, pause, post, request } from "./live_server.js";
import { actAsUser, announce, attempt, changes, clickable, currentMoves, say, state, when } from "./live_state.js";
import { endingOf } from "./rules.js";

const POLL_MILLISECONDS = 200;
const FORCED_SCORE = 29000;
const GHOSTS_SHOWN = 13;

const search = {
    isOn: true,
    /** Whether this page, and not another on the same server, has set it going. */
    isOurs: false,
    /** Whether the best line stays on the board, as the answer to the last move. */
    explains: false,
    /** @type {import("./live_server.js").Analysis | null} */
    latest: null,
    /** The best move of each position seen, and its value. @type {Map<string, { move: string, value: number }>} */
    best: new Map(),
};

/** @param {import("./live_server.js").SearchLine} line */
const winnerOf = ({ mover_score, value }) => (Math.abs(mover_score) < FORCED_SCORE ? null : value > 0.5 ? "black" : "white");

/** @param {import("./live_server.js").SearchLine} line */
const cellsOf = (line) => parseMoves(line.line) ?? [];

/** @param {import("./live_server.js").SearchLine} line */
function lineText(line) {
    const winner = winnerOf(line);
    const finish = line.finish ? `, by ${line.finish}` : "";
    const verdict = winner ? `${capitalised(winner)} wins (${line.proved ? "proved" : "not proved"}${finish}): ` : "";
    return verdict + cellsOf(line).map(cellText).join(" ");
}

/** @param {number[]} [ghosts] */
function showGhosts(ghosts) {
    const best = search.explains ? search.latest?.moves[0] : undefined;
    const line = ghosts ?? (best ? cellsOf(best) : []);
    state.ghosts = best && winnerOf(best) ? line : line.slice(0, GHOSTS_SHOWN);
    announce("board");
}

/** @param {import("./live_server.js").SearchLine} line */
function analysisRow(line) {
    const row = html("tr", {}, html("th", {}, html("button", {}, line.move)), html("td", { class: "value" }, percent(line.value)),
        html("td", { title: lineText(line) }, lineText(line)));
    row.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && showGhosts(cellsOf(line)));
    return clickable(row, () => actAsUser(`play ${line.move}`));
}

/** @param {import("./live_server.js").SearchLine} answer */
function explanationText(answer) {
    const moves = currentMoves();
    const last = cellText(moves[moves.length - 1]);
    const better = search.best.get(movesText(moves.slice(0, -1)));
    const other = better && better.move !== last ? `, and after ${better.move} it would be ${percent(better.value)}` : "";
    return `After ${last} Black’s score is ${percent(answer.value)}${other}. ` +
        `${capitalised(colourAt(moves.length))}’s best answer is on the board. ${lineText(answer)}`;
}

function drawAnalysis() {
    const { latest } = search;
    const lines = latest?.moves ?? [];
    byId("analyse").textContent = search.isOn ? "Stop" : "Analyse";
    byId("effort").textContent = latest?.depth ? `depth ${latest.depth}, ${effortText(latest)} nodes, no opening rule` : "";
    byId("analysis-rows").replaceChildren(...lines.map(analysisRow));
    byId("explanation").hidden = !search.explains || lines.length === 0;
    if (!byId("explanation").hidden) byId("explanation").textContent = explanationText(lines[0]);
    if (search.explains) showGhosts();
    else announce("board");
}

/** @returns {import("./board.js").Mark[]} */
export function analysisMarks() {
    const lines = search.latest?.moves ?? [];
    return lines.map((line, rank) => ({
        cell: cellOf(line.move),
        text: markText({ value: line.value, proved: line.proved ? winnerOf(line) : null }),
        style: rank === 0 ? "chosen" : "other",
        loss: Math.abs(line.value - lines[0].value),
    }));
}

async function poll() {
    const moves = currentMoves();
    const wanted = search.isOn && !state.opponent && !endingOf(moves, about.renju);
    const question = wanted ? { moves: movesText(moves), lines: Number(field("lines").value) } : { analyse: !search.isOurs };
    search.isOurs = wanted;
    /** @type {import("./live_server.js").Poll} */
    const news = await request("poll", question);
    changes.dispatchEvent(new CustomEvent("news", { detail: news }));
    const { analysis } = news;
    if (analysis?.position !== movesText(currentMoves()) || JSON.stringify(analysis) === JSON.stringify(search.latest)) return;
    search.latest = analysis;
    if (analysis.moves.length > 0) search.best.set(analysis.position, analysis.moves[0]);
    drawAnalysis();
}

export async function keepPolling() {
    for (;;) {
        await attempt(poll);
        await pause(POLL_MILLISECONDS);
    }
}

export function explainLastMove() {
    if (!state.node.parent) return say("There is no move to explain");
    search.isOn = true;
    search.explains = !search.explains;
    drawAnalysis();
    showGhosts();
}

changes.addEventListener("move", () => {
    Object.assign(search, { latest: null, explains: false });
    drawAnalysis();
    attempt(poll);
});
when("analyse", () => {
    search.isOn = !search.isOn;
    drawAnalysis();
    return poll();
});
when("why", explainLastMove);
when("analysis", () => showGhosts(), "pointerleave");
addEventListener("pagehide", () => post("stop", {}).catch(() => null));
