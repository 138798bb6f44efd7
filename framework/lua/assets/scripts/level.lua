-- One floor of the dungeon. What is on it comes from its map.
---@class Level
local Level = class("Level", "Screen")

Level.params = { map = "maps/cellar.tmx", coins = 0 }

function Level:on_enter()
  scene.spawn_map(self.map)
  scene.follow(scene.find("hero"), 0.15)

  local stick = scene.spawn("VirtualStick", { direction = "walk", floating = true, radius = 24 }, scene.hud())
  stick:attach("Anchored", { relative_size = { 1, 1 } })

  local row = scene.spawn("Layout", { name = "hud", direction = "Row", gap = 2, align = { 0.5, 0.5 } }, scene.hud())
  row:attach("Anchored", { anchor = { 0, 0 }, margin = 6 })
  for number = 1, scene.find("hero").lives do
    scene.spawn("ImageSprite", { name = "heart " .. number, image = "heart.png", filter = "Nearest" }, row)
  end
  scene.spawn("ImageSprite", { image = "coin.png", filter = "Nearest" }, row)
  scene.spawn("TextSprite", { name = "coins", text = self.coins, font_size = 12 }, row)
end

function Level:on_signal(name, payload)
  if name == "coins" then
    self.coins = self.coins + payload
    scene.find("coins").text = self.coins
  elseif name == "lives" then
    scene.find("heart " .. payload + 1):tween({ alpha = 0.2 }, 0.3)
    if payload == 0 then screens.dialog("Ending", { coins = self.coins }) end
  elseif name == "stairs" and payload then
    screens.fade(0.6)
    screens.replace("Level", { map = payload, coins = self.coins })
  elseif name == "stairs" then
    screens.dialog("Ending", { has_won = true, coins = self.coins })
  end
end

function Level:on_back()
  screens.replace("Title")
end
