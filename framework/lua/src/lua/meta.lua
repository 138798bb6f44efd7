---@meta
-- Footlight's functions, for lua-language-server. `cargo footlight annotate` writes this file afresh.

---A point, a size or a direction. It has `+`, `-`, `*`, `/` and `==`, and cannot be changed.
---@class Vec2
---@field x number
---@field y number
---@operator add(Vec2): Vec2
---@operator sub(Vec2): Vec2
---@operator mul(Vec2|number): Vec2
---@operator div(Vec2|number): Vec2
---@operator unm: Vec2
local Vec2 = {}

---@param x number
---@param y number
---@return Vec2
function vec2(x, y) end

---@return number
function Vec2:length() end

---@param other Vec2
---@return number
function Vec2:distance(other) end

---@param other Vec2
---@return number
function Vec2:dot(other) end

---In radians, clockwise from the right.
---@return number
function Vec2:angle() end

---The same direction with a length of 1, or zero.
---@return Vec2
function Vec2:normalized() end

---@param angle number In radians, clockwise.
---@return Vec2
function Vec2:rotated(angle) end

---The point that is some part of the way to another.
---@param other Vec2
---@param part number From 0 to 1.
---@return Vec2
function Vec2:lerp(other, part) end

---Defines a class. Put `---@class Name` on the line above, for an editor to know its methods.
---@generic T
---@param name `T` What prefabs, maps and other scripts call it.
---@param base string A kind of entity, another class, or "Component", "AnimationHandler", "Drone" or "Screen".
---@return T
function class(name, base) end

---Says more about a field in `params` or `state` than its default does.
---@param description { default: any?, type: "number"|"integer"|"boolean"|"string"|"vec2"|"entity"|"any"|nil, range: number[]?, doc: string?, was: string? }
---@return any
function field(description) end

---Something that goes on for a while: a tween, an animation handler or a coroutine.
---@class Task
---@field stop fun(self: Task)
---@field is_running fun(self: Task): boolean

---Pauses a function that `self:start` runs.
---@param what number|string|Task|nil Seconds, the name of a signal, a task to see the end of, or nothing for one frame.
---@return any payload What the signal carries.
function wait(what) end

---A message in the player's language.
---@param id string
---@param values table<string, number|string>?
---@return string
function tr(id, values) end

---@class Touch
---@field phase "Down"|"Move"|"Up"|"Cancel"
---@field pointer string Tells one finger from another.
---@field position Vec2 In the entity's own space.
---@field world_position Vec2
---@field screen_position Vec2
---@field delta Vec2 Since its last phase, in the space of the entity's parent.
---@field is_tap boolean It has just been lifted without having been dragged.
---@field is_drag boolean
---@field is_inside boolean

---@class Collision
---@field other Entity At an exit, it may have been removed.
---@field phase "Enter"|"Stay"|"Exit"
---@field normal Vec2 The direction that leads away from the other.
---@field depth number
---@field point Vec2
---@field impulse number

---What every Lua class and its objects have.
---@class Script
---@field params table<string, any> The fields that a designer sets, with their defaults.
---@field state table<string, any> The fields that play changes, with their first values.
---@field super any The base's hooks and methods, as in `Chest.super.on_attach(self)`.
local Script = {}

---Runs a function that can `wait`. It begins at once, and ends with this object.
---@param body function
---@param ... any Its arguments.
---@return Task
function Script:start(body, ...) end

---@class Component: Script
---@field owner Entity

---@class AnimationHandler: Script
---@field owner Entity

---@class Drone: Script
---@field owner Entity

---@class Screen: Script

---Anything in the scene. Its fields and its parts go by their names, as in `lizard.Health.max`.
---@class Entity
---@field x number
---@field y number
local Entity = {}

---False once it has been removed.
---@return boolean
function Entity:exists() end

---Whether it is of a class or a kind, or extends it. One that has been removed is of none.
---@param kind string
---@return boolean
function Entity:is(kind) end

---Removes it with its children, unless it is gone already.
function Entity:remove() end

---Has keys and pads act on this widget.
function Entity:focus() end

---A field by a path such as "Delay[1].seconds", or one that has the name of a method.
---@param path string
---@return any
function Entity:get(path) end

---@param path string
---@param value any
function Entity:set(path, value) end

---@return Entity?
function Entity:parent() end

---Moves it under another entity. Its `position` stays the same number.
---@param parent Entity
function Entity:set_parent(parent) end

---@return Entity[]
function Entity:children() end

