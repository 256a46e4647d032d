namespace Orrery;

/// <summary>Orrery refused a call, which changed nothing.</summary>
public class OrreryException(string message) : Exception(message);

/// <summary>What a handle named has gone: it was destroyed, or the player has left.</summary>
public sealed class StaleHandleException(string message) : OrreryException(message);
