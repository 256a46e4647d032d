// Here a handle is only a name, and Godot has a Node of its own. The common sources say Node.
global using Node = Orrery.NodeId;
global using Player = Orrery.PlayerId;

namespace Orrery;

/// <summary>Names a node until the world changes.</summary>
public readonly record struct NodeId(ulong Id)
{
    public ulong Id { get; } = Id;
}

/// <summary>Names a player until the world changes.</summary>
public readonly record struct PlayerId(ulong Id)
{
    public ulong Id { get; } = Id;
}

internal partial struct orr_node
{
    internal static orr_node From(NodeId? node) => new() { id = node?.Id ?? 0 };

    internal readonly NodeId? ToApi() => id == 0 ? null : new(id);
}

internal partial struct orr_player
{
    internal static orr_player From(PlayerId? player) => new() { id = player?.Id ?? 0 };

    internal readonly PlayerId? ToApi() => id == 0 ? null : new(id);
}
