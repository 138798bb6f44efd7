---@class Lever
local Lever = class("Lever", "Prop")

Lever.params = { image = "lever.png", half_size = 4, opens = field { type = "entity", doc = "The gate that it raises." } }
Lever.state = { is_pulled = false }

-- A cut-scene, which reads straight down.
function Lever:use(hero)
  if self.is_pulled then return end
  self.is_pulled, self.frame = true, 1
  local gate, lizards = self.opens --[[@as Gate]], scene.all("Lizard")
  self:start(function()
    for _, actor in ipairs { hero, table.unpack(lizards) } do actor.paused = true end
    scene.follow(gate, 0.15)
    wait(0.8)
    wait(gate:open())
    scene.follow(hero, 0.15)
    wait(0.4)
    for _, actor in ipairs { hero, table.unpack(lizards) } do actor.paused = false end
  end)
end
