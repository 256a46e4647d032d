# Two teams cover a yard with sprays and thrown paint balls. Orange starts at +z and violet at -z.
name: paint
logic: paint.lua
network: {snapshot_rate: 30, interest_radius: 100}
bounds: {min: [-30, -10, -35], max: [30, 60, 35]}

player:
  controller: character
  spawn: [0, 2.6, 0] # where spectators look; the logic lines players up
  actions: {spray: Mouse1, throw: Mouse2}

templates:
  plaster: &plaster {motion: static, color: "#e9e6df"}
  block: &block {<<: *plaster, paint: {faces: [top, left, right, front, back]}}
  half: &half # of the yard, toward +z
    bodies:
      - {<<: *plaster, box: [30, 4, 1], position: [0, 2, 20.5], paint: {faces: [front]}}
      - {<<: *plaster, box: [1, 4, 42], position: [15.5, 2, 0], paint: {faces: [left]}}
      - {<<: *plaster, invisible: true, box: [32, 20, 1], position: [0, 14, 20.5]}
      - {<<: *plaster, invisible: true, box: [1, 20, 42], position: [15.5, 14, 0]}
      - {<<: *block, box: [6, 2.5, 0.8], position: [-7, 1.25, 9]}
      - {<<: *block, box: [2, 3.5, 2], position: [9, 1.75, 5]}
      - {<<: *block, box: [3, 1, 3], position: [6, 0.5, 12]}
      - {<<: *plaster, box: [3, 0.3, 5.3], position: [0, 0.6, 5.46], rotation: {pitch: 16.5deg}, paint: {faces: [top]}}

bodies:
  - {<<: *plaster, name: floor, box: [30, 1, 40], position: [0, -0.5, 0], color: "#cfd2d4", paint: {faces: [top]}}
  - {<<: *block, name: stage, box: [7, 1.5, 6], position: [0, 0.75, 0]}
  - {<<: *half}
  - {<<: *half, rotation: {yaw: 180deg}}
