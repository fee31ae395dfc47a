// Opens real reports in Chromium, and compares them with the command line.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { cellText, parseMoves } from "../../web/assets/cells.js";
import { endingOf, forbiddenCells } from "../../web/assets/rules.js";
import { COMMENT, SIZES, clickPoint, expectStones, expectToFit, folder, points, sgfGame, tengen, tengenJson, upright, withPage } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

const study = join(folder, "study");
const imported = join(folder, "imported");
tengen("run", "--out", study, "--nodes", "100", "--games", "30");
const ruleless = join(folder, "ruleless");
tengen("report", study, "--out", ruleless, "--rule", "none");
writeFileSync(join(folder, "games.sgf"),
    sgfGame("h8 h9 j9 g8 i7", "B+R") + sgfGame("h8 h9 i7 g8 j9", "W+R") +
    sgfGame("h8 a1 i8 c1 j9 e1 j10 g1", "0", `C[${COMMENT}]`));
tengen("book", "build", join(folder, "games.sgf"), "--out", join(folder, "imported.book"));
tengen("report", join(folder, "imported.book"), "--out", imported);

const shipped = join(folder, "shipped");
tengen("report", "default", "--out", shipped, "--rule", "soosyrv-8");

/** @type {(run: string, options: import("playwright-core").BrowserContextOptions & { address?: string }, use: (page: Page) => Promise<void>) => Promise<void>} */
function withReport(run, { address = "", ...options }, use) {
    const url = pathToFileURL(join(run, "report.html")).href;
    return withPage(url + address, url, { offline: true, ...options }, use);
}

/** @type {(page: Page, moves: string, more?: string) => Promise<void>} */
async function expectMoves(page, moves, more = "") {
    await expectStones(page, moves);
    assert.equal(new URL(page.url()).hash, `#moves=${moves.replaceAll(" ", "")}${more}`);
}

/** @param {string} path */
function readTable(path, separator = ",") {
    const [header, ...rows] = readFileSync(path, "utf8").trim().split(/\r?\n/).map((line) => line.split(separator));
    return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}

for (const [name, viewport] of Object.entries(SIZES)) {
    const colorScheme = name === "phone" ? "dark" : "light";
    test(`the whole report fits a ${name}`, () => withReport(shipped, { viewport, colorScheme }, async (page) => {
        const drawn = await page.locator("img.chart").evaluateAll((all) =>
            all.map((image) => image instanceof HTMLImageElement && image.naturalWidth > 0));
        assert.deepEqual(drawn, [true, true, true, true, true]);
        await expectToFit(page, `report-${name}`);
    }));
}

test("the page's rules know every forbidden point of the cases, and each way in which a game ends", () => {
    for (const row of readTable("tests/cases/forbidden.tsv", "\t").filter((_, index) => index % 5 === 0)) {
        const moves = parseMoves(row.moves) ?? [];
        const listed = (row.forbidden ?? "").split(" ").filter((word) => /\d/.test(word));
        assert.deepEqual(forbiddenCells(moves, true).map(cellText).sort(), listed.sort(), row.moves);
        assert.deepEqual(forbiddenCells(moves, false), []);
    }
    const overline = "a1o1b1o3c1o5e1o7f1o9d1";
    const endings = { [overline]: "White wins by a forbidden move", o1a1o3b1o5c1o7e1o9f1o11d1: "White wins with five",
        a1o1b1o3c1o5d1o7e1: "Black wins with five", h8h9i9passpass: "Drawn by two passes", h8h9i9pass: "" };
    for (const [moves, ending] of Object.entries(endings)) assert.equal(endingOf(parseMoves(moves) ?? [], true), ending);
    assert.equal(endingOf(parseMoves(overline) ?? [], false), "Black wins with five");
});

test("outside the book too, forbidden points and a five end play", () => withReport(imported, { address: "#moves=h8h9i8i9g7j10g6k9" }, async (page) => {
    assert.equal((await points(page, ".forbidden")).join(" "), tengen("board", "h8h9i8i9g7j10g6k9").match(/\(\*\): (.*)/)?.[1]);
    await clickPoint(page, "g8");
    await expectStones(page, "h8 h9 i8 i9 g7 j10 g6 k9");
    for (const point of ["a1", "j9", "a2", "l9", "a3"]) await clickPoint(page, point);
    await expectMoves(page, "h8 h9 i8 i9 g7 j10 g6 k9 a1 j9 a2 l9");
    assert.equal(await page.innerText("#position"), "White wins with five");
}));

