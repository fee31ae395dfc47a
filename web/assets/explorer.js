// The clickable board. The address is its state: everything that makes a move only changes the address.
// A cell is 16y + x, as in the engine.

/**
 * A position as book/report/explorer.c writes it, in the orientation of its parent's line plus `move`. Values are
 * thousandths. `moves` holds pairs of a cell and a position's index, best first and symmetric ones once; for a
 * position whose moves were left out of the report it is their number.
 * @typedef {[parent: number, move: number, blackWins: number, draws: number, whiteWins: number, imported: number,
 *     value: number | null, margin: number | null, search: number | null, proof: number, solid: 0 | 1,
 *     moves: number[] | number, forbidden: number[], comment?: string]} Row
 * @typedef {ReturnType<typeof unpack>} Position
 * @typedef {{ cells: number[], position: Position }} Candidate
 * @typedef {{ position: Position, candidates: Candidate[], forbidden: number[] }} Lookup
 */

const SIZE = 15;
const PASS = 0xf0;
const MAX_MOVES = 2 * SIZE * SIZE + 2;
const SYMMETRIES = [0, 1, 2, 3, 4, 5, 6, 7];
const MIRROR = 1;
const QUARTER_TURN = 5;
const BLACK_WINS = 1;
const WHITE_WINS = 2;
const PALEST_LOSS = 200;
const ADDRESS = "#moves=";

/** @param {string} id */
function byId(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`the page has no #${id}`);
    return found;
}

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
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Cells and lines

/** @param {number} cell */
const cellText = (cell) => (cell === PASS ? "pass" : String.fromCharCode(97 + (cell & 15)) + ((cell >> 4) + 1));

/** @param {number[]} moves */
const addressOf = (moves) => ADDRESS + moves.map(cellText).join("");

/**
 * Null unless the text is a list of different points.
 * @param {string} text
 */
function parseMoves(text) {
    const words = text.toLowerCase().replace(/%20|%2c|[\s,+]/g, "").match(/pass|[a-o](?:1[0-5]|[1-9])|./g) ?? [];
    if (words.length > MAX_MOVES || words.some((word) => word.length === 1)) return null;
    const moves = words.map((word) =>
        word === "pass" ? PASS : 16 * (Number(word.slice(1)) - 1) + word.charCodeAt(0) - 97);
    return moves.every((cell, index) => cell === PASS || moves.indexOf(cell) === index) ? moves : null;
}

/** @type {(symmetry: number, cell: number) => number} */
function transform(symmetry, cell) {
    if (cell === PASS) return cell;
    const x = symmetry & 1 ? SIZE - 1 - (cell & 15) : cell & 15;
    const y = symmetry & 2 ? SIZE - 1 - (cell >> 4) : cell >> 4;
    return symmetry & 4 ? 16 * x + y : 16 * y + x;
}

/**
 * The stones and the side to move, whatever the order of play.
 * @param {number[]} moves
 */
function keyOf(moves) {
    const stones = moves.flatMap((cell, ply) => (cell === PASS ? [] : [2 * cell + (ply % 2)]));
    return String.fromCharCode(moves.length % 2, ...stones.sort((a, b) => a - b));
}

// The book

/** @param {Row} row */
function unpack(row) {
    const [, , blackWins, draws, whiteWins, imported, value, margin, search, proof, solid, moves, forbidden, comment] = row;
    const games = blackWins + draws + whiteWins;
    const proved = proof === BLACK_WINS || proof === WHITE_WINS;
    return {
        blackWins, draws, whiteWins, games, imported, value, margin, search, proof, proved, solid, moves, forbidden, comment,
    };
}

/** @type {{ openings: { name: string, moves: string }[], positions: Row[] }} */
const book = JSON.parse(byId("book").textContent ?? "");

