namespace Orrery;

/// <summary>Checks the arrays whose length C takes on trust.</summary>
internal static class Lengths
{
    public static void Exactly(int length, double expected, string what)
    {
        if (length != expected)
            throw new ArgumentException($"{what} has {length} elements, but the counts beside it ask for {expected}");
    }

    public static void AtMost(int length, int limit, string what)
    {
        if (length > limit)
            throw new ArgumentException($"{what} has {length} elements, and may have {limit}");
    }
}
