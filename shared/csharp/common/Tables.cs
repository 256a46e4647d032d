namespace Orrery;

/// <summary>A message's table, as docs/internals/protocol.md lays it out. C checks it in both directions.</summary>
internal static unsafe class Tables
{
    private const int MaxDepth = 16;
    private const double LargestExact = 1L << 53;

    private enum Tag : byte { End, False, True, Integer, Number, Text, Table, Vector, Rotation, Node, Player }

    /// <summary>The result is in <see cref="Scratch"/>.</summary>
    public static orr_value_table Encode(Dictionary<Value, Value> table)
    {
        using var stream = new MemoryStream();
        using var writer = new BinaryWriter(stream, Utf8.Strict);
        WriteTable(writer, table, depth: 1);
        int size = (int)stream.Length;
        byte* bytes = Scratch.Allocate<byte>(size);
        stream.GetBuffer().AsSpan(0, size).CopyTo(new(bytes, size));
        return new() { bytes = bytes, size = (uint)size };
    }

    public static Dictionary<Value, Value> Decode(orr_value_table table)
    {
        using var reader = new BinaryReader(new UnmanagedMemoryStream(table.bytes, table.size));
        return ReadTable(reader);
    }

    private static void WriteTable(BinaryWriter writer, Dictionary<Value, Value> table, int depth)
    {
        if (depth > MaxDepth)
            throw new ArgumentException($"tables nest more than {MaxDepth} deep, or one holds itself");
        foreach ((Value key, Value value) in table.Where(pair => pair.Value != Value.None))
        {
            Write(writer, key, depth);
            Write(writer, value, depth);
        }
        writer.Write((byte)Tag.End);
    }

    private static void Write(BinaryWriter writer, Value value, int depth)
    {
        if (value.Boolean is bool boolean)
            Start(boolean ? Tag.True : Tag.False);
        else if (value.Number is double whole && whole == Math.Floor(whole) && Math.Abs(whole) <= LargestExact)
            WriteVarint(Start(Tag.Integer), (ulong)(((long)whole << 1) ^ ((long)whole >> 63)));
        else if (value.Number is double number)
            Start(Tag.Number).Write(number);
        else if (value.Text is string text)
            Start(Tag.Text).Write(text);
        else if (value.Table is { } table)
            WriteTable(Start(Tag.Table), table, depth + 1);
        else if (value.Vector is Vector3 vector)
            Start(Tag.Vector).Write(new ReadOnlySpan<byte>(&vector, sizeof(Vector3)));
        else if (value.Rotation is Quaternion rotation)
            Start(Tag.Rotation).Write(new ReadOnlySpan<byte>(&rotation, sizeof(Quaternion)));
        else if (value.Node is Node node)
            WriteVarint(Start(Tag.Node), node.Id);
        else if (value.Player is Player player)
            WriteVarint(Start(Tag.Player), player.Id);
        else
            throw new ArgumentException("a table's key cannot be Value.None");

        BinaryWriter Start(Tag tag)
        {
            writer.Write((byte)tag);
            return writer;
        }
    }

    private static void WriteVarint(BinaryWriter writer, ulong number)
    {
        for (; number >= 0x80; number >>= 7)
            writer.Write((byte)(number | 0x80));
        writer.Write((byte)number);
    }

    private static Dictionary<Value, Value> ReadTable(BinaryReader reader)
    {
        Dictionary<Value, Value> table = [];
        for (Value key; (key = Read(reader)) != Value.None;)
            table[key] = Read(reader);
        return table;
    }

    private static Value Read(BinaryReader reader) => (Tag)reader.ReadByte() switch
    {
        Tag.False => false,
        Tag.True => true,
        Tag.Integer => Unzigzag(ReadVarint(reader)),
        Tag.Number => reader.ReadDouble(),
        Tag.Text => reader.ReadString(),
        Tag.Table => ReadTable(reader),
        Tag.Vector => ReadVector(reader),
        Tag.Rotation => new Quaternion(ReadVector(reader), reader.ReadSingle()),
        Tag.Node => new Node(ReadVarint(reader)),
        Tag.Player => new Player(ReadVarint(reader)),
        _ => Value.None,
    };

    private static Vector3 ReadVector(BinaryReader reader) => new(reader.ReadSingle(), reader.ReadSingle(), reader.ReadSingle());

    private static double Unzigzag(ulong bits) => (long)(bits >> 1) ^ -(long)(bits & 1);

    private static ulong ReadVarint(BinaryReader reader)
    {
        byte first = reader.ReadByte();
        return first < 0x80 ? first : (first & 0x7fu) | (ReadVarint(reader) << 7);
    }
}
