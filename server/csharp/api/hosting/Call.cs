using System.Diagnostics;

namespace Orrery;

/// <summary>One call of the C API: whether this thread may make it, and whether it failed.</summary>
[StackTraceHidden]
internal unsafe ref struct Call
{
    private readonly Host host;
    private readonly int attemptLimit;
    private ulong failures;
    private int attempts;

    private Call(Access needed)
    {
        (Host? running, Access access) = Host.Running;
        if (access < needed)
            throw Refusal(access);
        host = running!;
        attemptLimit = access == Access.Read ? host.Workers + 1 : 1;
        failures = CountFailures();
        Scratch.Reset();
    }

    public readonly void* World => host.Native->world;

    /// <summary>Why it failed, or null, once <see cref="MustRepeat"/> has said no.</summary>
    public string? Failure { get; private set; }

    public static Call ToRead() => new(Access.Read);

    public static Call ToChange() => new(Access.Change);

    public static InvalidOperationException Refusal(Access access) => new(access == Access.Read
        ? "UpdateSync runs on all workers at once, so it may only read the world; make the change in Update"
        : "the world is for hooks and event handlers: not a constructor, UpdateAsync or a thread of your own");

    public static OrreryException Exception(string message, bool isStale) =>
        isStale ? new StaleHandleException(message) : new OrreryException(message);

    // The world counts failures, but not whose they are, so in UpdateSync a read may see another
    // worker's. It is then repeated under a lock. Each other worker can fail once more before it
    // waits for that lock too, so a read that seems to fail as often as there are workers has failed.
    public bool MustRepeat()
    {
        bool seemsFailed = CountFailures() != failures;
        if (seemsFailed && ++attempts < attemptLimit)
        {
            if (attempts == 1)
                Monitor.Enter(host);
            failures = CountFailures();
            return true;
        }
        if (seemsFailed)
            Failure = Utf8.Read(Imports.orr_world_error(World));
        if (attempts > 0 && attemptLimit > 1)
            Monitor.Exit(host);
        return false;
    }

    private readonly ulong CountFailures() =>
        ((delegate* unmanaged[SuppressGCTransition]<void*, ulong>)host.Native->failure_count)(World);
}
