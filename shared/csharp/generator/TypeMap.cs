namespace Orrery.Generator;

/// <summary>What each C type is in C#, both as C lays it out and in the API, and how to convert it.</summary>
internal sealed class TypeMap
{
    // These are the same in a blittable struct and in the API.
    private static readonly Dictionary<string, string> Plain = new()
    {
        ["void"] = "void",
        ["char"] = "byte",
        ["int"] = "int",
        ["float"] = "float",
        ["double"] = "double",
        ["uint8_t"] = "byte",
        ["uint16_t"] = "ushort",
        ["uint32_t"] = "uint",
        ["uint64_t"] = "ulong",
        ["int64_t"] = "long",
        ["size_t"] = "nuint",
        ["orr_vec3"] = "Vector3",
        ["orr_quat"] = "Quaternion",
        ["orr_asset"] = "Asset",
    };

    private static readonly Dictionary<string, string> Renamed = new()
    {
        ["bool"] = "bool",
        ["orr_optional"] = "float?",
        ["orr_node"] = "Node?",
        ["orr_joint"] = "Joint?",
        ["orr_player"] = "Player?",
        ["orr_action"] = "InputAction",
        ["orr_input"] = "PlayerInput",
        ["orr_score"] = "BoardEntry",
        ["orr_shape_desc"] = "Shape",
        ["orr_start"] = "StartReason",
    };

    // The API's form of these, with the conversions, is written by hand.
    private static readonly string[] HandWritten = ["orr_value", "orr_optional", "orr_node", "orr_joint", "orr_player"];

    private static readonly string[] OnlyBlittable =
    [
        "orr_bridge",
        "orr_module",
        "orr_event",
        "orr_call",
        "orr_command_desc",
        "orr_variable_desc",
        "orr_value_table",
        "orr_identity",
        "orr_joint_info",
        "orr_client_node",
        "orr_client_event",
    ];

    private static readonly string[] Internal =
    [
        "orr_value_type",
        "orr_event_type",
        "orr_variable_type",
        "orr_client_event_type",
        "orr_store_verb",
        "orr_store_request",
        "orr_store_answer",
    ];

    private readonly Headers headers;

    public TypeMap(Headers headers, List<Function> functions, string[] alsoRead)
    {
        this.headers = headers;
        foreach (string name in alsoRead)
            Reach(new(name), Read);
        foreach (Function function in functions)
        {
            Reach(function.Result, Read);
            foreach (Member parameter in function.Parameters)
                Reach(parameter.Type, IsOutput(parameter.Type) ? Read : Written);
        }
    }

    /// <summary>The types that go from C# to C.</summary>
    public HashSet<string> Written { get; } = [];

    /// <summary>The types that go from C to C#.</summary>
    public HashSet<string> Read { get; } = [];

    public static string Pascal(string name) =>
        string.Concat(name.Split('_').SkipWhile("orr".Equals).Select(word => char.ToUpperInvariant(word[0]) + word[1..].ToLowerInvariant()));

    public static string Visibility(string name) => Internal.Contains(name) ? "internal" : "public";

    public static string ApiName(string name) => Plain.GetValueOrDefault(name) ?? Renamed.GetValueOrDefault(name) ?? Pascal(name);

    public static string Api(CType type) => type switch
    {
        { Name: "char" } => "string?",
        { Pointers: > 0 } => $"{ApiName(type.Name).TrimEnd('?')}?",
        _ => ApiName(type.Name),
    };

    public static bool IsHandle(CType type) => type is { Name: "orr_node" or "orr_joint" or "orr_player", Pointers: 0 };

    public static bool IsOutput(CType type) => type is { Pointers: > 0, IsConst: false };

    public static bool IsPlain(string name) => Plain.ContainsKey(name);

    /// <summary>Whether a parameter is given as C takes it.</summary>
    public static bool IsUnconverted(CType type) => IsOutput(type) || OnlyBlittable.Contains(type.Name);

    public bool HasRecord(string name) => IsConverted(name) && !HandWritten.Contains(name);

    public string Blittable(CType type)
    {
        if (type.Signature != null)
            return $"delegate* unmanaged<{string.Join(", ", type.Signature.Select(Blittable))}>";
        string name = headers.Definitions.GetValueOrDefault(type.Name) switch
        {
            _ when IsPlain(type.Name) => ApiName(type.Name),
            { IsEnum: true } => ApiName(type.Name),
            { IsEnum: false } => type.Name,
            _ when type.Name == "bool" => "byte",
            _ when type.Pointers > 0 => "void",
            _ => throw new InvalidDataException($"the C# generator does not know the type {type.Name}"),
        };
        return name + new string('*', type.Pointers);
    }

    public string ToC(CType type, string value) => type switch
    {
        { Name: "char" } => $"Utf8.Write({value})",
        { Pointers: > 0 } => $"{value}.HasValue ? Scratch.Copy({ToC(new(type.Name), $"{value}.GetValueOrDefault()")}) : null",
        { Name: "bool" } => $"(byte)({value} ? 1 : 0)",
        _ => IsConverted(type.Name) ? $"{type.Name}.From({value})" : value,
    };

    public string FromC(CType type, string value) => type switch
    {
        { Name: "char" } => $"Utf8.Read({value})",
        { Pointers: > 0 } => $"{value} == null ? null : {FromC(new(type.Name), $"(*{value})")}",
        { Name: "bool" } => $"{value} != 0",
        _ => IsConverted(type.Name) ? $"{value}.ToApi()" : value,
    };

    private bool IsConverted(string name) =>
        headers.Definitions.GetValueOrDefault(name) is { IsEnum: false } && !IsPlain(name) && !OnlyBlittable.Contains(name);

    private void Reach(CType type, HashSet<string> found)
    {
        foreach (CType part in type.Signature ?? [])
            Reach(part, found);
        if (!IsPlain(type.Name) && found.Add(type.Name) && headers.Definitions.TryGetValue(type.Name, out Definition? definition))
            definition.Members.ForEach(member => Reach(member.Type, found));
    }
}
