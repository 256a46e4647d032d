using static Orrery.Generator.TypeMap;

namespace Orrery.Generator;

/// <summary>Writes the enums and structs that one end uses.</summary>
internal sealed class TypeWriter(TypeMap types, Code code)
{
    // Arrays whose length is no `…_count` member. C would read past one that is shorter.
    private static readonly Dictionary<string, string> Lengths = new()
    {
        ["orr_geometry_desc.indices"] = "3.0 * value.TriangleCount + 3.0 * value.GhostCount",
        ["orr_geometry_desc.heights"] = "1.0 * value.Columns * value.Rows",
        ["orr_brush.image"] = "1.0 * value.ImageSide * value.ImageSide",
    };

    public void Write(Headers headers)
    {
        foreach (Definition each in headers.Definitions.Values.Where(each => types.Read.Contains(each.Name) || types.Written.Contains(each.Name)))
        {
            if (each.IsEnum)
                WriteEnum(each);
            else
                WriteBlittable(each);
            if (types.HasRecord(each.Name))
                WriteRecord(each);
        }
    }

    private static string? CountOf(Definition owner, Member member) =>
        owner.Members.Find(each => each.Name == $"{member.Name}_count" || each.Name == $"{member.Name.TrimEnd('s')}_count")?.Name;

    private static bool IsArray(Definition owner, Member member) =>
        member.Type.Name != "char"
        && (member.Type.Length > 0 || CountOf(owner, member) != null || Lengths.ContainsKey($"{owner.Name}.{member.Name}"));

    // A handle is null for zero, but a hit always has a node.
    private static bool IsNeverNull(Definition owner, Member member) => member.Type.Length > 0 || owner.Name == "orr_hit";

    private static List<Member> WithoutCounts(Definition owner) =>
        owner.Members.FindAll(member => !owner.Members.Exists(array => CountOf(owner, array) == member.Name));

    private void WriteEnum(Definition definition)
    {
        var constants = definition.Members.FindAll(each => !each.Name.EndsWith("_COUNT", StringComparison.Ordinal));
        int prefix = constants.Min(each => each.Name.AsSpan().CommonPrefixLength(constants[0].Name));
        prefix = constants[0].Name.LastIndexOf('_', prefix - 1) + 1;
        code.Summary(definition.Comment);
        code.Block($"{Visibility(definition.Name)} enum {ApiName(definition.Name)}", () => constants.ForEach(each =>
        {
            code.Summary(each.Comment);
            code.Line($"{Pascal(each.Name[prefix..])} = {definition.Members.IndexOf(each)},");
        }));
    }

    private void WriteRecord(Definition owner)
    {
        code.Summary(owner.Comment);
        code.Block($"{Visibility(owner.Name)} partial record struct {ApiName(owner.Name)}",
            () => WithoutCounts(owner).ForEach(member => WriteProperty(owner, member)));
    }

    private void WriteProperty(Definition owner, Member member)
    {
        string type = IsNeverNull(owner, member) ? Api(member.Type).TrimEnd('?') : Api(member.Type), accessors = "get; set;";
        if (IsArray(owner, member) || member.Type.Length > 0)
        {
            (type, string empty) = member.Type.Name == "char" ? ("string", "\"\"") : ($"{ApiName(member.Type.Name)}[]", "[]");
            code.Line($"private {type}? _{member.Name};");
            accessors = $"readonly get => _{member.Name} ?? {empty}; set => _{member.Name} = value;";
        }
        code.Summary(member.Comment);
        code.Line($"public {type} {Pascal(member.Name)} {{ {accessors} }}");
    }

    private void WriteBlittable(Definition owner) => code.Block($"internal unsafe partial struct {owner.Name}", () =>
    {
        owner.Members.ForEach(member => WriteField(owner, member));
        if (types.HasRecord(owner.Name) && types.Written.Contains(owner.Name))
            WriteFrom(owner);
        if (types.HasRecord(owner.Name) && types.Read.Contains(owner.Name))
            WriteToApi(owner);
    });

