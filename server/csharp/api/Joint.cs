namespace Orrery;

/// <summary>A joint. It is stale once it has broken or been destroyed.</summary>
public sealed unsafe class Joint : Handle
{
    internal Joint(ulong id) : base(id) { }

    public override bool Exists => Calls.orr_joint_exists(this);

    public string Name => Utf8.Read(Raw.name) ?? "";

    /// <summary>Null for the world itself.</summary>
    public Node? A => Raw.a.ToApi();

    /// <inheritdoc cref="A"/>
    public Node? B => Raw.b.ToApi();

    /// <summary>A copy: <c>joint.Desc = joint.Desc with { … }</c>.</summary>
    public JointDesc Desc
    {
        get => Raw.desc.ToApi();
        set => Calls.orr_joint_set(this, value);
    }

    /// <summary>What it did in the last step.</summary>
    public JointState State => Raw.state.ToApi();

    private orr_joint_info Raw
    {
        get
        {
            orr_joint_info info;
            Calls.orr_joint_describe(this, &info);
            return info;
        }
    }

    public void Destroy() => Calls.orr_joint_destroy(this);
}
