# Two teams roll a ball into each other's goal. Red defends +z and blue defends -z.
name: arena
logic: arena.lua
network: {snapshot_rate: 60, interest_radius: 100}
bounds: {min: [-40, -10, -50], max: [40, 60, 50]}

player:
  controller: ball
  mass: 100
  speed: 11
  spawn: [0, 1, 14]
  spread: 5
  actions: {dash: Left Shift}
  dashes:
    dash: {impulse: [0, 100, -1100], cooldown: 1.5}

templates:
  wall: &wall {motion: static, restitution: 0.5, friction: 0.1, color: "#e8e4da"}
  glass: &glass {<<: *wall, color: "#bfe3ff30"}
  paint: &paint {intangible: true, color: "#f7f7f2"}
  end: &end # of the pitch, with its goal toward +z
    bodies:
      - {box: [11.5, 1.5, 1], position: [-10.25, 0.75, 0.5], motion: static, restitution: 0.5, repeat: {count: 2, step: [20.5, 0, 0]}}
      - {<<: *glass, box: [11.5, 3, 1], position: [-10.25, 3, 0.5], repeat: {count: 2, step: [20.5, 0, 0]}}
      - {<<: *wall, invisible: true, box: [32, 16, 1], position: [0, 12.5, 0.5]}
      - {<<: *wall, box: [6, 1.5, 1], position: [-14.2, 0.75, -1.8], rotation: {yaw: -45deg}}
      - {<<: *wall, box: [6, 1.5, 1], position: [14.2, 0.75, -1.8], rotation: {yaw: 45deg}}
      - {box: [0.5, 4.5, 5], position: [-4.75, 2.25, 3.5], motion: static, repeat: {count: 2, step: [9.5, 0, 0]}}
      - {box: [10, 4.5, 0.5], position: [0, 2.25, 6.25], motion: static}
      - {box: [10, 0.4, 1], position: [0, 4.7, 0.5], motion: static}
      - {<<: *glass, box: [10, 0.4, 5.5], position: [0, 4.7, 3.75]}
      - {<<: *paint, box: [9, 0.02, 0.25], position: [0, 0.01, 0]}

bodies:
  - {name: pitch, box: [34, 2, 62], position: [0, -1, 0], motion: static, color: "#6fae6b"}
  - {<<: *paint, box: [32, 0.02, 0.25], position: [0, 0.01, 0]}
  - {<<: *paint, box: [0.25, 0.02, 1.1], position: [5, 0.01, 0], repeat: {count: 30, step: [-0.1093, 0, -1.0396], turn: 12deg}}
  - {<<: *wall, box: [1, 1.5, 50], position: [-16.5, 0.75, 0], repeat: {count: 2, step: [33, 0, 0]}}
  - {<<: *glass, box: [1, 3, 50], position: [-16.5, 3, 0], repeat: {count: 2, step: [33, 0, 0]}}
  - {<<: *wall, invisible: true, box: [1, 16, 50], position: [-16.5, 12.5, 0], repeat: {count: 2, step: [33, 0, 0]}}
  - {<<: *end, position: [0, 0, 24], color: "#e4572e"}
  - {<<: *end, position: [0, 0, -24], rotation: {yaw: 180deg}, color: "#3f88c5"}

  # Each starts a ball's width behind its line, so only a ball that is wholly over scores.
  - {name: goal, box: [9, 4.5, 3.6], position: [0, 2.25, 28.2], sensor: true, properties: {scores_for: Blue}}
  - {name: goal, box: [9, 4.5, 3.6], position: [0, 2.25, -28.2], sensor: true, properties: {scores_for: Red}}

  - name: ball
    sphere: 1.2
    position: [0, 4, 0]
    mass: 25
    restitution: 0.65
    damping: 0.2
    rolling_resistance: 0.03
    relevance: always
    color: "#f1c453"
