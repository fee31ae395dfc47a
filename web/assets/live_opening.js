// Leads through the opening rule: what comes next, the advice, and a button for each choice.
import { cellOf, cellText, colourAt, parseMoves } from "./cells.js";
import { byId, capitalised, html, markText } from "./dom.js";
import { about, inquire } from "./live_server.js";
import { actAsUser, announce, changes, clickable, currentMoves, positionQuery, say, state } from "./live_state.js";
import { endingOf } from "./rules.js";

const MOST_DECLARED_SHOWN = 12;

export function currentAdvice() {
    const advice = state.answer?.advice;
    return typeof advice === "object" ? advice : null;
}

/** @param {import("./live_server.js").Step} step */
function decisionWords({ kind, size }) {
    if (kind === "swap") return ["stay", "swap"];
    if (kind === "branch") return ["stay", "swap", `offer ${size}`];
    if (kind !== "declare") return [];
    return Array.from({ length: Math.min(size, MOST_DECLARED_SHOWN) }, (_, index) => `declare ${index + 1}`);
}

async function searchForAdvice() {
    const { answer } = state;
    byId("advice").textContent = "Searching…";
    const advice = await inquire("advise", positionQuery()).finally(announce);
    if (advice && answer) answer.advice = advice;
    announce();
}

/** @param {import("./live_server.js").PositionAnswer} answer */
function choiceButtons({ step, advice }) {
    const advised = state.opponent ? undefined : currentAdvice()?.advice;
    const buttons = [...new Set([...decisionWords(step), ...(advised ? [advised] : [])])].map((words) =>
        clickable(html("button", words === advised ? { class: "advised" } : {}, capitalised(words)), () => actAsUser(words)));
    const offer = typeof advice === "string" ? "Search for advice" : advice?.shallow ? "The book is shallow here: search on" : "";
    if (offer && !state.opponent) buttons.push(clickable(html("button", { id: "search-advice" }, offer), searchForAdvice));
    return buttons;
}

/** @param {import("./live_server.js").PositionAnswer} answer */
function stepText({ step, rule_problem }) {
    if (rule_problem) return `Outside the rule: ${rule_problem}. Values assume no rule.`;
    if (step.kind === "play") return "";
    const who = step.is_openers ? "the player who began" : "the second player";
    const picking = step.kind === "offer" ? ` Click them on the board: ${state.picked.length} so far.` : "";
    return `${step.text}. This is for ${who}.${picking}`;
}

function drawOpening() {
    const moves = currentMoves();
    const ending = endingOf(moves, about.renju);
    const answer = ending ? null : state.answer;
    byId("turn").textContent = ending || `${capitalised(colourAt(moves.length))}’s move ${moves.length + 1}`;
    byId("step").textContent = answer && stepText(answer);
    byId("advice").textContent = typeof answer?.advice === "string" ? `No advice: ${answer.advice}.` : answer?.advice?.in_words ?? "";
    byId("choices").replaceChildren(...(answer ? choiceButtons(answer) : []));
}

/**
 * The book's proof assumes no rule, so it stands only if the rule's value agrees.
 * @param {Pick<import("./live_server.js").Choice, "move" | "value" | "low" | "high">} choice
 */
export function provedUnderRule({ move, value, low, high }) {
    const entry = state.answer?.book.moves.find((other) => other.move === move);
    return entry?.value === value && low === high ? entry.proved : null;
}

/**
 * The offers on the table, or the advice's moves. Null where the rule has no say in the next stone.
 * @returns {import("./board.js").Mark[] | null}
 */
export function ruleMarks() {
    const step = state.answer?.step;
    if (!step || step.kind === "play") return null;
    const choices = (state.opponent ? null : currentAdvice())?.choices.filter(({ move }) => move) ?? [];
    const last = choices.findLast(({ advised }) => advised);
    const marks = choices.map((choice) => ({
        cell: cellOf(choice.move ?? ""),
        text: markText({ ...choice, proved: provedUnderRule(choice) }),
        style: choice === last ? "chosen" : choice.advised || step.kind === "keep" ? "offered" : "other",
        loss: Math.abs(choice.player_value - (last?.player_value ?? 0)),
    }));
    const shown = step.kind === "keep" && marks.length === 0 ? parseMoves(step.offers) ?? [] : state.picked;
    return [...marks.filter(({ cell }) => !shown.includes(cell)), ...shown.map((cell) => ({ cell, text: "5", style: "offered picked" }))];
}

/**
 * Takes a point as one of the fifth moves, or as the one kept. Returns false if the rule asks for neither.
 * @param {number} cell
 */
export async function chooseFifth(cell) {
    const step = state.answer?.step;
    if (step?.kind === "keep" && !parseMoves(step.offers)?.includes(cell)) {
        say(`${cellText(cell)} was not offered`);
        return true;
    }
    if (step?.kind !== "offer" || step.size === 0) return false;
    state.picked = state.picked.includes(cell) ? state.picked.filter((other) => other !== cell) : [...state.picked, cell];
    announce();
    if (state.picked.length === step.size) await actAsUser(`offer ${state.picked.map(cellText).join(" ")}`);
    return true;
}

changes.addEventListener("draw", drawOpening);
