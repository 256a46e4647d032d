namespace Orrery;

public enum Smoothing { Interpolate, Extrapolate, Off }

/// <summary>How to join.</summary>
public sealed class ClientOptions
{
    public string? Name { get; set; }

    public string? Password { get; set; }

    public string? Token { get; set; }

    /// <summary>Where the player's lasting key is kept, made if missing. Without it the key is temporary.</summary>
    public string? KeyFile { get; set; }

    /// <summary>64 hexadecimal digits: accept this server alone.</summary>
    public string? ServerKey { get; set; }

    /// <summary>Remember each server's key here on first use, and require it afterwards.</summary>
    public string? PinsFile { get; set; }

    /// <summary>Where downloaded models are kept.</summary>
    public string? CacheFolder { get; set; }

    public Smoothing Smoothing { get; set; }

    public bool Predict { get; set; } = true;

    public bool Spectate { get; set; }

    internal (string Name, string? Value)[] ToPairs() =>
    [
        ("name", Name),
        ("password", Password),
        ("token", Token),
        ("key_file", KeyFile),
        ("server_key", ServerKey),
        ("pins_file", PinsFile),
        ("cache_folder", CacheFolder),
        ("smoothing", Smoothing.ToString().ToLowerInvariant()),
        ("predict", Predict ? "true" : "false"),
        ("spectate", Spectate ? "true" : "false"),
    ];
}
