// The C client, for the rest of the page: starts it, runs its frames, and carries its records.
// ../page.h and ../carrier.c are the other side.

import { PROFILE, Profile } from "./profile.js";
import createRuntime from "./runtime.js";

/** @import { Runtime } from "./runtime.js" */

/**
 * @typedef {object} Status
 * @property {"connecting" | "joining" | "playing" | "reconnecting" | "closed" | "quit"} state
 * @property {string | null} reason why the connection ended, as the daemon's metrics label it
 * @property {string} sentence what is going on or went wrong, fit to show
 * @property {string | null} world
 * @property {number} downloaded bytes of assets
 * @property {number} downloadTotal
 * @property {boolean} loading some models are not drawn yet
 * @property {boolean} typing a line of text has the keyboard
 * @property {boolean} menu
 * @property {boolean} points the game has a free pointer
 * @property {boolean} captures the game wants the pointer locked
 * @property {boolean} fullscreen as the player's setting has it
 * @property {string[]} actions the world's, "jump" first
 */

/**
 * @typedef {object} Carrier a connection to a web port
 * @property {"connecting" | "open" | "closed"} state
 * @property {boolean} usesChannel
 * @property {number} backlog bytes that wait for the WebSocket
 * @property {() => { reliable: boolean, bytes: Uint8Array } | undefined} receive
 * @property {(bytes: Uint8Array<ArrayBuffer>, way: "unreliable" | "reliable" | "socket") => void} send
 * @property {() => void} close
 */

/**
 * @typedef {object} Launch
 * @property {{ sans: ArrayBuffer, bold: ArrayBuffer, mono: ArrayBuffer }} fonts
 * @property {string[]} args the desktop client's flags, and a page's URL as the address
 * @property {(page: string, wake: () => void) => Carrier} connect
 * @property {(status: Status) => void} onStatus
 */

// In the order of ../carrier.c.
const STATES = ["connecting", "open", "closed"];
const WAYS = /** @type {const} */ (["unreliable", "reliable", "socket"]);

const FONT_FOLDER = "/usr/share/fonts/truetype/dejavu";
const SERVICE_PERIOD_MS = 4;
const SAVE_PERIOD_MS = 1000;
const ERROR_PREFIX = "orrery: ";

/** The connections that C has open, by number. */
class Carriers {
    /** @type {Map<number, Carrier>} */
    #open = new Map();
    #last = 0;
    /** @type {((page: string) => Carrier) | undefined} */
    dial;

    /** @param {number} number */
    #get(number) {
        return /** @type {Carrier} */ (this.#open.get(number));
    }

    /** @param {string} page */
    connect(page) {
        if (!this.dial) throw new Error("the client has not started");
        this.#open.set(this.#last + 1, this.dial(page));
        return ++this.#last;
    }

    /** @param {number} number */
    stateOf(number) {
        return STATES.indexOf(this.#get(number).state);
    }

    /** @param {number} number */
    usesChannel(number) {
        return this.#get(number).usesChannel;
    }

    /** @param {number} number */
    backlogOf(number) {
        return this.#get(number).backlog;
    }

    /**
     * Gives the message's whole size, even if it does not fit, or 0 if there is none.
     * @param {number} number
     * @param {Uint8Array} message
     */
    receive(number, message) {
        const record = this.#get(number).receive();
        if (!record) return 0;
        message[0] = WAYS.indexOf(record.reliable ? "reliable" : "unreliable");
        message.set(record.bytes.subarray(0, message.length - 1), 1);
        return 1 + record.bytes.length;
    }

    /**
     * @param {number} number
     * @param {Uint8Array} message
     */
    send(number, message) {
        this.#get(number).send(message.slice(1), WAYS[message[0]]);
    }

    /** @param {number} number */
    close(number) {
        this.#get(number).close();
        this.#open.delete(number);
    }
}

export class Orrery {
    #runtime;
    #canvas;
    #carriers;
    #log;
    #profile;
    #client = 0; // C's pointer; 0 unless it runs, and while it is being called
    /** @type {Status | undefined} */
    #status;
    /** @type {Launch["onStatus"] | undefined} */
    #onStatus;

    /**
     * @param {Runtime} runtime
     * @param {HTMLCanvasElement} canvas
     * @param {Carriers} carriers
     * @param {{ write: (line: string) => void, lastError: string }} log
     */
    constructor(runtime, canvas, carriers, log) {
        this.#runtime = runtime;
        this.#canvas = canvas;
        this.#carriers = carriers;
        this.#log = log;
        this.#profile = new Profile(runtime.FS, log.write);
    }

    /**
     * Calls orr_web_NAME. A client that traps is never called again.
     * @param {string} name
     * @param {"string" | "boolean" | null} result
     * @param {(number | string)[]} values
     */
    #call(name, result, ...values) {
        const client = this.#client;
        if (!client) return undefined;
        const all = [client, ...values];
        const types = all.map((value) => (typeof value === "string" ? "string" : "number"));
        this.#client = 0;
        const answer = this.#runtime.ccall(`orr_web_${name}`, result, types, all);
        this.#client = client;
        return answer;
    }

