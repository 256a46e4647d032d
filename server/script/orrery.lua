---@meta
-- Orrery's Lua API, for editors that use the Lua language server. It is never run.
-- Units are metres, kilograms, seconds and radians, and y is up.

---@alias Start "fresh"|"resume"|"reload"
---@alias Angle number|string Radians, or degrees as "90deg".
---@alias Vector Vec|number[]
---@alias Rotation Quat|number[]|{ yaw?: Angle, pitch?: Angle, roll?: Angle }
---@alias Color string|number[] "#rgb", "#rrggbb", "#rrggbbaa", or channels from 0 to 1.
---@alias Bits integer|integer[] Numbers from 0 to 31.
---@alias Value boolean|number|string|Vector|Node
---@alias Message Value|table At most 8 KiB and 16 deep. A list of three numbers arrives as a Vec.
---@alias Properties table<string, any> Each holds a Value. Replicated and saved; nil removes one.
---@alias HudSlot "top"|"center"|"bottom"|"left"|"right"

--- Runs once, before any other hook. A script's top level has no world yet.
---@type fun(why: Start)?
init = nil

--- Runs once a frame.
---@type fun(seconds: number)?
update = nil

--- Runs once a frame, after attached nodes have followed their parents.
---@type fun(seconds: number)?
post_update = nil

--- Runs before each physics step. Forces and torques are allowed only here.
---@type fun(seconds: number)?
update_physics = nil

--- Runs at the end of a frame, while all other threads are idle.
---@type fun(seconds: number)?
swap = nil

--- Runs before the script is unloaded, reloads included.
---@type fun()?
shutdown = nil

--- Survives reloads and restarts. It may hold tables, text, numbers, booleans, vecs, quats and
--- handles. What the top level puts in it is the default for keys that were not saved.
---@type table<any, any>
saved = {}

--- The handlers of events. A node may have been destroyed since its event: see `exists`.
---@class Events
---@field player_joined? fun(player: Player)
---@field player_left? fun(player: Player)
---@field message? fun(player: Player, name: string, value?: Message)
---@field chat? fun(player: Player, text: string): string|false|nil Replaces or swallows it.
---@field timer? fun(name: string)
---@field sensor_entered? fun(sensor: Node, other: Node, player: Player?, shape: integer)
---@field sensor_left? fun(sensor: Node, other: Node, player?: Player)
---@field node_moved? fun(node: Node)
---@field node_enabled? fun(node: Node)
---@field node_disabled? fun(node: Node)
---@field contact_began? fun(a: Node, b: Node, point: Vec, normal: Vec, impulse: number, shape_a: integer, shape_b: integer, surface_a: string?, surface_b: string?)
---@field contact_ended? fun(a: Node, b: Node)
---@field slept? fun(node: Node)
---@field woke? fun(node: Node)
---@field joint_broke? fun(name: string, a?: Node, b?: Node)
---@field left_bounds? fun(node: Node, player?: Player)
on = {}

---@class Vec
---@field x number
---@field y number
---@field z number
---@field length fun(self: Vec): number
---@field normalized fun(self: Vec): Vec Zero stays zero.
---@field dot fun(self: Vec, other: Vector): number
---@field cross fun(self: Vec, other: Vector): Vec
---@field distance fun(self: Vec, other: Vector): number
---@field lerp fun(self: Vec, other: Vector, share: number): Vec
---@operator add(Vector): Vec
---@operator sub(Vector): Vec
---@operator mul(number|Vector): Vec
---@operator div(number): Vec
---@operator unm: Vec

---@param x number
---@param y number
---@param z number
---@return Vec
---@overload fun(list: Vector): Vec
function vec(x, y, z) end

---@class Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@field inverse fun(self: Quat): Quat
---@field slerp fun(self: Quat, other: Quat, share: number): Quat
---@operator mul(Quat): Quat
---@operator mul(Vec): Vec

---@param x number
---@param y number
---@param z number
---@param w number
---@return Quat
---@overload fun(axis: Vector, angle: number): Quat
---@overload fun(rotation: Rotation): Quat
function quat(x, y, z, w) end

