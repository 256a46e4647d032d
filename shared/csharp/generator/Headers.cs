using System.Globalization;
using System.Text.RegularExpressions;

namespace Orrery.Generator;

/// <summary>A C type. A pointer to a function has a signature: its parameters, then its result.</summary>
internal sealed record CType(string Name, int Pointers = 0, bool IsConst = false, int Length = 0, CType[]? Signature = null);

internal sealed record Member(string Name, CType Type, string Comment = "", bool InUnion = false);

/// <summary>A struct, or an enum whose members are its constants, counted from zero.</summary>
internal sealed record Definition(string Name, bool IsEnum, string Comment, List<Member> Members);

internal sealed record Function(string Name, CType Result, Member[] Parameters);

/// <summary>
/// The declarations of Orrery's headers. It reads only the C that they are written in, as
/// clang-format lays it out, and refuses anything else. That spares a game's build a C compiler.
/// </summary>
internal sealed class Headers
{
    private readonly HashSet<string> included = [];
    private readonly Dictionary<string, string> macros = [];
    private readonly Dictionary<string, CType> aliases = [];
    private Definition? open;
    private bool inUnion;

    public Dictionary<string, Definition> Definitions { get; } = [];

    /// <summary>All but the variadic ones, which C# cannot call.</summary>
    public List<Function> Functions { get; } = [];

    public static Headers Read(string includePath, string path)
    {
        var headers = new Headers();
        headers.ReadFile(includePath, path);
        return headers;
    }

    /// <summary>What a macro stands for, such as the later symbol of a released function.</summary>
    public string Expand(string name) => macros.GetValueOrDefault(name, name);

    private static string[]? Match(string text, string pattern) =>
        Regex.Match(text, $"^{pattern}$") is { Success: true } match
            ? [.. match.Groups.Values.Skip(1).Select(group => group.Value)]
            : null;

    private static InvalidDataException Unknown(string text) => new($"the C# generator cannot read \"{text}\"");

    private void ReadFile(string includePath, string path)
    {
        string statement = "", comment = "";
        foreach (string line in File.ReadAllText(path).ReplaceLineEndings("\n").Replace("\\\n", "").Split('\n'))
        {
            string[] parts = line.Split("//", 2, StringSplitOptions.TrimEntries);
            if (parts[0].StartsWith('#'))
            {
                ReadDirective(includePath, parts[0]);
                continue;
            }
            statement = $"{statement} {parts[0]}".Trim();
            comment = line.Length == 0 ? "" : $"{comment} {parts.ElementAtOrDefault(1)}".Trim();
            if (statement is [.., ';' or '{'] || (statement is [.., ','] && open is { IsEnum: true }))
            {
                ReadStatement(statement, comment);
                statement = comment = "";
            }
        }
    }

    private void ReadDirective(string includePath, string line)
    {
        if (Match(line, @"#include <(orrery/.+)>") is [var header] && included.Add(header))
            ReadFile(includePath, Path.Combine(includePath, header));
        else if (Match(line, @"#define (\w+) +(\w+)") is [var name, var value])
            macros[name] = value;
    }

    private void ReadStatement(string text, string comment)
    {
        if (open != null)
            ReadWithin(open, text, comment);
        else if (Match(text, @"(?:typedef )?(struct|enum) (\w+) \{") is [var kind, var name])
            Definitions[name] = open = new(name, kind == "enum", comment, []);
        else if (Match(text, @"typedef (.+?)(\w+)\((.+)\);") is [var result, var alias, var parameters])
            aliases[alias] = FunctionType(result, parameters);
        else if (Match(text, @"typedef (\w+) (\w+);") is [var plain, var synonym])
            aliases[synonym] = new(plain);
        else if (Match(text, @"ORR_API (.+?)(\w+)\((.+)\);") is [var returned, var function, var list])
            AddFunction(function, returned, list);
        else if (Match(text, @"typedef struct (\w+) \1;") == null)
            throw Unknown(text);
    }

    private void AddFunction(string name, string result, string parameters)
    {
        if (!parameters.EndsWith("...", StringComparison.Ordinal))
            Functions.Add(new(name, ReadType(result), ReadParameters(parameters)));
    }

    private void ReadWithin(Definition definition, string text, string comment)
    {
        if (text == "union {" || (inUnion && text == "};"))
            inUnion = !inUnion;
        else if (Match(text, @"\}( \w+)?;") != null)
            open = null;
        else if (definition.IsEnum)
            definition.Members.Add(new(Match(text, @"(\w+),")?[0] ?? throw Unknown(text), new("int"), comment));
        else
            definition.Members.AddRange(ReadFields(text).Select(field => field with { Comment = comment, InUnion = inUnion }));
    }

    private IEnumerable<Member> ReadFields(string text)
    {
        if (Match(text, @"(.+?)\(\*(\w+)\)\((.+)\);") is [var result, var name, var parameters])
            return [new(name, FunctionType(result, parameters))];
        string[] parts = Match(text, @"((?:const )?(?:struct )?\w+) (.+);") ?? throw Unknown(text);
        return parts[1].Split(", ").Select(declarator => ReadDeclaration($"{parts[0]} {declarator}"));
    }

    private CType FunctionType(string result, string parameters) =>
        new("void", Signature: [.. ReadParameters(parameters).Select(each => each.Type), ReadType(result)]);

    private Member[] ReadParameters(string text) => text == "void" ? [] : [.. text.Split(", ").Select(ReadDeclaration)];

    private Member ReadDeclaration(string text)
    {
        string[] parts = Match(text, @"(.+?)\b(\w+)(?:\[([\w +]+)\])?") ?? throw Unknown(text);
        int length = parts[2].Split(" + ", StringSplitOptions.RemoveEmptyEntries).Sum(Evaluate);
        return new(parts[1], ReadType(parts[0]) with { Length = length });
    }

    private int Evaluate(string term)
    {
        if (int.TryParse(Expand(term), CultureInfo.InvariantCulture, out int number))
            return number;
        int constant = Definitions.Values.Max(each => each.Members.FindIndex(member => member.Name == term));
        return constant >= 0 ? constant : throw Unknown(term);
    }

    private CType ReadType(string text)
    {
        string[] parts = Match(text, @"(const )?(?:struct )?(\w+) *(?:\*(?:const )?)*") ?? throw Unknown(text);
        CType type = aliases.GetValueOrDefault(parts[1], new(parts[1]));
        return type.Signature != null ? type : type with { Pointers = text.Count('*'.Equals), IsConst = parts[0].Length > 0 };
    }
}