/** @type {Map<string, Row>} */
const rowsByKey = new Map();
/** @type {number[][]} */
const rowLines = [];
for (const row of book.positions) {
    const moves = rowLines.length === 0 ? [] : [...rowLines[row[0]], row[1]];
    rowLines.push(moves);
    rowsByKey.set(keyOf(moves), row);
}

/**
 * Every orientation that matches gives its own image of each move, so symmetric moves are all found.
 * @param {number[]} moves
 * @returns {Lookup | null}
 */
function lookUp(moves) {
    /** @type {Map<number, Set<number>>} */
    const cellsByChild = new Map();
    /** @type {Lookup | null} */
    let found = null;
    for (const symmetry of SYMMETRIES) {
        const row = rowsByKey.get(keyOf(moves.map((cell) => transform(symmetry, cell))));
        if (!row) continue;
        const inverse = symmetry === 5 || symmetry === 6 ? symmetry ^ 3 : symmetry;
        const position = unpack(row);
        found = { position, candidates: [], forbidden: position.forbidden.map((cell) => transform(inverse, cell)) };
        const pairs = Array.isArray(position.moves) ? position.moves : [];
        for (let i = 0; i < pairs.length; i += 2) {
            const cells = cellsByChild.get(pairs[i + 1]) ?? new Set();
            cellsByChild.set(pairs[i + 1], cells.add(transform(inverse, pairs[i])));
        }
    }
    for (const [child, cells] of cellsByChild)
        found?.candidates.push({ cells: [...cells].sort((a, b) => b - a), position: unpack(book.positions[child]) });
    return found;
}

/** @param {number[]} moves */
function openingOf(moves) {
    const images = SYMMETRIES.map((symmetry) => addressOf(moves.slice(0, 3).map((cell) => transform(symmetry, cell))));
    return book.openings.find((opening) => images.includes(ADDRESS + opening.moves));
}

// Drawing

/** @param {number | null} thousandths */
const percent = (thousandths) => (thousandths === null ? "–" : `${(thousandths / 10).toFixed(1)}%`);

/** @param {number} thousandths */
const wholePercent = (thousandths) => Math.round(Math.min(Math.max(thousandths, 0), 1000) / 10);

/** @param {number} number */
const count = (number) => number.toLocaleString("en");

/** @param {Position} position */
function intervalText({ proved, value, margin }) {
    if (proved) return "proved";
    return value === null || margin === null ? "–" : `${wholePercent(value - margin)}–${wholePercent(value + margin)}`;
}

/** @param {Position} position */
function markText({ proved, proof, value }) {
    if (proved) return proof === BLACK_WINS ? "B" : "W";
    return value === null ? "·" : String(Math.min(Math.max(wholePercent(value), 1), 99));
}

/** @type {(cell: number, style: string, ...children: Node[]) => SVGElement} */
const onPoint = (cell, style, ...children) =>
    svg("g", { class: style, "data-point": cellText(cell), transform: `translate(${cell & 15},${SIZE - 1 - (cell >> 4)})` },
        ...children);

/**
 * The further a move falls behind the best, the paler it is.
 * @type {(candidates: Candidate[], rank: number) => SVGElement[]}
 */
function marksOf(candidates, rank) {
    const { cells, position } = candidates[rank];
    const style = `mark rank-${rank} ${!position.solid ? "thin" : rank === 0 ? "chosen" : "other"}`;
    const loss = Math.abs((position.value ?? 0) - (candidates[0].position.value ?? 0));
    return cells.filter((cell) => cell !== PASS).map((cell) => {
        const mark = onPoint(cell, style, svg("use", { href: "#tile" }), svg("text", {}, markText(position)));
        mark.style.setProperty("--merit", String(Math.max(1 - loss / PALEST_LOSS, 0)));
        return mark;
    });
}

const board = /** @type {SVGSVGElement} */ (byId("explorer-board").firstElementChild);
const stoneLayer = board.appendChild(svg("g"));

