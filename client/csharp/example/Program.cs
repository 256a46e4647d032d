// Joins a world, rolls five metres forward and says so: dotnet run -- HOST[:PORT]
using System.Numerics;
using Orrery;

if (args is not [string address])
{
    Console.Error.WriteLine("Usage: dotnet run -- HOST[:PORT]");
    return 2;
}

const string Boast = "I rolled five metres";
Vector3? start = null;
bool hasSaid = false, wasHeard = false;

using var client = new Client();
client.WorldBegan += name => Console.WriteLine($"Joined {name}");
client.Chat += (_, speaker, line) =>
{
    Console.WriteLine($"{speaker}: {line}");
    wasHeard |= line == Boast;
};
client.Connect(address, new() { Name = "csharp" });

while (!wasHeard && client.Advance() != ClientState.Closed)
{
    if (client.OwnNode is ClientNode own && !hasSaid)
    {
        start ??= own.Position;
        hasSaid = Vector3.Distance(start.Value, own.Position) > 5;
        client.Input = new() { Forward = hasSaid ? 0 : 1 };
        if (hasSaid)
            client.Say(Boast);
    }
    Thread.Sleep(10);
}

Console.WriteLine(wasHeard ? $"{client.Nodes.Count} nodes are in view" : client.Status);
return wasHeard ? 0 : 1;
