using System.Diagnostics;
using System.Reflection;

namespace Orrery;

/// <summary>The functions that the daemon calls. No exception may leave one: it would end the process.</summary>
[StackTraceHidden]
internal static unsafe class Bridge
{
    static Bridge() => NativeLibrary.SetDllImportResolver(typeof(Bridge).Assembly, (_, _, _) => NativeLibrary.GetMainProgramHandle());

    [UnmanagedCallersOnly]
    public static byte Load(orr_bridge* bridge, void* error)
    {
        try
        {
            var host = new Host(bridge);
            bridge->managed = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(host));
            bridge->unload = &Unload;
            bridge->save = &Save;
            bridge->restore = &Restore;
            SetHooks(bridge->hooks, host.Load());
            return 1;
        }
        catch (Exception exception)
        {
            return Fail(bridge, error, "", exception);
        }
    }

    [UnmanagedCallersOnly]
    public static byte RunCommand(orr_call* call, void* context) =>
        (byte)(Registered<ConsoleCommand>(context).Run(call) ? 1 : 0);

    [UnmanagedCallersOnly]
    public static void ChangeVariable(void* world, void* context)
    {
        ConsoleVariable variable = Registered<ConsoleVariable>(context);
        variable.Host.Run(Access.Change, &RaiseChanged, variable);

        static void RaiseChanged(Host _, ConsoleVariable variable) => variable.RaiseChanged();
    }

    // A hook that the logic lacks stays null, so that the daemon starts no thread for it.
    private static void SetHooks(orr_module* hooks, Type logic)
    {
        hooks->init = &Init;
        hooks->update = &Update;
        hooks->@event = &Event;
        hooks->shutdown = &Shutdown;
        hooks->update_async = Has(nameof(Logic.UpdateAsync), isThreaded: true) ? &UpdateAsync : null;
        hooks->update_sync = Has(nameof(Logic.UpdateSync), isThreaded: true) ? &UpdateSync : null;
        hooks->post_update = Has(nameof(Logic.PostUpdate)) ? &PostUpdate : null;
        hooks->update_physics = Has(nameof(Logic.UpdatePhysics)) ? &UpdatePhysics : null;
        hooks->swap = Has(nameof(Logic.Swap)) ? &Swap : null;

        bool Has(string name, bool isThreaded = false)
        {
            MethodInfo? hook = Array.Find(logic.GetMethods(BindingFlags.Instance | BindingFlags.NonPublic), each =>
                each.Name == name && each.DeclaringType != typeof(Logic) && each.GetBaseDefinition().DeclaringType == typeof(Logic));
            if (isThreaded && hook?.IsDefined(typeof(System.Runtime.CompilerServices.AsyncStateMachineAttribute)) == true)
                throw new OrreryException($"{logic.Name}.{name} cannot be async: it has a thread already, and the frame waits for it to return");
            return hook != null;
        }
    }

    private static T Registered<T>(void* handle) => (T)GCHandle.FromIntPtr((nint)handle).Target!;

    private static Host HostOf(void* bridge) => Registered<Host>(((orr_bridge*)bridge)->managed);

    private static byte Fail(orr_bridge* bridge, void* error, string context, Exception exception)
    {
        fixed (byte* text = ErrorLog.Encode(context + ErrorLog.Describe(exception, briefly: true)))
            bridge->fail(error, text);
        return 0;
    }

    [UnmanagedCallersOnly]
    private static void Unload(orr_bridge* bridge)
    {
        HostOf(bridge).Unload();
        GCHandle.FromIntPtr((nint)bridge->managed).Free();
    }

    [UnmanagedCallersOnly]
    private static byte Save(orr_bridge* bridge, void* writer, void* error)
    {
        try
        {
            ReadOnlySpan<byte> saved = HostOf(bridge).Save();
            fixed (byte* bytes = saved)
                bridge->write(writer, bytes, (nuint)saved.Length);
            return 1;
        }
        catch (Exception exception)
        {
            return Fail(bridge, error, "Saved cannot be written as JSON: ", exception);
        }
    }

    [UnmanagedCallersOnly]
    private static byte Restore(orr_bridge* bridge, byte* bytes, nuint size, void* error)
    {
        try
        {
            HostOf(bridge).Restore(new(bytes, checked((int)size)));
            return 1;
        }
        catch (Exception exception)
        {
            return Fail(bridge, error, "what was saved does not fit the type of Saved: ", exception);
        }
    }

    [UnmanagedCallersOnly]
    private static void Init(void* world, void* state, StartReason reason)
    {
        HostOf(state).Run(Access.Change, &Hook, reason);

        static void Hook(Host host, StartReason reason) => host.Start(reason);
    }

    [UnmanagedCallersOnly]
    private static void UpdateAsync(void* state)
    {
        HostOf(state).Run(Access.None, &Hook, 0);

        static void Hook(Host host, int _) => host.Logic.UpdateAsync();
    }

    [UnmanagedCallersOnly]
    private static void UpdateSync(void* world, void* state, uint worker, uint workerCount)
    {
        Host host = HostOf(state);
        host.Workers = (int)workerCount;
        host.Run(Access.Read, &Hook, (int)worker);

        static void Hook(Host host, int worker) => host.Logic.UpdateSync(worker, host.Workers);
    }

    [UnmanagedCallersOnly]
    private static void Update(void* world, void* state)
    {
        Host host = HostOf(state);
        host.Resume();
        host.Run(Access.Change, &Hook, Imports.orr_world_delta(world));

        static void Hook(Host host, float seconds) => host.Logic.Update(seconds);
    }

    [UnmanagedCallersOnly]
    private static void Event(void* world, void* state, orr_event* heard)
    {
        HostOf(state).Run(Access.Change, &Hook, (nint)heard);

        static void Hook(Host host, nint heard) => host.Logic.Raise(*(orr_event*)heard);
    }

    [UnmanagedCallersOnly]
    private static void PostUpdate(void* world, void* state)
    {
        HostOf(state).Run(Access.Change, &Hook, Imports.orr_world_delta(world));

        static void Hook(Host host, float seconds) => host.Logic.PostUpdate(seconds);
    }

    [UnmanagedCallersOnly]
    private static void UpdatePhysics(void* world, void* state)
    {
        HostOf(state).Run(Access.Change, &Hook, Imports.orr_world_delta(world));

        static void Hook(Host host, float seconds) => host.Logic.UpdatePhysics(seconds);
    }

    [UnmanagedCallersOnly]
    private static void Swap(void* world, void* state)
    {
        HostOf(state).Run(Access.Change, &Hook, 0);

        static void Hook(Host host, int _) => host.Logic.Swap();
    }

    [UnmanagedCallersOnly]
    private static void Shutdown(void* world, void* state)
    {
        HostOf(state).Run(Access.Change, &Hook, 0);

        static void Hook(Host host, int _) => host.Logic.Shutdown();
    }
}
