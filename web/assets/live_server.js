// Requests to the server, and what it answers. web/live/live.c lists them.

/**
 * @typedef {import("./dom.js").Valued} Valued
 * @typedef {Valued & { games: number }} BookEntry
 * @typedef {BookEntry & { found: boolean, best_move: string | null, moves: (BookEntry & { move: string })[] }} BookAnswer
 * @typedef {Valued & { action: string, move: string | null, n: number | null, advised: boolean, player_value: number }} Choice
 * @typedef {{ advice: string, in_words: string, source: string, shallow?: boolean, choices: Choice[] }} Advice
 * @typedef {{ kind: string, text: string, size: number, is_openers: boolean, offers: string }} Step
 * @typedef {{ book: BookAnswer, step: Step, advice: Advice | string | null, rule_problem: string }} PositionAnswer
 * @typedef {{ move: string, value: number, mover_score: number, line: string, proved: boolean, finish: string | null }} SearchLine
 * @typedef {{ position: string, depth: number, nodes: number, finished: boolean, moves: SearchLine[] }} Analysis
 * @typedef {{ number: number, kind: string, running: boolean, detail?: string, share_done?: number | null, result?: any,
 *     error?: string }} Task
 * @typedef {{ analysis: Analysis | null, question: Task | null, growth: Task | null, book_version: number,
 *     has_proof: boolean }} Poll
 */

const TOKEN = new URLSearchParams(location.search).get("token") ?? "";

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {(path: string, body: object, query?: Record<string, string>) => Promise<Response>} */
export async function post(path, body, query = {}) {
    const response = await fetch(`/${path}?${new URLSearchParams({ ...query, token: TOKEN })}`, {
        method: "POST",
        body: body instanceof Blob ? body : JSON.stringify(body),
        keepalive: path === "stop",
    }).catch(() => null);
    if (!response) throw new Error("The server does not answer. Start tengen serve again, and open its new address");
    if (!response.ok) throw new Error((await response.text()).trim());
    return response;
}

/** @type {(path: string, body: object, query?: Record<string, string>) => Promise<any>} */
export const request = async (path, body, query) => (await post(path, body, query)).json();

/**
 * The answer to something that takes a while. Null if another question took its place.
 * @type {(path: string, body: object, watch?: (task: Task) => void) => Promise<any>}
 */
export async function inquire(path, body, watch) {
    /** @type {Task} */
    let task = await request(path, body);
    const { number } = task;
    while (task.running && task.number === number) {
        watch?.(task);
        await pause(60);
        task = (await request("poll", {})).question;
    }
    if (task.number !== number) return null;
    if (task.error !== undefined) throw new Error(task.error);
    return task.result;
}

/** @type {{ renju: boolean, rules: { name: string, summary: string }[], openings: { name: string, moves: string }[],
 *     own_book: string | null }} */
export const about = await request("about", {});
