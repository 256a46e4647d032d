using System.Buffers;
using System.Globalization;
using System.Reflection;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;

namespace Orrery;

/// <summary>Saved state and the store's values. Each logic has its own, which holds on to its types.</summary>
[System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1001", Justification = "The writer has only managed memory.")]
internal sealed class Json
{
    private readonly ArrayBufferWriter<byte> buffer = new();
    private readonly JsonSerializerOptions options = new()
    {
        IncludeFields = true,
        NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals,
        Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
        TypeInfoResolver = new DefaultJsonTypeInfoResolver { Modifiers = { RestoreReadOnly } },
        Converters =
        {
            new AsText<Node>(node => Hex(node.Id), text => new(Unhex(text))),
            new AsText<Joint>(joint => Hex(joint.Id), text => new(Unhex(text))),
            new AsText<Player>(player => Hex(player.Id), text => new(Unhex(text))),
            new AsText<Asset>(asset => Hex(asset.First) + Hex(asset.Second), text => new(Unhex(text[..16]), Unhex(text[16..]))),
        },
    };

    private Utf8JsonWriter? writer;

    /// <summary>Good until the next call.</summary>
    public ReadOnlySpan<byte> ToBytes<T>(T value)
    {
        buffer.ResetWrittenCount();
        writer ??= new(buffer);
        writer.Reset();
        JsonSerializer.Serialize(writer, value, options);
        return buffer.WrittenSpan;
    }

    public T? FromBytes<T>(ReadOnlySpan<byte> bytes) => JsonSerializer.Deserialize<T>(bytes, options);

    public string? ToText<T>(T value) => value is null ? null : JsonSerializer.Serialize(value, options);

    public T? FromText<T>(string? text) => text == null ? default : JsonSerializer.Deserialize<T>(text, options);

    private static string Hex(ulong number) => number.ToString("x16", CultureInfo.InvariantCulture);

    private static ulong Unhex(string text) => Convert.ToUInt64(text, 16);

    // By itself the serializer writes `List<int> Scores { get; }`, and then reads nothing back.
    private static void RestoreReadOnly(JsonTypeInfo type)
    {
        if (type.Type == typeof(Value))
            throw new NotSupportedException("a Value cannot be saved; save its Number, Text or Vector");
        foreach (JsonPropertyInfo property in type.Properties.Where(each => each is { Get: not null, Set: null }).ToList())
        {
            var member = property.AttributeProvider as MemberInfo;
            FieldInfo? field = member as FieldInfo
                ?? member?.DeclaringType?.GetField($"<{member.Name}>k__BackingField", BindingFlags.Instance | BindingFlags.NonPublic);
            if (field != null)
                property.Set = field.SetValue;
            else if (member is PropertyInfo { CanWrite: true } privately)
                property.Set = privately.SetValue;
        }
    }

    private sealed class AsText<T>(Func<T, string> write, Func<string, T> read) : JsonConverter<T> where T : notnull
    {
        public override T Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => read(reader.GetString()!);

        public override T ReadAsPropertyName(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => read(reader.GetString()!);

        public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) => writer.WriteStringValue(write(value));

        public override void WriteAsPropertyName(Utf8JsonWriter writer, T value, JsonSerializerOptions options) => writer.WritePropertyName(write(value));
    }
}
