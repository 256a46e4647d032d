using System.Collections.Concurrent;
using System.Diagnostics;
using System.Reflection;

namespace Orrery;

/// <summary>What a thread may do to the world.</summary>
internal enum Access { None, Read, Change }

/// <summary>One loaded assembly and its logic. An await in a main-thread hook comes back through it.</summary>
[StackTraceHidden]
internal sealed unsafe class Host(orr_bridge* bridge) : SynchronizationContext
{
    [ThreadStatic]
    private static (Host? Host, Access Access) running;

    private readonly ConcurrentQueue<(SendOrPostCallback Callback, object? State)> posted = new();
    private readonly List<GCHandle> registered = [];
    private GameContext? context;
    private bool hasStarted;

    public static (Host? Host, Access Access) Running => running;

    /// <summary>The host of the hook that this thread is in.</summary>
    public static Host Active => running.Host ?? throw Call.Refusal(Access.None);

    public orr_bridge* Native { get; } = bridge;

    public Logic Logic { get; private set; } = null!;

    public ErrorLog Log { get; } = new(bridge);

    public Json Json { get; } = new();

    public StoreRequests Requests { get; private set; } = new();

    /// <summary>How many threads run UpdateSync.</summary>
    public int Workers { get; set; }

    public Type Load()
    {
        context = new(Path.GetFullPath(Utf8.Read(Native->path)!));
        Type type = context.LoadLogic(Native);
        Create(type);
        return type;
    }

    public void Unload()
    {
        Log.Close();
        registered.ForEach(handle => handle.Free());
        try
        {
            context?.Unload();
        }
        catch (Exception)
        {
            // It is from a game's handler of Unloading, and the log may have gone.
        }
    }

    // Logic starts again when its replacement's Init fails. A new object then keeps handlers from
    // being added twice, and makes that a reload like any other.
    public void Start(StartReason reason)
    {
        if (hasStarted)
        {
            ReadOnlySpan<byte> saved = Save();
            Create(Logic.GetType());
            Restore(saved);
            Requests = new();
        }
        hasStarted = true;
        Logic.Init(reason);
    }

    /// <summary>Good until the next call.</summary>
    public ReadOnlySpan<byte> Save() => Logic.Save(Json);

    public void Restore(ReadOnlySpan<byte> saved) => Logic.Restore(Json, saved);

    /// <summary>A pointer by which C can name an object until the logic is unloaded.</summary>
    public void* Register(object target)
    {
        registered.Add(GCHandle.Alloc(target));
        return (void*)GCHandle.ToIntPtr(registered[^1]);
    }

    /// <summary>Runs the game's code, and logs and returns what it throws.</summary>
    public Exception? Run<T>(Access access, delegate*<Host, T, void> hook, T argument)
    {
        var outer = running;
        SynchronizationContext? outerContext = Current;
        running = (this, access);
        // The main thread waits for the others, so one that blocked on a task would wait for ever.
        SetSynchronizationContext(access == Access.Change ? this : null);
        try
        {
            hook(this, argument);
            return null;
        }
        catch (Exception exception)
        {
            Log.Report(exception);
            return exception;
        }
        finally
        {
            running = outer;
            SetSynchronizationContext(outerContext);
        }
    }

    /// <summary>Goes on with each await that has ended. What those post waits for the next frame.</summary>
    public void Resume()
    {
        if (Requests.AreWaiting)
            Run(Access.Change, &Answer, Requests);
        for (int count = posted.IsEmpty ? 0 : posted.Count; count > 0 && posted.TryDequeue(out var next); count--)
            Run(Access.Change, &Continue, next);

        static void Answer(Host _, StoreRequests requests) => requests.TakeAnswers();
        static void Continue(Host _, (SendOrPostCallback Callback, object? State) next) => next.Callback(next.State);
    }

    public override void Post(SendOrPostCallback d, object? state) => posted.Enqueue((d, state));

    public override SynchronizationContext CreateCopy() => this;

    private void Create(Type type)
    {
        var outer = running;
        running = (this, Access.None);
        try
        {
            const BindingFlags Flags = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DoNotWrapExceptions;
            Logic = (Logic)Activator.CreateInstance(type, Flags, null, null, null)!;
        }
        finally
        {
            running = outer;
        }
    }
}
