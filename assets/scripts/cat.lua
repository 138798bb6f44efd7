-- The inn's cat, which stretches and purrs, and is then too lazy to do so again for a while.
---@class Cat
local Cat = class("Cat", "Scenery")

Cat.params = { image = "maps/props/cat.png", nap = 6 }

function Cat:greet()
  if self._stretch and self._stretch:is_running() then return end
  self._stretch = self:start(function()
    wait(self:tween({ scale = vec2(1.25, 0.85) }, 0.5, "SineInOut"))
    game.say(self, tr("cat"), tr("cat.says"))
    wait(self:tween({ scale = 1 }, 0.4, "BackOut"))
    wait(self.nap)
  end)
end
