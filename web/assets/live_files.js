// Opening and saving. The browser reads and writes the files, and the server converts them.
import { parseMoves } from "./cells.js";
import { byId, field, html } from "./dom.js";
import { post, request } from "./live_server.js";
import { goTo, positionQuery, rootNode, say, state, when } from "./live_state.js";
import { endOf, lineFrom, listTree, listed, newTree, pathTo } from "./live_tree.js";

/**
 * @typedef {{ moves: string, comments: Record<number, string>, labels: Record<number, string>, result: number,
 *     black: string | null, white: string | null }} OpenedLine
 */

/** Each has its name, its extension, and whether it holds only one game. @type {Record<string, [string, string, boolean]>} */
const FORMATS = {
    sgf: ["SGF", "sgf", false],
    lib: ["RenLib", "lib", false],
    db: ["Yixin database", "db", false],
    moves: ["Move lists", "txt", false],
    offsets: ["Gomocup offsets", "txt", false],
    pos: ["c-gomoku-cli pos", "txt", false],
    psq: ["PSQ: this line", "psq", true],
    sav: ["Yixin-Board: this line", "sav", true],
    rif: ["RenjuNet: this line", "rif", true],
    binpack: ["binpack: this line", "binpack", true],
};

/** @param {OpenedLine} line */
function addLine({ moves, comments, labels, result, black, white }) {
    const leaf = lineFrom(rootNode(), parseMoves(moves) ?? []);
    pathTo(leaf).forEach(({ notes }, ply) => {
        if (comments[ply] && !notes.comment?.includes(comments[ply]))
            notes.comment = notes.comment ? `${notes.comment}\n${comments[ply]}` : comments[ply];
        notes.label = labels[ply] ?? notes.label;
    });
    if (result || black || white) Object.assign(leaf.notes, { result, black, white });
    return leaf;
}

/**
 * Adds a file's lines to the tree. Returns their ends, and what the reader had to say.
 * @type {(bytes: Blob, name: string, codePage?: string) => Promise<{ ends: import("./live_tree.js").Variation[], remarks: string }>}
 */
export async function addFile(bytes, name, codePage = "") {
    /** @type {{ lines: OpenedLine[], warnings: string[] }} */
    const { lines, warnings } = await request("open", bytes, { name, code_page: codePage });
    if (lines.length === 0) throw new Error(`There are no moves in ${name}`);
    return { ends: lines.map(addLine), remarks: warnings.join(". ") };
}

/** @type {(bytes: Blob, name: string, codePage?: string) => Promise<void>} */
export async function openFile(bytes, name, codePage) {
    const { ends, remarks } = await addFile(bytes, name, codePage);
    await goTo(ends[0]);
    say(remarks);
}

/** @type {(path: string, body: object, name: string) => Promise<void>} */
async function download(path, body, name) {
    const href = URL.createObjectURL(await (await post(path, body)).blob());
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function save() {
    const format = field("format").value;
    const [, extension, oneGame] = FORMATS[format];
    const nodes = oneGame ? pathTo(endOf(state.node)).map(listed) : listTree(rootNode());
    return download("save", { format, nodes }, `tengen.${extension}`);
}

/** @param {string} format */
const repertoireQuery = (format) => ({ ...positionQuery(), colour: field("colour").value, format });

async function addRepertoire() {
    const { ends } = await addFile(await (await post("repertoire", repertoireQuery("sgf"))).blob(), "the repertoire");
    await goTo(state.node, state.decided);
    say(`The repertoire has ${ends.length} line${ends.length === 1 ? "" : "s"}`);
}

async function openChosenFile() {
    const file = field("file").files?.[0];
    if (file) await openFile(file, file.name, field("code-page").value.trim()).finally(() => (field("file").value = ""));
}

byId("format").append(...Object.entries(FORMATS).map(([value, [name]]) => html("option", { value }, name)));
when("new", () => (rootNode().children.length === 0 || confirm("Drop all the variations?")) && goTo(newTree()));
when("open", () => byId("file").click());
when("file", openChosenFile, "change");
when("save", save);
when("add-repertoire", addRepertoire);
when("print-repertoire", () => download("repertoire", repertoireQuery("html"), "repertoire.html"));
when("get-book", () => download("download", { what: "book" }, "mine.book"));
when("get-proof", () => download("download", { what: "proof" }, "mine.proof"));
