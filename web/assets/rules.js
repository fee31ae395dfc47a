// Forbidden points and the end of a game, by the definitions in docs/reference/rules.md.
import { PASS, SIZE } from "./cells.js";

const [EMPTY, BLACK, WHITE, OFF_BOARD] = [0, 1, 2, 3];
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];
const REACH = [-4, -3, -2, -1, 1, 2, 3, 4];

/** @typedef {{ stones: Uint8Array, cell: number, direction: number[] }} Line */

/** @type {(line: Line, at: number) => number} */
function cellOn({ cell, direction }, at) {
    const x = (cell & 15) + at * direction[0];
    const y = (cell >> 4) + at * direction[1];
    return x < 0 || x >= SIZE || y < 0 || y >= SIZE ? -1 : 16 * y + x;
}

/** @type {(line: Line, at: number) => number} */
const stoneOn = (line, at) => line.stones[cellOn(line, at)] ?? OFF_BOARD;

/**
 * The row of one colour that a stone at `at` is, or would be, part of.
 * @type {(line: Line, at: number, colour?: number) => { first: number, last: number, length: number }}
 */
function rowThrough(line, at, colour = BLACK) {
    let [first, last] = [at, at];
    while (stoneOn(line, first - 1) === colour) first--;
    while (stoneOn(line, last + 1) === colour) last++;
    return { first, last, length: last - first + 1 };
}

/** @type {(stones: Uint8Array, cell: number) => Line[]} */
const linesThrough = (stones, cell) => DIRECTIONS.map((direction) => ({ stones, cell, direction }));

/** @type {(stones: Uint8Array, cell: number, colour: number) => number[]} */
const rowLengths = (stones, cell, colour) => linesThrough(stones, cell).map((line) => rowThrough(line, 0, colour).length);

/** @type {(line: Line, at: number) => boolean} */
const completesFive = (line, at) => stoneOn(line, at) === EMPTY && rowThrough(line, at).length === 5;

/** @type {(line: Line, at: number) => boolean} */
function completesRealThree(line, at) {
    const row = rowThrough(line, at);
    if (stoneOn(line, at) !== EMPTY || row.length !== 4) return false;
    const cell = cellOn(line, at);
    line.stones[cell] = BLACK;
    const straight = completesFive(line, row.first - 1) && completesFive(line, row.last + 1);
    line.stones[cell] = EMPTY;
    return straight && !rowLengths(line.stones, cell, BLACK).includes(5) && !isFoul(line.stones, cell);
}

/**
 * The fours or threes through a Black stone. The same stones count once, even if either end completes them.
 * @type {(stones: Uint8Array, cell: number, completes: (line: Line, at: number) => boolean) => number}
 */
function countShapes(stones, cell, completes) {
    const shapes = new Set();
    for (const line of linesThrough(stones, cell)) {
        for (const at of REACH) {
            const { first, last } = rowThrough(line, at);
            if (first <= 0 && last >= 0 && completes(line, at))
                shapes.add(`${line.direction} ${REACH.filter((other) => other >= first && other <= last && other !== at)}`);
        }
    }
    return shapes.size;
}

/** @type {(stones: Uint8Array, cell: number) => boolean} */
function isFoul(stones, cell) {
    const lengths = rowLengths(stones, cell, BLACK);
    if (lengths.includes(5)) return false;
    stones[cell] = BLACK;
    const foul = lengths.some((length) => length > 5) || countShapes(stones, cell, completesFive) > 1 ||
        countShapes(stones, cell, completesRealThree) > 1;
    stones[cell] = EMPTY;
    return foul;
}

/** @param {number[]} moves */
function stonesOf(moves) {
    const stones = new Uint8Array(PASS);
    moves.forEach((cell, ply) => cell !== PASS && (stones[cell] = ply % 2 ? WHITE : BLACK));
    return stones;
}

/**
 * How the last move ended the game, or "".
 * @type {(moves: number[], renju: boolean) => string}
 */
export function endingOf(moves, renju) {
    const last = moves.at(-1);
    if (last === undefined || last === PASS) return last === PASS && moves.at(-2) === PASS ? "Drawn by two passes" : "";
    const stones = stonesOf(moves.slice(0, -1));
    const black = moves.length % 2 === 1;
    if (rowLengths(stones, last, black ? BLACK : WHITE).some((length) => length === 5 || (length > 5 && !(black && renju))))
        return `${black ? "Black" : "White"} wins with five`;
    if (black && renju && isFoul(stones, last)) return "White wins by a forbidden move";
    return moves.filter((cell) => cell !== PASS).length === SIZE * SIZE ? "Drawn on a full board" : "";
}

/**
 * The moves up to the end of the game.
 * @type {(moves: number[], renju: boolean) => number[]}
 */
export function untilEnd(moves, renju) {
    const last = moves.findIndex((_, ply) => endingOf(moves.slice(0, ply + 1), renju));
    return last < 0 ? moves : moves.slice(0, last + 1);
}

/**
 * None unless Black is to move.
 * @type {(moves: number[], renju: boolean) => number[]}
 */
export function forbiddenCells(moves, renju) {
    if (!renju || moves.length % 2 || endingOf(moves, renju)) return [];
    const stones = stonesOf(moves);
    return [...stones.keys()].filter((cell) => (cell & 15) < SIZE && stones[cell] === EMPTY && isFoul(stones, cell));
}

/** @type {(moves: number[], cell: number, renju: boolean) => boolean} */
export function mayPlay(moves, cell, renju) {
    if (endingOf(moves, renju)) return false;
    return cell === PASS ? moves.length >= 3 : !moves.includes(cell) && !forbiddenCells(moves, renju).includes(cell);
}
