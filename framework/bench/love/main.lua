-- `love . FOLDER [PICTURE]` saves the last frame, or else prints the CPU milliseconds of each.

local workload = require("workload")

local scenes = { world = "world", labels = "labels" }

function love.run()
  assert(love.window.setMode(workload.width, workload.height, { vsync = 0, stencil = false }))
  love.graphics.setDefaultFilter("nearest")
  local draw, picture = require(scenes[workload.name] or "sprites"), arg[3]

  local function play(frame, is_compared)
    love.event.pump()
    love.graphics.origin()
    love.graphics.clear(0, 0, 0)
    love.graphics.translate(-workload.corner_x[frame], -workload.corner_y[frame])
    draw(frame, is_compared)
    if is_compared then
      love.graphics.captureScreenshot(function(image)
        local file = assert(io.open(picture, "wb"))
        file:write(image:encode("png"):getString())
        file:close()
      end)
    end
    love.graphics.present()
  end

  local function round()
    local milliseconds = {}
    for frame = 1, workload.frames do
      local start = os.clock()
      play(frame, picture and frame == workload.frames)
      milliseconds[frame] = 1000 * (os.clock() - start)
    end
    return milliseconds
  end

  if picture then
    round()
  else
    local start = os.clock()
    repeat
      round()
    until os.clock() - start > workload.warm_up_seconds
    print(table.concat(round(), " "))
  end
  return function() return 0 end
end
