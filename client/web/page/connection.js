// Carries the client's records to a daemon's web port: reliable ones on a WebSocket, and the others
// on the channel whenever that is alive. docs/internals/web-transport.md has the wire.

import { Channel } from "./channel.js";

// The first byte of a WebSocket's message, as in shared/net/web_wire.h.
const UNRELIABLE = 0;
const RELIABLE = 1;
const INVITATION = 2;

// Records wait only if the client has stopped taking them.
const MOST_WAITING = 65536;

/** @param {string} page */
function socketUrl(page) {
    if (!/^https?:\/\//i.test(page)) {
        throw new Error("A browser can join only a link that starts with http:// or https://.");
    }
    const url = new URL("connect", page);
    if (location.protocol === "https:" && url.protocol === "http:") {
        throw new Error("A browser does not let an https page connect to an http one.");
    }
    url.protocol = url.protocol.replace("http", "ws");
    return url;
}

export class Connection {
    /** @type {"connecting" | "open" | "closed"} */
    state = "connecting";
    /** @type {{reliable: boolean, bytes: Uint8Array}[]} */
    #inbox = [];
    /** @type {Channel | undefined} */
    #channel;
    #socket;
    #host;
    #wake;

    /**
     * @param {string} page the URL of the daemon's page
     * @param {() => void} wake called when a record has come, or the state has changed
     */
    constructor(page, wake) {
        const url = socketUrl(page);
        this.#host = url.hostname;
        this.#wake = wake;
        this.#socket = new WebSocket(url);
        this.#socket.binaryType = "arraybuffer";
        this.#socket.onopen = () => {
            this.state = "open";
            wake();
        };
        this.#socket.onmessage = (/** @type {MessageEvent<ArrayBuffer>} */ { data }) => {
            this.#takeMessage(new Uint8Array(data));
        };
        this.#socket.onclose = () => {
            this.close();
            wake();
        };
    }

    get backlog() {
        return this.#socket.bufferedAmount;
    }

    get usesChannel() {
        return this.#channel?.isAlive ?? false;
    }

    /** The oldest record that has not been taken, even once the connection is closed. */
    receive() {
        return this.#inbox.shift();
    }

    /**
     * @param {Uint8Array<ArrayBuffer>} record
     * @param {"reliable" | "unreliable" | "socket"} way "socket" is an unreliable record that must
     *     not overtake the reliable ones
     */
    send(record, way) {
        if (way === "unreliable" && this.#channel?.isAlive) {
            this.#channel.send(record);
        } else if (this.#socket.readyState === WebSocket.OPEN) {
            const message = new Uint8Array(1 + record.length);
            message[0] = way === "reliable" ? RELIABLE : UNRELIABLE;
            message.set(record, 1);
            this.#socket.send(message);
        }
    }

    close() {
        this.state = "closed";
        this.#socket.onclose = null;
        this.#socket.close();
        this.#channel?.close();
    }

    /** @param {Uint8Array} message */
    #takeMessage(message) {
        const kind = message[0];
        const body = message.subarray(1);
        if (kind === RELIABLE || kind === UNRELIABLE) {
            this.#takeRecord(kind === RELIABLE, body);
        } else if (kind === INVITATION && !this.#channel) {
            this.#openChannel(body).catch((/** @type {unknown} */ problem) => {
                console.warn("WebRTC cannot be used, so all goes by the WebSocket:", problem);
            });
        }
    }

    /**
     * @param {boolean} reliable
     * @param {Uint8Array} bytes
     */
    #takeRecord(reliable, bytes) {
        if (this.#inbox.push({ reliable, bytes }) >= MOST_WAITING) this.close();
        this.#wake();
    }

    /** @param {Uint8Array} invitation */
    async #openChannel(invitation) {
        this.#channel = new Channel((record) => this.#takeRecord(false, record));
        await this.#channel.open(invitation, this.#host);
    }
}
