// Bullet, with its sequential impulse solver and its tree broad phase.
#include <btBulletDynamicsCommon.h>
#include <cmath>
#include <memory>
#include <vector>

#include "../engine.h"

namespace {

struct BulletWorld {
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

btVector3 convert(orr_vec3 v) {
    return {v.x, v.y, v.z};
}

btCollisionShape *make_shape(const scene_body &from) {
    if (from.kind == ORR_SHAPE_BOX)
        return new btBoxShape(convert(from.size) / 2);
    if (from.kind == ORR_SHAPE_SPHERE)
        return new btSphereShape(from.radius);
    return new btCapsuleShape(from.radius, from.length);
}

float volume_of(const scene_body &from) {
    if (from.kind == ORR_SHAPE_BOX)
        return from.size.x * from.size.y * from.size.z;
    float length = from.kind == ORR_SHAPE_CAPSULE ? from.length : 0;
    return SIMD_PI * from.radius * from.radius * (length + from.radius * 4 / 3);
}

void add_body(BulletWorld &to, const scene_body &from, bool sleeps) {
    btCollisionShape *shape = to.shapes.emplace_back(make_shape(from)).get();
    float mass = from.fixed ? 0 : from.density * volume_of(from);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
    shape->calculateLocalInertia(mass, info.m_localInertia);
    orr_quat turn = from.state.pose.rotation;
    info.m_startWorldTransform = btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w),
                                             convert(from.state.pose.position));
    info.m_friction = std::sqrt(from.friction); // it multiplies the two
    btRigidBody *body = to.bodies.emplace_back(new btRigidBody(info)).get();
    body->setLinearVelocity(convert(from.state.velocity));
    if (!sleeps && !from.fixed)
        body->setActivationState(DISABLE_DEACTIVATION);
    to.dynamics.addRigidBody(body);
}

void *create(const scene *from) {
    if (!scene_is_primitive(from))
        return nullptr;
    auto *world = new BulletWorld;
    world->dynamics.setGravity({0, -SCENE_GRAVITY, 0});
    for (uint32_t i = 0; i < from->body_count; i++)
        add_body(*world, from->bodies[i], from->sleeps);
    return world;
}

void step(void *world) {
    static_cast<BulletWorld *>(world)->dynamics.stepSimulation(SCENE_DT, 0);
}

orr_pose pose(void *world, uint32_t body) {
    const btTransform &placed =
        static_cast<BulletWorld *>(world)->bodies[body]->getWorldTransform();
    btVector3 at = placed.getOrigin();
    btQuaternion turn = placed.getRotation();
    return {{at.x(), at.y(), at.z()}, {turn.x(), turn.y(), turn.z(), turn.w()}};
}

void destroy(void *world) {
    delete static_cast<BulletWorld *>(world);
}

} // namespace

const engine bench_engine = {"Bullet", 0, 0, create, step, pose, destroy};
