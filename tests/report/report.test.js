// The report, opened from a file in a real browser with no network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const { ZOPT = "zopt", CHROMIUM, SCREENSHOTS, PATH = "" } = process.env;
const executablePath =
  CHROMIUM ??
  PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
assert.ok(executablePath, "Install Chromium, or set CHROMIUM to a browser's path.");
const browser = await chromium.launch({ executablePath });
const folder = mkdtempSync(join(tmpdir(), "zopt-report-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Writes a report, lets `use` have it, and fails on any error, dialog or request of the page's.
 * @param {string[]} command
 * @param {(page: Page, outcome: Outcome, bytes: number) => Promise<void>} use
 */
async function withReport(command, use) {
  const file = join(folder, "report.html");
  const printed = execFileSync(resolve(ZOPT), [...command, "--report", file, "--json"], { cwd: folder, stdio: "pipe" });
  const page = await browser.newPage({ viewport: { width: 1320, height: 900 }, offline: true });
  const url = pathToFileURL(file).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("dialog", (dialog) => dialog.dismiss().then(() => faults.push(dialog.message())));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  try {
    await page.goto(url);
    await page.waitForSelector("#charts svg");
    await use(page, JSON.parse(printed.toString()), statSync(file).size);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * @param {Page} page
 * @param {number} pane
 */
function picture(page, pane = 0) {
  return page.evaluate((number) => document.querySelectorAll("canvas")[number].toDataURL(), pane);
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function keepScreenshot(page, name) {
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
}

test("the siege's report is small, agrees with the figures, and every control works", () =>
  withReport(["simulate", "siege", "--frames", "330", "--link", "0"], async (page, outcome, bytes) => {
    assert.ok(bytes < 10e6, `${bytes} bytes`);
    await keepScreenshot(page, "siege");
    const sends = await page.locator("#policies tbody td:nth-of-type(1)").allInnerTexts();
    const expected = outcome.policies.map((policy) => Math.round(policy.sends_per_second_per_connection));
    assert.deepEqual(
      sends.map((text) => Number(text.replaceAll(",", ""))),
      expected,
    );
    assert.notEqual(await picture(page, 0), await picture(page, 1));

    assert.match(await page.innerText("#key"), /dimmed: off screen/);

    const seen = new Set([await picture(page)]);
    /** @type {Record<string, () => Promise<unknown>>} */
    const controls = {
      rate: () => page.getByLabel("Send rate").check(),
      policy: () => page.getByLabel("First policy", { exact: true }).selectOption({ label: "unmanaged" }),
      lod: () => page.getByLabel("LOD").check(),
      player: () => page.selectOption("#player", { index: 5 }),
      scrub: () => page.fill("#scrub", "3"),
      zoomIn: () => page.click("#zoom-in"),
      pan: () => page.dragAndDrop("canvas", "canvas", { targetPosition: { x: 90, y: 90 } }),
      zoomOut: () => page.click("#zoom-out"),
      reset: () => page.click("#recentre"),
      chart: () => page.click("#charts svg"),
    };
    for (const [name, use] of Object.entries(controls)) {
      await use();
      const now = await picture(page);
      assert.ok(!seen.has(now), `${name} did not change the map`);
      seen.add(now);
    }

    assert.doesNotMatch(await page.innerText("#key"), /dimmed/);

    const start = (await page.innerText("#clock")).split("·")[0];
    await page.selectOption("#speed", "0.25");
    await page.click("#play");
    await page.waitForFunction(
      (from) => document.querySelector("#clock")?.textContent?.startsWith(from) === false,
      start,
    );
    await page.getByRole("button", { name: "Pause" }).click();
    assert.equal(await page.innerText("#play"), "Play");

    assert.equal(await page.locator("#charts path").count(), 6 * 3);
    await page.locator("#series").getByLabel("unmanaged").check();
    assert.equal(await page.locator("#charts path").count(), 6 * 4);
    await page.hover("#charts svg");
    assert.match(await page.innerText("#tip"), /unmanaged: 5\d,\d{3}/);
  }));

test("names that look like markup stay text, and the map shows the right values", async () => {
  const [actor, player] = ["</script><img src=x onerror=alert(1)>", "<!--<script><b>Ann</b>"];
  const rows = [
    `0,${player},viewer,0,0,`,
    `0,${actor},zombie,1000,0,0`,
    `60,${actor},,1000,3,0`,
    `61,${actor},,1000,3,0`,
  ];
  writeFileSync(join(folder, "a&amp;b.csv"), ["frame,id,kind,x,y,rate", ...rows].join("\n"));
  await withReport(["replay", "a&amp;b.csv", "--set", "adaptive.max_error_px=5"], async (page) => {
    assert.equal(await page.innerText("h1"), "a&amp;b.csv");
    assert.equal(await page.inputValue("#player"), player);
    assert.match(await page.innerText("#ini"), /\nAdaptiveMaxErrorPx=5$/);
    await page.fill("#scrub", "60");
    const { width, height } = (await page.locator("canvas").first().boundingBox()) ?? assert.fail();
    await page.hover("canvas", { position: { x: width / 2 + height / 2 / 1.1, y: height / 2 } });
    const tip = (await page.innerText("#tip")).split("\n");
    assert.deepEqual(tip, [actor, "10 m away, LOD 1", "adaptive: < 1.5 Hz, 2–4 px", "graded: ≥ 24 Hz, < 1 px"]);
    assert.equal(await page.locator("img, b").count(), 0);
  });
});

test("a budget's waiting actors show, also on a narrow screen", () =>
  withReport(
    ["simulate", "--frames", "200", "--zombies", "400", "--players", "2", "--set", "graph.max_enters_per_frame=4"],
    async (page) => {
      assert.match(await page.innerText("#notices"), /Under adaptive, the horde was whole at 3\.\d+ s/);
      assert.match(await page.innerText("#key"), /waiting to enter/);
      await page.setViewportSize({ width: 420, height: 800 });
      await keepScreenshot(page, "narrow");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 420);
    },
  ));

test("policies that sent the same are shown once, and the bands add up to the total with the stream", () =>
  withReport(["simulate", "--zombies", "200", "--players", "2", "--frames", "150", "--stream"], async (page) => {
    const names = await page.getByLabel("Second policy", { exact: true }).locator("option").allInnerTexts();
    assert.deepEqual(names, ["adaptive", "unreal-dsf", "unmanaged"]);
    assert.equal(await page.locator("#policies tbody tr").count(), 3);
    assert.match(await page.innerText("#policies-note"), /graded sent exactly what adaptive did/);
    /** @type {Data} */
    const { outcome, curves, followed } = JSON.parse((await page.textContent("#data")) ?? "");
    const inBands = curves[followed].by_distance.reduce((sum, band) => sum + band.bytes_per_second, 0);
    const total = outcome.policies[followed].bytes_per_second_per_connection;
    assert.ok(Math.abs(inBands / total - 1) < 0.02, `${inBands} of ${total}`);
  }));

test("the map draws the ground, and tells records from those with actors", async () => {
  const town = ["simulate", "--zombies", "300", "--players", "2", "--frames", "90", "--policy", "adaptive"];
  /** @type {Set<string>} */
  const seen = new Set();
  for (const options of [["--stream"], ["--crowd"]]) {
    await withReport([...town, "--ground", "town", ...options], async (page) => {
      assert.equal(/has an actor/.test(await page.innerText("#key")), options[0] === "--crowd");
      const groundShare = await page.evaluate(() => {
        const canvas = document.querySelectorAll("canvas")[0];
        const colours = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
        return [...colours].filter((alpha, at) => at % 4 === 3 && alpha === 255).length / (colours.length / 4);
      });
      assert.ok(groundShare > 0.3 && groundShare < 0.95, `${groundShare}`);
      await page.getByLabel("LOD").check();
      seen.add(await picture(page));
    });
  }
  assert.equal(seen.size, 2);
});

test("a trace of one frame and no viewer gives a page that says so", async () => {
  writeFileSync(join(folder, "bare.csv"), "frame,id,x,y\n7,z,0,0\n");
  await withReport(["replay", "bare.csv", "--policy", "graded"], async (page) => {
    assert.match(await page.innerText("#notices"), /no viewer/);
    assert.equal(await page.locator("canvas").count(), 1);
    await page.click("#play");
    assert.equal(await page.innerText("#clock"), "frame 7 · 0.0 s");
  });
});
