name: probe
logic: [Probe.dll]
shared_logic: moves.lua
client_logic: view.lua
bounds: {min: [-100, -5, -100], max: [100, 100, 100]}
player:
  controller: ball
  spawn: [0, 1, 20]
  actions: {fire: F}
  state: {fuel: 3}
bodies:
  - {name: ground, box: [60, 2, 60], position: [0, -1, 0], motion: static, color: "#102030"}
  - {name: gate, box: [2, 2, 2], position: [10, 1.1, 0], motion: static, sensor: true}
  - {name: knight, capsule: {radius: 0.35, length: 1.1}, position: [-10, 1, 0], mass: 70, lock_rotation: true, model: knight}
