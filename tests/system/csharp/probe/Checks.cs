using static Orrery.Tests.Expect;

namespace Orrery.Tests;

// Each public method is run by the command `check NAME`.
internal sealed partial class Probe
{
    private static GeometryDesc Tetrahedron => new() { Kind = ShapeKind.Hull, Points = [Vector3.Zero, Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ] };

    private static Node Ground => World.Find("ground")!;

    public static void Nodes()
    {
        Node ball = Ball(new(1, 5, 3), "bäll"), child = Ball(default);
        Equal(World.Find("bäll"), ball);
        Equal(World.Find("nothing"), null);
        Equal((ball.Name, ball.Position, ball.Mass, ball.Player, ball.Parent), ("bäll", new(1, 5, 3), 2, null, null));
        ball.Rotation = new(0, 1, 0, 0);
        ball.Position += Vector3.UnitY;
        Equal(ball.Pose, new(new(1, 6, 3), new(0, 1, 0, 0)));
        ball.Form = ball.Form with { Body = ball.Form.Body with { GravityScale = 0 } };
        ball.Color = 0x112233ff;
        ball.AddShape(Shape.Box(1, 2, 3).At(Vector3.UnitX));
        ball.RemoveShape(0);
        Form form = World.Spawn(ball.Describe()).Form;
        Equal((form.Color, form.Body.GravityScale, form.Body.Material.Friction), (0x112233ff, 0, null));
        Equal((form.Shapes.Single().Size, form.Shapes[0].Offset.Position), (new(1, 2, 3), Vector3.UnitX));
        child.Attach(ball, new(Vector3.UnitZ));
        Equal((child.Parent, child.LocalPose.Position), (ball, Vector3.UnitZ));
        Throws<InvalidOperationException>(() => child.Position = default, "LocalPose");
        ball.Audience = new() { Relevance = Relevance.Never, Groups = 6 };
        Equal(ball.Audience, new() { Relevance = Relevance.Never, Groups = 6 });
        Equal(World.Nodes.Count(), 6);
        World.Reset();
        Equal(string.Join(' ', World.Nodes.Select(node => node.Name)), "ground gate knight");
        WorldSettings settings = World.Settings;
        Equal((settings.Name, settings.Actions[1].Key, settings.State.Single().Initial), ("probe", "F", 3));
        Equal(settings.Player.SpawnPoints.Single(), new(0, 1, 20));
    }

    public static async Task Handles()
    {
        Node ball = Ball(default, "gone");
        ball.Destroy();
        Equal((ball.Exists, ball.Name), (false, "gone"));
        Throws<StaleHandleException>(ball.Wake, "deleted");
        await Seconds(0.1);
        Throws<StaleHandleException>(() => _ = ball.Position, "stale");
        Throws<StaleHandleException>(() => World.Spawn(new() { Parent = ball }), "stale");
        Throws<OrreryException>(() => Ground.Attach(null!), "no node");
        That(Ball(default) != ball && World.Nodes.Count(Ground.Equals) == 1);
        Throws<OrreryException>(() => Ball(new(float.NaN)), "finite");
    }

    public static void Values()
    {
        Value[] values = [true, false, -2.5, "", "ü李🎮", new string('x', 900), new Vector3(1, 2, 3), Ground, Value.None];
        foreach (Value value in values)
        {
            Ground.Properties["p"] = value;
            Equal(Ground.Properties["p"], value);
        }
        World.Properties["only"] = 1;
        Equal(World.Properties.Names.Single(), "only");
        Throws<OrreryException>(() => World.Properties["p"] = new string('x', 100_000), "900 bytes");
        Throws<ArgumentException>(() => World.Properties["p"] = "cut\0short", "U+0000");
        Throws<System.Text.EncoderFallbackException>(() => World.Properties["p"] = "\ud800", "D800");
        Dictionary<Value, Value> circle = [];
        circle["self"] = circle;
        Throws<ArgumentException>(() => World.Send("circle", circle), "holds itself");
    }

