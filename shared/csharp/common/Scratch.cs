namespace Orrery;

/// <summary>A thread's native memory for the arguments of one call, which C copies.</summary>
internal sealed unsafe class Scratch
{
    private const int Capacity = 32 << 10;

    [ThreadStatic]
    private static Scratch? current;

    private readonly IntPtr block = Marshal.AllocHGlobal(Capacity);
    private readonly Stack<IntPtr> overflow = new();
    private long used;

    ~Scratch()
    {
        Clear();
        Marshal.FreeHGlobal(block);
    }

    public static void Reset() => current?.Clear();

    /// <summary>Gives null for a count of zero.</summary>
    public static T* Allocate<T>(int count) where T : unmanaged =>
        count == 0 ? null : (T*)(current ??= new()).Take(((long)count * sizeof(T) + 15) & ~15L);

    public static T* Copy<T>(T value) where T : unmanaged
    {
        T* copy = Allocate<T>(1);
        *copy = value;
        return copy;
    }

    private byte* Take(long size)
    {
        if (used + size > Capacity)
        {
            overflow.Push(Marshal.AllocHGlobal(checked((IntPtr)size)));
            return (byte*)overflow.Peek();
        }
        used += size;
        return (byte*)block + used - size;
    }

    private void Clear()
    {
        used = 0;
        while (overflow.Count > 0)
            Marshal.FreeHGlobal(overflow.Pop());
    }
}
