using System.Runtime.Loader;

namespace Orrery.Tests;

internal sealed class Keepsakes
{
    public Vector3 Place = new(1, 2, float.PositiveInfinity);

    public int Starts { get; private set; }

    public List<string> Reasons { get; } = ["new"];

    public Dictionary<Node, Asset> Hulls { get; } = [];

    public void Start(StartReason reason)
    {
        Starts++;
        Place.X++;
        Reasons.Add($"{reason}");
    }
}

/// <summary>The logic that run.sh, tests/api.lua and the client's tests drive through its commands.</summary>
internal sealed partial class Probe : Logic<Keepsakes>
{
    private readonly List<(string Name, object What)> heard = [];
    private readonly List<string> order = [];
    private Action? inAsync, inUpdate, inPhysics;
    private Action<int, int>? inSync;
    private string passed = "";

    public Probe() => Expect.Throws<InvalidOperationException>(() => World.Find("ground"), "not a constructor");

    protected override void Init(StartReason reason)
    {
        Listen();
        AddVariables();
        Saved.Start(reason);
        if (reason == StartReason.Fresh)
            Saved.Hulls[World.Find("gate")!] = World.CreateAsset(Tetrahedron, "hull");
        Commands.Add("check", "NAME", "", Check);
        Commands.Add("passed", "", "", _ => passed);
        Commands.Add("join", "WORD...", "", words => string.Join('|', words));
        Commands.Add("kept", "", "", _ =>
            $"{Saved.Starts} {Saved.Place.X} {string.Join(',', Saved.Reasons)} {Saved.Hulls.Single().Key.Name} {Saved.Hulls.Single().Value == World.FindAsset("hull")}");
        Commands.Add("layout", "FILE", "", words => Do(() => Layout.Write(words[0])));
        Commands.Add("fail-next-init", "", "", _ => Do(() => World.Properties["fail"] = true));
        Commands.Add("misbehave", "", "", _ => Do(Misbehave));
        Commands.Add("ticks", "", "", _ => $"{heard.Count(each => each.Name == "timer")}");
        Commands.Add("tick", "", "", _ => Do(() => World.StartTimer("once", 0)));
        Commands.Add("loaded", "", "", _ => $"{CountLoaded()}");
        Commands.Add("write", "", "", _ => Do(() => Console.WriteLine("written")));
        if (World.Properties["fail"] == true)
        {
            World.Properties["fail"] = Value.None;
            throw new InvalidDataException("told to fail");
        }
    }

    protected override void UpdateAsync() => inAsync?.Invoke();

    protected override void UpdateSync(int worker, int workerCount) => inSync?.Invoke(worker, workerCount);

    protected override void Update(float seconds)
    {
        order.Add("update");
        inUpdate?.Invoke();
    }

    protected override void PostUpdate(float seconds) => order.Add("post");

    protected override void UpdatePhysics(float seconds)
    {
        order.Add("physics");
        inPhysics?.Invoke();
    }

    protected override void Swap() => order.Add("swap");

    protected override void Shutdown() => Print("shut down 100%s");

    private static string Do(Action action)
    {
        action();
        return "";
    }

    // A context is no longer listed once it is unloading, but its assemblies are until it has gone.
    private static int CountLoaded()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect.Equal(AssemblyLoadContext.All.Count(each => each.IsCollectible), 1);
        return AppDomain.CurrentDomain.GetAssemblies().Count(each => each.GetName().Name == "Probe");
    }

    private void Listen()
    {
        PlayerJoined += player => heard.Add(("joined", player));
        PlayerLeft += player => heard.Add(("left", player.Name));
        MessageReceived += message => heard.Add((message.Name, message));
        MessageReceived += Echo;
        TimerElapsed += name => heard.Add(("timer", name));
        SensorEntered += touch => heard.Add(("entered", touch));
        SensorLeft += touch => heard.Add(("exited", touch));
        NodeMoved += node => heard.Add(("moved", node));
        NodeEnabled += node => heard.Add(("enabled", node));
        NodeDisabled += node => heard.Add(("disabled", node));
        ContactBegan += contact => heard.Add(("began", contact));
        ContactEnded += (a, b) => heard.Add(("ended", new[] { a, b }));
        Slept += node => heard.Add(("slept", node));
        Woke += node => heard.Add(("woke", node));
        JointBroke += broken => heard.Add(("broke", broken));
        LeftBounds += node => heard.Add(("fell", node));
        CueRaised += cue => heard.Add(("cue", cue));
        Chat += (_, text) => World.ReplaceChat(text.Replace("darn", "d**n"));
    }

    private void Echo(Message message)
    {
        if (message.Name != "echo")
            return;
        message.Player.Send("echo", message.Value);
        message.Player.SetHud(HudSlot.Right, "echoed");
        World.Properties["echoes"] = (World.Properties["echoes"].Number ?? 0) + 1;
    }

    private static void AddVariables()
    {
        var on = Commands.AddVariable("switch", "", false);
        var count = Commands.AddVariable("count", "", 3, max: 10);
        var share = Commands.AddVariable("share", "", 0.5f);
        var day = Commands.AddVariable("day", "", DayOfWeek.Monday);
        var motto = Commands.AddVariable("motto", "", "é");
        int changes = 0;
        foreach (ConsoleVariable each in new ConsoleVariable[] { on, count, share, day, motto })
            each.Changed += () => changes++;
        Commands.Add("variables", "", "", _ => $"{on.Value} {count.Value} {share.Value} {day.Value} {motto.Value}, changed {changes}");
    }

    private void Misbehave()
    {
        inUpdate = () => throw new InvalidDataException($"from Update at tick {World.Tick}");
        inAsync = () => throw new InvalidDataException("from UpdateAsync");
        inSync = (_, _) => throw new InvalidDataException("from UpdateSync");
        inPhysics = () => Print(heard.Find(_ => false).Name.Trim());
        TimerElapsed += async _ =>
        {
            await Task.Delay(1);
            throw new InvalidDataException($"from an await at tick {World.Tick}");
        };
        World.StartTimer("often", 0, 0.05);
    }

    private string Check(string[] words)
    {
        Run();
        return "";

        async void Run()
        {
            if (GetType().GetMethod(words[0])!.Invoke(this, null) is Task task)
                await task;
            passed = words[0];
        }
    }
}
