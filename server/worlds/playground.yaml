# Something of everything, to push, pull and knock over. Players start at +z and look toward -z.
name: playground
logic: playground.lua
bounds: {min: [-200, -20, -200], max: [200, 200, 200]}
defaults: {density: 120}

player:
  controller: ball
  mass: 300
  spawn: [0, 1.5, 15]
  spread: 4
  actions: {shoot: Mouse1, grab: Mouse2, lob: Q, dash: Left Shift, morph: C, tidy: R}
  dashes:
    dash: {impulse: [0, 300, -3000], cooldown: 1.2}

properties:
  sky.sun: [0.5, 0.72, 0.48]

templates:
  colors:
    - &red "#e4572e"
    - &orange "#f29e4c"
    - &yellow "#f1c453"
    - &green "#57a773"
    - &teal "#16b3ac"
    - &blue "#3f88c5"
    - &violet "#8367c7"
    - &cream "#f4ead5"
    - &wood "#b9834f"
    - &steel "#4a5568"
  rainbow: &rainbow [*red, *orange, *yellow, *green, *teal, *blue, *violet]
  stone: &stone {motion: static, color: "#aaa395"}
  beam: &beam {motion: static, color: *steel}
  crate: &crate {box: [1, 1, 1], density: 40}
  brick: &brick {box: [1.2, 0.6, 0.6], density: 90}
  barrel: &barrel {cylinder: {radius: 0.45, length: 1.2}, density: 60, rolling_resistance: 0.03}
  beach_ball: &beach_ball {sphere: 0.6, mass: 1.5, restitution: 0.7, damping: 0.15,
                           rolling_resistance: 0.05}
  wheel: &wheel {cylinder: {radius: 0.45, length: 0.35}, rotation: {roll: 90deg}, mass: 20,
                 friction: 1.3, color: "#2b2d33"}
  axle: &axle {type: wheel, a: chassis, limit: [-0.2, 0.2],
               spring: {frequency: 7, damping_ratio: 0.7}}
  limb: &limb {capsule: {radius: 0.08, length: 0.24}, density: 900, angular_damping: 1}
  socket: &socket {type: ball, axis: [0, -1, 0], limit: [-25deg, 25deg], motor: {max_force: 1}}
  knuckle: &knuckle {type: hinge, motor: {max_force: 0.5}}

assets:
  rock:
    hull: [[0.7, -0.3, 0.2], [0.3, -0.4, -0.6], [-0.5, -0.35, -0.4], [-0.7, -0.3, 0.3],
           [0, -0.4, 0.7], [0.5, 0.3, 0.3], [0.2, 0.4, -0.4], [-0.45, 0.35, -0.1], [-0.1, 0.3, 0.5]]
  ramp: # rises by 3 m toward -z
    hull: [[-2, 0, 5], [2, 0, 5], [-2, 0, -5], [2, 0, -5], [-2, 3, -5], [2, 3, -5]]

