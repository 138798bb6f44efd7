---@class Chest
local Chest = class("Chest", "Prop")

Chest.params = { image = "chest.png", coins = 3, holds_key = false }
Chest.state = { is_open = false }

function Chest:use(hero)
  if self.is_open then return end
  self.is_open, self.frame = true, 1
  if self.holds_key then
    hero.keys = hero.keys + 1
    local key = scene.spawn("ImageSprite", { name = "key", image = "key.png", filter = "Nearest", y = -12 }, hero)
    key:attach("Bob")
    return
  end
  self:start(function()
    for _ = 1, self.coins do
      local coin = scene.spawn("ImageSprite", { image = "coin.png", filter = "Nearest" }, self)
      wait(coin:tween({ y = -16 }, 0.15, "QuadOut"))
      coin:remove()
      scene.broadcast("coins", 1)
    end
  end)
end
