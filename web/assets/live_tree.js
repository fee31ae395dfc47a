// The tree of variations.
import { cellOf, cellText } from "./cells.js";

/**
 * `decisions` holds, by opening rule, the swaps, declarations and offers that follow the move, as `tengen advise` reads them.
 * @typedef {{ comment?: string, label?: string, result?: number, black?: string, white?: string,
 *     decisions?: Record<string, string[]> }} Notes
 * @typedef {{ cell: number, parent: Variation | null, children: Variation[], notes: Notes }} Variation
 * @typedef {Notes & { ply: number, move?: string }} ListedNode
 */

/** @returns {Variation} */
export const newTree = () => ({ cell: -1, parent: null, children: [], notes: {} });

/**
 * Adds it if need be.
 * @type {(node: Variation, cell: number) => Variation}
 */
export function childOf(node, cell) {
    const known = node.children.find((child) => child.cell === cell);
    return known ?? node.children[node.children.push({ cell, parent: node, children: [], notes: {} }) - 1];
}

/** @type {(node: Variation, moves: number[]) => Variation} */
export const lineFrom = (node, moves) => moves.reduce(childOf, node);

/**
 * From the root, which is the empty board.
 * @type {(node: Variation) => Variation[]}
 */
export const pathTo = (node) => (node.parent ? [...pathTo(node.parent), node] : [node]);

/** @param {Variation} node */
export const movesTo = (node) => pathTo(node).slice(1).map(({ cell }) => cell);

/** @type {(node: Variation) => Variation} */
export const endOf = (node) => (node.children.length ? endOf(node.children[0]) : node);

/** @param {Variation} node */
export function promote(node) {
    for (const step of pathTo(node))
        if (step.parent) step.parent.children = [step, ...step.parent.children.filter((child) => child !== step)];
}

/** @type {(node: Variation, ply: number) => ListedNode} */
export const listed = (node, ply) => ({ ...node.notes, ply, move: ply ? cellText(node.cell) : undefined });

/**
 * Depth first.
 * @type {(node: Variation, list?: ListedNode[], ply?: number) => ListedNode[]}
 */
export function listTree(node, list = [], ply = 0) {
    list.push(listed(node, ply));
    for (const child of node.children) listTree(child, list, ply + 1);
    return list;
}

/** @param {ListedNode[]} list */
export function treeOf(list) {
    const path = [newTree()];
    for (const { ply, move, ...notes } of list) {
        if (move) path[ply] = childOf(path[ply - 1], cellOf(move));
        path[ply].notes = notes;
    }
    return path[0];
}
