-- Something that the hero walks over.
---@class Pickup
local Pickup = class("Pickup", "ImageSprite")

Pickup.params = { filter = "Nearest" }

function Pickup:on_attach()
  self:attach("Collider", { shape = { Circle = { radius = 4 } } })
end

---@param hit Collision
function Pickup:on_collision(hit)
  if hit.phase == "Enter" and hit.other:is("Hero") then self:take() end
end

function Pickup:take() end

---@class Coin
local Coin = class("Coin", "Pickup")

Coin.params = { image = "coin.png" }

function Coin:on_attach()
  Coin.super.on_attach(self)
  self:attach("Bob", { time = math.random() })
end

function Coin:take()
  scene.broadcast("coins", 1)
  self:remove()
end

---@class Stairs
local Stairs = class("Stairs", "Pickup")

Stairs.params = { image = "stairs.png", z = -1, to = field { type = "string", doc = "The next map. The last has none." } }

function Stairs:take()
  scene.broadcast("stairs", self.to)
end
