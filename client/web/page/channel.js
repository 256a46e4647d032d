// The unreliable WebRTC channel to a daemon. There is no signalling: the page writes the answer to
// its own offer from the daemon's invitation. docs/internals/web-transport.md has the wire.

const INVITATION_SIZE = 70;
const MAX_RECORD_SIZE = 1036;
const PROBE = new Uint8Array(1);
const PROBE_INTERVAL_MS = 250;
const PATIENCE_MS = 1000;
const HOST_PRIORITY = 2130706431; // the highest (RFC 8445, section 5.1.2.1)

/** @param {Uint8Array} bytes */
function readInvitation(bytes) {
    if (bytes.length < INVITATION_SIZE) throw new Error("the invitation is cut short");
    const text = new TextDecoder();
    const hex = Array.from(bytes.subarray(6, 38), (byte) => byte.toString(16).padStart(2, "0"));
    return {
        port: bytes[0] | (bytes[1] << 8),
        address: bytes.subarray(2, 6).join("."),
        fingerprint: hex.join(":").toUpperCase(),
        ufrag: text.decode(bytes.subarray(38, 46)),
        password: text.decode(bytes.subarray(46, 70)),
    };
}

/**
 * @param {string} offer
 * @param {ReturnType<typeof readInvitation>} invitation
 */
function answerTo(offer, invitation) {
    const mid = /^a=mid:(\S+)/m.exec(offer)?.[1];
    return [
        "v=0",
        "o=- 1 1 IN IP4 0.0.0.0",
        "s=-",
        "t=0 0",
        "a=ice-lite",
        `a=group:BUNDLE ${mid}`,
        "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
        "c=IN IP4 0.0.0.0",
        `a=mid:${mid}`,
        `a=ice-ufrag:${invitation.ufrag}`,
        `a=ice-pwd:${invitation.password}`,
        `a=fingerprint:sha-256 ${invitation.fingerprint}`,
        "a=setup:passive",
        "a=sctp-port:5000",
        `a=max-message-size:${MAX_RECORD_SIZE}`,
        "",
    ].join("\r\n");
}

export class Channel {
    #peer = new RTCPeerConnection();
    #data = this.#peer.createDataChannel("", {
        negotiated: true,
        id: 0,
        ordered: false,
        maxRetransmits: 0,
    });
    #prober = setInterval(() => this.#probe(), PROBE_INTERVAL_MS);
    #heardAt = -Infinity;

    /** @param {(record: Uint8Array) => void} deliver */
    constructor(deliver) {
        this.#data.binaryType = "arraybuffer";
        this.#data.onopen = () => this.#probe();
        this.#data.onmessage = (/** @type {MessageEvent<ArrayBuffer>} */ { data }) => {
            this.#heardAt = performance.now();
            if (data.byteLength > PROBE.length) deliver(new Uint8Array(data));
        };
    }

    /**
     * Tries the invitation's address, and the host by which the page reached the daemon: behind NAT,
     * as in a container, only the second leads there.
     * @param {Uint8Array} invitationBytes
     * @param {string} host
     */
    async open(invitationBytes, host) {
        const invitation = readInvitation(invitationBytes);
        const offer = await this.#peer.createOffer();
        await this.#peer.setLocalDescription(offer);
        await this.#peer.setRemoteDescription({
            type: "answer",
            sdp: answerTo(offer.sdp ?? "", invitation),
        });
        // One that a browser cannot use, such as a name, must not spoil the other.
        await Promise.any(
            [...new Set([invitation.address, host])].map((address, i) =>
                this.#peer.addIceCandidate({
                    candidate: `candidate:${i} 1 udp ${HOST_PRIORITY - i} ${address} ${invitation.port} typ host`,
                    sdpMLineIndex: 0,
                }),
            ),
        );
    }

    /** Whether the daemon has been heard on it lately. */
    get isAlive() {
        return this.#data.readyState === "open" && performance.now() - this.#heardAt < PATIENCE_MS;
    }

    /** @param {Uint8Array<ArrayBuffer>} record */
    send(record) {
        this.#data.send(record);
    }

    close() {
        clearInterval(this.#prober);
        this.#peer.close();
    }

    #probe() {
        if (this.#data.readyState === "open") this.#data.send(PROBE);
    }
}
