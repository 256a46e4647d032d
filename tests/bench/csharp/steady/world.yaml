logic: [Steady.dll]
player: {spawn: [0, 1, 0], spread: 4}
bodies:
  - {box: [400, 2, 400], position: [0, -1, 0], motion: static}
  - {name: ball, sphere: 0.5}
