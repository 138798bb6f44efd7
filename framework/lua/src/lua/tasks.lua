-- Coroutines that belong to an object, and the other functions that are simplest in Lua.
local native, Script, Entity = ...
local fail, type, error = native.fail, type, error
local create, resume, running, status, yield = coroutine.create, coroutine.resume, coroutine.running, coroutine.status, coroutine.yield

-- The coroutine of the task that is running.
local current
-- Tells a `wait` from a plain `coroutine.yield`, which waits a frame.
local WAITING = {}

function Script:start(body, ...)
  if type(body) ~= "function" then fail("`start` takes a function, as in self:start(function() wait(1) end)") end
  local thread, id = create(body), nil

  local function step(...)
    local outer = current
    current = thread
    local is_well, result, what = resume(thread, ...)
    current = outer
    if status(thread) == "dead" then
      native.end_task(self, id)
      if not is_well then error(native.explain(thread, result), 0) end
    else
      native.wait(self, id, rawequal(result, WAITING) and what or nil)
    end
  end

  id = native.begin_task(self, step)
  step(...)
  return {
    stop = function() native.end_task(self, id) end,
    is_running = function() return native.has_task(self, id) end,
  }
end

function wait(what)
  if running() ~= current then
    fail("`wait` works only inside a function that `self:start` runs")
  end
  if type(what) == "table" and type(what.is_running) == "function" then
    while what:is_running() do yield(WAITING) end
  elseif what == nil or type(what) == "string" or type(what) == "number" and what == what then
    return yield(WAITING, what)
  else
    fail("`wait` takes seconds, the name of a signal, a tween, a task or nothing")
  end
end

-- For an animation, these give a list of its entity and its number.
for _, name in ipairs { "attach", "tween" } do
  local add = Entity[name]
  Entity[name] = function(...)
    local added = add(...)
    if getmetatable(added) then return added end
    return {
      stop = function() native.stop_animation(added[1], added[2]) end,
      is_running = function() return native.is_animating(added[1], added[2]) end,
    }
  end
end

-- A file can keep one of these as it loads, before the game has exposed it.
game = setmetatable({}, {
  __index = function(game, name)
    game[name] = function(...) return native.call_game(name, ...) end
    return game[name]
  end,
})