/** @type {(moves: number[], found: Lookup | null) => void} */
function drawBoard(moves, found) {
    const stones = moves.flatMap((cell, ply) =>
        cell === PASS ? [] : onPoint(cell, `${ply % 2 ? "white" : "black"}${ply === moves.length - 1 ? " last" : ""}`,
            svg("circle", { r: 0.47 }), svg("text", {}, String(ply + 1))));
    const marks = found ? found.candidates.flatMap((_, rank) => marksOf(found.candidates, rank)) : [];
    const fouls = (found?.forbidden ?? []).map((cell) =>
        onPoint(cell, "forbidden", svg("path", { d: "M-.2-.2l.4.4m0-.4l-.4.4" })));
    stoneLayer.replaceChildren(...stones, ...marks, ...fouls);
    board.setAttribute("aria-label", `Board: ${moves.map(cellText).join(" ")}`);
}

/** @type {(line: number[], ply: number) => void} */
function drawLine(line, ply) {
    byId("line").replaceChildren(...line.map((cell, index) =>
        html("a", {
            href: addressOf(line.slice(0, index + 1)),
            ...(index + 1 === ply ? { "aria-current": "step" } : index >= ply ? { class: "ahead" } : {}),
        }, html("small", {}, String(index + 1)), cellText(cell))));
}

/** @param {Position} position */
function gamesText({ games, blackWins, draws, whiteWins, imported }) {
    if (games === 0) return "No games.";
    return `${count(games)} game${games === 1 ? "" : "s"}${imported ? ` (${count(imported)} imported)` : ""}: ` +
        `Black won ${count(blackWins)}, White ${count(whiteWins)}, drawn ${count(draws)}; ` +
        `raw score ${percent((1000 * (blackWins + draws / 2)) / games)}.`;
}

/** @type {(moves: number[], position: Position | undefined) => Node[]} */
function describe(moves, position) {
    const turn = `${moves.length % 2 ? "White" : "Black"} to move`;
    /** @param {string} text */
    const askTheBook = (text) =>
        html("p", { class: "notice" }, `${text} `,
            html("code", {}, `tengen book query tengen.book ${moves.map(cellText).join("") || '""'}`));
    if (!position) return [html("h3", {}, turn), askTheBook("This position is not in the report. To ask the whole book:")];

    let verdict = position.value === null ? "no value" : `${percent(position.value)} (${intervalText(position)})`;
    if (position.proved) verdict = `proved win for ${position.proof === BLACK_WINS ? "Black" : "White"}`;
    const nodes = [html("h3", {}, `${turn} · ${verdict}`), html("p", {}, gamesText(position))];
    if (position.comment) nodes.push(html("p", { class: "notice comment" }, position.comment));
    if (typeof position.moves === "number" && position.moves > 0)
        nodes.push(askTheBook("The report stops here, but the book goes on:"));
    else if (position.moves === 0 || (Array.isArray(position.moves) && position.moves.length === 0))
        nodes.push(html("p", { class: "notice" }, "The book ends here."));
    return nodes;
}

/** @param {Position} position */
function resultsBar(position) {
    const parts = [position.blackWins, position.draws, position.whiteWins].map((games) => html("i", { style: `flex:${games}` }));
    return position.games ? html("div", { class: "results", title: gamesText(position) }, ...parts) : "";
}

/** @type {(moves: number[], candidate: Candidate, rank: number) => HTMLElement} */
function candidateRow(moves, { cells, position }, rank) {
    const row = html("tr", position.solid ? {} : { class: "thin" },
        html("th", {}, html("a", { href: addressOf([...moves, cells[0]]) }, cellText(cells[0])),
            html("small", {}, cells.slice(1).map((cell) => ` ${cellText(cell)}`).join(""))),
        html("td", { class: "value" }, percent(position.value)),
        html("td", position.proved ? { class: "proved" } : {}, intervalText(position)),
        html("td", {}, percent(position.search)),
        html("td", {}, count(position.games)),
        html("td", {}, resultsBar(position)));
    /** @param {boolean} pointed */
    const point = (pointed) =>
        board.querySelectorAll(`.rank-${rank}`).forEach((mark) => mark.classList.toggle("pointed", pointed));
    row.addEventListener("pointerenter", () => point(true));
    row.addEventListener("pointerleave", () => point(false));
    row.addEventListener("click", (event) => {
        if (!(event.target instanceof HTMLAnchorElement)) go([...moves, cells[0]]);
    });
    return row;
}

