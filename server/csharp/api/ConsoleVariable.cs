using System.Runtime.CompilerServices;

namespace Orrery;

/// <summary>What <see cref="Commands.AddVariable"/> gives.</summary>
public abstract class ConsoleVariable
{
    private protected ConsoleVariable() { }

    /// <summary>The console has set it.</summary>
    public event Action? Changed;

    internal Host Host { get; } = Host.Active;

    internal void RaiseChanged() => Changed?.Invoke();
}

/// <inheritdoc/>
public sealed unsafe class ConsoleVariable<T> : ConsoleVariable where T : notnull
{
    private const int Size = 1025; // of text: a console line, and its zero

    private readonly byte[] memory = GC.AllocateArray<byte>(Size, pinned: true);
    private readonly T[] choices = typeof(T).IsEnum ? (T[])Enum.GetValues(typeof(T)) : [];
    private readonly VariableType type;
    private byte[]? choiceNames;

    internal ConsoleVariable(T value)
    {
        type = value switch
        {
            bool => VariableType.Bool,
            int => VariableType.Int,
            float => VariableType.Float,
            Enum => VariableType.Choice,
            string => VariableType.Text,
            _ => throw new ArgumentException($"a console variable is a bool, int, float, enum or string, not a {typeof(T).Name}"),
        };
        Value = value;
    }

    public T Value
    {
        get => type switch
        {
            VariableType.Choice => choices[*(int*)Address],
            VariableType.Text => (T)(object)Utf8.Read(Address)!,
            _ => Unsafe.Read<T>(Address),
        };
        set
        {
            if (type == VariableType.Choice)
            {
                int index = Array.IndexOf(choices, value);
                *(int*)Address = index >= 0 ? index : throw new ArgumentException($"{value} is not a {typeof(T).Name}");
            }
            else if (type == VariableType.Text)
            {
                string text = (string)(object)value;
                Lengths.AtMost(Utf8.Size(text), Size - 1, "a variable's UTF-8");
                memory[Utf8.Strict.GetBytes(text, memory)] = 0;
            }
            else
            {
                Unsafe.Write(Address, value);
            }
        }
    }

    private byte* Address => (byte*)Unsafe.AsPointer(ref memory[0]);

    internal orr_variable_desc Describe()
    {
        choiceNames = Commands.Pinned(Array.ConvertAll(choices, choice => choice.ToString()!), out byte** names);
        return new() { type = type, value = Address, size = Size, choices = names };
    }
}
