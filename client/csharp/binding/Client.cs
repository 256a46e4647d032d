using System.Diagnostics;

namespace Orrery;

/// <summary>
/// Joins a world: it gives smoothed and predicted poses to draw, and takes input. It has no thread,
/// and one thread at a time may use it. Events are raised within <see cref="Advance"/>.
/// </summary>
public sealed unsafe class Client : IDisposable
{
    private readonly Stopwatch clock = Stopwatch.StartNew();
    private void* native = Calls.orr_client_create();
    private PlayerInput input;

    public Client() => Nodes = new(this);

    /// <summary>Gives the world's name. Every earlier id is stale.</summary>
    public event Action<string>? WorldBegan;

    /// <summary>Gives the name and the value that the world's logic sent.</summary>
    public event Action<string, Value>? MessageReceived;

    /// <summary>Gives the node, or null for the world; the name; and the value.</summary>
    public event Action<NodeId?, string, Value>? PropertyChanged;

    /// <summary>Gives the speaker, or null for the server; the speaker's name; and the line.</summary>
    public event Action<PlayerId?, string, string>? Chat;

    /// <summary><see cref="GetAsset"/> now has it.</summary>
    public event Action<Asset>? AssetArrived;

    /// <summary>Gives the player, the name and the values of a cue from shared logic.</summary>
    public event Action<PlayerId, string, IReadOnlyList<Value>>? CueRaised;

    /// <summary>The world's shared logic has failed here.</summary>
    public event Action<string>? SharedLogicFailed;

    /// <summary>A sentence for the player: what the client is doing, or why it closed.</summary>
    public string Status => Calls.orr_client_status(Native)!;

    /// <summary>Holds until it is set again. A press between two ticks is not lost.</summary>
    public PlayerInput Input
    {
        get => input;
        set => Calls.orr_client_set_input(Native, input = value);
    }

    public ClientNodeList Nodes { get; }

    public ClientNode? OwnNode => Calls.orr_client_own_node(Native) is var node && node != null ? new ClientNode(this, node) : null;

    /// <summary>A copy of the world's name, gravity, actions and so on. Null until the client is in a world.</summary>
    public WorldSettings? Settings => Calls.orr_client_settings(Native) is var settings && settings != null ? settings->ToApi() : null;

    /// <summary>Rises whenever the library may free what it has returned.</summary>
    internal ulong Frame { get; private set; }

    internal void* Native => native != null ? native : throw new ObjectDisposedException(nameof(Client));

    private long Now => clock.Elapsed.Ticks * 100;

    /// <summary>Starts connecting to "HOST[:PORT]", in place of any earlier connection. Resolving a name blocks.</summary>
    public void Connect(string address, ClientOptions? options = null)
    {
        foreach ((string name, string? value) in (options ?? new()).ToPairs())
            Check(Calls.orr_client_set_option(Native, name, value));
        Frame++;
        input = default;
        Check(Calls.orr_client_connect(Native, Given(address), Now));
    }

    /// <summary>Services the network and moves the picture to the present. Call it every frame.</summary>
    public ClientState Advance()
    {
        Frame++;
        ClientState state = Calls.orr_client_advance(Native, Now);
        orr_client_event* heard;
        while (native != null && (heard = Calls.orr_client_next_event(native)) != null)
            Raise(*heard);
        return native != null ? state : ClientState.Closed;
    }

    /// <summary>The bit of a named action in <see cref="PlayerInput.Actions"/>, or 0 if the world has none of that name.</summary>
    public uint GetAction(string name) => Calls.orr_client_action(Native, Given(name));

    /// <summary>Where a spectator's camera is, which decides what it is sent.</summary>
    public void SetViewpoint(Vector3 position) => Calls.orr_client_set_viewpoint(Native, position);

    public void Send(string name, Value value = default) => Check(Calls.orr_client_send(Native, Given(name), value));

    public void Say(string text) => Check(Calls.orr_client_say(Native, Given(text)));

    /// <summary>As predicted for the own player, and as last sent for another. None if there is no such player or field.</summary>
    public Value GetPlayerState(PlayerId player, string name)
    {
        orr_value value;
        return Calls.orr_client_player_state(Native, player, Given(name), &value) ? value.ToApi() : Value.None;
    }

    /// <summary>The text that the world's logic wants shown in a slot; "" if none.</summary>
    public string GetHud(HudSlot slot) => Calls.orr_client_hud(Native, slot) ?? "";

    /// <summary>A copy of a baked model or geometry that a form names. Null until it has been downloaded.</summary>
    public byte[]? GetAsset(Asset asset)
    {
        nuint size;
        byte* bytes = Calls.orr_client_asset(Native, asset, &size);
        return bytes == null ? null : new ReadOnlySpan<byte>(bytes, (int)size).ToArray();
    }

    /// <summary>Tells the server that the player has left, and frees the client. No finalizer does.</summary>
    public void Dispose()
    {
        Frame++;
        Calls.orr_client_destroy(native);
        native = null;
    }

    private static string Given(string text) => text ?? throw new ArgumentNullException(nameof(text));

    private void Check(bool succeeded)
    {
        if (!succeeded)
            throw new OrreryException(Calls.orr_client_error(Native)!);
    }

    private void Raise(orr_client_event heard)
    {
        switch (heard.type)
        {
            case ClientEventType.World: WorldBegan?.Invoke(Utf8.Read(heard.name)!); break;
            case ClientEventType.Message: MessageReceived?.Invoke(Utf8.Read(heard.name)!, heard.value.ToApi()); break;
            case ClientEventType.Property: PropertyChanged?.Invoke(heard.node.ToApi(), Utf8.Read(heard.name)!, heard.value.ToApi()); break;
            case ClientEventType.Chat: Chat?.Invoke(heard.player.ToApi(), Utf8.Read(heard.name)!, heard.value.ToApi().Text!); break;
            case ClientEventType.Asset: AssetArrived?.Invoke(heard.asset); break;
            case ClientEventType.Cue: CueRaised?.Invoke(new(heard.player.id), Utf8.Read(heard.name)!, orr_value.ToApi(heard.values, heard.value_count)); break;
            case ClientEventType.Error: SharedLogicFailed?.Invoke(heard.value.ToApi().Text!); break;
        }
    }
}
