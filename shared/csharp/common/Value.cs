using System.Globalization;

namespace Orrery;

/// <summary>
/// A property, a field of a player's state, or what a message carries. One of the members that read
/// it is not null, or none is for <see cref="None"/>.
/// </summary>
public readonly record struct Value
{
    private readonly Kind kind;
    private readonly double number;
    private readonly Quaternion floats;
    private readonly ulong id;
    private readonly object? reference;

    private Value(Kind kind, double number = 0, Quaternion floats = default, ulong id = 0, object? reference = null) =>
        (this.kind, this.number, this.floats, this.id, this.reference) = (kind, number, floats, id, reference);

    private enum Kind { None, Boolean, Number, Text, Vector, Node, Table, Rotation, Player }

    public static Value None => default;

    public bool? Boolean => kind == Kind.Boolean ? number != 0 : null;

    public double? Number => kind == Kind.Number ? number : null;

    public string? Text => reference as string;

    public Vector3? Vector => kind == Kind.Vector ? new(floats.X, floats.Y, floats.Z) : null;

    public Node? Node => kind == Kind.Node ? new orr_node { id = id }.ToApi() : null;

    /// <summary>A Lua table, which only a message can carry. A list has the keys 1, 2 and so on.</summary>
    public Dictionary<Value, Value>? Table => reference as Dictionary<Value, Value>;

    /// <summary>Only within a table.</summary>
    public Quaternion? Rotation => kind == Kind.Rotation ? floats : null;

    /// <summary>Only within a table.</summary>
    public Player? Player => kind == Kind.Player ? new orr_player { id = id }.ToApi() : null;

    public static implicit operator Value(bool value) => new(Kind.Boolean, value ? 1 : 0);

    public static implicit operator Value(double value) => new(Kind.Number, value);

    public static implicit operator Value(string? value) => value == null ? None : new(Kind.Text, reference: value);

    public static implicit operator Value(Vector3 value) => new(Kind.Vector, floats: new(value, 0));

    public static implicit operator Value(Node? value) => value is { Id: var id } ? new(Kind.Node, id: id) : None;

    public static implicit operator Value(Dictionary<Value, Value>? value) => value == null ? None : new(Kind.Table, reference: value);

    public static implicit operator Value(Quaternion value) => new(Kind.Rotation, floats: value);

    public static implicit operator Value(Player? value) => value is { Id: var id } ? new(Kind.Player, id: id) : None;

    public override string ToString() => Convert.ToString(
        Text ?? Boolean ?? Number ?? Vector ?? Node ?? Rotation ?? Player ?? (object)(Table == null ? "none" : "a table"),
        CultureInfo.InvariantCulture)!;
}

internal unsafe partial struct orr_value
{
    internal static orr_value From(in Value value) => value switch
    {
        { Boolean: bool boolean } => new() { type = ValueType.Bool, union = { boolean = (byte)(boolean ? 1 : 0) } },
        { Number: double number } => new() { type = ValueType.Number, union = { number = number } },
        { Text: string text } => new() { type = ValueType.Text, union = { text = Utf8.Write(text) } },
        { Vector: Vector3 vector } => new() { type = ValueType.Vector, union = { vector = vector } },
        { Node: Node node } => new() { type = ValueType.Node, union = { node = orr_node.From(node) } },
        { Table: { } table } => new() { type = ValueType.Table, union = { table = Tables.Encode(table) } },
        { Rotation: null, Player: null } => default,
        _ => throw new ArgumentException("a rotation or a player can be a value only within a table"),
    };

    internal static Value[] ToApi(orr_value* values, uint count)
    {
        Value[] converted = count == 0 ? [] : new Value[count];
        for (int i = 0; i < count; i++)
            converted[i] = values[i].ToApi();
        return converted;
    }

    internal readonly Value ToApi() => type switch
    {
        ValueType.Bool => union.boolean != 0,
        ValueType.Number => union.number,
        ValueType.Text => Utf8.Read(union.text),
        ValueType.Vector => union.vector,
        ValueType.Node => union.node.ToApi(),
        ValueType.Table => Tables.Decode(union.table),
        _ => Value.None,
    };
}
