namespace Orrery;

/// <summary>A person or a bot who is connected. It is stale once PlayerLeft has been handled.</summary>
public sealed unsafe class Player : Handle
{
    private PlayerState? state;

    internal Player(ulong id) : base(id) { }

    public override bool Exists => Calls.orr_player_exists(this);

    /// <summary>Chosen by the player, and not unique.</summary>
    public string Name => Utf8.Read(Calls.orr_player_identity(this)->name)!;

    /// <summary>The client's public key in hexadecimal: a lasting id.</summary>
    public string Key => Utf8.Read(Calls.orr_player_identity(this)->key)!;

    /// <summary>The connect token's <c>sub</c>; empty without one.</summary>
    public string Subject => Utf8.Read(Calls.orr_player_identity(this)->subject)!;

    /// <summary>What the player steers, and the place for the player's properties.</summary>
    public Node Node => Calls.orr_player_node(this)!;

    public PlayerInput Input => Calls.orr_player_input(this);

    /// <summary>The unit vector along which the player is looking.</summary>
    public Vector3 Aim => Calls.orr_player_aim(this);

    /// <summary>A copy: <c>player.Controller = player.Controller with { … }</c>.</summary>
    public ControllerDesc Controller
    {
        get => Calls.orr_player_controller(this)->ToApi();
        set => Calls.orr_player_set_controller(this, value);
    }

    public bool IsGrounded => Calls.orr_player_is_grounded(this);

    public bool IsSpectator => Calls.orr_player_is_spectator(this);

    public PlayerState State => state ??= new(this);

    public PlayerStore Store => new(this);

    public bool Held(string action) => Calls.orr_player_held(this, action);

    /// <summary>Each press is seen once in UpdatePhysics, and once by the hooks that run once a frame.</summary>
    public bool Pressed(string action) => Calls.orr_player_pressed(this, action);

    public bool Released(string action) => Calls.orr_player_released(this, action);

    /// <summary>Turns the player's camera.</summary>
    public void Face(Vector3 direction) => Calls.orr_player_face(this, direction);

    /// <summary>Puts the player at rest there, or at the next spawn point. A spectator plays again.</summary>
    public void Respawn(Vector3? position = null) => Calls.orr_player_respawn(this, position);

    public void Spectate() => Calls.orr_player_spectate(this);

    /// <summary>One bit for each group, such as a team: see <see cref="Audience"/>.</summary>
    public void SetGroups(uint groups) => Calls.orr_player_set_groups(this, groups);

    public void SetSpray(Spray? spray) => Calls.orr_player_set_spray(this, spray);

    public void Kick(string reason) => Calls.orr_player_kick(this, reason);

    public void Send(string name, Value value = default) => Calls.orr_message_send(this, name, value);

    /// <summary>A line of chat from the server, to this player alone.</summary>
    public void Tell(string text) => Calls.orr_chat_send(this, text);

    /// <summary>Shows text until it is replaced, if seconds is zero. "" clears it.</summary>
    public void SetHud(HudSlot slot, string text, float seconds = 0) => Calls.orr_hud_set(this, slot, text, seconds);

    /// <summary>It covers the panel for everyone. Null removes it.</summary>
    public void SetPanel(HudSlot slot, Panel? panel) => Calls.orr_panel_set(this, slot, panel);

    public void Play(SoundDesc sound) => Calls.orr_sound_play(this, sound);
}
