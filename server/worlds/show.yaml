# One minute, on a loop, cut to the bundled theme: 120 beats a minute, so a bar is 2 s.
name: show
logic: show.lua
defaults: {density: 80}
player: {controller: ball, spawn: [0, 1, 24], spread: 3}
properties:
  sky.sun: [-0.6, 0.42, 0.6]
  sky.sunlight: [2.6, 1.9, 1.3]
  sky.zenith: [0.03, 0.06, 0.22]
  sky.horizon: [0.5, 0.3, 0.32]
  sky.earth: [0.1, 0.08, 0.12]

templates:
  rainbow: &rainbow ["#e4572e", "#f29e4c", "#f1c453", "#57a773", "#16b3ac", "#3f88c5", "#8367c7"]
  stone: &stone {motion: static, color: "#d9d2c3"}
  jet: &jet {count: 4000, life: 1.8, radius: 0.15, velocity: [0, 10, 0], spread: 1.8, size: 0.14}
  shell: &shell {count: 6000, burst: 1, life: 2.5, velocity: [0, 1, 0], spread: 11, drag: 1.2,
                 gravity: [0, -3, 0], size: 0.3}

bodies:
  - {name: ground, box: [70, 2, 70], position: [0, -1, 0], motion: static, color: "#566078"}
  - {name: sea, box: [3000, 1, 3000], position: [0, -1.5, 0], motion: static, intangible: true, color: "#27365e"}
  - {<<: *stone, cylinder: {radius: 0.6, length: 6}, position: [20, 3, 0],
     repeat: {count: 10, step: [-3.82, 0, -11.756], turn: 36deg}}
  - {name: lantern, box: [1.3, 1.3, 1.3], position: [20, 7.2, 0],
     mover: {smooth: true, keys: [{time: 0}, {time: 2, position: [0, 1.5, 0], rotation: {yaw: 90deg}}]},
     repeat: {count: 10, step: [-3.82, 0, -11.756], turn: 36deg, colors: *rainbow}}
  - {name: block, box: [1.1, 1, 1.1], position: [-1.15, 0.5, -1.15],
     repeat: {count: [3, 7, 3], step: [1.15, 1, 1.15], colors: *rainbow}}
  - name: knight
    position: [14, 0.9, 0]
    repeat: {count: 12, step: [-1.876, 0, -7], turn: 30deg, colors: *rainbow}
    bodies:
      - {name: body, capsule: {radius: 0.35, length: 1.1}, mass: 70, model: knight, animation: Idle}
      - {name: sword, model: sword, intangible: true, parent: body, bone: right_hand}

