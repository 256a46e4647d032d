using System.Collections;

namespace Orrery;

/// <summary>All nodes, joints or players. A foreach allocates nothing, and may destroy the current one.</summary>
public readonly unsafe struct HandleSet<T> : IEnumerable<T> where T : Handle
{
    private readonly delegate*<T?, T?> next;

    internal HandleSet(delegate*<T?, T?> next) => this.next = next;

    public Enumerator GetEnumerator() => new(this);

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public struct Enumerator(HandleSet<T> handles) : IEnumerator<T>
    {
        private bool hasEnded = handles.next == null;
        private T? current;

        public readonly T Current => current!;

        readonly object IEnumerator.Current => Current;

        public bool MoveNext() => !(hasEnded = hasEnded || (current = handles.next(current)) is null);

        public void Reset() => this = new(handles);

        public readonly void Dispose() { }
    }
}

/// <summary>The properties of a node or of the world, which are saved, and sent to clients.</summary>
public sealed class Properties
{
    private readonly Node? node;

    internal Properties(Node? node) => this.node = node;

    public IReadOnlyList<string> Names
    {
        get
        {
            List<string> names = [];
            while (Calls.orr_property_name(node, (uint)names.Count) is string name)
                names.Add(name);
            return names;
        }
    }

    /// <summary>One that is not there is <see cref="Value.None"/>, and setting that removes it.</summary>
    public Value this[string name]
    {
        get => Calls.orr_property_get(node, name);
        set => Calls.orr_property_set(node, name, value);
    }
}

/// <summary>The fields that the world file declares under player.state. Each keeps its type.</summary>
public sealed class PlayerState
{
    private readonly Player player;

    internal PlayerState(Player player) => this.player = player;

    public Value this[string name]
    {
        get => Calls.orr_player_get_state(player, name);
        set => Calls.orr_player_set_state(player, name, value);
    }
}
