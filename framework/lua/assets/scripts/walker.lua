-- What the hero and the lizards share: they slide along walls, and face the way that they go.
---@class Walker
local Walker = class("Walker", "MovingSprite")

Walker.params = { grid = { 2, 1 }, filter = "Nearest" }

function Walker:on_attach()
  self:attach("Collider", { shape = { Circle = { radius = 5 } } })
  self:attach("Slide")
end

---@param velocity Vec2
function Walker:walk(velocity)
  self.Motion.velocity = velocity
  self.frame = velocity:length() > 0 and math.floor(scene.time() * 6) % 2 or 0
  if velocity.x ~= 0 then self.flip_x = velocity.x < 0 end
end
