// ODE, with QuickStep and a hash space.
#include <ode/ode.h>
#include <stdlib.h>

#include "../engine.h"

typedef struct ode_world {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dGeomID shapes[];
} ode_world;

static dGeomID add_shape(dSpaceID space, const scene_body *from, dMass *mass) {
    orr_vec3 size = from->size;
    if (from->kind == ORR_SHAPE_BOX) {
        dMassSetBox(mass, from->density, size.x, size.y, size.z);
        return dCreateBox(space, size.x, size.y, size.z);
    }
    if (from->kind == ORR_SHAPE_SPHERE) {
        dMassSetSphere(mass, from->density, from->radius);
        return dCreateSphere(space, from->radius);
    }
    dMassSetCapsule(mass, from->density, 2, from->radius, from->length);
    return dCreateCapsule(space, from->radius, from->length);
}

static dGeomID add_body(ode_world *to, const scene_body *from) {
    dMass mass;
    dGeomID shape = add_shape(to->space, from, &mass);
    orr_vec3 at = from->state.pose.position, velocity = from->state.velocity;
    orr_quat turn = from->state.pose.rotation;
    dGeomSetData(shape, (void *)from);
    if (!from->fixed) {
        dBodyID body = dBodyCreate(to->world);
        dBodySetMass(body, &mass);
        dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
        dGeomSetBody(shape, body);
    }
    dGeomSetPosition(shape, at.x, at.y, at.z);
    dGeomSetQuaternion(shape, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
    // Its capsules lie along z.
    if (!from->fixed && from->kind == ORR_SHAPE_CAPSULE)
        dGeomSetOffsetQuaternion(shape, (dQuaternion){M_SQRT1_2, M_SQRT1_2, 0, 0});
    return shape;
}

static void *create(const scene *from) {
    if (!scene_is_primitive(from))
        return NULL;
    ode_world *made = malloc(sizeof *made + from->body_count * sizeof(dGeomID));
    dInitODE2(0);
    *made = (ode_world){dWorldCreate(), dHashSpaceCreate(NULL), dJointGroupCreate(0)};
    dWorldSetGravity(made->world, 0, -SCENE_GRAVITY, 0);
    dWorldSetAutoDisableFlag(made->world, from->sleeps);
    for (uint32_t i = 0; i < from->body_count; i++)
        made->shapes[i] = add_body(made, &from->bodies[i]);
    return made;
}

static bool moves(dBodyID body) {
    return body && dBodyIsEnabled(body);
}

static void touch(void *context, dGeomID a, dGeomID b) {
    ode_world *in = context;
    if (!moves(dGeomGetBody(a)) && !moves(dGeomGetBody(b)))
        return;
    const scene_body *first = dGeomGetData(a), *second = dGeomGetData(b);
    dContactGeom points[4];
    for (int i = 0, count = dCollide(a, b, 4, points, sizeof *points); i < count; i++) {
        dContact contact = {
            .surface = {dContactApprox1, .mu = sqrtf(first->friction * second->friction)},
            .geom = points[i]};
        dJointAttach(dJointCreateContact(in->world, in->contacts, &contact), dGeomGetBody(a),
                     dGeomGetBody(b));
    }
}

static void step(void *world) {
    ode_world *in = world;
    dSpaceCollide(in->space, in, touch);
    dWorldQuickStep(in->world, SCENE_DT);
    dJointGroupEmpty(in->contacts);
}

static orr_pose pose(void *world, uint32_t index) {
    dGeomID shape = ((ode_world *)world)->shapes[index];
    dBodyID body = dGeomGetBody(shape);
    if (!body)
        return ((const scene_body *)dGeomGetData(shape))->state.pose;
    const dReal *at = dBodyGetPosition(body), *turn = dBodyGetQuaternion(body);
    return (orr_pose){{(float)at[0], (float)at[1], (float)at[2]},
                      {(float)turn[1], (float)turn[2], (float)turn[3], (float)turn[0]}};
}

static void destroy(void *world) {
    ode_world *in = world;
    dJointGroupDestroy(in->contacts);
    dSpaceDestroy(in->space);
    dWorldDestroy(in->world);
    dCloseODE();
    free(in);
}

const engine bench_engine = {"ODE", 0, 0, create, step, pose, destroy};
