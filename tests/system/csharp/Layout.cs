using System.Reflection;
using System.Runtime.InteropServices;

namespace Orrery.Tests;

internal static class Layout
{
    /// <summary>Binds every import, and writes C that compiles only if each struct is laid out as it is here.</summary>
    public static void Write(string path)
    {
        Assembly api = typeof(Value).Assembly;
        Marshal.PrelinkAll(api.GetType("Orrery.Imports", throwOnError: true)!);
        var lines = from type in api.GetTypes()
                    where !type.IsNested && type.Name.StartsWith("orr_", StringComparison.Ordinal)
                    from fact in Fields(type).Select(field => Offset(type, field)).Append($"sizeof({type.Name}) == {Marshal.SizeOf(type)}")
                    select $"_Static_assert({fact}, \"{fact}\");";
        File.WriteAllLines(path, lines);
    }

    private static FieldInfo[] Fields(Type type) => type.GetFields(BindingFlags.Instance | BindingFlags.NonPublic);

    private static string Offset(Type type, FieldInfo field) =>
        $"offsetof({type.Name}, {(field.Name == "union" ? Fields(field.FieldType)[0] : field).Name}) == {Marshal.OffsetOf(type, field.Name)}";
}
