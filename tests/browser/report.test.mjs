// Opens real reports in Chromium. run.sh sets TENGEN and CHROMIUM; SCREENSHOTS=DIR keeps pictures to look at.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 700 };
const COMMENT = "</script><img src=x onerror=alert(1)> 花月";

/** @param {string[]} words */
const tengen = (...words) => execFileSync(process.env.TENGEN ?? "", words, { encoding: "utf8", stdio: "pipe" });

/** @type {(moves: string, result: string, extra?: string) => string} */
function sgfGame(moves, result, extra = "") {
    const nodes = moves.split(" ").map((point, ply) =>
        `;${ply % 2 ? "W" : "B"}[${point[0]}${String.fromCharCode(97 + 15 - Number(point.slice(1)))}]`);
    return `(;GM[4]FF[4]CA[UTF-8]SZ[15]RE[${result}]${nodes.join("")}${extra})\n`;
}

const folder = mkdtempSync(join(tmpdir(), "tengen-browser-"));
const study = join(folder, "study");
const imported = join(folder, "imported");
tengen("run", "--out", study, "--nodes", "200", "--games", "30");
writeFileSync(join(folder, "games.sgf"),
    sgfGame("h8 h9 j9 g8 i7", "B+R") + sgfGame("h8 h9 i7 g8 j9", "W+R") +
    sgfGame("h8 a1 i8 c1 j9 e1 j10 g1", "0", `C[${COMMENT}]`));
tengen("book", "build", join(folder, "games.sgf"), "--out", join(folder, "imported.book"));
tengen("report", join(folder, "imported.book"), "--out", imported);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
});

/**
 * Fails if the page has an error or asks for anything beyond its own file.
 * @param {string} run
 * @param {{ address?: string, viewport?: typeof DESKTOP }} options
 * @param {(page: Page) => Promise<void>} use
 */
async function withReport(run, { address = "", viewport = DESKTOP }, use) {
    const url = pathToFileURL(join(run, "report.html")).href;
    const page = await browser.newPage({ viewport, offline: true });
    /** @type {string[]} */
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
    await page.goto(url + address);
    await use(page);
    await page.close();
    assert.deepEqual(problems, []);
}

/** @type {(page: Page, kind: string) => Promise<(string | null)[]>} */
const points = (page, kind) =>
    page.locator(`#explorer-board :is(${kind})`).evaluateAll((all) => all.map((one) => one.getAttribute("data-point")));

/** @type {(page: Page, moves: string) => Promise<void>} */
async function expectMoves(page, moves) {
    await page.waitForSelector(`#explorer-board svg[aria-label="Board: ${moves}"]`);
    assert.equal((await points(page, ".black, .white")).join(" "), moves);
    assert.equal(new URL(page.url()).hash, `#moves=${moves.replaceAll(" ", "")}`);
}

/** @type {(page: Page, point: string) => Promise<void>} */
const clickPoint = (page, point) => page.click(`#explorer-board [data-point=${point}]`);

