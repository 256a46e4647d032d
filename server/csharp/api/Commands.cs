using System.Runtime.CompilerServices;
using System.Text;

namespace Orrery;

/// <summary>The daemon's console. What logic adds goes when it is unloaded, so add it in Init.</summary>
public static unsafe class Commands
{
    /// <summary>
    /// The words must fit the usage, such as "PLAYER [REASON...]". The function is given them, and
    /// returns the answer. An exception fails the command.
    /// </summary>
    public static void Add(string name, string usage, string help, Func<string[], string> run)
    {
        _ = Call.ToChange();
        byte[] texts = Pinned([name, usage, help], out byte** each);
        orr_command_desc desc = new()
        {
            name = each[0],
            usage = each[1],
            help = each[2],
            run = &Bridge.RunCommand,
            context = Host.Active.Register(new ConsoleCommand(Host.Active, run)),
        };
        Calls.orr_command_add(&desc);
        GC.KeepAlive(texts);
    }

    /// <summary>A bool, int, float, enum or string that "NAME" shows and "NAME VALUE" sets. A number has no limits if both are zero.</summary>
    public static ConsoleVariable<T> AddVariable<T>(string name, string help, T value, double min = 0, double max = 0) where T : notnull
    {
        _ = Call.ToChange();
        var variable = new ConsoleVariable<T>(value);
        byte[] texts = Pinned([name, help], out byte** each);
        orr_variable_desc desc = variable.Describe() with
        {
            name = each[0],
            help = each[1],
            min = min,
            max = max,
            changed = &Bridge.ChangeVariable,
            context = Host.Active.Register(variable),
        };
        Calls.orr_variable_add(&desc);
        GC.KeepAlive(texts);
        return variable;
    }

    /// <summary>Queues a line, such as "load arena". Its answer goes to the log.</summary>
    public static void Run(string line) => Calls.orr_command_run(line);

    /// <summary>C's list of strings, ending with null, which lasts as long as the array that is returned.</summary>
    internal static byte[] Pinned(string[] texts, out byte** list)
    {
        int used = (texts.Length + 1) * sizeof(byte*);
        byte[] memory = GC.AllocateArray<byte>(used + texts.Sum(text => Utf8.Size(text) + 1), pinned: true);
        list = (byte**)Unsafe.AsPointer(ref memory[0]);
        for (int i = 0; i < texts.Length; i++)
        {
            list[i] = (byte*)list + used;
            used += Encoding.UTF8.GetBytes(texts[i], memory.AsSpan(used)) + 1;
        }
        return memory;
    }
}

[System.Diagnostics.StackTraceHidden]
internal sealed unsafe class ConsoleCommand(Host host, Func<string[], string> run)
{
    private string answer = "";

    public bool Run(orr_call* call)
    {
        Exception? failure = host.Run(Access.Change, &Answer, (this, (nint)call));
        if (failure != null)
            answer = ErrorLog.Describe(failure, briefly: true).Split('\n')[0];
        foreach (string line in string.IsNullOrEmpty(answer) ? [] : answer.Split('\n'))
        {
            fixed (byte* text = ErrorLog.Encode(line))
                host.Native->answer(call, text);
        }
        return failure == null;

        static void Answer(Host _, (ConsoleCommand Command, nint Call) given) => given.Command.Answer((orr_call*)given.Call);
    }

    private void Answer(orr_call* call)
    {
        string[] words = new string[call->argument_count];
        for (int i = 0; i < words.Length; i++)
            words[i] = Utf8.Read(call->arguments[i])!;
        answer = run(words);
    }
}
