using System.Buffers;

namespace Orrery;

/// <summary>The world of the running hook. A call that is refused throws, and changes nothing.</summary>
public static unsafe class World
{
    /// <summary>A copy of what the world file says besides its contents.</summary>
    public static WorldSettings Settings => Calls.orr_world_get_settings()->ToApi();

    public static Vector3 Gravity
    {
        get => Calls.orr_world_get_settings()->gravity;
        set => Calls.orr_world_set_gravity(value);
    }

    /// <summary>How many ticks have finished.</summary>
    public static ulong Tick => Calls.orr_world_tick();

    /// <summary>Simulated seconds since the world was fresh.</summary>
    public static double Time => Calls.orr_world_time();

    /// <summary>The seconds that the running hook covers: a physics step in UpdatePhysics, else the frame.</summary>
    public static float Delta => Calls.orr_world_delta();

    /// <summary>Seconds into the world file's timeline. Setting it seeks when the next frame starts.</summary>
    public static double TimelineTime
    {
        get
        {
            double seconds;
            Calls.orr_timeline_time(&seconds);
            return seconds;
        }
        set => Calls.orr_timeline_seek(value);
    }

    public static HandleSet<Node> Nodes => new(&Calls.orr_node_next);

    public static HandleSet<Joint> Joints => new(&Calls.orr_joint_next);

    public static HandleSet<Player> Players => new(&Calls.orr_player_next);

    public static Properties Properties { get; } = new(null);

    /// <summary>A number in [0, 1) from the seeded generator, which is saved with the world.</summary>
    public static double Random() => Calls.orr_world_random();

    /// <summary>Starts a new round: the file's nodes return, logic's go, and players respawn.</summary>
    public static void Reset() => Calls.orr_world_reset();

    /// <summary>Raises TimerElapsed after the delay, in simulated seconds, and then every period unless that is zero.</summary>
    public static void StartTimer(string name, double delay, double period = 0) => Calls.orr_timer_start(name, delay, period);

    /// <summary>Returns whether there was such a timer.</summary>
    public static bool StopTimer(string name) => Calls.orr_timer_stop(name);

    public static Node Spawn(NodeDesc desc) => Calls.orr_node_create(desc)!;

    /// <summary>The oldest node of that name.</summary>
    public static Node? Find(string name) => Calls.orr_node_find(name);

    /// <summary>A null node is the world itself.</summary>
    public static Joint Join(Node? a, Node? b, JointDesc desc, string? name = null) => Calls.orr_joint_create(name, a, b, desc)!;

    public static Joint? FindJoint(string name) => Calls.orr_joint_find(name);

    /// <summary>Builds a hull, a mesh or a height field for shapes to use.</summary>
    public static Asset CreateAsset(GeometryDesc desc, string? name = null) => Calls.orr_asset_create(name, desc);

    public static Asset? FindAsset(string name) => Calls.orr_asset_find(name) is var found && found != default ? found : null;

    /// <summary>The first body in the way of a ray, or of a shape swept along one.</summary>
    public static Hit? Cast(Cast cast)
    {
        orr_hit hit;
        return Calls.orr_world_cast(cast, &hit) ? hit.ToApi() : null;
    }

    public static Hit? Raycast(Vector3 origin, Vector3 direction, float distance, Filter filter = default) =>
        Cast(new() { Origin = origin, Direction = direction, Distance = distance, Filter = filter });

    /// <summary>The bodies that a convex shape, posed in world space, overlaps.</summary>
    public static List<Node> Overlap(Shape shape, Filter filter = default)
    {
        List<Node> nodes = [];
        Overlap(shape, nodes, filter);
        return nodes;
    }

    /// <summary>The same, in place of what a list of your own held, so that nothing is allocated.</summary>
    public static void Overlap(Shape shape, List<Node> nodes, Filter filter = default)
    {
        Span<orr_node> found = stackalloc orr_node[64];
        int count = Fill(found);
        orr_node[]? rented = count > found.Length ? ArrayPool<orr_node>.Shared.Rent(count) : null;
        if (rented != null)
            Fill(found = rented);
        nodes.Clear();
        foreach (orr_node node in found[..count])
            nodes.Add(node.ToApi()!);
        if (rented != null)
            ArrayPool<orr_node>.Shared.Return(rented);

        int Fill(Span<orr_node> span)
        {
            fixed (orr_node* into = span)
                return (int)Calls.orr_world_overlap(shape, filter, into, (nuint)span.Length);
        }
    }

    public static void Explode(Explosion explosion, Filter filter = default) => Calls.orr_world_explode(explosion, filter);

    public static void Paint(Stroke stroke) => Calls.orr_paint_stroke(stroke);

    /// <summary>The share of all paintable surfaces that is in about this colour, 0xRRGGBBAA.</summary>
    public static double PaintShare(uint color) => Calls.orr_paint_share(null, color);

    /// <summary>Sends a message to every client.</summary>
    public static void Send(string name, Value value = default) => Calls.orr_message_send(null, name, value);

    /// <summary>A line of chat from the server, to everyone.</summary>
    public static void Say(string text) => Calls.orr_chat_send(null, text);

    /// <summary>In a handler of Chat: what everyone is to be sent in its place. "" sends nothing.</summary>
    public static void ReplaceChat(string text) => Calls.orr_chat_replace(text);

    /// <summary>Shows text to everyone, until it is replaced if seconds is zero. "" clears it.</summary>
    public static void SetHud(HudSlot slot, string text, float seconds = 0) => Calls.orr_hud_set(null, slot, text, seconds);

    /// <summary>Shows a panel to everyone. Null removes it.</summary>
    public static void SetPanel(HudSlot slot, Panel? panel) => Calls.orr_panel_set(null, slot, panel);

    public static void Play(SoundDesc sound) => Calls.orr_sound_play(null, sound);
}