for (const [name, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    test(`the whole report fits a ${name}`, () => withReport(study, { viewport }, async (page) => {
        const drawn = await page.locator("img.chart").evaluateAll((all) =>
            all.map((image) => image instanceof HTMLImageElement && image.naturalWidth > 0));
        assert.deepEqual(drawn, [true, true, true, true, true]);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
        if (process.env.SCREENSHOTS)
            await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
    }));
}

test("the ranking has the values of openings.csv, best first", () => withReport(study, {}, async (page) => {
    const [header, ...rows] = readFileSync(join(study, "openings.csv"), "utf8").trim().split(/\r?\n/).map((line) => line.split(","));
    const values = new Map(rows.map((row) => [row[header.indexOf("opening")], row[header.indexOf("value")]]));
    const codes = await page.locator(".ranking tbody .names b").allTextContents();
    const shown = (await page.locator(".ranking .value").allTextContents()).map(parseFloat);
    assert.equal(codes.length, 26);
    assert.ok(shown.length > 0);
    assert.equal(shown.length, [...values.values()].filter(Boolean).length);
    shown.forEach((value, rank) => assert.ok(Math.abs(value - 100 * Number(values.get(codes[rank]))) < 0.11, codes[rank]));
    assert.deepEqual(shown, [...shown].sort((a, b) => b - a));
}));

test("the board agrees with book query in every orientation", () => withReport(study, { address: "#moves=h8" }, async (page) => {
    const playedMove = "#candidate-rows tr:has(.results) a >> nth=0";
    const steps = [playedMove, playedMove, "#turn", playedMove, "#mirror", playedMove, "#turn", "#turn", "#back", "#turn",
        "#to-start", "#forward"];
    for (const step of steps) {
        await page.click(step);
        await page.waitForFunction(() => document.querySelector("#line [aria-current]")?.getAttribute("href") === location.hash ||
            location.hash === "#moves=");
        const moves = new URL(page.url()).hash.slice("#moves=".length);
        /** @type {{ moves: { move: string, games: number, value: number | null }[] }} */
        const answer = JSON.parse(tengen("book", "query", join(study, "tengen.book"), moves, "--json"));
        assert.deepEqual((await points(page, ".mark")).sort(), answer.moves.map(({ move }) => move).sort(), moves);
        for (const row of await page.locator("#candidate-rows tr").allInnerTexts()) {
            const [names, value, , , games] = row.split("\t");
            const expected = answer.moves.find(({ move }) => move === names.split(" ")[0]);
            assert.equal(Number(games.replaceAll(",", "")), expected?.games, row);
            assert.ok(expected?.value === null ? value === "–" : Math.abs(parseFloat(value) - 100 * Number(expected?.value)) < 0.11, row);
        }
    }
}));

test("clicks, buttons, keys and the browser's history all move the address", () => withReport(imported, { address: "#moves=H8,%20H9" }, async (page) => {
    await clickPoint(page, "j9");
    await clickPoint(page, "g8");
    await expectMoves(page, "h8 h9 j9 g8");
    await page.click("#back");
    await page.keyboard.press("ArrowLeft");
    await expectMoves(page, "h8 h9");
    await page.click("#forward");
    await expectMoves(page, "h8 h9 j9");
    await page.goBack();
    await expectMoves(page, "h8 h9");
    await page.goForward();
    await page.reload();
    await expectMoves(page, "h8 h9 j9");
    assert.match(await page.locator("#opening-choice option:checked").innerText(), /^D5 /);

    await clickPoint(page, "g8");
    await page.click("#candidate-rows td");
    await expectMoves(page, "h8 h9 j9 g8 i7");
    assert.match(await page.innerText("#position"), /2 games \(2 imported\): Black won 1, White 1, drawn 0/);
}));

test("a forbidden point cannot be played, and a comment stays text", () => withReport(imported, { address: "#moves=h8a1i8c1j9e1j10g1" }, async (page) => {
    assert.deepEqual(await points(page, ".forbidden"), ["j8"]);
    await clickPoint(page, "j8");
    await expectMoves(page, "h8 a1 i8 c1 j9 e1 j10 g1");
    assert.equal(await page.innerText("#position .comment"), COMMENT);
}));

test("an address outside the book, or a wrong one, says so", async () => {
    await withReport(imported, { address: "#moves=a15o1" }, async (page) =>
        assert.match(await page.innerText("#position"), /not in the report.*book query tengen.book a15o1/s));
    await withReport(imported, { address: "#moves=h8h8%z" }, async (page) =>
        assert.match(await page.innerText("#position"), /not a list of moves/));
});

test("an opening's fifth move leads to the board", () => withReport(study, { viewport: PHONE }, async (page) => {
    await page.click('.picker a[href="#opening-I7"]');
    assert.equal(await page.locator("article:visible").getAttribute("id"), "opening-I7");
    await page.click("#opening-I7 details[open] svg .mark");
    await page.waitForSelector("#explorer-board .black.last");
    assert.equal((await points(page, ".black, .white")).length, 5);
    const box = await page.locator("#explorer-board").boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= PHONE.height);
}));
