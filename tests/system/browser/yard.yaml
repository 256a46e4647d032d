# A wall that fills the view, with a line to cross on the way to it. Its name must stay text.
# Its action `chat` has the name of the client's own control.
name: <img src=x onerror=alert(1)>
logic: yard.lua
client_logic: view.lua
camera: first_person
player: {controller: character, spawn: [0, 1, 0], spread: 0, actions: {<b>wave</b>: G, chat: T}}
bodies:
  - {box: [400, 1, 400], position: [0, -0.5, 0], motion: static}
  - {name: wall, box: [200, 100, 1], position: [0, 0, -12], motion: kinematic, color: "#0000ff"}
  - {name: line, box: [200, 4, 8], position: [0, 2, -7], motion: static, sensor: true}
