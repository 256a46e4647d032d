# Orrery's image with the .NET runtime, which Debian lacks. The game is not in it: compose.yaml mounts that.
FROM mambaorg/micromamba:2 AS dotnet
RUN micromamba create --yes --prefix /tmp/dotnet --channel conda-forge dotnet-runtime=10

FROM orrery
COPY --from=dotnet /tmp/dotnet/lib/dotnet/ /usr/share/dotnet/
