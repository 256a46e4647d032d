namespace Orrery.Bench;

/// <summary>Every hook is empty but Swap, which makes a hundred calls of the API.</summary>
internal sealed class Empty : Logic
{
    private Node node = null!;

    protected override void Init(StartReason reason)
    {
        node = World.Spawn(new() { Form = new() { Shapes = [Shape.Sphere(1)] } });
        ContactBegan += _ => { };
    }

    protected override void UpdateAsync() { }

    protected override void UpdateSync(int worker, int workerCount) { }

    protected override void Update(float seconds) { }

    protected override void PostUpdate(float seconds) { }

    protected override void UpdatePhysics(float seconds) { }

    protected override void Swap()
    {
        for (int i = 0; i < 100; i++)
            _ = node.Position;
    }
}
