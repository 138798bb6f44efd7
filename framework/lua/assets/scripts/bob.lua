-- An animation handler: its owner floats up and down.
---@class Bob
local Bob = class("Bob", "AnimationHandler")

Bob.params = { height = 1.5 }
Bob.state = { time = 0 }

function Bob:advance(dt)
  local before = math.sin(4 * self.time)
  self.time = self.time + dt
  self.owner.y = self.owner.y + self.height * (math.sin(4 * self.time) - before)
end
