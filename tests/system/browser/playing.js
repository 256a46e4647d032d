// Plays in a real browser against the real daemon, as a player would. Start it with run.sh.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import {
    HOST,
    YARD,
    block,
    hueOf,
    isFirefox,
    launchBrowser,
    makeFolder,
    openTab,
    reportOf,
    startDaemon,
    startProxy,
    until,
    untilFrames,
    untilPlaying,
} from "./fixture.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "puppeteer-core" */

const SPARING = "max-fps=8"; // or software rendering would take the whole machine

const browser = await launchBrowser();
after(() => browser.close());

/**
 * @param {TestContext} t
 * @param {(page: Page) => Promise<unknown>} [prepare]
 */
async function joinAsAda(t, prepare) {
    const daemon = await startDaemon(t);
    const page = await openTab(t, browser);
    await prepare?.(page);
    await page.goto(`${daemon.link}?name=Ada&${SPARING}`);
    await untilPlaying(page);
    return { daemon, page };
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function chat(page, text) {
    // To Firefox's driver, "Enter" is the keypad's, and this is the main one.
    await page.keyboard.type(isFirefox ? "\uE006" : "\n");
    await untilFrames(page, 2);
    await page.keyboard.type(`${text}\n`);
}

/**
 * @param {Page} page
 * @param {RegExp} pattern
 */
function untilProblem(page, pattern) {
    return until(`the page says ${pattern}`, async () => {
        const shown = page.$eval("#problem", (p) => (p.checkVisibility() ? p.textContent : ""));
        return pattern.test(await shown.catch(() => ""));
    });
}

/**
 * @param {Page} page
 * @param {string} selector
 */
async function centreOf(page, selector) {
    const box = await (await page.$(selector))?.boundingBox();
    assert.ok(box, `${selector} is not shown`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {string} log */
const keysIn = (log) => [...log.matchAll(/has the key (\w+)/g)].map(([, key]) => key);

test("a friend types a name, and walks, chats, looks around and comes back", async (t) => {
    const daemon = await startDaemon(t);
    const page = await openTab(t, browser);
    await page.goto(`${daemon.link}?${SPARING}`);
    assert.equal(await page.evaluate(() => isSecureContext), false);
    await page.locator("#name").fill("<i>Åda</i>");
    await page.keyboard.press("Enter");
    await untilPlaying(page);
    await daemon.usesOnly("webrtc");
    assert.equal(await page.title(), "<img src=x onerror=alert(1)> · Orrery");

    await until("the wall is blue", async () => (await hueOf(page)) === "blue");
    await chat(page, "red");
    await daemon.logged(/<i>Åda<\/i> said red/);
    await until("the wall is red", async () => (await hueOf(page)) === "red");

    await page.keyboard.down("w");
    await daemon.logged(/crossed the line/);
    await page.keyboard.up("w");

    await page.click("#full-screen");
    await until("it fills the screen", () => page.evaluate(() => !!document.fullscreenElement));
    await page.evaluate(() => document.exitFullscreen());
    await untilFrames(page, 2);
    await page.mouse.click(100, 200);
    await until("it has the pointer", () => page.evaluate(() => !!document.pointerLockElement));
    await page.mouse.move(380, 200, { steps: 4 });
    await daemon.logged(/ turned/);

    await page.evaluate(() => document.exitPointerLock()); // as Esc does
    await until("the pointer is free", () => page.$("#full-screen:not(.away)"));
    await untilFrames(page, 2);
    await page.mouse.click(360, 150);
    await daemon.logged(/ sent buy/);

    const report = await reportOf(page);
    assert.deepEqual([report?.decode_errors, report?.gpu_errors], [0, 0]);

    daemon.command("kick", "<i>Åda</i>", "<u>enough</u>");
    await untilProblem(page, /kicked.*<u>enough<\/u>/);
    await page.click("#join");
    await until("the player is back", () => keysIn(daemon.log()).length === 2);
    const [first, second] = keysIn(daemon.log());
    assert.equal(second, first);
});

test("snapshots take the WebSocket while UDP is blocked, and a cut cable loses no player", async (t) => {
    let lift = block(t, "meta l4proto udp");
    const { daemon, page } = await joinAsAda(t);
    await daemon.usesOnly("websocket");
    await page.keyboard.press("g");
    await daemon.logged(/Ada waved/);

    lift();
    lift = block(t, `ip daddr ${HOST}`);
    await until("the client notices", async () => (await reportOf(page))?.drops);
    lift();
    await untilPlaying(page);
    await daemon.usesOnly("webrtc");

    lift = block(t, "meta l4proto udp");
    await daemon.usesOnly("websocket");
    lift();
    await page.keyboard.down("w");
    await daemon.logged(/Ada crossed the line/);
    await daemon.usesOnly("webrtc");
    assert.equal(keysIn(daemon.log()).length, 1);
});

test("a hidden tab keeps its player", async (t) => {
    const { daemon, page } = await joinAsAda(t);
    await (await openTab(t, browser)).bringToFront();
    await until("the tab is hidden", () => page.evaluate(() => document.hidden));
    const before = await reportOf(page);
    const { tick } = await daemon.status();
    const timeout = 10 * 60; // the daemon's, in ticks
    await until("a silent player would be gone", async () => {
        return (await daemon.status()).tick > tick + timeout + 60;
    });
    await page.bringToFront();
    await untilFrames(page, 1);
    const later = await reportOf(page);
    assert.ok(later?.snapshots > before?.snapshots + 100);
    assert.equal(later?.drops, before?.drops);
    await page.keyboard.down("w");
    await daemon.logged(/Ada crossed the line/);
});

test(
    "a phone has a stick, the world's actions, its buttons and a keyboard",
    { skip: isFirefox },
    async (t) => {
        const phone = { width: 640, height: 320, hasTouch: true, isMobile: true };
        const { daemon, page } = await joinAsAda(t, (tab) => tab.setViewport(phone));
        const labels = await page.$$eval("#actions *", (all) =>
            all.map((each) => each.textContent),
        );
        assert.deepEqual(labels, ["jump", "<b>wave</b>", "chat"]);

        const thumb = await page.touchscreen.touchStart(150, 250);
        await thumb.move(150, 180);
        const wave = await centreOf(page, "#actions :nth-child(2)");
        await page.touchscreen.tap(wave.x, wave.y);
        await daemon.logged(/Ada waved/);
        await daemon.logged(/Ada crossed the line/);
        await thumb.end();

        const finger = await page.touchscreen.touchStart(400, 150);
        await finger.move(500, 150);
        await finger.end();
        await daemon.logged(/Ada turned/);

        await page.touchscreen.tap(600, 160);
        await daemon.logged(/Ada sent buy/);

        await page.tap("#actions :last-child");
        await daemon.logged(/Ada used the action chat/);

        await page.tap("#chat");
        await page.keyboard.type("привет\n");
        await daemon.logged(/Ada said привет/);
    },
);

test("a gamepad walks and acts", async (t) => {
    const { daemon, page } = await joinAsAda(t);
    await page.evaluate(() => {
        const rightTrigger = 7;
        const gamepad = {
            id: "pad",
            index: 0,
            connected: true,
            mapping: "standard",
            axes: [0, 0, 0, 0],
            buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
            get timestamp() {
                return performance.now();
            },
        };
        Object.assign(navigator, { getGamepads: () => [gamepad] });
        dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
        setInterval(() => {
            const pressed = !gamepad.buttons[rightTrigger].pressed;
            gamepad.buttons[rightTrigger] = { pressed, value: Number(pressed) };
            gamepad.axes[1] = pressed ? -1 : -0.5;
        }, 300);
    });
    await daemon.logged(/Ada waved/);
    await daemon.logged(/Ada crossed the line/);
});

test("a password is asked for, or comes in the link and leaves the address bar", async (t) => {
    const daemon = await startDaemon(t, YARD, "--password", "open sesame");
    const page = await openTab(t, browser);
    await page.goto(`${daemon.link}?name=Ada#password=wrong`);
    await untilProblem(page, /password is missing or wrong/);
    assert.equal(await page.evaluate(() => location.href), daemon.link);
    await page.keyboard.type("open sesame\n");
    await daemon.logged(/Ada has the key/);
});

test("the page says what a browser lacks", async (t) => {
    const daemon = await startDaemon(t);
    const page = await openTab(t, browser);
    await page.evaluateOnNewDocument(() => {
        HTMLCanvasElement.prototype.getContext = () => null;
    });
    await page.goto(`${daemon.link}?name=Ada`);
    await untilProblem(page, /needs WebGL2/);
});

test("it plays behind the manual's https proxy, with WebRTC going past that", async (t) => {
    const manual = readFileSync("docs/reference/web-port.md", "utf8");
    await startProxy(t, /```nginx\n(.*?)```/s.exec(manual)?.[1] ?? "");
    const flags = ["--web", "0.0.0.0:7442", "--public-address", HOST];
    const daemon = await startDaemon(t, YARD, ...flags);
    const page = await openTab(t, browser);
    await page.goto(`https://${HOST}/play/?name=Ada&${SPARING}`);
    await untilPlaying(page);
    await daemon.usesOnly("webrtc");
    await page.keyboard.down("w");
    await daemon.logged(/Ada crossed the line/);
});

test("a move in shared Lua is predicted to the bit, and only a surprise is corrected", async (t) => {
    const daemon = await startDaemon(t, "tests/system/browser/hopper.yaml");
    const page = await openTab(t, browser);
    await page.goto(`${daemon.link}?name=Ada&latency=150&${SPARING}`);
    await untilPlaying(page);
    /** @param {number} count */
    const afterSnapshots = (count) =>
        until(`${count} snapshots have come`, async () => {
            const report = await reportOf(page);
            return report && report.snapshots >= count ? report : undefined;
        });

    // The script itself must arrive first.
    const before = await afterSnapshots((await afterSnapshots(0)).snapshots + 60);
    const later = await afterSnapshots(before.snapshots + 120);
    assert.notDeepEqual(later.position, before.position);
    assert.equal(later.mispredictions, before.mispredictions);

    await chat(page, "surprise me");
    await until(
        "a correction is counted",
        async () => (await reportOf(page))?.mispredictions > later.mispredictions,
    );
});

test("a player travels to another daemon's web port, and stays on the page", async (t) => {
    const folder = makeFolder(t);
    writeFileSync(`${folder}/key`, randomBytes(32).toString("hex"));
    const fleet = ["--store", `${folder}/fleet.sqlite`, "--travel-key", `${folder}/key`];
    const there = await startDaemon(t, "tests/system/browser/hopper.yaml", ...fleet);
    const [, port] = await there.logged(/listening on [\d.]+:(\d+)/);
    writeFileSync(
        `${folder}/gate.yaml`,
        "logic: gate.lua\nbodies: [{box: [9, 1, 9], motion: static}]\n",
    );
    writeFileSync(
        `${folder}/gate.lua`,
        `function on.chat(player)
             player:travel({ to = ":${port}", web = ":${new URL(there.link).port}" }, function(gone, why)
                 print("the journey ended:", gone, why)
             end)
         end`,
    );
    const here = await startDaemon(t, `${folder}/gate.yaml`, ...fleet);
    const page = await openTab(t, browser);
    await page.goto(`${here.link}?name=Ada&${SPARING}`);
    await untilPlaying(page);

    await chat(page, "onward");
    assert.match((await here.logged(/the journey ended:.*/))[0], /true/);
    await until("it shows the other world", async () => (await reportOf(page))?.world === "hopper");
    await there.usesOnly("webrtc");
    assert.equal((await reportOf(page))?.drops, 0);
});
