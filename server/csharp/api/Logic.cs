namespace Orrery;

/// <summary>
/// A world's logic. An assembly has one class that derives from this, overrides the hooks that it
/// needs and subscribes to events. Hooks run on the main thread unless they say otherwise.
/// </summary>
public abstract class Logic
{
    private readonly Host host = Host.Active;

    public event Action<Player>? PlayerJoined;

    /// <summary>The player can still be read, until the handlers return.</summary>
    public event Action<Player>? PlayerLeft;

    public event Action<Message>? MessageReceived;

    /// <summary>Gives the name from <see cref="World.StartTimer"/>.</summary>
    public event Action<string>? TimerElapsed;

    public event Action<SensorTouch>? SensorEntered;

    public event Action<SensorTouch>? SensorLeft;

    /// <summary>Logic placed, attached or detached the node.</summary>
    public event Action<Node>? NodeMoved;

    public event Action<Node>? NodeEnabled;

    public event Action<Node>? NodeDisabled;

    public event Action<Contact>? ContactBegan;

    /// <summary>Gives the two nodes, which may have been destroyed.</summary>
    public event Action<Node, Node>? ContactEnded;

    public event Action<Node>? Slept;

    public event Action<Node>? Woke;

    public event Action<BrokenJoint>? JointBroke;

    /// <summary>The node is then destroyed, or its player respawned, unless a handler puts it back.</summary>
    public event Action<Node>? LeftBounds;

    /// <summary>Comes before anyone has heard the line: see <see cref="World.ReplaceChat"/>.</summary>
    public event Action<Player, string>? Chat;

    /// <summary>Shared logic has raised a cue.</summary>
    public event Action<Cue>? CueRaised;

    /// <summary>Writes a line to the daemon's log. Any thread may call it.</summary>
    public void Print(string text) => host.Log.Print(text);

    /// <summary>When the logic has been loaded, and its saved state restored.</summary>
    protected internal virtual void Init(StartReason reason) { }

    /// <summary>On a thread of its own, beside the whole frame. It has no access to the world.</summary>
    protected internal virtual void UpdateAsync() { }

    /// <summary>On all workers at once, each with its own number from zero. It may read the world.</summary>
    protected internal virtual void UpdateSync(int worker, int workerCount) { }

    /// <summary>Once a frame.</summary>
    protected internal virtual void Update(float seconds) { }

    /// <summary>Once a frame, when attached nodes have followed their parents.</summary>
    protected internal virtual void PostUpdate(float seconds) { }

    /// <summary>Before each physics step: never, once or several times a frame. Forces go here.</summary>
    protected internal virtual void UpdatePhysics(float seconds) { }

    /// <summary>When all other threads are idle: take the results of <see cref="UpdateAsync"/>.</summary>
    protected internal virtual void Swap() { }

    /// <summary>Before the world or the logic is unloaded, reloads included.</summary>
    protected internal virtual void Shutdown() { }

    internal virtual ReadOnlySpan<byte> Save(Json json) => [];

    internal virtual void Restore(Json json, ReadOnlySpan<byte> saved) { }

    [System.Diagnostics.StackTraceHidden]
    internal unsafe void Raise(in orr_event heard)
    {
        switch (heard.type)
        {
            case EventType.PlayerJoined: PlayerJoined?.Invoke(heard.player.ToApi()!); break;
            case EventType.PlayerLeft: PlayerLeft?.Invoke(heard.player.ToApi()!); break;
            case EventType.Message: MessageReceived?.Invoke(new(heard.player.ToApi()!, Utf8.Read(heard.name)!, heard.value.ToApi())); break;
            case EventType.Timer: TimerElapsed?.Invoke(Utf8.Read(heard.name)!); break;
            case EventType.SensorEntered: SensorEntered?.Invoke(new(heard.node.ToApi()!, heard.other.ToApi()!, heard.player.ToApi(), heard.shape, heard.other_shape)); break;
            case EventType.SensorLeft: SensorLeft?.Invoke(new(heard.node.ToApi()!, heard.other.ToApi()!, heard.player.ToApi(), heard.shape, heard.other_shape)); break;
            case EventType.NodeMoved: NodeMoved?.Invoke(heard.node.ToApi()!); break;
            case EventType.NodeEnabled: NodeEnabled?.Invoke(heard.node.ToApi()!); break;
            case EventType.NodeDisabled: NodeDisabled?.Invoke(heard.node.ToApi()!); break;
            case EventType.ContactBegan: ContactBegan?.Invoke(new(heard.node.ToApi()!, heard.other.ToApi()!, heard.point, heard.normal, heard.impulse, heard.shape, heard.other_shape)); break;
            case EventType.ContactEnded: ContactEnded?.Invoke(heard.node.ToApi()!, heard.other.ToApi()!); break;
            case EventType.Slept: Slept?.Invoke(heard.node.ToApi()!); break;
            case EventType.Woke: Woke?.Invoke(heard.node.ToApi()!); break;
            case EventType.JointBroke: JointBroke?.Invoke(new(heard.joint.ToApi()!, Utf8.Read(heard.name) ?? "", heard.node.ToApi(), heard.other.ToApi())); break;
            case EventType.LeftBounds: LeftBounds?.Invoke(heard.node.ToApi()!); break;
            case EventType.Chat: Chat?.Invoke(heard.player.ToApi()!, heard.value.ToApi().Text!); break;
            case EventType.Cue: CueRaised?.Invoke(new(heard.player.ToApi()!, Utf8.Read(heard.name)!, orr_value.ToApi(heard.values, heard.value_count))); break;
        }
    }
}

/// <summary>Logic with state that survives a reload, and with --data a restart.</summary>
public abstract class Logic<TSaved> : Logic where TSaved : class, new()
{
    /// <summary>Its public fields and properties are kept, by name. They are restored before Init.</summary>
    public TSaved Saved { get; set; } = new();

    internal override ReadOnlySpan<byte> Save(Json json) => json.ToBytes(Saved);

    internal override void Restore(Json json, ReadOnlySpan<byte> saved)
    {
        if (!saved.IsEmpty)
            Saved = json.FromBytes<TSaved>(saved) ?? new();
    }
}
