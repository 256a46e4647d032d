using System.Collections;

namespace Orrery;

/// <summary>A node as it is to be drawn. It is stale after the next Advance: keep its Id, not this.</summary>
public readonly unsafe struct ClientNode
{
    private readonly Client client;
    private readonly ulong frame;
    private readonly orr_client_node* node;

    internal ClientNode(Client client, orr_client_node* node)
    {
        (this.client, frame) = (client, client.Frame);
        this.node = node;
    }

    public NodeId Id => new(Raw->node.id);

    /// <summary>"" if it has none.</summary>
    public string Name => Utf8.Read(Raw->name)!;

    /// <summary>In world space.</summary>
    public Vector3 Position => Raw->pose.position;

    public Quaternion Rotation => Raw->pose.rotation;

    public Vector3 Velocity => Raw->velocity;

    /// <summary>A copy of its shapes, colour and model. Read it when <see cref="FormId"/> changes.</summary>
    public Form Form => Raw->form->ToApi();

    /// <summary>Changes when the form does: a key for your own meshes.</summary>
    public ulong FormId => Raw->form_id;

    /// <summary>Who steers it.</summary>
    public PlayerId? Player => Raw->player.ToApi();

    public string PlayerName => Utf8.Read(Raw->player_name)!;

    public bool IsPredicted => Raw->predicted != 0;

    /// <summary>The provisional id under which a projectile of the own player's was first shown.</summary>
    public NodeId? Alias => Raw->alias.ToApi();

    private orr_client_node* Raw => client?.Frame == frame ? node : throw new StaleHandleException("a ClientNode lasts only until the next Advance; keep its Id");
}

/// <summary>The nodes in view, static ones included, in no lasting order. A foreach allocates nothing.</summary>
public sealed unsafe class ClientNodeList : IReadOnlyList<ClientNode>
{
    private readonly Client client;

    internal ClientNodeList(Client client) => this.client = client;

    public int Count => (int)Calls.orr_client_node_count(client.Native);

    public ClientNode this[int index] =>
        Calls.orr_client_node_at(client.Native, (nuint)index) is var node && node != null ? new(client, node) : throw new ArgumentOutOfRangeException(nameof(index));

    public Enumerator GetEnumerator() => new(this);

    IEnumerator<ClientNode> IEnumerable<ClientNode>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public struct Enumerator(ClientNodeList nodes) : IEnumerator<ClientNode>
    {
        private int taken;

        public readonly ClientNode Current => nodes[taken - 1];

        readonly object IEnumerator.Current => Current;

        public bool MoveNext() => ++taken <= nodes.Count;

        public void Reset() => taken = 0;

        public readonly void Dispose() { }
    }
}
