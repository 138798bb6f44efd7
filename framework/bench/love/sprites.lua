-- Sprites as instances of one mesh, whose poses are written through the FFI.

local ffi = require("ffi")
local workload = require("workload")

local count, width, height, dt = #workload.x, workload.width, workload.height, workload.dt
local sheet = love.graphics.newImage(workload.file("sheet.png"))
local shader = love.graphics.newShader([[
  attribute vec3 Pose;
  attribute vec4 Look;
  uniform vec2 sheet;
  vec4 position(mat4 transform, vec4 unit) {
    vec2 offset = (unit.xy - 0.5) * sheet.y, heading = vec2(cos(Pose.z), sin(Pose.z));
    VaryingTexCoord.xy = vec2((floor(Look.a * 255.0 + 0.5) + unit.x) * sheet.y / sheet.x, unit.y);
    VaryingColor = vec4(Look.rgb, 1.0);
    return transform * vec4(Pose.xy + heading * offset.x + vec2(-heading.y, heading.x) * offset.y, 0.0, 1.0);
  }
]])
shader:send("sheet", { sheet:getDimensions() })

ffi.cdef([[
  typedef struct { float x, y, rotation; } Pose;
  typedef struct { float x, y, spin; } Speed;
]])
local POSE_BYTES = ffi.sizeof("Pose")
local pose_data = love.data.newByteData(count * POSE_BYTES)
local poses, speeds = ffi.cast("Pose*", pose_data:getFFIPointer()), ffi.new("Speed[?]", count)
local looks, movers = {}, {}
for body = 1, count do
  poses[body - 1] = { workload.x[body], workload.y[body], 0 }
  speeds[body - 1] = { workload.speed_x[body], workload.speed_y[body], workload.spin[body] }
  -- In place of alpha it has its cell of the sheet.
  local red, green, blue = workload.tint(body)
  looks[body] = { red, green, blue, workload.level(workload.image[body]) }
  if workload.moves[body] == 1 then
    movers[#movers + 1] = body - 1
  end
end

local all_move = #movers == count
local pose_mesh = love.graphics.newMesh({ { "Pose", "float", 3 } }, pose_data, "points", all_move and "stream" or "dynamic")
local look_mesh = love.graphics.newMesh({ { "Look", "byte", 4 } }, looks, "points", "static")
local square = love.graphics.newMesh({ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }, "fan", "static")
square:setTexture(sheet)
square:attachAttribute("Pose", pose_mesh, "perinstance")
square:attachAttribute("Look", look_mesh, "perinstance")
love.graphics.setShader(shader)

local function wrapped(place, extent)
  if place < 0 then
    return place + extent
  elseif place > extent then
    return place - extent
  end
  return place
end

local function tumble(index)
  local pose, speed = poses[index], speeds[index]
  pose.x = wrapped(pose.x + speed.x * dt, width)
  pose.y = wrapped(pose.y + speed.y * dt, height)
  pose.rotation = pose.rotation + speed.spin * dt
end

if all_move then
  return function()
    for index = 0, count - 1 do
      tumble(index)
    end
    pose_mesh:setVertices(pose_data)
    love.graphics.drawInstanced(square, count)
  end
end

-- The rest stay on the GPU.
local views = {}
for mover, index in ipairs(movers) do
  views[mover] = love.data.newDataView(pose_data, index * POSE_BYTES, POSE_BYTES)
end
return function()
  for mover, index in ipairs(movers) do
    tumble(index)
    pose_mesh:setVertices(views[mover], index + 1)
  end
  love.graphics.drawInstanced(square, count)
end