bodies:
  - {name: ground, box: [100, 2, 100], position: [0, -1, 0], motion: static, color: "#86b06f"}
  - {<<: *stone, box: [1, 1.6, 100], position: [-49.5, 0.8, 0], repeat: {count: 2, step: [99, 0, 0]}}
  - {<<: *stone, box: [98, 1.6, 1], position: [0, 0.8, -49.5], repeat: {count: 2, step: [0, 0, 99]}}

  - name: pyramid
    position: [0, 0, -1]
    bodies:
      - {<<: *crate, color: *red, position: [-3.15, 0.5, 0], repeat: {count: 7, step: &next [1.05, 0, 0]}}
      - {<<: *crate, color: *orange, position: [-2.625, 1.5, 0], repeat: {count: 6, step: *next}}
      - {<<: *crate, color: *yellow, position: [-2.1, 2.5, 0], repeat: {count: 5, step: *next}}
      - {<<: *crate, color: *green, position: [-1.575, 3.5, 0], repeat: {count: 4, step: *next}}
      - {<<: *crate, color: *teal, position: [-1.05, 4.5, 0], repeat: {count: 3, step: *next}}
      - {<<: *crate, color: *blue, position: [-0.525, 5.5, 0], repeat: {count: 2, step: *next}}
      - {<<: *crate, color: *violet, position: [0, 6.5, 0]}

  - {<<: *crate, color: *wood, position: [-27, 0.5, -26], repeat: {count: [4, 3, 4], step: [1.05, 1, 1.05]}}
  - {<<: *barrel, position: [5.5, 0.6, 5], repeat: {count: [2, 2, 2], step: [1, 1.2, 1], colors: [*blue, *cream, *teal]}}
  - {<<: *beach_ball, position: [-4.5, 0.6, 6], repeat: {count: 3, step: [1.1, 0, -1.3], colors: *rainbow}}
  - {hull: rock, density: 300, color: "#8d8f94", position: [-22, 0.45, 14], repeat: {count: 7, step: [0, 0, -2], turn: 40deg}}

  # A ring of dominoes, open at the side nearest the players.
  - name: domino
    box: [0.8, 1.6, 0.2]
    density: 150
    friction: 0.35
    position: [-7.5, 0.8, 5]
    repeat: {count: 32, step: [0, 0, -0.85], turn: 10deg, colors: *rainbow}

  # A motor with no speed is friction. The latch holds the ball back until somebody steps on the pad.
  - name: crane
    position: [14, 0, -3]
    bodies:
      - {<<: *beam, box: [0.5, 10, 0.5], position: [-4, 5, 0], repeat: {count: 2, step: [8, 0, 0]}}
      - {name: jib, box: [8.5, 0.5, 0.5], position: [0, 10.25, 0], motion: static, color: *yellow}
      - {<<: *beam, box: [0.4, 0.4, 9], position: [0, 10.7, 4.2]}
      - name: swing
        position: [0, 10, 0]
        rotation: {pitch: -60deg}
        bodies:
          - name: link
            capsule: {radius: 0.09, length: 0.7}
            mass: 40
            damping: 0.3
            color: *steel
            position: [0, -0.45, 0]
            repeat: {count: 8, step: [0, -0.9, 0], joint: {type: ball, motor: {max_force: 120}}}
          - {name: ball, sphere: 1, mass: 900, damping: 0.05, color: "#2b2d33", position: [0, -8.2, 0]}
        joints:
          - {type: ball, a: jib, b: "link[1]", anchor: [0, 0, 0]}
          - {type: ball, a: "link[8]", b: ball, anchor: [0, -7.2, 0], motor: {max_force: 120}}
      - {<<: *brick, position: [-2.5, 0.3, -1.5], repeat: {count: [5, 3, 1], step: [1.25, 1.2, 0], colors: [*red, "#c9442a"]}}
      - {<<: *brick, position: [-1.875, 0.9, -1.5], repeat: {count: [4, 3, 1], step: [1.25, 1.2, 0], colors: ["#d4603c", *red, "#c9442a"]}}
      - {<<: *brick, box: [0.55, 0.6, 0.6], color: *red, position: [-2.825, 0.9, -1.5], repeat: {count: [2, 3, 1], step: [5.65, 1.2, 0]}}
      - {name: pad, cylinder: {radius: 1.2, length: 0.2}, position: [-4, 0.1, 11], sensor: true, color: *yellow}
    joints:
      - {name: latch, type: distance, b: swing.ball, anchor: [0, 10.5, 8.5]}

  # A rope bridge over a pool.
  - name: bridge
    position: [0, 0, -20]
    bodies:
      - {<<: *stone, name: pier, box: [4, 3, 4], position: [-9, 1.5, 0], repeat: {count: 2, step: [18, 0, 0]}}
      - {<<: *stone, hull: ramp, position: [-9, 0, 7], repeat: {count: 2, step: [18, 0, 0]}}
      - name: plank
        box: [0.9, 0.14, 3]
        mass: 40
        damping: 0.3
        position: [-6.5, 2.9, 0]
        repeat:
          count: 14
          step: [1, 0, 0]
          colors: [*wood, "#cb9662"]
          joint: {type: hinge, axis: [0, 0, 1], motor: {max_force: 40}}
      - {<<: *stone, box: [14, 1.2, 0.5], position: [0, 0.6, -4.75], repeat: {count: 2, step: [0, 0, 9.5]}}
      - {<<: *stone, box: [0.5, 1.2, 3], position: [-7.25, 0.6, -3.5], repeat: {count: [2, 1, 2], step: [14.5, 0, 7]}}
      - {name: pool, box: [14, 1, 9], position: [0, 0.5, 0], water: {}}
      - {<<: *crate, density: 400, color: *yellow, position: [-4, 0.6, 3], repeat: {count: 3, step: [4, 0, 0]}}
    joints:
      - {type: hinge, a: "pier[1]", b: "plank[1]", anchor: [-7, 2.9, 0], axis: [0, 0, 1]}
      - {type: hinge, a: "pier[2]", b: "plank[14]", anchor: [7, 2.9, 0], axis: [0, 0, 1]}

  # Ragdolls, on strings that snap when they are pulled.
  - {<<: *beam, box: [0.3, 4, 0.3], position: [-20.5, 2, -8], repeat: {count: 2, step: [7.5, 0, 0]}}
  - {<<: *beam, box: [7.8, 0.3, 0.3], position: [-16.75, 4.15, -8]}
  - name: doll
    position: [-19, 0.6, -8]
    repeat: {count: 4, step: [1.5, 0, 0], colors: [*red, *teal, *yellow, *violet]}
    bodies:
      - {name: hips, box: [0.36, 0.24, 0.22], density: 900, position: [0, 1, 0], color: *steel}
      - {name: chest, box: [0.42, 0.44, 0.24], density: 500, position: [0, 1.36, 0]}
      - {name: head, sphere: 0.15, density: 600, position: [0, 1.76, 0], color: *cream}
      - {<<: *limb, name: arm, position: [-0.31, 1.36, 0], repeat: {count: 2, step: [0.62, 0, 0]}}
      - {<<: *limb, name: forearm, position: [-0.31, 1, 0], color: *cream, repeat: {count: 2, step: [0.62, 0, 0]}}
      - {<<: *limb, name: thigh, position: [-0.11, 0.68, 0], color: *steel, repeat: {count: 2, step: [0.22, 0, 0]}}
      - {<<: *limb, name: shin, position: [-0.11, 0.3, 0], color: *steel, repeat: {count: 2, step: [0.22, 0, 0]}}
    joints:
      - {type: distance, b: head, anchor: [0, 3.4, 0], limit: [0, 1.64], break_force: 2500}
      - {<<: *socket, a: chest, b: hips, anchor: [0, 1.13, 0], swing_limit: 30deg}
      - {<<: *socket, a: chest, b: head, anchor: [0, 1.6, 0], swing_limit: 40deg}
      - {<<: *socket, a: chest, b: "arm[1]", anchor: [-0.31, 1.52, 0], swing_limit: 140deg}
      - {<<: *socket, a: chest, b: "arm[2]", anchor: [0.31, 1.52, 0], swing_limit: 140deg}
      - {<<: *socket, a: hips, b: "thigh[1]", anchor: [-0.11, 0.87, 0], swing_limit: 75deg}
      - {<<: *socket, a: hips, b: "thigh[2]", anchor: [0.11, 0.87, 0], swing_limit: 75deg}
      - {<<: *knuckle, a: "arm[1]", b: "forearm[1]", limit: [-135deg, 0]}
      - {<<: *knuckle, a: "arm[2]", b: "forearm[2]", limit: [-135deg, 0]}
      - {<<: *knuckle, a: "thigh[1]", b: "shin[1]", limit: [0, 135deg]}
      - {<<: *knuckle, a: "thigh[2]", b: "shin[2]", limit: [0, 135deg]}

  # A car of five bodies, which the script sends round in circles.
  - name: car
    position: [25, 0.5, 10]
    bodies:
      - name: chassis
        mass: 250
        mass_offset: [0, -0.3, 0]
        color: *red
        position: [0, 0.25, 0]
        shapes:
          - {box: [1.6, 0.5, 3.6]}
          - {box: [1.4, 0.5, 1.6], position: [0, 0.5, 0.3]}
      - {<<: *wheel, name: wheel, position: [-1, 0, -1.2], repeat: {count: [2, 1, 2], step: [2, 0, 2.4]}}
    joints:
      - {<<: *axle, name: front, b: "wheel[1]", steering: -19deg}
      - {<<: *axle, name: front, b: "wheel[2]", steering: -24deg}
      - {<<: *axle, name: drive, b: "wheel[3]", motor: {max_force: 250}}
      - {<<: *axle, name: drive, b: "wheel[4]", motor: {max_force: 250}}

  - name: windmill
    position: [26, 0, -24]
    bodies:
      - {<<: *stone, name: tower, cylinder: {radius: 0.6, length: 7}, position: [0, 3.5, 0]}
      - name: sails
        mass: 200
        color: *cream
        position: [0, 6, 0.9]
        shapes: [{box: [11, 1, 0.2]}, {box: [1, 11, 0.2]}, {sphere: 0.6}]
    joints:
      - {name: shaft, type: hinge, a: tower, b: sails, anchor: [0, 6, 0.9], axis: [0, 0, 1], motor: {max_force: 6000}}

  - name: seesaw
    position: [-14, 0, 22]
    bodies:
      - {<<: *beam, name: pivot, cylinder: {radius: 0.4, length: 2}, position: [0, 0.4, 0], rotation: {pitch: 90deg}}
      - {name: board, box: [9, 0.2, 2], mass: 60, color: *orange, position: [0, 0.9, 0]}
      - {<<: *crate, name: rider, color: *blue, position: [-3.6, 1.5, 0]}
    joints:
      - {type: hinge, a: pivot, b: board, anchor: [0, 0.8, 0], axis: [0, 0, 1]}

  # A sprung platform, a fan that lifts whatever comes over it, and a jump.
  - name: spring
    position: [12, 0, 25]
    bodies:
      - {name: deck, box: [4, 0.3, 4], mass: 80, color: *teal, position: [0, 1, 0]}
    joints:
      - {type: slider, b: deck, axis: [0, 1, 0], limit: [-0.8, 0.5], spring: {frequency: 2.5, damping_ratio: 0.1}}
  - {cylinder: {radius: 2, length: 0.1}, position: [0, 0.05, 32], motion: static, color: *blue}
  - {name: fan, cylinder: {radius: 2, length: 9}, position: [0, 4.5, 32], force: {acceleration: [0, 18, 0]}}
  - {<<: *stone, hull: ramp, color: *orange, position: [30, 0, 32], rotation: {yaw: 90deg}}

  - {name: stroller, capsule: {radius: 0.35, length: 1.1}, mass: 80, lock_rotation: true, model: knight,
     position: [-9, 0.9, 20], repeat: {count: 4, step: [2, 0, 0], colors: *rainbow}}

  - name: hills
    position: [-35, 0, 34]
    color: "#79a565"
    height_field:
      spacing: 3
      heights:
        - [-0.1, -0.1, -0.1, -0.1, -0.1, -0.1, -0.1, -0.1, -0.1]
        - [-0.1, 0.6, 1.2, 1.1, 0.6, 0.4, 0.5, 0.3, -0.1]
        - [-0.1, 1.2, 2.6, 2.4, 1.2, 0.9, 1.3, 0.7, -0.1]
        - [-0.1, 1.3, 3.1, 3.0, 1.5, 1.2, 1.8, 0.9, -0.1]
        - [-0.1, 0.8, 1.9, 1.9, 1.0, 0.8, 1.1, 0.6, -0.1]
        - [-0.1, 0.5, 1.0, 1.2, 1.3, 1.4, 0.9, 0.4, -0.1]
        - [-0.1, 0.4, 0.9, 1.7, 2.4, 2.2, 1.2, 0.4, -0.1]
        - [-0.1, 0.2, 0.5, 0.9, 1.2, 1.1, 0.6, 0.2, -0.1]
        - [-0.1, -0.1, -0.1, -0.1, -0.1, -0.1, -0.1, -0.1, -0.1]
