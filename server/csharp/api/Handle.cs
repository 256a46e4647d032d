namespace Orrery;

/// <summary>
/// Names a node, a joint or a player. Once that has gone, using it throws
/// <see cref="StaleHandleException"/>. Two handles to the same thing are equal.
/// </summary>
public abstract class Handle
{
    private protected Handle(ulong id) => Id = id;

    public ulong Id { get; }

    public abstract bool Exists { get; }

    public static bool operator ==(Handle? a, Handle? b) => Equals(a, b);

    public static bool operator !=(Handle? a, Handle? b) => !Equals(a, b);

    public override bool Equals(object? obj) => obj is Handle other && other.Id == Id && other.GetType() == GetType();

    public override int GetHashCode() => Id.GetHashCode();

    public override string ToString() => $"{GetType().Name} {Id:x}";
}

// Handles are objects because C# 12 refuses `player.Node.Velocity = v` for a struct. The last one of
// each of the world's slots is kept, so only a new node allocates. A race costs one more object.
internal static class HandleCache<T> where T : Handle
{
    private const int MostSlots = 1 << 20;

    private static T?[] recent = [];

    public static T? Get(ulong id, Func<ulong, T> create)
    {
        if (id == 0)
            return null;
        int slot = (int)(id % MostSlots);
        T?[] slots = recent;
        if (slot >= slots.Length)
        {
            Array.Resize(ref slots, Math.Min(2 * slot + 64, MostSlots));
            recent = slots;
        }
        return slots[slot] is T known && known.Id == id ? known : slots[slot] = create(id);
    }
}

internal partial struct orr_node
{
    internal static orr_node From(Node? node) => new() { id = node?.Id ?? 0 };

    internal readonly Node? ToApi() => HandleCache<Node>.Get(id, id => new(id));
}

internal partial struct orr_joint
{
    internal static orr_joint From(Joint? joint) => new() { id = joint?.Id ?? 0 };

    internal readonly Joint? ToApi() => HandleCache<Joint>.Get(id, id => new(id));
}

internal partial struct orr_player
{
    internal static orr_player From(Player? player) => new() { id = player?.Id ?? 0 };

    internal readonly Player? ToApi() => HandleCache<Player>.Get(id, id => new(id));
}
