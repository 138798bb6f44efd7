-- A lizard only bites. The map gives each the drone that walks it.
---@class Lizard
local Lizard = class("Lizard", "Walker")

Lizard.params = { image = "lizard.png" }

---@param hit Collision
function Lizard:on_collision(hit)
  if hit.phase ~= "Exit" and hit.other:is("Hero") then
    hit.other:send("Damage", { amount = 1, source = self })
  end
end

---@class LizardMind
---@field owner Lizard
local LizardMind = class("LizardMind", "Drone")

LizardMind.params = {
  speed = field { default = 26, range = { 0, 200 }, doc = "How fast it chases." },
  sight = 60,
}
LizardMind.state = { heading = vec2(0, 0) }

function LizardMind:on_attach()
  self:start(function()
    while true do
      self.heading = vec2(0.5, 0):rotated(math.random() * 2 * math.pi)
      wait(1 + math.random())
    end
  end)
end

function LizardMind:update()
  local here, there = self.owner.position, scene.find("hero").position
  local sees_hero = here:distance(there) < self.sight and not scene.cast_ray(here, there)
  self.owner:walk((sees_hero and (there - here):normalized() or self.heading) * self.speed)
end
