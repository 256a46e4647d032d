namespace Orrery;

// A node as a rigid body. Vectors and points are in world space.
public sealed partial class Node
{
    public Vector3 Velocity
    {
        get => Calls.orr_body_velocity(this);
        set => Calls.orr_body_set_velocity(this, value);
    }

    public Vector3 AngularVelocity
    {
        get => Calls.orr_body_angular_velocity(this);
        set => Calls.orr_body_set_angular_velocity(this, value);
    }

    /// <summary>Zero unless it is dynamic.</summary>
    public float Mass => Calls.orr_body_mass(this);

    public bool IsAsleep => Calls.orr_body_asleep(this);

    public CollisionDesc Collision
    {
        get => Calls.orr_body_collision(this);
        set => Calls.orr_body_set_collision(this, value);
    }

    /// <summary>The surface of the shape that a hit or a contact names: its own, or else the body's, or "".</summary>
    public string Surface(uint shape) => Calls.orr_body_surface(this, shape)!;

    public void Wake() => Calls.orr_body_wake(this);

    public void AddImpulse(Vector3 impulse) => Calls.orr_body_add_impulse(this, impulse);

    public void AddImpulse(Vector3 impulse, Vector3 point) => Calls.orr_body_add_impulse_at(this, impulse, point);

    public void AddAngularImpulse(Vector3 impulse) => Calls.orr_body_add_angular_impulse(this, impulse);

    /// <summary>Only in UpdatePhysics, since a force lasts one step.</summary>
    public void AddForce(Vector3 force) => Calls.orr_body_add_force(this, force);

    /// <inheritdoc cref="AddForce(Vector3)"/>
    public void AddForce(Vector3 force, Vector3 point) => Calls.orr_body_add_force_at(this, force, point);

    /// <inheritdoc cref="AddForce(Vector3)"/>
    public void AddTorque(Vector3 torque) => Calls.orr_body_add_torque(this, torque);
}
