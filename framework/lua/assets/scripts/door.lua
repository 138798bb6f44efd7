---@class Gate
local Gate = class("Gate", "Prop")

Gate.params = { image = "door.png", frame = 1, half_size = 8 }

function Gate:open()
  self:detach("Collider")
  return self:start(function()
    wait(self:tween({ alpha = 0, y = self.y - 8 }, 0.5))
    self:remove()
  end)
end

-- A gate that a key opens.
---@class Door
local Door = class("Door", "Gate")

Door.params = { frame = 0 }

function Door:use(hero)
  if hero.keys > 0 and self.Collider then
    hero.keys = hero.keys - 1
    hero:child("key"):remove()
    self:open()
  end
end
