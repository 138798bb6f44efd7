-- Something that stands still, and stops whoever walks into it.
---@class Prop
local Prop = class("Prop", "ImageSprite")

Prop.params = { grid = { 2, 1 }, filter = "Nearest", half_size = 6 }

function Prop:on_attach()
  local half = self.half_size
  self:attach("Collider", { shape = { Rect = { -half, -half, 2 * half, 2 * half } }, solid = true })
end

function Prop:on_signal(name, hero)
  if name == "touched" then self:use(hero) end
end

---For a subclass to override.
---@param hero Hero
function Prop:use(hero) end