--- One of the first seven keys, and where it is.
---@class Shape
---@field box? Vector Full sizes.
---@field sphere? number The radius.
---@field capsule? { radius: number, length: number }
---@field cylinder? { radius: number, length: number }
---@field hull? string|Vector[]
---@field mesh? string|{ points: Vector[], triangles: integer[][], ghosts?: integer[][] }|{ model: string, parts: integer[] }
---@field height_field? string|{ heights: (number|"hole")[][], spacing?: number }
---@field scale? number
---@field position? Vector
---@field rotation? Rotation

--- One of a body's shapes, and how it differs from the rest.
---@class Part: Shape
---@field friction? number
---@field restitution? number
---@field density? number kg/m³
---@field layers? Bits
---@field ignores? Bits
---@field sensor? boolean
---@field rolling_resistance? number
---@field surface? string

---@class Traits
---@field motion? "dynamic"|"static"|"kinematic"
---@field friction? number
---@field restitution? number
---@field rolling_resistance? number
---@field density? number kg/m³
---@field mass_offset? Vector
---@field damping? number
---@field angular_damping? number
---@field gravity_scale? number
---@field layers? Bits
---@field ignores? Bits
---@field lock_rotation? boolean
---@field never_sleeps? boolean
---@field sensor? boolean
---@field bullet? boolean
---@field color? Color
---@field invisible? boolean
---@field intangible? boolean
---@field relevance? "nearby"|"always"|"owner"|"never"
---@field owner? Player|false
---@field groups? Bits
---@field disabled? boolean
---@field mass? number kg; from the density unless given.
---@field collision_group? integer Bodies that have the same, other than 0, pass through each other.
---@field one_way? Vector The only side from which it is solid.
---@field locks? { x?: boolean, y?: boolean, z?: boolean, turn_x?: boolean, turn_y?: boolean, turn_z?: boolean } The world's axes that it cannot move along or turn about.
---@field surface_velocity? Vector Of a conveyor's belt, in its own axes.
---@field surface? string A name for what it is made of, which casts and contacts report.

---@class Flow
---@field velocity? Vector
---@field density? number
---@field drag? number

---@class Force
---@field force? Vector
---@field acceleration? Vector

---@class Repeat
---@field count integer|integer[]
---@field step Vector
---@field turn? Angle
---@field colors? Color[]
---@field joint? JointPlan

--- What a node can be given at any time, by `set` or by assignment. They cannot be read.
---@class Fittings
---@field paint? Surface|boolean
---@field stamp? Stamp|boolean
---@field mover? Mover|false
---@field animation? Animation|string|false
---@field bone? string|false Of the parent's model.
---@field light? Light|false
---@field material? Material|string|false
---@field interior? Interior|false
---@field vehicle? Vehicle|false
---@field locomotion? Locomotion|false
---@field gesture? Gesture|string|false

---@class Light
---@field color? Color
---@field intensity? number 1 shows white as white at a metre.
---@field range? number
---@field angle? Angle Makes it a spot light: from its direction to the cone's edge.
---@field inner_angle? Angle
---@field position? Vector
---@field direction? Vector

---@class Material
---@field texture? string An image, or a model whose first material is used.
---@field tile? number Metres after which the texture repeats.
---@field roughness? number
---@field metalness? number
---@field emission? number It glows with this many times its colour.

---@class Interior
---@field size Vector
---@field position? Vector
---@field ambient? number The share of the sky's light that reaches it.

---@class Vehicle
---@field seats (Vector|{ position: Vector, rotation?: Rotation })[] The first is the driver's.
---@field speed? number
---@field acceleration? number
---@field mass? number
---@field radius? number
---@field size? Vector
---@field suspension? number
---@field steering? Angle
---@field grip? number

---@class Locomotion
---@field idle? string
---@field walk? string
---@field run? string
---@field jump? string
---@field fall? string
---@field crouch? string
---@field crouch_walk? string
---@field sit? string
---@field walk_speed? number m/s that the walk covers.
---@field run_speed? number m/s that the run covers.
---@field aim_bone? string Turns toward the aim.
---@field faces? "aim"|"movement"

---@class Gesture
---@field clip string
---@field bone? string It moves only this and those below.
---@field speed? number
---@field fade? number

