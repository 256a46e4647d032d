using System.Runtime.CompilerServices;

namespace Orrery.Tests;

internal static class Expect
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "") => Equal(holds, true, what);

    public static void Equal<T>(T actual, T expected, [CallerArgumentExpression(nameof(actual))] string what = "")
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
            throw new InvalidProgramException($"{what} is {actual}, not {expected}");
    }

    public static void Throws<T>(Action action, string words, [CallerArgumentExpression(nameof(action))] string what = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.GetType() == typeof(T) && exception.Message.Contains(words))
        {
            return;
        }
        throw new InvalidProgramException($"{what} did not throw");
    }
}
