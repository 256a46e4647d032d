# An empty plain, to which tests and benchmarks add what they need.
name: range
network: {snapshot_rate: 30}
player:
  controller: ball
  spawn: [0, 1, 0]
  actions: {fire: Mouse1}
logic: [range.lua]
bodies:
  - {name: ground, box: [400, 2, 400], position: [0, -1, 0], motion: static}
