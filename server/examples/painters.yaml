# Bots for the world `paint`: orrery-bots --count 8 --script painters.yaml
repeat: 6
steps:
  - {at: 0, behaviour: wander, pitch: -14deg, hold: spray}
  - {at: 2.4, pitch: 10deg}
  - {at: 2.5, press: throw}
  - {at: 3, pitch: -20deg}
  - {at: 5.4, pitch: 4deg}
  - {at: 5.5, press: throw}
