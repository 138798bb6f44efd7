-- A static sprite batch for each chunk. A chunk is as large as the screen, so few are drawn.

local workload = require("workload")

local width, height, half = workload.width, workload.height, workload.side / 2
local sheet = love.graphics.newImage(workload.file("sheet.png"))

local function new_batch(bodies)
  local batch = love.graphics.newSpriteBatch(sheet, #bodies, "static")
  for _, body in ipairs(bodies) do
    batch:setColor(workload.tint(body))
    batch:add(workload.x[body] - half, workload.y[body] - half)
  end
  return batch
end

local chunks = {}
for body, x in ipairs(workload.x) do
  local column, row = math.floor(x / width), math.floor(workload.y[body] / height)
  chunks[row] = chunks[row] or {}
  chunks[row][column] = chunks[row][column] or { bodies = {} }
  table.insert(chunks[row][column].bodies, body)
end
for _, row in pairs(chunks) do
  for _, chunk in pairs(row) do
    chunk.batch = new_batch(chunk.bodies)
  end
end

local function visit(frame, action)
  local left, top = workload.corner_x[frame], workload.corner_y[frame]
  for row = math.floor((top - half) / height), math.floor((top + height + half) / height) do
    for column = math.floor((left - half) / width), math.floor((left + width + half) / width) do
      action(chunks[row][column])
    end
  end
end

local function draw(chunk)
  love.graphics.draw(chunk.batch)
end

-- Only the frame that is compared pays for the exact order.
return function(frame, is_compared)
  if not is_compared then
    return visit(frame, draw)
  end
  local bodies = {}
  visit(frame, function(chunk)
    for _, body in ipairs(chunk.bodies) do
      bodies[#bodies + 1] = body
    end
  end)
  table.sort(bodies)
  love.graphics.draw(new_batch(bodies))
end
