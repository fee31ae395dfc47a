// Playing against the engine, defending against a proof, and drilling the variations.
import { cellText, colourAt } from "./cells.js";
import { byId, field } from "./dom.js";
import { about, inquire, pause } from "./live_server.js";
import { act, announce, currentMoves, goTo, positionQuery, say, state, when } from "./live_state.js";
import { endingOf } from "./rules.js";

const DRILL_PAUSE = 300;

/** @param {string} text */
const tell = (text) => (byId("practice").textContent = text);

/** @type {(opponent: typeof state.opponent, drills?: boolean) => Promise<void>} */
async function practise(opponent, drills = false) {
    state.opponent = opponent;
    document.body.classList.toggle("practising", opponent !== null);
    document.body.classList.toggle("drilling", drills);
    byId("end-practice").hidden = opponent === null;
    byId("next-drill").hidden = !drills;
    tell("");
    announce();
    await opponent?.answer();
}

/**
 * Null if the page has moved on meanwhile.
 * @type {(more: object) => Promise<{ advice: string | null, source: string | null } | null>}
 */
async function engineReply(more) {
    const { node, decided, opponent } = state;
    tell("Thinking…");
    const reply = await inquire("reply", { ...positionQuery(), ...more }).finally(() => tell(""));
    return state.node === node && state.decided === decided && state.opponent === opponent ? reply : null;
}

const isOver = () => endingOf(currentMoves(), about.renju) !== "";

/** @param {boolean} engineBegins */
function playEngine(engineBegins) {
    const engineOpened = state.answer?.step.is_openers === engineBegins;
    const isEnginesTurn = () => state.answer?.step.is_openers === engineOpened;
    async function answer() {
        const done = [];
        while (isEnginesTurn() && !isOver()) {
            const reply = await engineReply({ seconds: Number(field("reply-time").value) });
            if (!reply?.advice || !(await act(reply.advice))) return;
            done.push(`${reply.advice} (${reply.source})`);
        }
        tell(`${done.length ? `Tengen: ${done.join(", ")}. ` : ""}${isOver() ? "The game is over." : "Your turn."}`);
    }
    return practise({ allows: () => state.answer !== null && !isEnginesTurn(), answer });
}

/** The proof is about a colour, so the rule's swaps are left out. */
function defend() {
    let waiting = false;
    let hasMoved = false;
    async function answer() {
        waiting = true;
        const reply = isOver() ? null : await engineReply({ rule: "none", sequence: "", only_proofs: true }).finally(() => (waiting = false));
        waiting = false;
        if (reply?.advice) await act(reply.advice);
        if (reply?.advice) tell(isOver() ? "The proof has won." : `The proof answers ${cellText(state.node.cell)}. Defend.`);
        else if (reply) tell(hasMoved ? "No proof has this position." : "Play a defence.");
        hasMoved = true;
    }
    return practise({ allows: () => !waiting, answer });
}

function drill() {
    const start = state.node;
    if (start.children.length === 0) return say("There are no variations from here: add the book’s repertoire, or open a file");
    const score = { right: 0, wrong: 0 };
    const isUsersTurn = () => colourAt(currentMoves().length) === field("colour").value;
    const scoreText = () => `${score.right} right, ${score.wrong} wrong.`;
    /** @param {number | null} cell */
    function allows(cell) {
        const known = state.node.children.map((child) => child.cell);
        if (cell === null || !isUsersTurn() || known.length === 0) return false;
        score[known.includes(cell) ? "right" : "wrong"]++;
        tell(known.includes(cell) ? scoreText() : `No: your move is ${known.map(cellText).join(" or ")}. ${scoreText()}`);
        return known.includes(cell);
    }
    async function answer() {
        const { node } = state;
        if (!isUsersTurn() && node.children.length > 0) {
            await pause(DRILL_PAUSE);
            if (state.node !== node) return;
            await goTo(node.children[Math.floor(Math.random() * node.children.length)]);
        }
        tell(`${state.node.children.length ? "Your move." : "The line ends here."} ${scoreText()}`);
    }
    byId("next-drill").onclick = () => goTo(start).then(answer);
    return practise({ allows, answer }, true);
}

export const endPractice = () => practise(null);

when("play", () => playEngine(false));
when("play-second", () => playEngine(true));
when("defend", defend);
when("drill", drill);
when("end-practice", endPractice);
