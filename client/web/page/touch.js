// Controls for a touch screen: a stick under the left thumb, looking or aiming under the right, a
// button for each of the world's actions, and a line that brings up the phone's keyboard.

import { element, keepKeys } from "./elements.js";

/** @import { Orrery, Status } from "./orrery.js" */

const STICK_RADIUS = 48; // CSS pixels
const TAP_RADIUS = 10;
const LOOK_GAIN = 2.5; // a thumb travels less far than a mouse

const controls = element("touch", HTMLElement);
const actions = element("actions", HTMLElement);
const keyboard = element("keyboard", HTMLFormElement);
const line = element("line", HTMLInputElement);

/** @typedef {{move?: (event: PointerEvent) => void, end: () => void}} Gesture */

/**
 * Follows one finger at a time, from where it lands on the element to wherever it lifts.
 * @param {HTMLElement} target
 * @param {(start: PointerEvent) => Gesture} begin
 * @param {(x: number, y: number) => void} [tap] for a finger that lifts where it landed
 */
function follow(target, begin, tap) {
    let isHeld = false;
    target.onpointerdown = (start) => {
        start.preventDefault();
        if (isHeld) return;
        isHeld = true;
        let hasStrayed = false;
        const gesture = begin(start);
        target.setPointerCapture(start.pointerId);
        target.onpointermove = (event) => {
            if (event.pointerId !== start.pointerId) return;
            hasStrayed ||= Math.hypot(event.x - start.x, event.y - start.y) > TAP_RADIUS;
            gesture.move?.(event);
        };
        target.onpointerup = target.onpointercancel = (event) => {
            if (event.pointerId !== start.pointerId) return;
            isHeld = false;
            target.onpointermove = target.onpointerup = target.onpointercancel = null;
            gesture.end();
            if (event.type === "pointerup" && !hasStrayed) tap?.(start.x, start.y);
        };
    };
}

/**
 * A stick whose centre is where the finger landed.
 * @param {HTMLElement} side
 * @param {PointerEvent} start
 * @param {(right: number, up: number) => void} tilt
 * @returns {Gesture}
 */
function dragStick(side, start, tilt) {
    const stick = /** @type {HTMLElement} */ (side.firstElementChild);
    stick.style.cssText = `left: ${start.x}px; top: ${start.y}px`;
    return {
        move({ x, y }) {
            const reach = Math.max(Math.hypot(x - start.x, y - start.y), STICK_RADIUS);
            const right = (x - start.x) / reach;
            const up = (start.y - y) / reach;
            stick.style.setProperty("--x", `${right * STICK_RADIUS}px`);
            stick.style.setProperty("--y", `${-up * STICK_RADIUS}px`);
            tilt(right, up);
        },
        end() {
            stick.style.cssText = "";
            tilt(0, 0);
        },
    };
}

/**
 * @param {Orrery} orrery
 * @param {PointerEvent} start
 * @returns {Required<Gesture>}
 */
function dragView(orrery, start) {
    let last = start;
    return {
        move(event) {
            orrery.look((event.x - last.x) * LOOK_GAIN, (event.y - last.y) * LOOK_GAIN);
            last = event;
        },
        end() {},
    };
}

export class TouchControls {
    #orrery;
    /** @type {Status | undefined} */
    #status;
    /** @type {Set<number>} */
    #held = new Set();

    /** @param {Orrery} orrery */
    constructor(orrery) {
        this.#orrery = orrery;
        const left = element("left-thumb", HTMLElement);
        const right = element("right-thumb", HTMLElement);
        const move = orrery.move.bind(orrery);
        const aim = orrery.aim.bind(orrery);
        const tap = orrery.tap.bind(orrery);
        follow(left, (start) => dragStick(left, start, move), tap);
        follow(
            right,
            (start) =>
                this.#status?.points ? dragStick(right, start, aim) : dragView(orrery, start),
            tap,
        );
        element("menu", HTMLButtonElement).onclick = () => this.#stroke("Escape");
        this.#setUpKeyboard();

        // They show on a phone, and on a laptop while its screen is what was last used.
        controls.hidden = !matchMedia("(pointer: coarse)").matches;
        addEventListener(
            "pointerdown",
            (event) => (controls.hidden = event.pointerType === "mouse"),
        );
    }

    /** @param {Status} status */
    show(status) {
        const before = this.#status;
        this.#status = status;
        controls.classList.toggle("playing", status.state === "playing" && !status.menu);
        controls.classList.toggle("points", status.points);
        if (status.typing !== before?.typing) keyboard.hidden = !status.typing;
        if (JSON.stringify(status.actions) !== JSON.stringify(before?.actions)) {
            for (const action of this.#held) this.#hold(action, false);
            actions.replaceChildren(...status.actions.map((name, i) => this.#makeButton(name, i)));
        }
    }

    /**
     * The thumb that holds it can look around too, to aim what it fires.
     * @param {string} name
     * @param {number} action
     */
    #makeButton(name, action) {
        const button = document.createElement("button");
        button.textContent = name;
        button.tabIndex = -1;
        follow(button, (start) => {
            this.#hold(action, true);
            button.classList.add("held");
            return {
                move: this.#status?.points ? undefined : dragView(this.#orrery, start).move,
                end: () => {
                    this.#hold(action, false);
                    button.classList.remove("held");
                },
            };
        });
        return button;
    }

    // A phone opens its keyboard only for a real field that is focused during a tap.
    #setUpKeyboard() {
        keepKeys(keyboard);
        element("chat", HTMLButtonElement).onclick = () => {
            this.#stroke("chat");
            keyboard.hidden = false;
            line.focus();
        };
        element("erase", HTMLButtonElement).onclick = () => this.#stroke("Backspace");
        keyboard.onreset = () => {
            keyboard.hidden = true;
        };
        keyboard.onsubmit = (event) => {
            event.preventDefault();
            this.#orrery.type(line.value);
            this.#stroke("Return");
            keyboard.reset();
        };
    }

    /**
     * @param {number} action
     * @param {boolean} isDown
     */
    #hold(action, isDown) {
        if (isDown) this.#held.add(action);
        else this.#held.delete(action);
        this.#orrery.act(action, isDown);
    }

    /** @param {string} key */
    #stroke(key) {
        this.#orrery.press(key, true);
        this.#orrery.press(key, false);
    }
}
