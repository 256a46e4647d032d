// What events give. Their nodes may have been destroyed since they happened.
namespace Orrery;

/// <summary>A client can send any message at any time, so check it.</summary>
public readonly record struct Message(Player Player, string Name, Value Value);

/// <summary>Player steers Other, if anyone does. The shapes are indices in the nodes' forms.</summary>
public readonly record struct SensorTouch(Node Sensor, Node Other, Player? Player, uint Shape, uint OtherShape);

/// <summary>The normal points from Node to Other, and the impulse is in N·s.</summary>
public readonly record struct Contact(Node Node, Node Other, Vector3 Point, Vector3 Normal, float Impulse, uint Shape, uint OtherShape);

/// <summary>The joint has gone. A null node is the world itself.</summary>
public readonly record struct BrokenJoint(Joint Joint, string Name, Node? A, Node? B);

public readonly record struct Cue(Player Player, string Name, IReadOnlyList<Value> Values);