--- A body as a world file gives it, or with `bodies`, a group.
---@class Body: Shape, Traits, Fittings
---@field name? string
---@field shapes? Part[]
---@field model? string|false
---@field velocity? Vector
---@field angular_velocity? Vector
---@field wind? Flow|false
---@field water? Flow|false
---@field force? Force|false
---@field parent? Node|string|false
---@field properties? table<string, Value>
---@field repeat? Repeat Write it as ["repeat"].
---@field bodies? Body[]
---@field joints? JointPlan[]

---@class Animation
---@field clip? string
---@field speed? number
---@field fade? number
---@field once? boolean

---@class Keyframe
---@field time number
---@field position? Vector
---@field rotation? Rotation

---@class Mover
---@field keys Keyframe[] In the body's own frame.
---@field mode? "bounce"|"loop"|"once"
---@field speed? number
---@field smooth? boolean

--- Assigning to a field is short for `set` with that one key; nil gives it its default.
---@class Node: Shape, Traits, Fittings
---@field exists boolean The one field that still answers after the frame in which it was destroyed.
---@field name string
---@field position Vec Reads in world space, and is set relative to the parent.
---@field rotation Quat Likewise.
---@field velocity Vec
---@field angular_velocity Vec
---@field mass number Zero unless it is dynamic.
---@field asleep boolean
---@field shapes Part[]
---@field model? string
---@field wind? Flow
---@field water? Flow
---@field force? Force
---@field parent? Node
---@field player? Player Who steers it.
---@field properties Properties
---@field set fun(self: Node, changes: Body)
---@field describe fun(self: Node): Body As `world.spawn` takes it, without properties.
---@field destroy fun(self: Node)
---@field add_shape fun(self: Node, shape: Part)
---@field remove_shape fun(self: Node, number: integer)
---@field hide fun(self: Node, from: Player, hidden?: boolean)
---@field wake fun(self: Node)
---@field bone_pose fun(self: Node, bone: string): Vec, Quat In world space.
---@field ragdoll fun(self: Node): Node Gives the first limb, from which the node then hangs.
---@field is_ragdoll boolean
---@field sit fun(self: Node, vehicle: Node, seat?: integer): integer? Nil if it is taken.
---@field seat? integer In its parent; 1 is the driver's.
---@field stand_up fun(self: Node) From a ragdoll or a seat.
---@field run_mover fun(self: Node, speed?: number) 0 holds it, and -1 runs it backwards.
---@field walk_to fun(self: Node, goal: Vector, speed?: number) A capsule finds its way there.
---@field stop fun(self: Node)
---@field walk_state "idle"|"walking"|"arrived"|"blocked"
---@field add_impulse fun(self: Node, impulse: Vector, point?: Vector)
---@field add_angular_impulse fun(self: Node, impulse: Vector)
---@field add_force fun(self: Node, force: Vector, point?: Vector) Only in update_physics.
---@field add_torque fun(self: Node, torque: Vector) Only in update_physics.

---@alias JointType "ball"|"hinge"|"slider"|"distance"|"weld"|"wheel"|"six_dof"|"gear"|"filter"

---@class JointTuning
---@field limit? Angle[]|false Lower and upper.
---@field motor? { speed?: Angle, max_force?: number }
---@field spring? { frequency?: number, damping_ratio?: number, target?: Angle }
---@field length? number
---@field swing_limit? Angle
---@field steering? Angle
---@field break_force? number
---@field break_torque? number
---@field collide? boolean
---@field ratio? number Turns of b for each turn of a.
---@field target_rotation? Rotation
---@field x? { limit?: Angle[]|false, motor?: { speed?: Angle, max_force?: number }, spring?: { frequency?: number, damping_ratio?: number, target?: Angle } }
---@field y? { limit?: Angle[]|false, motor?: { speed?: Angle, max_force?: number }, spring?: { frequency?: number, damping_ratio?: number, target?: Angle } }
---@field z? { limit?: Angle[]|false, motor?: { speed?: Angle, max_force?: number }, spring?: { frequency?: number, damping_ratio?: number, target?: Angle } }
---@field twist? { limit?: Angle[]|false, motor?: { speed?: Angle, max_force?: number }, spring?: { frequency?: number, damping_ratio?: number, target?: Angle } }
---@field swing_y? { limit?: Angle[]|false, motor?: { speed?: Angle, max_force?: number }, spring?: { frequency?: number, damping_ratio?: number, target?: Angle } }
---@field swing_z? { limit?: Angle[]|false, motor?: { speed?: Angle, max_force?: number }, spring?: { frequency?: number, damping_ratio?: number, target?: Angle } }