    public async Task Bodies()
    {
        World.Gravity = default;
        Node ball = Ball(new(0, 9, 0));
        ball.Velocity = Vector3.UnitX;
        ball.AddImpulse(new(0, 0, 4));
        ball.AngularVelocity = Vector3.UnitY;
        Equal((World.Gravity, ball.Velocity, ball.AngularVelocity), (default, new(1, 0, 2), Vector3.UnitY));
        Throws<OrreryException>(() => ball.AddForce(Vector3.UnitY), "update_physics");
        inPhysics = () => ball.AddForce(new(0, 6, 0));
        await Seconds(1);
        That(Math.Abs(ball.Velocity.Y - 3) < 0.2f);
        That(string.Join(' ', order).Contains("swap update post physics swap"));
        ball.Collision = new() { Surface = "ice", Parts = [new() { Friction = 0, Surface = "tar" }], Locks = new() { TurnZ = true } };
        Equal((ball.Collision.Surface, ball.Surface(0), ball.Collision.Parts[0].Friction, ball.Collision.Locks.TurnZ), ("ice", "tar", 0, true));
    }

    public async Task Joints()
    {
        Node ball = Ball(new(0, 5, 0));
        JointDesc desc = new() { Type = JointType.SixDof, FrameA = new(new(0, 5, 0)), Freedoms = [default, new() { Limit = new() { Enabled = true } }] };
        Joint joint = World.Join(null, ball, desc, "hold");
        await Seconds(1);
        Equal((World.FindJoint("hold"), World.Joints.Single(), joint.A, joint.B), (joint, joint, null, ball));
        That(joint.Desc.Freedoms[(int)Freedom.Y].Limit.Enabled && Math.Abs(joint.State.Force - 19.6f) < 1);
        Throws<ArgumentException>(() => joint.Desc = desc with { Freedoms = new FreedomDesc[7] }, "may have 6");
        joint.Desc = joint.Desc with { BreakForce = 1 };
        await Seconds(0.2);
        Equal(Heard<BrokenJoint>("broke").Single(), new(joint, "hold", null, ball));
        Throws<StaleHandleException>(joint.Destroy, "stale");
    }

    public static void Queries()
    {
        Hit hit = World.Raycast(new(3, 4, 5), -Vector3.UnitY, 8)!.Value;
        Equal((hit.Node, hit.Point, hit.Normal, hit.Distance), (Ground, new(3, 0, 5), Vector3.UnitY, 4));
        Equal(World.Raycast(new(3, 4, 5), -Vector3.UnitY, 8, new() { Ignore = Ground }), null);
        That(World.Cast(new() { Origin = new(3, 4, 5), Direction = -Vector3.UnitY, Distance = 8, Shape = Shape.Sphere(1) })?.Distance is > 2.9f and < 3.1f);
        Node[] balls = [.. Enumerable.Range(0, 70).Select(i => Ball(new(i - 35, 50, 0)))];
        That(World.Overlap(Shape.Box(99, 2, 2).At(new(0, 50, 0))).ToHashSet().SetEquals(balls));
        Equal(World.Overlap(Shape.Sphere(0.1f).At(new(-35, 50, 0))).Single(), balls[0]);
        World.Explode(new() { Center = new(-35, 49, 0), Radius = 2, Impulse = 50 });
        That(balls[0].Velocity.Y > 1);

        GeometryDesc field = new() { Kind = ShapeKind.HeightField, Columns = 200, Rows = 200, Spacing = 0.1f, Heights = [.. Enumerable.Repeat(70f, 40_000)] };
        Shape shape = new() { Kind = ShapeKind.HeightField, Geometry = World.CreateAsset(field, "field") };
        Equal((World.FindAsset("field"), World.FindAsset("nothing")), (shape.Geometry, null));
        Node land = World.Spawn(new() { Form = new() { Shapes = [shape], Body = new() { Motion = Motion.Static } } });
        Equal(World.Raycast(new(0.03f, 80, 0.01f), -Vector3.UnitY, 11)?.Node, land);
        Throws<ArgumentException>(() => World.CreateAsset(field with { Rows = 201 }), "ask for 40200");
    }

