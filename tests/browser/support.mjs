// What the tests of both pages share. run.sh sets TENGEN and CHROMIUM; SCREENSHOTS=DIR keeps pictures to look at.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { SYMMETRIES, keyOf, parseMoves, transform } from "../../web/assets/cells.js";

/** @typedef {import("playwright-core").Page} Page */

export const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 320, height: 700 } };
export const COMMENT = "</script><img src=x onerror=alert(1)> 花月";
export const TENGEN = process.env.TENGEN ?? "";

/** @param {string[]} words */
export const tengen = (...words) => execFileSync(TENGEN, words, { encoding: "utf8", stdio: "pipe" });

/** @param {string[]} words */
export const tengenJson = (...words) => JSON.parse(tengen(...words, "--json"));

export const folder = mkdtempSync(join(tmpdir(), "tengen-browser-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
});

/** @type {(moves: string, result: string, extra?: string) => string} */
export function sgfGame(moves, result, extra = "") {
    const nodes = moves.split(" ").map((point, ply) =>
        `;${ply % 2 ? "W" : "B"}[${point[0]}${String.fromCharCode(97 + 15 - Number(point.slice(1)))}]`);
    return `(;GM[4]FF[4]CA[UTF-8]SZ[15]RE[${result}]${nodes.join("")}${extra})\n`;
}

/**
 * Fails if the page has an error, or asks for anything that does not start with `home`.
 * @type {(url: string, home: string, options: import("playwright-core").BrowserContextOptions, use: (page: Page) => Promise<void>) => Promise<void>}
 */
export async function withPage(url, home, options, use) {
    const page = await browser.newPage({ viewport: SIZES.desktop, ...options });
    page.setDefaultTimeout(20000);
    /** @type {string[]} */
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.text().includes("status of 400") || problems.push(message.text()));
    page.on("request", (request) => request.url().replace("blob:", "").startsWith(home) || problems.push(request.url()));
    try {
        await page.goto(url);
        await use(page);
    } finally {
        await page.close();
        assert.deepEqual(problems, []);
    }
}

/** @type {(page: Page, kind: string) => Promise<string[]>} */
export const points = (page, kind) =>
    page.locator(`.playable :is(${kind})`).evaluateAll((all) => all.map((one) => one.getAttribute("data-point") ?? ""));

/** @type {(page: Page, moves: string) => Promise<unknown>} */
export const expectStones = (page, moves) => page.waitForSelector(`.playable svg[aria-label="Board: ${moves}"]`);

/** @type {(page: Page, point: string) => Promise<void>} */
export async function clickPoint(page, point) {
    await page.locator(".playable").scrollIntoViewIfNeeded();
    const { x, y } = await page.locator(".playable svg").evaluate((picture, [column, row]) =>
        new DOMPoint(column, 15 - row).matrixTransform(/** @type {SVGSVGElement} */ (picture).getScreenCTM() ?? undefined).toJSON(),
        [point.charCodeAt(0) - 97, Number(point.slice(1))]);
    await page.mouse.click(x, y);
}

/** @type {(page: Page, name: string, fullPage?: boolean) => Promise<void>} */
export async function expectToFit(page, name, fullPage = true) {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize()?.width);
}

/**
 * The same for every orientation and order of the moves.
 * @param {string} text
 */
export const upright = (text) => SYMMETRIES.map((symmetry) => keyOf((parseMoves(text) ?? []).map((cell) => transform(symmetry, cell)))).sort()[0];
