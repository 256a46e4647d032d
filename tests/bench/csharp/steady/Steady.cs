using System.Collections.Concurrent;

namespace Orrery.Bench;

internal sealed class Tally
{
    public int Frames { get; set; }

    public Dictionary<string, int> Shots { get; } = [];
}

/// <summary>
/// Uses every hook and the calls that a game makes in each frame. It prints the bytes
/// that all of its threads have allocated in 200 frames, after 100 with 8 players.
/// </summary>
internal sealed class Steady : Logic<Tally>
{
    private const int First = 100, Last = 300;

    private readonly ConcurrentDictionary<int, long[]> allocated = new();
    private readonly List<Node> near = new(16);
    private Node ball = null!;
    private int events;

    protected override void Init(StartReason reason)
    {
        ball = World.Find("ball")!;
        World.StartTimer("frame", 0, 0.001);
        TimerElapsed += _ => events++;
        NodeMoved += _ => events++;
        ContactBegan += _ => events++;
        ContactEnded += (_, _) => events++;
    }

    protected override void UpdateAsync() => Sample();

    protected override void UpdateSync(int worker, int workerCount)
    {
        _ = World.Raycast(new(worker, 5, 0), -Vector3.UnitY, 10);
        Sample();
    }

    protected override void Update(float seconds)
    {
        foreach (Player player in World.Players)
        {
            Saved.Shots[player.Key] = Saved.Shots.GetValueOrDefault(player.Key) + (player.Pressed("jump") ? 1 : 0);
            World.Overlap(Shape.Sphere(3).At(player.Node.Position), near);
            player.Node.Properties["near"] = near.Count;
            player.SetHud(HudSlot.Top, player.Name);
        }
    }

    protected override void PostUpdate(float seconds) => ball.Position = new(30, Saved.Frames % 4 < 2 ? 0.5f : 3, 0);

    protected override void UpdatePhysics(float seconds) => ball.AddForce(-ball.Velocity);

    protected override void Swap()
    {
        Sample();
        if (Saved.Frames > 0 || World.Players.Count() == 8)
            Saved.Frames++;
        if (Saved.Frames == First)
            events = 0;
        if (Saved.Frames == Last + 1)
            Print($$"""{"frames": {{Last - First}}, "events": {{events}}, "threads": {{allocated.Count}}, "bytes": {{allocated.Values.Sum(each => each[1] - each[0])}}}""");
    }

    private void Sample()
    {
        long[] bytes = allocated.GetOrAdd(Environment.CurrentManagedThreadId, _ => new long[2]);
        bytes[1] = GC.GetAllocatedBytesForCurrentThread();
        if (Saved.Frames <= First)
            bytes[0] = bytes[1];
    }
}