    public static async Task Components()
    {
        Node lift = Ball(new(0, 5, 0)), knight = World.Find("knight")!, car = Ball(new(20, 1, 0)), rider = Ball(new(20, 3, 0));
        lift.SetMover(new() { Mode = MoverMode.Once, Keys = [new(), new() { Time = 0.5f, Pose = new(Vector3.UnitX) }] });
        Throws<OrreryException>(() => lift.SetLight(new() { Range = 1e6f }), "range");
        Equal(Ground.Paint, null);
        Ground.Paint = new() { Resolution = 4, Faces = 4, Layers = [new() { Opacity = 1 }] };
        World.Paint(new() { Brush = new() { Size = 8, Color = 0xff0000ff }, Points = [Vector3.Zero] });
        car.SetVehicle(new() { Seats = [new(Vector3.UnitY)] });
        Equal((rider.Sit(car), rider.Seat, knight.Sit(car)), (1u, 1u, 0u));
        Throws<OrreryException>(() => knight.Animate(new() { Clip = "Juggle" }), "Juggle");
        await Seconds(1);
        That(Vector3.Distance(lift.Position, new(1, 5, 0)) < 0.01f);
        Equal((Ground.Paint?.Layers.Single().Opacity, Ground.PaintColor(default)), (1, 0xff0000ff));
        That(Ground.PaintShare(0xff0000ff) is > 0.005 and < 0.02);
        That(knight.Ragdoll().Exists && knight.IsRagdoll);
    }

    public async Task Events()
    {
        Node ball = Ball(new(10, 3, 0));
        await Seconds(4);
        That(ball.IsAsleep);
        ball.Velocity = new(0, 9, 0);
        await Seconds(0.6);
        ball.Enabled = false;
        Equal(ball.Enabled, false);
        ball.Enabled = true;
        ball.Position = new(50, -4, 0);
        await Seconds(2);
        foreach (string name in new[] { "slept", "woke", "disabled", "enabled", "moved", "fell" })
            Equal(Heard<Node>(name).Contains(ball), true, name);
        SensorTouch touch = new(World.Find("gate")!, ball, null, 0, 0);
        Equal((Heard<SensorTouch>("entered").First(), Heard<SensorTouch>("exited").First()), (touch, touch));
        Contact landing = Heard<Contact>("began").First(each => each.Node == ball || each.Other == ball);
        That(landing.Impulse > 5 && Math.Abs(landing.Point.X - 10) < 0.1f && landing.Normal.Y * (landing.Other == ball ? 1 : -1) > 0.99f);
        That(Heard<Node[]>("ended").Any(pair => pair.Contains(ball) && pair.Contains(Ground)));
    }

    public async Task Timers()
    {
        World.StartTimer("tock", 0.25, 0.5);
        await Seconds(1.5);
        Equal((string.Join(' ', Heard<string>("timer")), World.StopTimer("tock"), World.StopTimer("tock")), ("tock tock tock", true, false));
    }

    // Even workers fail as often as they can, and the odd ones must not be blamed for that.
    public async Task Threads()
    {
        int main = Environment.CurrentManagedThreadId, beside = main, workers = 0;
        var seen = new System.Collections.Concurrent.ConcurrentDictionary<int, int>();
        Node ground = Ground;
        inAsync = () =>
        {
            Throws<InvalidOperationException>(() => _ = ground.Name, "UpdateAsync");
            beside = Environment.CurrentManagedThreadId;
        };
        inSync = (worker, count) =>
        {
            Throws<InvalidOperationException>(ground.Wake, "only read");
            for (int i = 0; i < 20; i++)
            {
                if (worker % 2 == 0)
                    Throws<OrreryException>(() => World.Raycast(default, default, 1), "");
                for (int read = 0; read < 200; read++)
                    Equal(ground.Position.Y, -1);
            }
            (workers, seen[worker]) = (count, Environment.CurrentManagedThreadId);
        };
        await Seconds(0.5);
        (inAsync, inSync) = (null, null);
        That(beside != main && workers > 0 && seen.Values.Distinct().Count() == workers);
        Print($"{workers} workers");
    }