// Moving about

const openingChoice = /** @type {HTMLSelectElement} */ (byId("opening-choice"));

/** `line` runs on past `ply` after going back, so that Forward retraces it. */
const state = { line: /** @type {number[]} */ ([]), ply: 0, found: /** @type {Lookup | null} */ (null) };

const played = () => state.line.slice(0, state.ply);

/** @returns {number | undefined} */
const nextMove = () => state.line[state.ply] ?? state.found?.candidates[0]?.cells[0];

/** @param {number[]} moves */
function show(moves) {
    if (moves.some((cell, ply) => cell !== state.line[ply])) state.line = moves;
    state.ply = moves.length;
    state.found = lookUp(moves);

    const candidates = state.found?.candidates ?? [];
    drawBoard(moves, state.found);
    drawLine(state.line, state.ply);
    byId("position").replaceChildren(...describe(moves, state.found?.position));
    byId("candidate-rows").replaceChildren(...candidates.map((candidate, rank) => candidateRow(moves, candidate, rank)));
    byId("candidates").hidden = candidates.length === 0;
    openingChoice.value = openingOf(moves)?.moves ?? "";
    for (const id of ["to-start", "back"]) byId(id).toggleAttribute("disabled", state.ply === 0);
    byId("forward").toggleAttribute("disabled", nextMove() === undefined);
}

/**
 * Draws at once, without waiting for the address to change, so that quick clicks build on one another.
 * @param {number[]} moves
 */
function go(moves) {
    location.hash = addressOf(moves);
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

function markChosenOpening() {
    const chosen = document.querySelector("article:target") ?? document.querySelector("article");
    const shown = `#${chosen?.id}`;
    for (const link of document.querySelectorAll(".picker a")) {
        if (link.getAttribute("href") === shown) link.setAttribute("aria-current", "true");
        else link.removeAttribute("aria-current");
    }
}

function isBoardInView() {
    const box = board.getBoundingClientRect();
    const middle = (box.top + box.bottom) / 2;
    return middle > 0 && middle < innerHeight;
}

function followAddress() {
    markChosenOpening();
    if (location.hash === "") show(firstChoice());
    if (!location.hash.startsWith(ADDRESS)) return;
    const moves = parseMoves(location.hash.slice(ADDRESS.length));
    show(moves ?? []);
    if (!moves) byId("position").prepend(html("p", { class: "notice" }, "The address is not a list of moves, such as h8i9j10."));
    if (!isBoardInView()) byId("board").scrollIntoView();
}

/** @param {MouseEvent} event */
function playClickedPoint(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
    const x = Math.round(point.x);
    const y = SIZE - 1 - Math.round(point.y);
    if (x < 0 || x >= SIZE || y < 0 || y >= SIZE) return;
    const cell = 16 * y + x;
    const moves = played();
    if (moves.includes(cell)) go(moves.slice(0, moves.indexOf(cell) + 1));
    else if (!state.found?.forbidden.includes(cell)) go([...moves, cell]);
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
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.target === openingChoice || !isBoardInView())
        return;
    event.preventDefault();
    action();
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
openingChoice.append(...book.openings.map(({ name, moves }) => html("option", { value: moves }, name)));
openingChoice.addEventListener("change", () => go(parseMoves(openingChoice.value) ?? []));
board.addEventListener("click", playClickedPoint);
addEventListener("keydown", pressKey);
addEventListener("hashchange", followAddress);
addEventListener("load", markChosenOpening);
show(firstChoice());
followAddress();
