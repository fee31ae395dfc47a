// Uses a real `tengen serve` in Chromium, and compares it with the command line.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { COMMENT, SIZES, TENGEN, clickPoint, expectStones, expectToFit, folder, points, sgfGame, tengen, tengenJson, upright, withPage } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** @param {string[]} words */
async function serve(...words) {
    const child = spawn(TENGEN, ["serve", "--port", "0", "--threads", "1", "--memory", "16", ...words], { stdio: ["ignore", "pipe", "ignore"] });
    const [line] = await once(createInterface(child.stdout), "line");
    return { child, address: new URL(line) };
}

const server = await serve();
after(() => server.child.kill());

/** @type {(options: import("playwright-core").BrowserContextOptions, use: (page: Page) => Promise<void>, address?: URL) => Promise<void>} */
const withBoard = (options, use, address = server.address) => withPage(address.href, address.origin, options, async (page) => {
    await page.waitForSelector("#book-value:not(:empty)");
    await use(page);
});

/** @type {(page: Page, text: string) => Promise<void>} */
async function type(page, text) {
    await page.fill("#typed", text);
    await page.press("#typed", "Enter");
}

/** @type {(page: Page, id: string, text: string | RegExp) => Promise<void>} */
const expectText = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();

/** @type {(page: Page, button: string, name: string) => Promise<string>} */
async function downloaded(page, button, name) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
    await download.saveAs(join(folder, name));
    return join(folder, name);
}

/** @type {(path: string, body: string, headers?: Record<string, string>) => Promise<{ status?: number, text: string }>} */
const post = (path, body, headers = {}) => new Promise((resolve, reject) => {
    request(new URL(path, server.address), { method: "POST", headers, agent: false }, async (response) => {
        let text = "";
        for await (const part of response) text += part;
        resolve({ status: response.statusCode, text });
    }).on("error", reject).end(body);
});

test("only the page's own requests are answered", async () => {
    const { search, hostname, port } = server.address;
    assert.equal(hostname, "127.0.0.1");
    /** @type {[string, string, Record<string, string>, number][]} */
    const cases = [
        [`/about${search}`, "{}", { Origin: `http://localhost:${port}` }, 200],
        ["/about", "{}", {}, 403],
        [`/about${search.slice(0, -1)}x`, "{}", {}, 403],
        [`/about${search}`, "{}", { Host: `example.test:${port}` }, 403],
        [`/about${search}`, "{}", { Origin: "http://127.0.0.1:1" }, 403],
        [`/open${search}`, "", { "Content-Length": String(33 << 20) }, 413],
        [`/open${search}`, "h8", { "Transfer-Encoding": "chunked" }, 411],
        [`/README.md${search}`, "{}", {}, 404],
        [`/position${search}`, "[", {}, 400],
        [`/position${search}`, '{"moves": "h8h8"}', {}, 400],
        [`/save${search}`, '{"format": "sgf", "nodes": [{}, {"ply": 2, "move": "h8"}]}', {}, 400],
        [`/deepen${search}`, '{"moves": "a1o1b1o3c1o5d1o7e1"}', {}, 400],
    ];
    for (const [path, body, headers, status] of cases) assert.equal((await post(path, body, headers)).status, status, `${path} ${body}`);
});