    private void WriteField(Definition owner, Member member)
    {
        string type = types.Blittable(member.Type);
        if (member.InUnion)
        {
            if (member == owner.Members.Find(each => each.InUnion))
                WriteUnion(owner.Members.FindAll(each => each.InUnion));
        }
        else if (member.Type is { Name: "char", Length: > 0 })
        {
            code.Line($"internal fixed byte {member.Name}[{member.Type.Length}];");
        }
        else if (member.Type.Length > 0)
        {
            string elements = string.Join(", ", Enumerable.Range(0, member.Type.Length).Select(i => $"e{i}"));
            code.Line($"internal struct {member.Name}_array {{ internal {type} {elements}; }}");
            code.Line($"internal {member.Name}_array {member.Name};");
        }
        else
        {
            code.Line($"internal {type} @{member.Name};");
        }
    }

    private void WriteUnion(List<Member> members)
    {
        code.Line("internal Union union;");
        code.Line("[StructLayout(LayoutKind.Explicit)]");
        code.Block("internal struct Union",
            () => members.ForEach(each => code.Line($"[FieldOffset(0)] internal {types.Blittable(each.Type)} {each.Name};")));
    }

    private void WriteFrom(Definition owner) => code.Block($"internal static {owner.Name} From(in {ApiName(owner.Name)} value)", () =>
    {
        code.Line($"{owner.Name} raw = default;");
        foreach (Member member in WithoutCounts(owner))
        {
            string source = $"value.{Pascal(member.Name)}";
            if (IsArray(owner, member))
                WriteArrayToC(owner, member, source);
            else
                code.Line($"raw.{member.Name} = {types.ToC(member.Type, source)};");
        }
        code.Line("return raw;");
    });

    private void WriteArrayToC(Definition owner, Member member, string source)
    {
        CType element = new(member.Type.Name);
        string target = $"raw.{member.Name}", what = $"\"{ApiName(owner.Name)}.{Pascal(member.Name)}\"";
        if (Lengths.TryGetValue($"{owner.Name}.{member.Name}", out string? expected))
            code.Line($"Lengths.Exactly({source}.Length, {expected}, {what});");
        if (member.Type.Length > 0)
        {
            code.Line($"Lengths.AtMost({source}.Length, {member.Type.Length}, {what});");
            target = $"(&{target}.e0)";
        }
        else
        {
            code.Line($"{target} = Scratch.Allocate<{types.Blittable(element)}>({source}.Length);");
        }
        code.Line($"for (int i = 0; i < {source}.Length; i++) {target}[i] = {types.ToC(element, $"{source}[i]")};");
        if (CountOf(owner, member) is string count)
            code.Line($"raw.{count} = (uint){source}.Length;");
    }

    private void WriteToApi(Definition owner) => code.Block($"internal {ApiName(owner.Name)} ToApi()", () =>
    {
        code.Line($"{ApiName(owner.Name)} value = default;");
        code.Block($"fixed ({owner.Name}* raw = &this)", () => WithoutCounts(owner).ForEach(member => WriteMemberFromC(owner, member)));
        code.Line("return value;");
    });

    private void WriteMemberFromC(Definition owner, Member member)
    {
        string source = $"raw->{member.Name}", target = $"value.{Pascal(member.Name)}";
        if (!IsArray(owner, member))
        {
            code.Line($"{target} = {types.FromC(member.Type, source)}{(IsNeverNull(owner, member) ? "!" : "")};");
            return;
        }
        string length = CountOf(owner, member) is string count ? $"raw->{count}" : $"{member.Type.Length}";
        source = member.Type.Length > 0 ? $"(&{source}.e0)" : source;
        code.Line($"{target} = new {ApiName(member.Type.Name)}[{length}];");
        code.Line($"for (int i = 0; i < {target}.Length; i++) {target}[i] = {types.FromC(new(member.Type.Name), $"{source}[i]")};");
    }
}
