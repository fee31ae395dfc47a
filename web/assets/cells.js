// Points and lines of moves. A cell is 16y + x, as in the engine.

export const SIZE = 15;
export const PASS = 0xf0;
export const SYMMETRIES = [0, 1, 2, 3, 4, 5, 6, 7];
const MAX_MOVES = 2 * SIZE * SIZE + 2;

/** @param {number} cell */
export const cellText = (cell) => (cell === PASS ? "pass" : String.fromCharCode(97 + (cell & 15)) + ((cell >> 4) + 1));

/** @param {string} word */
export const cellOf = (word) => (word === "pass" ? PASS : 16 * (Number(word.slice(1)) - 1) + word.charCodeAt(0) - 97);

/** @param {number[]} moves */
export const movesText = (moves) => moves.map(cellText).join("");

/** @param {number} ply */
export const colourAt = (ply) => (ply % 2 ? "white" : "black");

/**
 * Null unless the text is a list of different points.
 * @param {string} text
 */
export function parseMoves(text) {
    const words = text.toLowerCase().replace(/[\s,+]/g, "").match(/pass|[a-o](?:1[0-5]|[1-9])|./g) ?? [];
    if (words.length > MAX_MOVES || words.some((word) => word.length === 1)) return null;
    const moves = words.map(cellOf);
    return moves.every((cell, index) => cell === PASS || moves.indexOf(cell) === index) ? moves : null;
}

/** @type {(symmetry: number, cell: number) => number} */
export function transform(symmetry, cell) {
    if (cell === PASS) return cell;
    const x = symmetry & 1 ? SIZE - 1 - (cell & 15) : cell & 15;
    const y = symmetry & 2 ? SIZE - 1 - (cell >> 4) : cell >> 4;
    return symmetry & 4 ? 16 * x + y : 16 * y + x;
}

/**
 * The stones and the side to move, whatever the order of play.
 * @param {number[]} moves
 */
export function keyOf(moves) {
    const stones = moves.flatMap((cell, ply) => (cell === PASS ? [] : [2 * cell + (ply % 2)]));
    return String.fromCharCode(moves.length % 2, ...stones.sort((a, b) => a - b));
}

/**
 * The cell and those that the position's own symmetry makes equal to it.
 * @type {(moves: number[], cell: number) => number[]}
 */
export function twinsOf(moves, cell) {
    const own = SYMMETRIES.filter((symmetry) => keyOf(moves.map((move) => transform(symmetry, move))) === keyOf(moves));
    return [...new Set(own.map((symmetry) => transform(symmetry, cell)))];
}

/** @type {(openings: { moves: string }[], moves: number[]) => string} */
export function openingOf(openings, moves) {
    const images = SYMMETRIES.map((symmetry) => movesText(moves.slice(0, 3).map((cell) => transform(symmetry, cell))));
    return openings.find((opening) => images.includes(opening.moves))?.moves ?? "";
}
