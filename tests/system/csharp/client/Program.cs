// The client binding against a daemon that runs the probe: ClientTests ADDRESS LAYOUT_FILE
using Orrery;
using Orrery.Tests;
using static Orrery.Tests.Expect;

Layout.Write(args[1]);
Dictionary<string, object?> heard = [];
var client = new Client();
client.WorldBegan += name => heard["world"] = name;
client.MessageReceived += (name, value) => heard[name] = value;
client.PropertyChanged += (node, name, value) => heard[name] = (node, value);
client.Chat += (_, speaker, line) => heard["chat"] = $"{speaker}: {line}";
client.CueRaised += (player, name, values) => heard[name] = (player, values[0], values[1]);

Equal((client.Advance(), client.Nodes.Count, client.Settings, client.OwnNode), (ClientState.Closed, 0, null, null));
Throws<OrreryException>(() => client.Say("early"), "not connected");
Throws<OrreryException>(() => client.Connect(args[0], new() { ServerKey = "short" }), "64 hexadecimal digits");
client.Connect(args[0], new() { Name = "Ådå", Smoothing = Smoothing.Extrapolate });
Until(() => client.OwnNode is { IsPredicted: true } && client.Nodes.Count == 4);

ClientNode own = client.OwnNode!.Value, ground = client.Nodes.Single(node => node.Name == "ground");
PlayerId me = own.Player!.Value;
Equal((heard["world"], client.Settings?.Actions[1].Name, own.PlayerName), ("probe", "fire", "Ådå"));
Equal((ground.Position, ground.Player, ground.Form.Color, ground.Form.Shapes.Single().Size), (new(0, -1, 0), null, 0x102030ff, new(60, 2, 60)));
Equal((client.GetPlayerState(me, "fuel"), client.GetPlayerState(me, "nothing")), (3, Value.None));
Asset model = client.Nodes.Single(node => node.Name == "knight").Form.Model;
Until(() => client.GetAsset(model)?.Length > 1000);
Throws<StaleHandleException>(() => _ = ground.Position, "next Advance");

client.Input = new() { Forward = 1, Actions = client.GetAction("fire") };
client.Say("darn");
client.Send("echo", new Dictionary<Value, Value> { ["at"] = Vector3.UnitX, [1] = "ü" });
Until(() => client.OwnNode?.Position.Z < 18 && heard.ContainsKey("echo") && heard.ContainsKey("echoes") && client.GetHud(HudSlot.Right) == "echoed");
Equal((heard["chat"], heard["shot"], heard["echoes"]), ("Ådå: d**n", (me, (Value)7, (Value)"far"), ((NodeId?)null, (Value)1)));
var echo = ((Value)heard["echo"]!).Table!;
Equal((echo["at"], echo[1]), (Vector3.UnitX, "ü"));

own = client.OwnNode!.Value;
client.Dispose();
client.Dispose();
Throws<StaleHandleException>(() => _ = own.Name, "next Advance");
Throws<ObjectDisposedException>(() => client.Advance(), "Client");

void Until(Func<bool> holds, [System.Runtime.CompilerServices.CallerArgumentExpression(nameof(holds))] string what = "")
{
    for (int tries = 0; client.Advance() != ClientState.Playing || !holds(); tries++)
    {
        That(tries < 3000, $"{what} ({client.Status})");
        Thread.Sleep(10);
    }
}