---@param name string
---@return any
function Entity:child(name) end

---@return Vec2
function Entity:world_position() end

---Whether the colliders of the two overlap.
---@param other Entity
---@return boolean
function Entity:overlaps(other) end

---Adds a component, a mover, a drone or an animation handler. If it has the component already, it keeps that one.
---@param kind string
---@param fields table<string, any>?
---@return any part The part, or a `Task` for an animation handler.
function Entity:attach(kind, fields) end

---@param kind string
---@return boolean was_there
function Entity:detach(kind) end

---Sends it a signal, or one of the game's events by that one's name. It is heard once the running hook has returned.
---@param name string
---@param payload any?
function Entity:send(name, payload) end

---Changes fields smoothly, all at once.
---@param goals { position: Vec2?, x: number?, y: number?, scale: Vec2|number|nil, rotation: number?, alpha: number?, tint: string? }
---@param seconds number
---@param easing string? Such as "QuadOut", "SineInOut" or "BounceOut".
---@return Task
function Entity:tween(goals, seconds, easing) end

---@class scenelib
scene = {}

---The parent of all that is in the world.
---@return Entity
function scene.root() end

---The parent of all that stays in place on the screen.
---@return Entity
function scene.hud() end

---The seconds that this screen has run.
---@return number
function scene.time() end

---The size that the game is designed for.
---@return Vec2
function scene.size() end

---The entity of this name, or nil.
---@param name string
---@return any
function scene.find(name) end

---Every entity of a class or a kind, oldest first.
---@generic T
---@param kind `T`
---@return T[]
function scene.all(kind) end

---Adds an entity. Its `on_attach` runs once the running hook has returned.
---@param what string A class, a kind, or the path of a prefab.
---@param fields table<string, any>?
---@param parent Entity? The root, unless it is given.
---@return any
function scene.spawn(what, fields, parent) end

---Adds a Tiled map with its objects.
---@param path string
---@param parent Entity?
---@return Entity
function scene.spawn_map(path, parent) end

---Sends a signal or an event to everything that listens.
---@param name string
---@param payload any?
function scene.broadcast(name, payload) end

---The entities whose colliders are at a point, or within a radius of it.
---@param point Vec2
---@param radius number?
---@param mask integer? The layers to look on. All, unless it is given.
---@return Entity[]
function scene.overlapping(point, radius, mask) end

---@param corner Vec2
---@param opposite Vec2
---@param mask integer?
---@return Entity[]
function scene.overlapping_box(corner, opposite, mask) end

---The first solid on a line.
---@param from Vec2
---@param to Vec2
---@param mask integer?
---@return { entity: Entity, point: Vec2, normal: Vec2, distance: number }?
function scene.cast_ray(from, to, mask) end

---@param color string As "#rrggbb".
function scene.set_background(color) end

---Puts the middle of the screen on a point of the world.
---@param point Vec2
---@param zoom number?
function scene.look_at(point, zoom) end

---Has the camera follow an entity.
---@param entity Entity
---@param smoothing number? The seconds in which it closes half the distance.
function scene.follow(entity, smoothing) end

---Has this screen go on where it was after the game is killed. Call it at the end of `on_enter`; `on_ready` then sees what has been restored.
---@param slot string
function scene.resume(slot) end

---Deletes the snapshot that this screen resumes from, and saves no more, as when its game is over. A dialog cannot do this for the screen beneath it.
function scene.stop_resuming() end

---Whether `on_attach` is running for a snapshot, and not for something new.
---@return boolean
function scene.is_restoring() end

---@class screenslib
screens = {}

---Opens a screen that hides and halts this one.
---@param name string
---@param fields table<string, any>?
function screens.push(name, fields) end

---Opens a screen over this one, which stays visible.
---@param name string
---@param fields table<string, any>?
function screens.dialog(name, fields) end

---@param name string
---@param fields table<string, any>?
function screens.replace(name, fields) end

---Closes every screen and opens another.
---@param name string
---@param fields table<string, any>?
function screens.replace_all(name, fields) end

---Closes this screen.
---@param result any? For `on_result` of the one beneath.
function screens.pop(result) end

function screens.quit() end

---Has the change of screen that follows fade through a colour.
---@param seconds number
---@param color string?
function screens.fade(seconds, color) end

---@class inputlib
input = {}

---Declares an action, unless the game has one of this name.
---@param name string
---@param inputs string[] Keys such as "Space" or "A", and buttons such as "PadSouth".
function input.add_action(name, inputs) end