test("the search follows the board, can be stopped, and ends with the page", async () => {
    const isSearching = async () => JSON.parse((await post(`/poll${server.address.search}`, "{}")).text).analysis !== null;
    await withBoard({}, async (page) => {
        await type(page, "h8 h9 i9 g7 i8 g8 i7 i6 j8 k8");
        await expectText(page, "analysis-rows", /100\.0%Black wins \(proved, by /);
        await type(page, "a1");
        await page.click("#why");
        await expectText(page, "explanation", /After a1 .* and after \w+ it would be 100\.0%/);
        assert.ok((await points(page, ".ghost")).length > 0);
        await page.click("#analyse");
        while (await isSearching()) await pause(50);
        await page.click("#analyse");
        while (!(await isSearching())) await pause(50);
    });
    await pause(3300);
    assert.equal(await isSearching(), false);
});

test("it leads through Taraguchi-10 with the advice of advise", () => withBoard({}, async (page) => {
    await page.click("#analyse");
    await page.selectOption("#opening-choice", "h8h9j8");
    const words = ["h8h9j8"];
    for (const step of ["", "play h11", "", "", ""]) {
        const { advice, in_words } = tengenJson("advise", words.join(" "), "--rule", "taraguchi-10", "--always-book");
        await expectText(page, "advice", in_words);
        if (words.length === 4) assert.equal((await points(page, ".offered, .chosen")).length, 10);
        await (step ? clickPoint(page, "h11") : page.click("#choices .advised"));
        words.push(step || advice);
    }
    assert.match(words.join(" "), /h11 offer 10 offer (\w+ ){10}keep/);
    await expectStones(page, `h8 h9 j8 h11 ${words[5].split(" ")[1]}`);
    await page.reload();
    await page.click("#back");
    await expectText(page, "step", "White keeps one of the offers");
}));

test("forbidden points, a five, the keyboard and the book's moves", () => withBoard({}, async (page) => {
    await page.click("#analyse");
    await type(page, "h8h9i8i9g7j10g6k9");
    await clickPoint(page, "g8");
    await expectText(page, "message", "cannot be played");
    assert.equal((await points(page, ".forbidden")).join(" "), tengen("board", "h8h9i8i9g7j10g6k9").match(/\(\*\): (.*)/)?.[1]);
    for (const point of ["a1", "j9", "a2", "l9", "a3"]) await clickPoint(page, point);
    await expectText(page, "turn", "White wins with five");
    await page.keyboard.press("Home");
    await page.selectOption("#rule", "none");
    await page.focus("#board");
    for (const key of ["Enter", "ArrowUp", "ArrowRight", "Enter", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await expectStones(page, "h8 i9 j10");
    const answer = tengenJson("book", "query", "h8i9j10");
    await expectText(page, "book-value", `${answer.games.toLocaleString("en")} games`);
    assert.ok((await points(page, ".chosen")).includes(answer.best_move));
    assert.equal((await points(page, ".mark")).length, answer.moves.length);
}));

test("what is opened is saved again in every format, and a comment stays text", () => withBoard({}, async (page) => {
    await page.click("#analyse");
    const [first, second] = ["h8 h9 j9 g8 i7", "h8 h9 i7 g8 k9"];
    writeFileSync(join(folder, "two.sgf"), sgfGame(first, "B+R", `C[${COMMENT}]`) + sgfGame(second, "W+R"));
    await page.setInputFiles("#file", join(folder, "two.sgf"));
    await expectStones(page, first);
    assert.equal(await page.inputValue("#comment"), COMMENT);
    for (const format of await page.locator("#format option").evaluateAll((all) => all.map((one) => one.getAttribute("value") ?? ""))) {
        await page.selectOption("#format", format);
        const listing = tengen("games", await downloaded(page, "#save", `saved.${format}`), "--input-format", format, "--comments", "--strict");
        const lines = ["psq", "sav", "rif", "binpack"].includes(format) ? [first] : [first, second];
        const read = listing.trim().split("\n").map((line) => line.split("\t")[0]);
        if (format === "db") assert.equal(new Set(read.map((line) => upright(line))).size, 2);
        else assert.deepEqual(read, lines.map((line) => line.replaceAll(" ", "")), format);
        assert.equal(listing.includes(COMMENT), ["sgf", "lib", "db"].includes(format), format);
    }
}));

test("a repertoire can be drilled, and the engine played", () => withBoard({}, async (page) => {
    await page.selectOption("#rule", "rif");
    await page.selectOption("#opening-choice", "h8h9h6");
    await page.selectOption("#colour", "white");
    await page.click("#add-repertoire");
    await expectText(page, "message", /The repertoire has \d+ lines/);
    const best = tengenJson("advise", "D11", "--stage", "move", "--always-book").choices[0].move;
    await page.click("#drill");
    await clickPoint(page, "a1");
    await expectText(page, "practice", `your move is ${best}`);
    await clickPoint(page, best);
    await expectText(page, "practice", /(Your move|The line ends here)\. 1 right, 1 wrong/);

    await page.selectOption("#opening-choice", "h8h9i9");
    await expectText(page, "step", "White may swap");
    await page.selectOption("#reply-time", "0.1");
    await page.click("#play-second");
    await expectText(page, "practice", "Tengen: swap (book). Your turn");
    await clickPoint(page, "j8");
    await expectText(page, "practice", /Tengen: offer \w+ \w+ \(book\)/);
    await clickPoint(page, (await points(page, ".offered"))[0]);
    await expectText(page, "turn", "move 6");
    await page.waitForSelector("#book-value:not(:empty)", { state: "attached" });
    await clickPoint(page, "a1");
    await expectText(page, "practice", /Tengen: play/);
}));

test("a review finds the first proved loss that the command finds", () => withBoard({}, async (page) => {
    const game = "h8h9i9g7i8g8i7i6j8k8h10";
    await page.click("#analyse");
    await page.selectOption("#rule", "none");
    await type(page, game);
    await page.click("#review");
    writeFileSync(join(folder, "game.txt"), game);
    const review = tengenJson("review", join(folder, "game.txt"));
    await expectText(page, "review-verdict", `Move ${review.left_book} leaves the book. Move ${review.first_proved_loss} is the first`);
    await page.click("#graph svg", { position: { x: 1, y: 9 } });
    await expectStones(page, "");
}));

test("deepening and proving are saved in the user's book before a kill, and the proof is played", async () => {
    const book = join(folder, "mine.book");
    const own = await serve("--book", book);
    // The deepened position is even: a won one is soon proved, and deepening would end before it is stopped.
    // The won position is off the centre, so that no shipped proof can answer in place of the user's.
    const [deepened, won] = ["h8h9j10a1o1", "g8g9h9j11h7"];
    await withBoard({}, async (page) => {
        await page.click("#analyse");
        await type(page, deepened);
        await page.click("#deepen");
        await expectText(page, "growth", /Deepening: round ([3-9]|\d\d)/);
        assert.equal(existsSync(book), false);
        await page.click("#stop-growth");
        await expectText(page, "growth", "saved in");
        await page.waitForSelector("#book-rows tr");
        await type(page, won);
        await page.click("#prove");
        await expectText(page, "growth", "Black wins: proved and checked");
        assert.match(tengen("proof", "check", await downloaded(page, "#get-proof", "mine.proof")), /^valid/);
        await page.click("#defend");
        await expectText(page, "practice", "Play a defence");
        await clickPoint(page, "h8");
        await expectStones(page, `g8 g9 h9 j11 h7 h8 ${tengen("proof", "answer", join(folder, "mine.proof"), `${won}h8`).trim()}`);
    }, own.address).finally(() => own.child.kill("SIGKILL"));
    assert.ok(tengenJson("book", "query", book, deepened).moves.length > 0);
    assert.equal(tengenJson("book", "query", book, won).proved, "black");
    assert.equal(tengenJson("book", "query", "default", deepened).found, false);
});

for (const [name, viewport] of Object.entries(SIZES)) {
    test(`the board fits a ${name}`, () => withBoard({ viewport, colorScheme: name === "phone" ? "dark" : "light" }, async (page) => {
        await page.selectOption("#opening-choice", "h8h9h6");
        await page.click("#choices .advised");
        await page.waitForSelector("#book-rows tr");
        await expectText(page, "effort", /depth \d\d/);
        await expectToFit(page, `live-${name}`, name === "phone");
    }));
}
