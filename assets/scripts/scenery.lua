-- A piece of a map that does something when the hero comes near. It sleeps until then.
---@class Scenery
local Scenery = class("Scenery", "ImageSprite")

Scenery.params = { anchor = { 0.5, 1 }, filter = "Nearest", reach = 16 }

function Scenery:on_attach()
  -- Its own collider is the solid one from the map.
  scene.spawn("Earshot", nil, self):attach("Collider", {
    shape = { Circle = { radius = self.reach } },
    layers = 0,
  })
end

---For a subclass to override.
function Scenery:greet() end

---@class Earshot
local Earshot = class("Earshot", "Sprite")

---@param hit Collision
function Earshot:on_collision(hit)
  if hit.phase == "Enter" and hit.other:is("Hero") then
    local scenery = self:parent() --[[@as Scenery]]
    scenery:greet()
  end
end
