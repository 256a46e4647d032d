using System.Security;
using System.Text;

namespace Orrery.Generator;

/// <summary>C# source as it is being written.</summary>
internal sealed class Code
{
    private readonly StringBuilder text = new();
    private int depth;

    public void Line(string line) => text.Append(' ', 4 * depth).Append(line).Append('\n');

    public void Block(string head, Action body)
    {
        Line(head);
        Line("{");
        depth++;
        body();
        depth--;
        Line("}");
    }

    public void Summary(string comment)
    {
        if (comment.Length > 0)
            Line($"/// <summary>{SecurityElement.Escape(comment.Replace("NULL", "null"))}</summary>");
    }

    public override string ToString() => text.ToString();
}