---@class JointPlan: JointTuning
---@field type JointType
---@field name? string
---@field a? Node|string The world, if left out.
---@field b? Node|string Likewise.
---@field anchor? Vector
---@field anchor_a? Vector
---@field anchor_b? Vector
---@field axis? Vector
---@field up? Vector

--- Reading `motor` or `spring` gives a copy: write `joint.motor = { speed = 2 }`.
---@class Joint: JointTuning
---@field exists boolean
---@field name string
---@field type JointType
---@field a? Node
---@field b? Node
---@field position number The angle or the length that it is at.
---@field force number
---@field torque number
---@field set fun(self: Joint, changes: JointTuning)
---@field destroy fun(self: Joint)

---@class Dash
---@field impulse Vector
---@field cooldown? number

---@class Controller
---@field controller? "ball"|"character"|"vehicle"|"custom" Setting it resets all other keys.
---@field speed? number
---@field acceleration? number
---@field jump? number
---@field air_control? number
---@field mass? number
---@field radius? number
---@field height? number
---@field step_height? number
---@field max_slope? Angle
---@field size? Vector
---@field suspension? number
---@field steering? Angle
---@field grip? number
---@field dashes? table<string, Dash> By action. Cannot be read.

---@class Player: Controller
---@field exists boolean
---@field name string Chosen by the player, and not unique.
---@field key string The client's public key: a lasting id.
---@field subject? string From the connect token.
---@field node Node
---@field properties Properties Those of the player's node.
---@field aim Vec
---@field input { right: number, forward: number, yaw: number, pitch: number }
---@field spectator boolean
---@field set fun(self: Player, changes: Controller)
---@field held fun(self: Player, action: string): boolean
---@field pressed fun(self: Player, action: string): boolean
---@field released fun(self: Player, action: string): boolean
---@field respawn fun(self: Player, position?: Vector)
---@field face fun(self: Player, direction: Vector) Turns the player's camera.
---@field spectate fun(self: Player)
---@field set_groups fun(self: Player, groups: Bits)
---@field kick fun(self: Player, reason: string)
---@field send fun(self: Player, name: string, value?: Message)
---@field tell fun(self: Player, text: string) A line of chat for this player alone.
---@field play_sound fun(self: Player, name: string, position?: Vector|number[], volume?: number)
---@field hud fun(self: Player, slot: HudSlot, text: string, seconds?: number)
---@field panel fun(self: Player, slot: HudSlot, panel?: Panel) Covers the one for everyone.

---@class Row A line of text, a bar if it has `bar`, or a button if it has `message`.
---@field text? string
---@field color? string|number[]
---@field bar? number How full, from 0 to 1.
---@field message? string What a click sends to `on.message`.
---@field value? boolean|number|string

---@class Panel
---@field title? string
---@field rows? (Row|string)[] At most 12.

--- Naming a mode replaces the settings under these; otherwise only the keys that are given change.
---@class CameraSettings
---@field blend? number Seconds that a change takes.
---@field mode? "default"|"orbit"|"first_person"|"follow"|"top_down"|"side_on"|"fixed"|"free"
---@field pointer? "default"|"captured"|"free"
---@field target? Node|false What it is about, in place of the player's body.
---@field distance? number From the target.
---@field offset? Vector To the right, up and back.
---@field yaw? Angle For top_down and side_on.
---@field pitch? Angle Likewise.
---@field position? Vector For fixed.
---@field look_at? Vector For fixed, without a target.
---@field field_of_view? Angle From top to bottom.

---@class Filter
---@field ignore? Node
---@field ignore_layers? Bits
---@field ignore_static? boolean
---@field ignore_moving? boolean
---@field sensors? boolean

---@class Cast: Filter
---@field origin Vector
---@field direction Vector
---@field distance? number 1000 unless given.
---@field shape? Shape A convex shape to sweep, in place of a ray.
---@field seen_by? Player Casts against the world as this player saw it.

---@class Hit
---@field node Node
---@field point Vec
---@field normal Vec
---@field distance number
---@field shape integer Which of the node's shapes.
---@field surface? string What that shape is made of.

