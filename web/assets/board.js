// A board to play on, by pointer or keyboard. A unit is one line, and a point is at (x, 14 - y), as in diagram.c.
import { PASS, SIZE, cellText, colourAt } from "./cells.js";
import { svg } from "./dom.js";
import { forbiddenCells } from "./rules.js";

/**
 * `style` is a class of board.css. `loss` is how far the move falls behind the best, which makes it paler.
 * @typedef {{ cell: number, text: string, style: string, loss?: number }} Mark
 */

const PALEST_LOSS = 0.2;

/** @type {Record<string, number[] | undefined>} */
const CURSOR_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {number} cell */
const placeOf = (cell) => `translate(${cell & 15},${SIZE - 1 - (cell >> 4)})`;

/** @type {(cell: number, style: string, ...children: Node[]) => SVGElement} */
const onPoint = (cell, style, ...children) =>
    svg("g", { class: style, "data-point": cellText(cell), transform: placeOf(cell) }, ...children);

/** @type {(cell: number, style: string, number: number) => SVGElement[]} */
const stoneAt = (cell, style, number) =>
    cell === PASS ? [] : [onPoint(cell, style, svg("circle", { r: 0.47 }), svg("text", {}, String(number)))];

/** @param {Mark} mark */
function markAt({ cell, text, style, loss = PALEST_LOSS / 2 }) {
    const drawn = onPoint(cell, `mark ${style}`, svg("use", { href: "#tile" }), svg("text", {}, text));
    drawn.style.setProperty("--merit", String(Math.max(1 - loss / PALEST_LOSS, 0)));
    return drawn;
}

export class PlayableBoard {
    /**
     * @param {HTMLElement} frame holds the picture of an empty board
     * @param {(cell: number) => void} choose
     */
    constructor(frame, choose) {
        this.picture = /** @type {SVGSVGElement} */ (frame.firstElementChild);
        this.layer = this.picture.appendChild(svg("g"));
        this.cursor = 16 * 7 + 7;
        this.cursorMark = this.picture.appendChild(svg("rect", { class: "cursor", x: -0.5, y: -0.5, width: 1, height: 1 }));
        this.frame = frame;
        this.choose = choose;
        this.moveCursor([0, 0]);
        frame.classList.add("playable");
        frame.tabIndex = 0;
        frame.role = "application";
        // A click leaves the arrow keys to step through the game.
        frame.addEventListener("mousedown", (event) => {
            event.preventDefault();
            if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
        });
        frame.addEventListener("click", (event) => this.click(event));
        frame.addEventListener("keydown", (event) => this.press(event));
    }

    /** @param {MouseEvent} event */
    click(event) {
        const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
        const x = Math.round(point.x);
        const y = SIZE - 1 - Math.round(point.y);
        if (x >= 0 && x < SIZE && y >= 0 && y < SIZE) this.choose(16 * y + x);
    }

    /** @param {number[]} step */
    moveCursor([across, up]) {
        /** @param {number} line */
        const within = (line) => Math.min(Math.max(line, 0), SIZE - 1);
        this.cursor = 16 * within((this.cursor >> 4) + up) + within((this.cursor & 15) + across);
        this.cursorMark.setAttribute("transform", placeOf(this.cursor));
        this.frame.ariaLabel = `Board, at ${cellText(this.cursor)}. The arrow keys move, and Enter places a stone.`;
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const step = CURSOR_STEPS[event.key];
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        if (step) this.moveCursor(step);
        else if (event.key === "Enter" || event.key === " ") this.choose(this.cursor);
        else return;
        event.preventDefault();
        event.stopPropagation();
    }

    /**
     * `ghosts` are moves to come, which hide the marks.
     * @param {{ moves: number[], renju: boolean, marks: Mark[], ghosts?: number[] }} position
     */
    draw({ moves, renju, marks, ghosts = [] }) {
        this.layer.replaceChildren(
            ...moves.flatMap((cell, ply) => stoneAt(cell, colourAt(ply) + (ply === moves.length - 1 ? " last" : ""), ply + 1)),
            ...ghosts.flatMap((cell, index) => stoneAt(cell, `ghost ${colourAt(moves.length + index)}`, moves.length + index + 1)),
            ...marks.filter(({ cell }) => cell !== PASS && ghosts.length === 0).map(markAt),
            ...forbiddenCells(moves, renju).map((cell) => onPoint(cell, "forbidden", svg("path", { d: "M-.2-.2l.4.4m0-.4l-.4.4" }))));
        this.picture.setAttribute("aria-label", `Board: ${moves.map(cellText).join(" ")}`);
    }

    /** @type {(row: HTMLElement, cells: number[]) => void} */
    pointFrom(row, cells) {
        /** @param {boolean} pointed */
        const point = (pointed) => cells.forEach((cell) =>
            this.layer.querySelector(`.mark[data-point=${cellText(cell)}]`)?.classList.toggle("pointed", pointed));
        row.addEventListener("pointerenter", () => point(true));
        row.addEventListener("pointerleave", () => point(false));
    }
}