    public static async Task Stores()
    {
        Equal(await Store.GetAsync<string>("missing"), null);
        await Store.SetAsync("place", new Vector3(1, 2, 3));
        Equal(await Store.GetAsync<Vector3>("place"), new(1, 2, 3));
        Equal((await Store.AddAsync("sum", 2), await Store.AddAsync("sum", 0.5)), (2, 2.5));
        Equal((await Store.SwapAsync("lock", null, "ü"), await Store.SwapAsync("lock", null, "b")), (true, false));
        Task refused = Store.AddAsync("lock", 1);
        await Task.WhenAny(refused);
        That(refused.Exception?.InnerException is OrreryException);
        Throws<OrreryException>(() => Store.GetAsync<int>(""), "key");
        Throws<NotSupportedException>(() => Store.SetAsync("value", Value.None), "cannot be saved");

        Board laps = new("laps", LowestFirst: true);
        await Task.WhenAll(laps.SetAsync("ada", 9), laps.SetAsync("bob", 7), laps.SetAsync("cy", 1), laps.RemoveAsync("cy"));
        Equal((await laps.SubmitAsync("ada", 12), await laps.AddAsync("bob", 1)), (9, 8));
        Equal(string.Join(' ', (await laps.TopAsync(5)).Select(entry => $"{entry.Rank}:{entry.Name}")), "1:bob 2:ada");
        Equal(((await laps.RankAsync("ada"))?.Rank, await laps.RankAsync("cy")), (2, null));
    }

    public async Task Players()
    {
        Player ada = World.Players.Single();
        Equal((Heard<Player>("joined").Single(), ada.Name, ada.Key.Length, ada.Subject, ada.Node.Player), (ada, "Ådå 李", 64, "", ada));
        Equal((ada.Held("fire"), ada.Pressed("fire"), ada.Input.Actions, ada.Aim.Z < -0.99f), (true, false, 2u, true));
        Cue cue = Heard<Cue>("cue").Single();
        Equal((cue.Player, cue.Name, cue.Values[0], cue.Values[1]), (ada, "shot", 7, "far"));
        var order = Heard<Message>("order").Single().Value.Table!;
        Equal((order[1], order["word"], order["at"], order["deep"].Table!["on"], order["deep"].Table!["part"]), (5, "x", new Vector3(1, 2, 3), true, -0.5));

        ada.State["fuel"] = 8;
        ada.Controller = ada.Controller with { Speed = 11, Dashes = [new() { Action = 2, Cooldown = 4 }] };
        ada.Store.Set("bag", new List<string> { "sword", "李" });
        await ada.Store.SaveAsync();
        Equal((ada.State["fuel"], ada.Controller.Speed, ada.Controller.Dashes[0].Cooldown, ada.Store.Get<string[]>("bag")![1]), (8, 11, 4, "李"));
        ada.Node.Velocity = Vector3.UnitY;
        Equal(ada.Node.Velocity, Vector3.UnitY);
        ada.Spectate();
        That(ada.IsSpectator);
        ada.Respawn(new(4, 1, 4));
        Equal(ada.Node.Position, new(4, 1, 4));
        ada.SetHud(HudSlot.Left, "100% yours");

        Dictionary<Value, Value> list = new() { [1] = -300, [2] = 2.5, [3] = "ü" };
        ada.Send("table", new Dictionary<Value, Value> { ["list"] = list, ["who"] = ada, ["what"] = Ground, ["turn"] = Quaternion.Identity });
        await Seconds(0.5);
        var back = Heard<Message>("table back").Single().Value.Table!;
        Equal((back["who"], back["what"], back["turn"], back["list"].Table![1]), (ada, Ground, Quaternion.Identity, -300));
    }

    public void PlayerHasLeft()
    {
        Equal(Heard<string>("left").Single(), "Ådå 李");
        Throws<StaleHandleException>(() => _ = Heard<Player>("joined").Single().Name, "has left");
    }

    private static Node Ball(Vector3 position, string? name = null) =>
        World.Spawn(new() { Name = name, Form = new() { Shapes = [Shape.Sphere(0.5f)], Body = new() { Mass = 2 } }, Pose = new(position) });

    private static async Task Seconds(double seconds)
    {
        for (double end = World.Time + seconds; World.Time < end;)
            await Task.Yield();
    }

    private IEnumerable<T> Heard<T>(string name) => heard.Where(each => each.Name == name).Select(each => (T)each.What);
}
