// The book's moves, and deepening and proving into it.
import { cellOf, twinsOf } from "./cells.js";
import { byId, counted, decidedText, effortText, field, html, intervalText, markText, percent, verdictText } from "./dom.js";
import { explainLastMove } from "./live_analysis.js";
import { currentAdvice, provedUnderRule } from "./live_opening.js";
import { about, request } from "./live_server.js";
import { actAsUser, askAgain, attempt, changes, clickable, currentMoves, positionQuery, state, when } from "./live_state.js";

/** @typedef {import("./live_server.js").BookEntry & { move: string }} BookRow */

const SOLID_GAMES = 16;

/** @param {BookRow} row */
const isSolid = ({ nodes, proved, games }) => Boolean(nodes || proved) || games >= SOLID_GAMES;

/**
 * Where the rule has a say, the moves and values are those of its advice.
 * @returns {BookRow[]}
 */
function bookRows() {
    const { answer } = state;
    if (!answer) return [];
    const moves = currentMoves();
    if (answer.step.kind === "play") {
        const seen = new Set();
        return answer.book.moves.filter(({ move }) => !seen.has(cellOf(move)) && twinsOf(moves, cellOf(move)).map((cell) => seen.add(cell)));
    }
    return (currentAdvice()?.choices ?? []).flatMap(({ move, value, low, high, decided, nodes }) => {
        const entry = answer.book.moves.find((other) => other.move === move);
        const proved = provedUnderRule({ move, value, low, high });
        return move ? [{ games: 0, ...entry, move, value, low, high, decided, nodes, proved }] : [];
    });
}

/** @param {BookRow} row */
function bookRow(row) {
    const why = clickable(html("button", { title: "Shows the best answer to it on the board" }, "why not?"), async () => {
        await actAsUser(`play ${row.move}`);
        explainLastMove();
    });
    return clickable(html("tr", isSolid(row) ? {} : { class: "thin" },
        html("th", {}, html("button", {}, row.move)),
        html("td", { class: "value" }, percent(row.value)),
        html("td", row.proved ? { class: "proved" } : {}, intervalText(row)),
        html("td", {}, decidedText(row)),
        html("td", {}, counted(row.games)),
        html("td", {}, effortText(row)),
        html("td", {}, why)), () => actAsUser(`play ${row.move}`));
}

function bookValueText() {
    const { answer } = state;
    if (!answer) return "";
    if (!answer.book.found) return "does not have this position";
    const games = `${counted(answer.book.games)} games`;
    return answer.step.kind === "play" ? `${verdictText(answer.book)}, ${games}` : `values under ${state.rule}, ${games}`;
}

function drawBook() {
    const rows = bookRows();
    byId("book-value").textContent = bookValueText();
    byId("book-rows").replaceChildren(...rows.map(bookRow));
    byId("book-table").hidden = rows.length === 0;
}

/** @returns {import("./board.js").Mark[]} */
export function bookMarks() {
    const book = state.answer?.book;
    const best = book?.best_move ? twinsOf(currentMoves(), cellOf(book.best_move)) : [];
    return (book?.moves ?? []).map((row) => ({
        cell: cellOf(row.move),
        text: markText(row),
        style: best.includes(cellOf(row.move)) ? "chosen" : isSolid(row) ? "other" : "thin",
        loss: Math.abs((row.value ?? 0) - (book?.value ?? 0)),
    }));
}

/** @param {import("./live_server.js").Task | null} task */
function growthText(task) {
    if (!task) return about.own_book ? `Both save into ${about.own_book}.` : "Neither is saved: start with --book FILE, or download the book.";
    const share = task.share_done ? ` (${Math.round(100 * task.share_done)}%)` : "";
    if (task.running) return `${task.kind === "prove" ? "Proving" : "Deepening"}: ${task.detail || "starting"}${share}`;
    if (task.error !== undefined) return `It failed: ${task.error}.`;
    const { verdict, new_positions } = task.result;
    return `${verdict && `${verdict}. `}${counted(new_positions)} new positions, ` +
        (about.own_book ? `saved in ${about.own_book}.` : "not saved: download the book to keep them.");
}

let bookVersion = 0;

/** @param {import("./live_server.js").Poll} news */
function takeNews({ growth, book_version, has_proof }) {
    const text = growthText(growth);
    if (byId("growth").textContent !== text) byId("growth").textContent = text;
    byId("stop-growth").hidden = !growth?.running;
    byId("get-proof").hidden = !has_proof;
    for (const id of ["deepen", "prove"]) byId(id).toggleAttribute("disabled", Boolean(growth?.running));
    if (book_version !== bookVersion) attempt(askAgain);
    bookVersion = book_version;
}

for (const id of ["deepen", "prove"]) when(id, () => request(id, { ...positionQuery(), seconds: Number(field("growth-time").value) }));
when("stop-growth", () => request("stop", { what: "growth" }));
changes.addEventListener("draw", drawBook);
changes.addEventListener("news", (event) => takeNews(/** @type {CustomEvent} */ (event).detail));
