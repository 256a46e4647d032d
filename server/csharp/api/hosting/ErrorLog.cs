using System.Diagnostics;
using System.Text;

namespace Orrery;

/// <summary>One logic's way to the daemon's log. Any thread may use it, also once the logic has gone.</summary>
internal sealed unsafe class ErrorLog(orr_bridge* bridge)
{
    private const int MostRemembered = 32;

    private readonly HashSet<string> logged = [];
    private bool isClosed;

    /// <summary>As a C string. It takes any text, since an error must not be lost to its own message.</summary>
    public static byte[] Encode(string text) => Encoding.UTF8.GetBytes(text.Replace('\0', '\uFFFD') + '\0');

    public static string Describe(Exception exception, bool briefly)
    {
        try
        {
            return briefly && exception is OrreryException or BadImageFormatException or System.Text.Json.JsonException
                ? exception.Message
                : exception.ToString();
        }
        catch (Exception)
        {
            return exception.GetType().ToString(); // its own Message threw
        }
    }

    public void Print(string text)
    {
        lock (logged)
        {
            fixed (byte* line = Encode(text))
            {
                if (!isClosed)
                    bridge->print(bridge, line);
            }
        }
    }

    // The same mistake is usually made in every frame, with a message that may differ each time.
    public void Report(Exception exception)
    {
        string place = $"{exception.GetType()} {string.Join(' ', GameFrames(exception))}";
        lock (logged)
        {
            bool isNew = logged.Count < MostRemembered && logged.Add(place);
            string ending = logged.Count == MostRemembered ? "\n(further errors are only counted)" : "";
            fixed (byte* text = isNew ? Encode(Describe(exception, briefly: false) + ending) : null)
                bridge->report(bridge, text);
        }
    }

    public void Close()
    {
        lock (logged)
            isClosed = true;
    }

    // The others come and go as the JIT inlines them.
    private static IEnumerable<string> GameFrames(Exception exception) =>
        from frame in new StackTrace(exception, fNeedFileInfo: true).GetFrames()
        where frame.GetMethod()?.Module.Assembly.IsCollectible == true
        select $"{frame.GetMethod()!.Name}:{frame.GetFileLineNumber()}";
}