test("the board's best moves are the main lines, and its advice is that of advise", () => withReport(shipped, {}, async (page) => {
    for (const { opening, moves, main_line, value } of readTable(join(shipped, "openings.csv")).filter((row) => row.value)) {
        const followed = await page.evaluate((start) => {
            document.querySelector(`.ranking a[href="#moves=${start}"]`)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
            const heading = document.querySelector("#position h3")?.textContent;
            const advice = document.querySelector("#position .decisions")?.textContent;
            while (document.querySelector(".playable .chosen")) document.getElementById("forward")?.click();
            return { heading, advice, address: location.hash, known: !document.getElementById("position")?.innerText.includes("not in the") };
        }, moves);
        assert.equal(upright(followed.address.slice("#moves=".length)), upright(main_line), `${followed.address} ${main_line}`);
        assert.ok(followed.known, opening);
        assert.ok(Math.abs(parseFloat(followed.heading?.split("· ")[1] ?? "") - 100 * Number(value)) < 0.11, opening);
        if (!["I9", "D11", "D13"].includes(opening)) continue;
        const { advice, in_words } = tengenJson("advise", opening, "--rule", "soosyrv-8", "--always-book");
        assert.ok(followed.advice?.endsWith(in_words), opening);
        const cell = await page.locator("#rules table").last().evaluate((table, code) => {
            const rows = [.../** @type {HTMLTableElement} */ (table).rows].map((row) => [...row.cells].map((one) => one.textContent));
            return rows.find((row) => row[0]?.startsWith(`${code} `))?.[rows[0].indexOf("soosyrv-8")];
        }, opening);
        assert.equal(cell?.includes("swap"), advice === "swap", opening);
    }
}));

test("the ranking has the values of openings.csv, best first", () => withReport(study, {}, async (page) => {
    const values = new Map(readTable(join(study, "openings.csv")).map((row) => [row.opening, row.value]));
    const codes = await page.locator(".ranking tbody .names b").allTextContents();
    const shown = (await page.locator(".ranking .value").allTextContents()).map(parseFloat);
    assert.equal(codes.length, 26);
    assert.ok(shown.length > 0);
    assert.equal(shown.length, [...values.values()].filter(Boolean).length);
    shown.forEach((value, rank) => assert.ok(Math.abs(value - 100 * Number(values.get(codes[rank]))) < 0.11, codes[rank]));
    assert.deepEqual(shown, [...shown].sort((a, b) => b - a));
}));

test("the board agrees with book query in every orientation", () => withReport(ruleless, { address: "#moves=h8" }, async (page) => {
    const playedMove = "#candidate-rows tr:has(.results) a >> nth=0";
    const steps = [playedMove, playedMove, "#turn", playedMove, "#mirror", playedMove, "#turn", "#turn", "#back", "#turn",
        "#to-start", "#forward"];
    for (const step of steps) {
        await page.click(step);
        await page.waitForFunction(() => document.querySelector("#line [aria-current]")?.getAttribute("href") === location.hash ||
            location.hash === "#moves=");
        const moves = new URL(page.url()).hash.slice("#moves=".length);
        /** @type {{ moves: { move: string, games: number, value: number | null, decided: number | null }[] }} */
        const answer = tengenJson("book", "query", study, moves);
        assert.deepEqual((await points(page, ".mark")).sort(), answer.moves.map(({ move }) => move).sort(), moves);
        for (const row of await page.locator("#candidate-rows tr").allInnerTexts()) {
            const [names, value, , decided, , games] = row.split("\t");
            const expected = answer.moves.find(({ move }) => move === names.split(" ")[0]);
            assert.equal(Number(games.replaceAll(",", "")), expected?.games, row);
            assert.ok(decided === "–" || Math.abs(parseFloat(decided) - 100 * Number(expected?.decided)) < 1.1, row);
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

test("an opening's fifth move leads to the board", () => withReport(study, { viewport: SIZES.phone }, async (page) => {
    await page.click('.picker a[href="#opening-I7"]');
    assert.equal(await page.locator("article:visible").getAttribute("id"), "opening-I7");
    await page.click("#opening-I7 details[open] svg .mark");
    await page.waitForSelector("#explorer-board .black.last");
    assert.equal((await points(page, ".black, .white")).length, 5);
    const box = await page.locator("#explorer-board").boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= SIZES.phone.height);
}));

test("links keep the position and the opening, and work twice", () => withReport(study, { address: "#moves=h8h9i9" }, async (page) => {
    await page.click('.picker a[href="#opening-I7"]');
    await page.click('.contents a[href="#rules"]');
    await expectMoves(page, "h8 h9 i9", "&opening=I7");
    await page.reload();
    assert.equal(await page.locator("article:visible").getAttribute("id"), "opening-I7");
    for (let time = 0; time < 2; time++) {
        await page.click("#opening-I7 .line a >> nth=2");
        const box = await page.locator("#explorer-board").boundingBox();
        assert.ok(box && box.y >= 0 && box.y < SIZES.desktop.height / 2);
    }
    await page.focus("#explorer-board");
    for (const key of ["ArrowLeft", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expectMoves(page, "h8 i9 i7 g7", "&opening=I7");
}));
