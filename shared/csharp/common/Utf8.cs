using System.Text;

namespace Orrery;

/// <summary>Text to and from C.</summary>
internal static unsafe class Utf8
{
    private const int LongestCached = 128;
    private const int Ways = 4;

    // Names come back in every frame, so recent ones are kept. Threads may race for a slot.
    private static readonly string?[] Recent = new string?[16384];
    private static uint evictions;

    /// <summary>Refuses half of a surrogate pair, which the usual encoding would replace.</summary>
    public static Encoding Strict { get; } = new UTF8Encoding(false, throwOnInvalidBytes: true);

    public static int Size(string text) =>
        text.Contains('\0') ? throw new ArgumentException("text cannot hold the character U+0000") : Strict.GetByteCount(text);

    /// <summary>The result is in <see cref="Scratch"/>.</summary>
    public static byte* Write(string? text)
    {
        if (text == null)
            return null;
        int size = Size(text);
        byte* bytes = Scratch.Allocate<byte>(size + 1);
        bytes[Strict.GetBytes(text, new Span<byte>(bytes, size))] = 0;
        return bytes;
    }

    public static string? Read(byte* text)
    {
        if (text == null)
            return null;
        int size = 0;
        uint hash = 2166136261; // FNV-1a
        for (; text[size] != 0; size++)
            hash = (hash ^ text[size]) * 16777619;
        if (size > LongestCached)
            return Encoding.UTF8.GetString(text, size);
        Span<char> decoded = stackalloc char[LongestCached];
        decoded = decoded[..Encoding.UTF8.GetChars(new ReadOnlySpan<byte>(text, size), decoded)];
        Span<string?> slots = Recent.AsSpan((int)(hash % (Recent.Length / Ways)) * Ways, Ways);
        foreach (string? known in slots)
        {
            if (known != null && decoded.SequenceEqual(known.AsSpan()))
                return known;
        }
        return slots[(int)(evictions++ % Ways)] = decoded.ToString();
    }
}
