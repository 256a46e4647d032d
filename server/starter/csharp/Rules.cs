// King of the hill: a point for each second that you are alone on it.
using System.Numerics;
using Orrery;

namespace Hill;

// This survives a reload and a restart. Players are known by their keys, which last.
public sealed class Scores
{
    public Dictionary<string, int> Points { get; } = [];
}

public sealed class Rules : Logic<Scores>
{
    private const int PointsToWin = 20;

    protected override void Init(StartReason reason)
    {
        World.StartTimer("second", delay: 1, period: 1);
        PlayerJoined += player => player.SetHud(HudSlot.Bottom, "Hold the yellow hill alone. Click to throw.", 8);
        TimerElapsed += _ =>
        {
            if (King() is Player king)
                Award(king);
        };
    }

    protected override void Update(float seconds)
    {
        foreach (Player player in World.Players)
        {
            if (player.Pressed("throw"))
                Throw(player);
        }
    }

    private static Player? King()
    {
        List<Node> onHill = World.Overlap(Shape.Box(6, 3, 6).At(new(0, 1.5f, 0)));
        return onHill.FindAll(node => node.Player != null) is [Node only] ? only.Player : null;
    }

    private static void Throw(Player player) => World.Spawn(new()
    {
        Form = new() { Shapes = [Shape.Sphere(0.3f)], Body = new() { Mass = 40 } },
        Pose = new(player.Node.Position + Vector3.UnitY),
        Velocity = player.Aim * 25,
    });

    private void Award(Player player)
    {
        int points = Saved.Points[player.Key] = Saved.Points.GetValueOrDefault(player.Key) + 1;
        World.SetHud(HudSlot.Top, $"{player.Name} holds the hill: {points}", 1.5f);
        if (points >= PointsToWin)
        {
            Print($"{player.Name} wins");
            World.SetHud(HudSlot.Center, $"{player.Name} wins!", 4);
            Saved.Points.Clear();
            World.Reset();
        }
    }
}
