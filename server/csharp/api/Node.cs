namespace Orrery;

/// <summary>A thing in the world. One that has been destroyed can still be read until that frame ends.</summary>
public sealed unsafe partial class Node : Handle
{
    private Properties? properties;

    internal Node(ulong id) : base(id) { }

    public override bool Exists => Calls.orr_node_exists(this);

    public string Name => Utf8.Read(Raw.name)!;

    /// <summary>In world space. Clients show a change as a jump. An attached node is placed by <see cref="LocalPose"/>.</summary>
    public Pose Pose
    {
        get => Calls.orr_node_pose(this);
        set => LocalPose = Parent == null ? value : throw new InvalidOperationException("the node is attached, so set its LocalPose");
    }

    /// <summary>Relative to the parent, if there is one.</summary>
    public Pose LocalPose
    {
        get => Raw.pose.ToApi();
        set => Calls.orr_node_set_pose(this, value);
    }

    public Vector3 Position
    {
        get => Pose.Position;
        set => Pose = Pose with { Position = value };
    }

    public Quaternion Rotation
    {
        get => Pose.Rotation;
        set => Pose = Pose with { Rotation = value };
    }

    /// <summary>A copy of its shapes, body, colour and model: <c>node.Form = node.Form with { … }</c>.</summary>
    public Form Form
    {
        get => Raw.form.ToApi();
        set => Calls.orr_node_set_form(this, value);
    }

    /// <summary>0xRRGGBBAA.</summary>
    public uint Color
    {
        get => Raw.form.color;
        set => Form = Form with { Color = value };
    }

    /// <summary>A disabled node and its descendants neither collide nor replicate.</summary>
    public bool Enabled
    {
        get => Raw.disabled == 0;
        set => Calls.orr_node_set_enabled(this, value);
    }

    public Audience Audience
    {
        get => Raw.audience.ToApi();
        set => Calls.orr_node_set_audience(this, value);
    }

    public Node? Parent => Raw.parent.ToApi();

    /// <summary>Who steers it.</summary>
    public Player? Player => Calls.orr_node_player(this);

    public Properties Properties => properties ??= new(this);

    private orr_node_desc Raw
    {
        get
        {
            orr_node_desc desc;
            Calls.orr_node_describe(this, &desc);
            return desc;
        }
    }

    /// <summary>The node as it is now, in a form that <see cref="World.Spawn"/> accepts.</summary>
    public NodeDesc Describe() => Raw.ToApi();

    /// <summary>Destroys it, its descendants and their joints.</summary>
    public void Destroy() => Calls.orr_node_destroy(this);

    public void AddShape(Shape shape) => Calls.orr_node_add_shape(this, shape);

    public void RemoveShape(uint index) => Calls.orr_node_remove_shape(this, index);

    /// <summary>Hangs it from a parent, which carries its body along.</summary>
    public void Attach(Node parent, Pose pose = default) => Calls.orr_node_attach(this, parent, pose);

    public void Detach() => Calls.orr_node_detach(this);

    /// <summary>Keeps it from one player whatever its audience says, or stops doing so.</summary>
    public void Hide(Player player, bool hidden = true) => Calls.orr_node_hide(this, player, hidden);
}
