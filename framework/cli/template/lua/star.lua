-- Change `spin` and save while `cargo run` is playing.
---@class Star
local Star = class("Star", "ImageSprite")

Star.params = { image = "star.png", spin = 1.0 }

function Star:update(dt)
  self.rotation = self.rotation + self.spin * dt
end

---@param touch Touch
function Star:on_touch(touch)
  if touch.is_tap then
    local size = scene.size()
    self:tween({ x = math.random(80, size.x - 80), y = math.random(80, size.y - 80) }, 0.3, "BackOut")
    scene.broadcast("caught")
  end
end