---@class World
---@field name string
---@field tick_rate integer
---@field tick integer
---@field time number Simulated seconds since the world was fresh.
---@field timeline_time number Seconds into the timeline; an error if there is none.
---@field gravity Vec May be set.
---@field properties Properties
---@field spawn fun(body: Body): Node, Node[]? The first node, and all of them if there are several.
---@field join fun(joint: JointPlan): Joint
---@field geometry fun(shape: Shape): string Builds a hull, mesh or height field for many to share.
---@field cast fun(cast: Cast): Hit?
---@field overlap fun(shape: Shape, filter?: Filter): Node[]
---@field explode fun(explosion: { center: Vector, radius: number, impulse: number }, filter?: Filter)
---@field find fun(name: string): Node? The oldest of that name.
---@field find_joint fun(name: string): Joint?
---@field nodes fun(name?: string): Node[]
---@field joints fun(): Joint[]
---@field players fun(): Player[]
---@field reset fun() Puts the world file's contents back, and respawns the players.
---@field start_timer fun(name: string, delay: number, period?: number)
---@field stop_timer fun(name: string): boolean
---@field send fun(name: string, value?: Message) To every client.
---@field say fun(text: string) A line of chat for everyone.
---@field play_sound fun(name: string, position?: Vector|number[], volume?: number) For everyone.
---@field seek fun(seconds: number) Moves the timeline, when the next frame starts.
---@field hud fun(slot: HudSlot, text: string, seconds?: number) For everyone.
---@field panel fun(slot: HudSlot, panel?: Panel) For everyone; nil removes it.
world = {}

---@class Command
---@field name string
---@field usage? string Such as "PLAYER [REASON]".
---@field help? string
---@field run fun(...: string): any, string? Returns its answer, or false and why it failed.

---@class VariablePlan
---@field name string
---@field help? string
---@field value boolean|number|string Its type is the variable's: 3 is whole, and 3.0 is not.
---@field min? number
---@field max? number
---@field choices? string[]
---@field changed? fun(value: any)

---@class Variable
---@field value any

---@class Console
---@field command fun(command: Command)
---@field variable fun(variable: VariablePlan): Variable
---@field run fun(line: string) Queues a line for the next frame.
console = {}

---@class PaintLayer
---@field channel? "color"|"roughness"|"metalness"|"normal"
---@field blend? "normal"|"multiply"|"add"|"min"|"max"|"screen"|"overlay"
---@field opacity? number
---@field hidden? boolean

---@class Surface
---@field resolution? number Texels in a metre; 16 unless given.
---@field faces? ("right"|"left"|"top"|"bottom"|"back"|"front")[]
---@field layers? PaintLayer[] The lowest first.

---@class Brush
---@field size? number Metres across; 0.5 unless given.
---@field hardness? number
---@field opacity? number
---@field spacing? number
---@field shape? "round"|"square"|"splat"
---@field image? string[] A square of ".", digits and "#", in place of the shape.
---@field layer? integer
---@field color? Color
---@field value? number For a roughness or metalness layer.
---@field normal? Vector For a normal layer.
---@field erase? boolean
---@field wet? boolean

---@class Stamp
---@field image? string[] As a brush's.
---@field min_impulse? number A softer touch does nothing.
---@field bursts? boolean The body is destroyed by the touch.
---@field size? number Metres across; 0.5 unless given.
---@field hardness? number
---@field opacity? number
---@field spacing? number
---@field shape? "round"|"square"|"splat"
---@field color? Color
---@field value? number For a roughness or metalness layer.
---@field normal? Vector For a normal layer.
---@field erase? boolean
---@field wet? boolean
---@field layer? integer

---@class Spray
---@field action string
---@field reach? number Metres; 8 unless given.
---@field rate? number Strokes a second; 30 unless given.

---@class Paint
---@field dot fun(brush: Brush, point: Vector, only?: Node)
---@field line fun(brush: Brush, points: Vector[], only?: Node)
---@field curve fun(brush: Brush, points: Vector[], only?: Node)
---@field color fun(node: Node, point: Vector): Color? Nil where there is no paint.
---@field share fun(color: Color, of?: Node): number Of all surfaces unless one is given.
---@field set_layer fun(node: Node, number: integer, changes: PaintLayer)
---@field set_spray fun(player: Player, brush?: Brush, spray?: Spray)
paint = {}
