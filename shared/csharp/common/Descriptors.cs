// What the generated structs have besides their fields.
namespace Orrery;

public partial record struct Pose
{
    public Pose(Vector3 position) : this(position, Quaternion.Identity) { }

    public Pose(Vector3 position, Quaternion rotation) => (Position, Rotation) = (position, rotation);
}

public partial record struct Shape
{
    public static Shape Sphere(float radius) => new() { Kind = ShapeKind.Sphere, Radius = radius };

    /// <summary>A box of these full sizes.</summary>
    public static Shape Box(float x, float y, float z) => new() { Kind = ShapeKind.Box, Size = new(x, y, z) };

    /// <summary>Along y, with this length between the centres of its caps.</summary>
    public static Shape Capsule(float radius, float length) => new() { Kind = ShapeKind.Capsule, Radius = radius, Length = length };

    public static Shape Cylinder(float radius, float length) => new() { Kind = ShapeKind.Cylinder, Radius = radius, Length = length };

    /// <summary>The same shape, centred elsewhere.</summary>
    public readonly Shape At(Vector3 position) => this with { Offset = Offset with { Position = position } };
}

internal partial struct orr_optional
{
    internal static orr_optional From(float? value) => new() { value = value ?? 0, set = (byte)(value.HasValue ? 1 : 0) };

    internal readonly float? ToApi() => set != 0 ? value : null;
}