    /**
     * Call it once. It fails with a sentence for the player.
     * @param {Launch} launch
     */
    async start({ fonts, args, connect, onStatus }) {
        const { FS } = this.#runtime;
        FS.mkdirTree(FONT_FOLDER);
        FS.writeFile(`${FONT_FOLDER}/DejaVuSans.ttf`, new Uint8Array(fonts.sans));
        FS.writeFile(`${FONT_FOLDER}/DejaVuSans-Bold.ttf`, new Uint8Array(fonts.bold));
        FS.writeFile(`${FONT_FOLDER}/DejaVuSansMono.ttf`, new Uint8Array(fonts.mono));
        await this.#profile.load();

        this.#carriers.dial = (page) => connect(page, () => this.service());
        this.#onStatus = onStatus;
        const line = JSON.stringify(["--profile", PROFILE, ...args]);
        this.#client = Number(this.#runtime.ccall("orr_web_start", "number", ["string"], [line]));
        if (!this.#client) throw new Error(`The game could not start: ${this.#log.lastError}`);
        this.#save();
        this.#listen();
        setInterval(() => this.service(), SERVICE_PERIOD_MS);
        setInterval(() => this.#save(), SAVE_PERIOD_MS);
        requestAnimationFrame(() => this.#frame());
    }

    #save() {
        this.#call("save_settings", null);
        this.#profile.save();
    }

    #listen() {
        document.addEventListener("visibilitychange", () => this.#save());
        document.addEventListener("fullscreenchange", () => {
            this.#call("set_fullscreen", null, document.fullscreenElement ? 1 : 0);
        });
        addEventListener(
            "pointerdown",
            ({ pointerType }) => this.#call("set_touch", null, pointerType === "touch" ? 1 : 0),
            { capture: true },
        );
        document.addEventListener("paste", ({ clipboardData, target }) => {
            if (!(target instanceof HTMLInputElement))
                this.type(clipboardData?.getData("text") ?? "");
        });
        // SDL listens on the window, and would cancel the paste.
        document.addEventListener("keydown", (event) => {
            const pastes = (event.ctrlKey || event.metaKey) && event.key === "v";
            if (pastes && this.#status?.typing) event.stopPropagation();
        });
    }

    #frame() {
        if (!this.#client) return;
        if (this.#call("frame", "boolean")) {
            requestAnimationFrame(() => this.#frame());
            const json = this.#call("status", "string");
            if (json) this.#takeStatus(JSON.parse(String(json)));
        } else {
            this.#client = 0;
            this.#save();
            if (this.#status) this.#takeStatus({ ...this.#status, state: "quit" });
        }
    }

    /** @param {Status} status */
    #takeStatus(status) {
        const before = this.#status;
        this.#status = status;
        if (status.fullscreen !== (before?.fullscreen ?? false))
            void this.#setFullScreen(status.fullscreen);
        this.#onStatus?.(status);
    }

    /** @param {boolean} wanted */
    async #setFullScreen(wanted) {
        if (wanted === Boolean(document.fullscreenElement)) return;
        try {
            await (wanted
                ? document.documentElement.requestFullscreen()
                : document.exitFullscreen());
        } catch (problem) {
            this.#log.write(`The browser refused full screen: ${String(problem)}`);
            this.#call("set_fullscreen", null, wanted ? 0 : 1);
        }
    }

    /** Runs the link with no frame. */
    service() {
        this.#call("service", null);
    }

    /**
     * The figures of the desktop client's --report, with `name`, `yaw` and `chat`.
     * @returns {Record<string, unknown> | null} null unless the client runs
     */
    report() {
        return JSON.parse(String(this.#call("report", "string") ?? null));
    }

    /**
     * Holds the stick that moves.
     * @param {number} right from -1 to 1
     * @param {number} forward
     */
    move(right, forward) {
        this.#call("tilt", null, 0, right, forward);
    }

    /**
     * Holds the stick that aims.
     * @param {number} right from -1 to 1
     * @param {number} up
     */
    aim(right, up) {
        this.#call("tilt", null, 1, right, up);
    }

    /**
     * Turns as a mouse does.
     * @param {number} right in CSS pixels
     * @param {number} down
     */
    look(right, down) {
        this.#call("look", null, right, down);
    }

    /**
     * @param {string} name of a key, or "chat" for the one that opens it
     * @param {boolean} down
     */
    press(name, down) {
        this.#call("press", null, name, down ? 1 : 0);
    }

    /**
     * @param {number} action its place in the status's list
     * @param {boolean} down
     */
    act(action, down) {
        this.#call("act", null, action, down ? 1 : 0);
    }

    /** @param {string} text */
    type(text) {
        for (const character of text.replace(/\p{Cc}+/gu, " ")) this.#call("type", null, character);
    }

    /**
     * Clicks as a finger does, which never captures the pointer.
     * @param {number} clientX
     * @param {number} clientY
     */
    tap(clientX, clientY) {
        this.#call("set_touch", null, 1);
        for (const type of ["mousemove", "mousedown", "mouseup"]) {
            this.#canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY, bubbles: true }));
        }
    }
}

/**
 * @param {object} options
 * @param {HTMLCanvasElement} options.canvas whose id is "canvas", and whose size CSS decides
 * @param {ArrayBuffer} options.wasmBinary
 * @param {(line: string) => void} [options.print] takes the client's log
 */
export default async function createOrrery({ canvas, wasmBinary, print = console.log }) {
    const carriers = new Carriers();
    const log = { write: print, lastError: "" };
    const runtime = await createRuntime({
        canvas,
        wasmBinary,
        host: carriers,
        print,
        /** @param {string} line */
        printErr(line) {
            if (line.startsWith(ERROR_PREFIX)) log.lastError = line.slice(ERROR_PREFIX.length);
            print(line);
        },
    });
    return new Orrery(runtime, canvas, carriers, log);
}