---Declares a direction, unless the game has one of this name.
---@param name string
---@param sets ("Arrows"|"WASD"|"Cross"|"LeftStick"|"RightStick"|"Tilt")[]
function input.add_direction(name, sets) end

---@param action string
---@return boolean
function input.is_down(action) end

---@param action string
---@return boolean
function input.was_pressed(action) end

---@param action string
---@return boolean
function input.was_released(action) end

---@param action string
---@return number strength From 0 to 1.
function input.strength(action) end

---@param action string
---@return string? label What the player's keyboard or pad calls the first of its inputs, for a prompt.
function input.label(action) end

---@param name string
---@return Vec2 direction Of length 1 at most.
function input.direction(name) end

---@class soundlib
sound = {}

---@param path string
---@param options { volume: number?, pitch: number?, at: Vec2?, bus: string? }?
function sound.play(path, options) end

---Loops a piece in place of the last, or with nil stops that.
---@param path string?
---@param fade number? In seconds.
function sound.music(path, fade) end

---Replaces the effects of a bus: "master", "music", "effects" or one of the game's own. Filters are in hertz.
---@param name string
---@param options { volume: number?, low_pass: number?, high_pass: number?, reverb: number?, room: number?, ducked_by: string?, ducked_to: number? }?
function sound.bus(name, options) end

---@class netlib
net = {}

---Sends a request. The object then hears the signal, whose payload has `status`, `text` and perhaps `json`, or else `error`.
---A detached request outlives the object, and its signal goes to the screen that is then on top.
---@param object Script|Entity
---@param url string
---@param signal string
---@param options { method: string?, query: table<string, string>?, headers: table<string, string>?, body: string?, json: any, timeout: number?, detached: boolean? }?
---@return integer
function net.fetch(object, url, signal, options) end

---Opens a WebSocket. The signal's `event` is "Opened", "Received" with `text`, "Closed" with `status`, or "Failed" with `error`.
---@param object Script|Entity
---@param url string
---@param signal string
---@return integer
function net.connect(object, url, signal) end

---Returns false if the socket has ended.
---@param socket integer
---@param text string
---@return boolean
function net.send(socket, text) end

---Ends a request, or closes a socket.
---@param task integer
function net.cancel(task) end

---@class pathslib
paths = {}

---The corners of the cheapest way over the scene's `NavArea`, or nil if there is none.
---@param from Vec2
---@param to Vec2
---@return Vec2[]?
function paths.find(from, to) end

---Whether a solid box between two corners would take away the last way between two points.
---@param corner Vec2
---@param opposite Vec2
---@param from Vec2
---@param to Vec2
---@return boolean
function paths.would_block(corner, opposite, from, to) end

---@class saveslib
saves = {}

---What is in a slot, or nil.
---@param slot string
---@return any
function saves.load(slot) end

---Keeps a value, or with nil empties the slot.
---@param slot string
---@param value any
---@return boolean is_kept False if the disk is full, say.
function saves.save(slot, value) end

---A line of a story, or one of its choices.
---@class StoryLine
---@field text string # Its words, without tags.
---@field markup string # Its words as rich text.
---@field tags string[] # What follows each `#`.

---@class storylib
story = {}

---Makes an ink file the game's story, from its beginning.
---@param path string
function story.open(path) end

---Goes to a knot, or to "knot.stitch".
---@param knot string
function story.go_to(knot) end

---Runs on to the next line. It gives nil at a choice, and at the end.
---@return StoryLine?
function story.next_line() end

---What the player can choose now.
---@return StoryLine[]
function story.choices() end

---Takes one of those, counted from 1.
---@param number integer
function story.choose(number) end

---One of the story's variables.
---@param name string
---@return any
function story.get(name) end

---Sets one.
---@param name string
---@param value boolean|number|string
function story.set(name, value) end

---Where the story stands, as a table for `saves.save`.
---@return table
function story.save() end

---Goes back to that.
---@param saved table
function story.restore(saved) end

---Gives an EXTERNAL function of the story something to do.
---@param name string
---@param action function
function story.bind(name, action) end

---The same, for one that only reads. It can be used in a choice's text, and may be called a line early.
---@param name string
---@param query function
function story.bind_query(name, query) end

---Like `tr`, for a message that has tags. Its values stay text.
---@param id string
---@param values? table<string, string|number>
---@return string
function tr_markup(id, values) end

---The rich text that shows these words as they are.
---@param text string
---@return string
function escape(text) end

---The game's own functions.
game = {}
