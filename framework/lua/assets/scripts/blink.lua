-- A component: its owner flickers for a while, and the hero cannot be hurt meanwhile.
---@class Blink
local Blink = class("Blink", "Component")

Blink.params = { times = 6 }

function Blink:on_attach()
  self:start(function()
    for _ = 1, self.times do
      wait(self.owner:tween({ alpha = 0.2 }, 0.1))
      wait(self.owner:tween({ alpha = 1 }, 0.1))
    end
    self.owner:detach("Blink")
  end)
end
