using System.Reflection;
using System.Runtime.Loader;

namespace Orrery;

/// <summary>A game's assembly and those that it depends on, which a reload replaces together.</summary>
internal sealed unsafe class GameContext(string path) : AssemblyLoadContext(isCollectible: true)
{
    // No field may hold one of its assemblies or types, or it would never be unloaded.
    private readonly AssemblyDependencyResolver resolver = new(path);
    private readonly string path = path;

    public Type LoadLogic(orr_bridge* bridge)
    {
        Assembly game = LoadCopy(path);
        LoadReferences(bridge, game, [path]);
        return Array.FindAll(game.GetTypes(), each => each.IsSubclassOf(typeof(Logic)) && !each.IsAbstract) switch
        {
            [] => throw new OrreryException("it has no class that derives from Orrery.Logic"),
            [Type only] => only,
            var several => throw new OrreryException(
                $"only one class may derive from Orrery.Logic, but it has {string.Join(" and ", several.Select(each => each.Name))}"),
        };
    }

    protected override Assembly? Load(AssemblyName assemblyName) => PathOf(assemblyName) is string file ? LoadCopy(file) : null;

    protected override nint LoadUnmanagedDll(string unmanagedDllName) =>
        resolver.ResolveUnmanagedDllToPath(unmanagedDllName) is string file ? LoadUnmanagedDllFromPath(file) : 0;

    private string? PathOf(AssemblyName name) =>
        name.Name == typeof(Logic).Assembly.GetName().Name ? null : resolver.ResolveAssemblyToPath(name);

    // .NET maps a file that it loads by path, and a build that wrote over that would crash it.
    private Assembly LoadCopy(string file) => LoadFromStream(new MemoryStream(File.ReadAllBytes(file)));

    // Left until they are first used, they might be those of a later build.
    private void LoadReferences(orr_bridge* bridge, Assembly assembly, HashSet<string> seen)
    {
        foreach (AssemblyName name in assembly.GetReferencedAssemblies())
        {
            if (PathOf(name) is not string file || !seen.Add(file))
                continue;
            bridge->watch(bridge, Utf8.Write(file));
            LoadReferences(bridge, LoadFromAssemblyName(name), seen);
        }
    }
}
