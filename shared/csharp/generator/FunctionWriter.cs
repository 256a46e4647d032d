using static Orrery.Generator.TypeMap;

namespace Orrery.Generator;

/// <summary>
/// Writes `Imports`, which are C's functions as they are, and `Calls`, which take the API's types.
/// On the daemon a call also finds the world, and throws where C would fail.
/// </summary>
internal sealed class FunctionWriter(TypeMap types, Code code, bool isDaemon)
{
    public void Write(Headers headers, List<Function> functions)
    {
        code.Block("internal static unsafe class Imports", () => functions.ForEach(each => WriteImport(each, headers.Expand(each.Name))));
        code.Line(isDaemon ? "[System.Diagnostics.StackTraceHidden]" : "");
        code.Block("internal static unsafe class Calls", () => functions.ForEach(each => WriteCall(headers, each)));
    }

    private static bool IsRaw(Member parameter) => IsUnconverted(parameter.Type) || parameter.Type.Name == "orr_client";

    // The handles among a function's arguments, and in the structs that it is given.
    private static IEnumerable<string> StaleTests(Headers headers, Member parameter)
    {
        if (IsHandle(parameter.Type))
            return [$"{parameter.Name} is {{ Exists: false }}"];
        var members = IsRaw(parameter) ? null : headers.Definitions.GetValueOrDefault(parameter.Type.Name)?.Members;
        return from member in members ?? []
               where IsHandle(member.Type)
               select $"{parameter.Name} is {{ {Pascal(member.Name)}.Exists: false }}";
    }

    private void WriteImport(Function function, string symbol)
    {
        string parameters = string.Join(", ", function.Parameters.Select(each => $"{types.Blittable(each.Type)} {each.Name}"));
        code.Line($"[DllImport(\"{(isDaemon ? "orreryd" : "liborrery-client")}\", EntryPoint = \"{symbol}\", CallingConvention = CallingConvention.Cdecl)]");
        code.Line($"internal static extern {types.Blittable(function.Result)} {function.Name}({parameters});");
    }

    private void WriteCall(Headers headers, Function function)
    {
        Member[] given = isDaemon ? function.Parameters[1..] : function.Parameters;
        string parameters = string.Join(", ", given.Select(each => $"{(IsRaw(each) ? types.Blittable(each.Type) : Api(each.Type))} {each.Name}"));
        // A struct that is returned by pointer is left there, since a caller often wants one field.
        bool returnsRaw = function.Result is { Pointers: > 0, Name: not "char" };
        code.Block($"internal static {(returnsRaw ? types.Blittable(function.Result) : Api(function.Result))} {function.Name}({parameters})", () =>
        {
            code.Line(isDaemon ? $"var call = Call.To{(function.Parameters[0].Type.IsConst ? "Read" : "Change")}();" : "Scratch.Reset();");
            foreach (Member each in given)
                code.Line($"{types.Blittable(each.Type)} {each.Name}_c = {(IsRaw(each) ? each.Name : types.ToC(each.Type, each.Name))};");
            string arguments = string.Join(", ", function.Parameters.Select(each => given.Contains(each) ? $"{each.Name}_c" : "call.World"));
            string invocation = $"Imports.{function.Name}({arguments});";
            if (function.Result is { Name: "void", Pointers: 0 })
            {
                code.Line(invocation);
                return;
            }
            code.Line($"{types.Blittable(function.Result)} result;");
            if (isDaemon)
                WriteChecked(invocation, given.SelectMany(each => StaleTests(headers, each)));
            else
                code.Line($"result = {invocation}");
            code.Line($"return {(returnsRaw ? "result" : types.FromC(function.Result, "result"))};");
        });
    }

    private void WriteChecked(string invocation, IEnumerable<string> staleTests)
    {
        code.Line($"do result = {invocation} while (call.MustRepeat());");
        code.Line($"if (call.Failure is string failure) throw Call.Exception(failure, {string.Join(" || ", staleTests.DefaultIfEmpty("false"))});");
    }
}
