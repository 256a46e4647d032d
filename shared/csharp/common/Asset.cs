using System.Buffers.Binary;

namespace Orrery;

/// <summary>Names a baked model or a geometry by the hash of its bytes. The default is none.</summary>
[StructLayout(LayoutKind.Sequential, Pack = 1)]
public readonly record struct Asset
{
    internal Asset(ulong first, ulong second) => (First, Second) = (first, second);

    internal ulong First { get; }

    internal ulong Second { get; }

    public override string ToString() => $"{BinaryPrimitives.ReverseEndianness(First):x16}{BinaryPrimitives.ReverseEndianness(Second):x16}";
}
