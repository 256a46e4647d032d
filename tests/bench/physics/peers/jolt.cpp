// Jolt, with one collision step and its default solver.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <vector>

#include "../engine.h"

using namespace JPH;

namespace {

constexpr ObjectLayer FIXED = 0, MOVING = 1;
constexpr uint MOST_PAIRS = 1 << 17, MOST_CONTACTS = 1 << 15;

struct JoltWorld {
    BroadPhaseLayerInterfaceTable layers{2, 2};
    ObjectVsBroadPhaseLayerFilter any_tree;
    ObjectLayerPairFilter any_pair;
    TempAllocatorImpl scratch{128 << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    std::vector<BodyID> bodies;
};

Vec3 convert(orr_vec3 v) {
    return {v.x, v.y, v.z};
}

ConvexShape *make_shape(const scene_body &from) {
    if (from.kind == ORR_SHAPE_BOX)
        return new BoxShape(convert(from.size) / 2);
    if (from.kind == ORR_SHAPE_SPHERE)
        return new SphereShape(from.radius);
    return new CapsuleShape(from.length / 2, from.radius);
}

BodyID add_body(PhysicsSystem &to, const scene_body &from, bool sleeps) {
    ConvexShape *shape = make_shape(from);
    shape->SetDensity(from.density);
    orr_quat turn = from.state.pose.rotation;
    BodyCreationSettings settings(
        shape, convert(from.state.pose.position), Quat(turn.x, turn.y, turn.z, turn.w),
        from.fixed ? EMotionType::Static : EMotionType::Dynamic, from.fixed ? FIXED : MOVING);
    settings.mFriction = from.friction;
    settings.mLinearVelocity = convert(from.state.velocity);
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = sleeps;
    return to.GetBodyInterfaceNoLock().CreateAndAddBody(settings, EActivation::Activate);
}

void *create(const scene *from) {
    if (!scene_is_primitive(from))
        return nullptr;
    if (!Factory::sInstance) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
    auto *world = new JoltWorld;
    world->layers.MapObjectToBroadPhaseLayer(FIXED, BroadPhaseLayer(FIXED));
    world->layers.MapObjectToBroadPhaseLayer(MOVING, BroadPhaseLayer(MOVING));
    world->system.Init(from->body_count, 0, MOST_PAIRS, MOST_CONTACTS, world->layers,
                       world->any_tree, world->any_pair);
    world->system.SetGravity(Vec3(0, -SCENE_GRAVITY, 0));
    for (uint32_t i = 0; i < from->body_count; i++)
        world->bodies.push_back(add_body(world->system, from->bodies[i], from->sleeps));
    world->system.OptimizeBroadPhase();
    return world;
}

void step(void *world) {
    auto *in = static_cast<JoltWorld *>(world);
    in->system.Update(SCENE_DT, 1, &in->scratch, &in->jobs);
}

orr_pose pose(void *world, uint32_t body) {
    auto *in = static_cast<JoltWorld *>(world);
    RVec3 at;
    Quat turn;
    in->system.GetBodyInterfaceNoLock().GetPositionAndRotation(in->bodies[body], at, turn);
    return {{at.GetX(), at.GetY(), at.GetZ()},
            {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}};
}

void destroy(void *world) {
    delete static_cast<JoltWorld *>(world);
}

} // namespace

const engine bench_engine = {"Jolt", 1.5f, 1, create, step, pose, destroy};