timeline:
  # While loading.
  - {at: -1, prepare: veil, effect: fade}
  - {at: -1, prepare: glow, effect: bloom, with: {strength: 0.4}}
  - {at: -1, prepare: title, effect: text, with: {text: Orrery, y: 0.62, size: 0.16, opacity: 0}}
  - {at: -1, prepare: emblem, effect: image, with: {image: emblem, y: 0.32, size: 0.36, opacity: 0}}
  - {at: -1, prepare: caption, effect: text, with: {text: "One clock, on every screen", y: 0.88, size: 0.05}}
  - {at: -1, prepare: monitor, effect: screen,
     with: {position: [-13, 9, -12], rotation: [0, 25, 0], width: 12, height: 6.75,
            camera: [10, 1.5, 7], look_at: [0, 1.5, 0]}}

  # The opening: a slow fall toward the tower.
  - {at: 0, music: theme}
  - {at: 0, hide: hud}
  - {at: 0, start: glow, layer: 50}
  - {at: 0, start: veil, layer: 40}
  - {at: 0, start: emblem}
  - {at: 0, start: title}
  - {at: 0, set: veil, with: {opacity: 0.55}, over: 3}
  - {at: 0, set: emblem, with: {opacity: 1, size: 0.44}, over: 3, curve: out}
  - {at: 0, camera: {position: [-14, 26, 36], look_at: [0, 4, 0]}}
  - {at: 0, camera: {position: [0, 5, 19], look_at: [0, 3.5, 0]}, over: 8}
  - {at: 1, set: title, with: {opacity: 1}, over: 2}
  - {at: 2, sound: chime}
  - {at: 3, start: caption}
  - {at: 5, set: veil, with: {opacity: 0}, over: 2.5}
  - {at: 5, set: emblem, with: {opacity: 0, size: 0.6}, over: 2, curve: in}
  - {at: 5, set: title, with: {opacity: 0}, over: 2}

  # The bass comes in, and so do the knights.
  - {at: 7, call: gather}
  - {at: 8, stop: title}
  - {at: 8, stop: emblem}
  - {at: 8, set: caption, with: {text: "Characters find their own way, sword in hand"}}
  - {at: 8, camera: {position: [3.5, 1.3, 7], look_at: [-1, 1.1, 12], field_of_view: 45deg}}
  - {at: 8, camera: {position: [3.5, 1.5, 11], look_at: [-1, 1.3, 5.5], field_of_view: 45deg}, over: 4.5}
  - {at: 12, prepare: planets, effect: model, with: {model: planets, position: [0, 7.5, 0], scale: 0.01, spin: 25}}
  - {at: 12, call: circle}
  - {at: 12.5, camera: {position: [-3, 3, 17], look_at: [0, 5.5, 0], field_of_view: 60deg}, over: 3.5}
  - {at: 14, start: planets, layer: 10}
  - {at: 14, set: planets, with: {position: [0, 10, 0], scale: 4}, over: 3}
  - {at: 14, prepare: left_jet, effect: particles, with: {<<: *jet, position: [-11, 0, -5]}}
  - {at: 14, prepare: right_jet, effect: particles, with: {<<: *jet, position: [11, 0, -5]}}

  # Drums: fountains, and a screen that shows another camera.
  - {at: 16, sound: whoosh}
  - {at: 16, start: left_jet, layer: 10}
  - {at: 16, start: right_jet, layer: 10}
  - {at: 16, start: monitor, layer: 5}
  - {at: 16, set: caption, with: {text: "Effects in layers, and a camera within the camera"}}
  - {at: 16, set: monitor, with: {camera: [-9, 3, 9]}, over: 16}
  - {at: 16, camera: {position: [-4, 5, 17], look_at: [-2, 6, -4], field_of_view: 60deg}}
  - {at: 16, camera: {position: [4, 3, 17], look_at: [-3, 6, -4], field_of_view: 60deg}, over: 12}
  - {at: 18, call: cross}
  - {at: 20, set: left_jet, with: {color: "#16d3ec", end_color: "#3f48c500"}, over: 4}
  - {at: 22, set: right_jet, with: {color: "#ff67c7", end_color: "#8337c700"}, over: 4}
  - {at: 26, call: scatter}
  - {at: 28, set: caption, with: {text: "Real bodies, the same for everyone"}}
  - {at: 28, spawn: {name: hail, sphere: 0.4, density: 15, restitution: 0.7, position: [5, 14, 0],
                     repeat: {count: 21, step: [-0.85, 0.9, -2.8], turn: 34deg, colors: *rainbow}}}

  # The break: the camera closes in, and waits.
  - {at: 32, end: left_jet}
  - {at: 32, end: right_jet}
  - {at: 32, stop: caption}
  - {at: 32, stop: monitor}
  - {at: 32, camera: {position: [4, 10, 11], look_at: [0, 10, 0]}}
  - {at: 32, camera: {position: [6, 2, 15], look_at: [0, 6, 0]}, over: 7.5}
  - {at: 36, prepare: flash, effect: fade, with: {color: "#fff", opacity: 0.8}}
  - {at: 36, prepare: rubble, effect: debris, with: {count: 120, position: [0, 3, 0], spread: 9}}
  - {at: 37, prepare: gold, effect: particles, with: {<<: *shell, position: [0, 11, 0]}}
  - {at: 37, prepare: blue, effect: particles,
     with: {<<: *shell, position: [-10, 14, -6], color: "#7fd8ff", end_color: "#3f48c500"}}
  - {at: 37, prepare: pink, effect: particles,
     with: {<<: *shell, position: [10, 13, -4], color: "#ff8fd8", end_color: "#8337c700"}}
  - {at: 39.5, sound: whoosh, position: [-12, 4, 0]}
  - {at: 39.5, spawn: {name: comet, sphere: 1.1, mass: 3000, color: "#f4ead5",
                       position: [-15, 4, 0], velocity: [26, 0, 0]}}

  # The climax.
  - {at: 40, sound: boom, position: [0, 3, 0]}
  - {at: 40, push: block, impulse: [-150, 650, 0]}
  - {at: 40, start: rubble, layer: 10}
  - {at: 40, start: gold, layer: 10}
  - {at: 40, start: flash, layer: 120}
  - {at: 40, set: flash, with: {opacity: 0}, over: 0.8, curve: out}
  - {at: 40, set: glow, with: {strength: 1.2}}
  - {at: 40, camera: {position: [2, 5, 19], look_at: [0, 8, 0], field_of_view: 70deg}, over: 3, curve: out}
  - {at: 40, set: planets, with: {position: [0, 12, 0], scale: 6}, over: 3, curve: out}
  - {at: 41, end: flash}
  - {at: 42, start: blue, layer: 10}
  - {at: 44, start: pink, layer: 10}
  - {at: 44, call: come_home}
  - {at: 44, camera: {position: [-10, 8, 15], look_at: [0, 7, 0], field_of_view: 70deg}, over: 6}
  - {at: 46, start: gold, layer: 10}
  - {at: 48, start: blue, layer: 10}
  - {at: 48, start: pink, layer: 10}
  - {at: 50, start: gold, layer: 10}
  - {at: 50, call: cheer}
  - {at: 50, camera: {position: [3, 2.2, 17], look_at: [0, 3, 6], field_of_view: 60deg}}
  - {at: 50, camera: {position: [-3, 2.6, 18], look_at: [0, 5, 6], field_of_view: 60deg}, over: 8, curve: linear}
  - {at: 50, set: glow, with: {strength: 0.4}, over: 6}

  # The last chord. The veil moves above the glow, and the stage is reset in the dark.
  - {at: 55, move: veil, layer: 95}
  - {at: 55, start: title}
  - {at: 55, start: emblem}
  - {at: 55, set: title, with: {opacity: 1}, over: 1.5}
  - {at: 55, set: emblem, with: {opacity: 1, size: 0.44}, over: 1.5, curve: out}
  - {at: 55, set: veil, with: {opacity: 1}, over: 3}
  - {at: 58.5, set: title, with: {opacity: 0}, over: 1.2}
  - {at: 58.5, set: emblem, with: {opacity: 0}, over: 1.2}
  - {at: 60, call: strike}
  - {at: 60, loop: 0}
