namespace Orrery;

// What else a node can have. A method named Set… replaces what it had, and takes it away for null.
public sealed unsafe partial class Node
{
    public bool IsRagdoll => Calls.orr_node_is_ragdoll(this);

    /// <summary>Counted from 1, or zero if it sits in none.</summary>
    public uint Seat => Calls.orr_node_seat(this);

    public WalkState WalkState => Calls.orr_node_walk_state(this);

    /// <summary>Null unless it is paintable. Setting it wipes the surface.</summary>
    public PaintDesc? Paint
    {
        get
        {
            orr_paint_desc desc;
            return Calls.orr_paint_describe(this, &desc) ? desc.ToApi() : null;
        }
        set => Calls.orr_paint_prepare(this, value);
    }

    public void SetLight(LightDesc? light) => Calls.orr_node_set_light(this, light);

    public void SetMaterial(MaterialDesc? material) => Calls.orr_node_set_material(this, material);

    public void SetInterior(InteriorDesc? interior) => Calls.orr_node_set_interior(this, interior);

    public void SetMover(MoverDesc? mover) => Calls.orr_node_set_mover(this, mover);

    /// <summary>Goes on from where it is at another speed: 0 holds it, and -1 runs it backwards.</summary>
    public void RunMover(float speed) => Calls.orr_node_run_mover(this, speed);

    public void Animate(AnimationDesc animation) => Calls.orr_node_animate(this, animation);

    public void SetLocomotion(LocomotionDesc? locomotion) => Calls.orr_node_set_locomotion(this, locomotion);

    /// <summary>Plays a clip once, over whatever else it is doing. Null stops it.</summary>
    public void Gesture(GestureDesc? gesture) => Calls.orr_node_gesture(this, gesture);

    /// <summary>In world space: last frame's in Update, and this frame's in PostUpdate.</summary>
    public Pose BonePose(string bone)
    {
        orr_pose pose;
        Calls.orr_node_bone_pose(this, bone, &pose);
        return pose.ToApi();
    }

    /// <summary>Makes an attached node's pose relative to a bone of its parent's model.</summary>
    public void SetBone(string? bone) => Calls.orr_node_set_bone(this, bone);

    /// <summary>Makes a body for each limb of its skeleton, and returns the first.</summary>
    public Node Ragdoll() => Calls.orr_node_ragdoll(this)!;

    public void SetVehicle(VehicleDesc? vehicle) => Calls.orr_node_set_vehicle(this, vehicle);

    /// <summary>Takes that seat, or the first free one for zero. Returns the seat, or zero if it is taken.</summary>
    public uint Sit(Node vehicle, uint seat = 0) => Calls.orr_node_sit(this, vehicle, seat);

    /// <summary>Stands a ragdoll up where it lies, or a rider beside its vehicle.</summary>
    public void StandUp() => Calls.orr_node_stand_up(this);

    /// <summary>Sends a capsule that no player steers to a point on the ground.</summary>
    public void WalkTo(Vector3 goal, float speed = 3) => Calls.orr_node_walk_to(this, goal, speed);

    public void StopWalking() => Calls.orr_node_stop(this);

    public void SetPaintLayer(uint index, PaintLayer layer) => Calls.orr_paint_set_layer(this, index, layer);

    /// <summary>The paint, as 0xRRGGBBAA, where the surface is nearest to the point.</summary>
    public uint PaintColor(Vector3 point) => Calls.orr_paint_color(this, point);

    /// <summary>The share of its surface that is in about this colour.</summary>
    public double PaintShare(uint color) => Calls.orr_paint_share(this, color);

    public void SetStamp(StampDesc? stamp) => Calls.orr_node_set_stamp(this, stamp);
}
