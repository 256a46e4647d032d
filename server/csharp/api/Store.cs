using static Orrery.StoreRequests;

namespace Orrery;

/// <summary>
/// Keys that all daemons share, with values as JSON. A missing key reads as its type's default, and
/// null removes one. Tasks end in a later frame, so await them: blocking on one stops the world.
/// </summary>
public static class Store
{
    private static Json Json => Host.Active.Json;

    public static Task<T?> GetAsync<T>(string key) => Ask(new() { Verb = StoreVerb.Get, Key = key }, answer => Json.FromText<T>(answer.Value));

    public static Task SetAsync<T>(string key, T? value) => Ask(new() { Verb = StoreVerb.Set, Key = key, Value = Json.ToText(value) }, _ => true);

    /// <summary>Gives the sum. A missing key counts as 0.</summary>
    public static Task<double> AddAsync(string key, double number) =>
        Ask(new() { Verb = StoreVerb.Add, Key = key, Number = number }, answer => Json.FromText<double>(answer.Value));

    /// <summary>Sets the key if it is as expected, and gives whether it was.</summary>
    public static Task<bool> SwapAsync<T>(string key, T? expected, T? value) =>
        Ask(new() { Verb = StoreVerb.Swap, Key = key, Expected = Json.ToText(expected), Value = Json.ToText(value) }, answer => answer.Swapped);
}

/// <summary>A player's data, which is loaded before PlayerJoined and saved by itself.</summary>
public readonly struct PlayerStore
{
    private readonly Player player;

    internal PlayerStore(Player player) => this.player = player;

    /// <summary>A copy. A missing key reads as its type's default.</summary>
    public T? Get<T>(string key) => Host.Active.Json.FromText<T>(Calls.orr_player_store_get(player, key));

    /// <summary>Null removes the key.</summary>
    public void Set<T>(string key, T? value) => Calls.orr_player_store_set(player, key, Host.Active.Json.ToText(value));

    /// <summary>Ends once the data, as it is now, is on disk.</summary>
    public Task SaveAsync() => Ask(new() { Verb = StoreVerb.Save, Player = player }, _ => true);
}

/// <summary>Who has a score: a player, or any name.</summary>
public readonly struct BoardMember
{
    internal Player? Player { get; private init; }

    internal string? Name { get; private init; }

    public static implicit operator BoardMember(Player player) => new() { Player = player };

    public static implicit operator BoardMember(string name) => new() { Name = name };
}

/// <summary>A leaderboard in the store.</summary>
public sealed record Board(string Name, bool LowestFirst = false)
{
    /// <summary>Keeps the better score, and gives it.</summary>
    public Task<double> SubmitAsync(BoardMember member, double score) => Change(StoreVerb.Submit, member, score);

    public Task SetAsync(BoardMember member, double score) => Change(StoreVerb.SetScore, member, score);

    /// <summary>Gives the sum.</summary>
    public Task<double> AddAsync(BoardMember member, double score) => Change(StoreVerb.AddScore, member, score);

    public Task RemoveAsync(BoardMember member) => Ask(Request(StoreVerb.RemoveScore, member), _ => true);

    /// <summary>Gives null for a member without a score.</summary>
    public Task<BoardEntry?> RankAsync(BoardMember member) =>
        Ask<BoardEntry?>(Request(StoreVerb.Rank, member), answer => answer.Scores is [var entry] ? entry : null);

    public Task<BoardEntry[]> TopAsync(uint count, uint skip = 0) =>
        Ask(Request(StoreVerb.Top, default) with { Count = count, Skip = skip }, answer => answer.Scores);

    private Task<double> Change(StoreVerb verb, BoardMember member, double score) =>
        Ask(Request(verb, member) with { Number = score }, answer => answer.Scores[0].Score);

    private StoreRequest Request(StoreVerb verb, BoardMember member) =>
        new() { Verb = verb, Key = Name, Player = member.Player, Member = member.Name, LowestFirst = LowestFirst };
}
