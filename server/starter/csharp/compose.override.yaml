# Compose reads this after compose.yaml, and so runs the game in an image that has .NET.
services:
  game:
    image: orrery-dotnet
    build: .
    pull_policy: build
