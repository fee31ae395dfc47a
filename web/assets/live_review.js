// The review of a line: a graph of its value, and its mistakes.
import { movesText } from "./cells.js";
import { byId, html, percent, svg } from "./dom.js";
import { inquire } from "./live_server.js";
import { attempt, changes, clickable, goTo, state, when } from "./live_state.js";
import { endOf, movesTo, pathTo } from "./live_tree.js";

/**
 * @typedef {{ move: string, value: number, best: string, best_value: number, loss: number, mark: string }} ReviewedMove
 * @typedef {{ moves: ReviewedMove[], left_book: number | null, first_proved_loss: number | null }} Review
 */

/** @type {{ review: Review, path: import("./live_tree.js").Variation[] } | null} */
let reviewed = null;

/** Black's share is dark, and rises from below. */
function drawGraph() {
    if (!reviewed) return;
    const { review: { moves }, path } = reviewed;
    const outline = moves.map(({ value }, index) => `L${index + 1} ${1 - value}`).join("");
    const now = path.indexOf(state.node);
    const graph = svg("svg", { viewBox: `0 0 ${moves.length} 1`, preserveAspectRatio: "none", role: "img", "aria-label": "Black’s score by move" },
        svg("path", { d: `M0 1V${1 - moves[0].value}${outline}V1z` }),
        svg("line", { x1: 0, x2: moves.length, y1: 0.5, y2: 0.5 }),
        now < 0 ? "" : svg("line", { class: "now", x1: now, x2: now, y1: 0, y2: 1 }));
    graph.addEventListener("click", (event) => {
        const box = graph.getBoundingClientRect();
        attempt(() => goTo(path[Math.round(((event.clientX - box.left) / box.width) * moves.length)]));
    });
    byId("graph").replaceChildren(graph);
}

async function reviewLine() {
    const leaf = endOf(state.node);
    if (!leaf.parent) throw new Error("There are no moves to review");
    const verdict = byId("review-verdict");
    /** @type {Review | null} */
    const review = await inquire("review", { moves: movesText(movesTo(leaf)), rule: state.rule },
        (task) => (verdict.textContent = `${Math.round(100 * (task.share_done ?? 0))}% done`)).finally(() => (verdict.textContent = ""));
    if (!review) return;
    const path = pathTo(leaf);
    reviewed = { review, path };
    verdict.textContent = (review.left_book ? `Move ${review.left_book} leaves the book. ` : "All in the book. ") +
        (review.first_proved_loss ? `Move ${review.first_proved_loss} is the first proved loss.` : "No loss is proved.");
    byId("mistakes").replaceChildren(...review.moves.flatMap(({ move, mark, best, loss }, index) => (mark
        ? [clickable(html("button", {}, html("small", {}, String(index + 1)), `${move}${mark} loses ${percent(loss)}; ${best} is better`),
            () => goTo(path[index + 1]))]
        : [])));
    drawGraph();
}

when("review", reviewLine);
changes.addEventListener("move", drawGraph);
