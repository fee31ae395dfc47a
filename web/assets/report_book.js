// The part of the book that a report holds.
import { SYMMETRIES, keyOf, transform, twinsOf } from "./cells.js";
import { byId } from "./dom.js";

/**
 * A position as book/report/explorer.c writes it, in the orientation of its parent's line plus `move`.
 * `moves` holds pairs of a cell and a position's index, best first and
 * symmetric ones once; for a position whose moves were left out of the report it is their number.
 * @typedef {[parent: number, move: number, blackWins: number, draws: number, whiteWins: number, imported: number,
 *     value: Thousandths, proof: number, solid: 0 | 1,
 *     moves: number[] | number, best: number, rule: RuleRow | null, comment?: string]} Row
 *
 * What the opening rule makes of it. `choices` is null if the rule has no say in the next stone.
 * @typedef {[value: Thousandths, decisions: string, offers: number, choices: [number, Thousandths][] | null]} RuleRow
 * @typedef {[value: number, low: number, high: number, nodes: number, decided: number | null] | null} Thousandths
 *
 * @typedef {ReturnType<typeof unpack>} Position
 * @typedef {{ cells: number[], position: Position, best: boolean, offered: boolean }} Candidate
 * @typedef {{ position: Position, candidates: Candidate[], decisions: string }} Lookup
 */

const NO_CELL = 0xff;
const WINNERS = [null, "black", "white", null];

/** @type {{ renju: boolean, rule: string, openings: { name: string, moves: string }[], positions: Row[] }} */
export const book = JSON.parse(byId("book").textContent ?? "");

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
 * A proof assumes no rule, so it stands only if the rule's value agrees.
 * @param {Row} row
 * @param {Thousandths} [underRule]
 */
function unpack(row, underRule) {
    const [, , blackWins, draws, whiteWins, imported, own, proof, solid, moves, , , comment] = row;
    const shown = underRule === undefined ? own : underRule;
    const [value, low, high] = [0, 1, 2].map((index) => shown && Number(shown[index]) / 1000);
    return {
        blackWins, draws, whiteWins, imported, moves, comment, games: blackWins + draws + whiteWins,
        value, low, high, nodes: shown?.[3] ?? 0, decided: typeof shown?.[4] === "number" ? shown[4] / 1000 : null,
        proved: shown?.[0] === own?.[0] && low === high ? WINNERS[proof] : null, solid: Boolean(solid) && value !== null,
    };
}

/** @type {(row: Row, moves: number[], turn: (cell: number) => number) => Candidate[]} */
function candidatesOf(row, moves, turn) {
    const [pairs, best, rule] = [row[9], row[10], row[11]];
    const choices = rule?.[3];
    const ranked = [];
    for (let i = 0; Array.isArray(pairs) && i < pairs.length; i += 2) {
        const cells = twinsOf(moves, turn(pairs[i])).sort((a, b) => b - a);
        const rank = choices?.findIndex(([cell]) => cells.includes(turn(cell))) ?? -1;
        const position = unpack(book.positions[pairs[i + 1]], choices ? choices[rank]?.[1] ?? null : undefined);
        const offered = rank >= 0 && rank < (rule?.[2] ?? 0);
        ranked.push({ cells, position, offered, best: best !== NO_CELL && cells.includes(turn(best)), rank: rank < 0 ? 1000 : rank });
    }
    return ranked.sort((a, b) => a.rank - b.rank);
}

/** @type {(moves: number[]) => Lookup | null} */
export function lookUp(moves) {
    for (const symmetry of SYMMETRIES) {
        const row = rowsByKey.get(keyOf(moves.map((cell) => transform(symmetry, cell))));
        if (!row) continue;
        const inverse = symmetry === 5 || symmetry === 6 ? symmetry ^ 3 : symmetry;
        return {
            position: unpack(row, row[11]?.[0]),
            candidates: candidatesOf(row, moves, (cell) => transform(inverse, cell)),
            decisions: row[11]?.[1] ?? "",
        };
    }
    return null;
}
