local menu = require "scripts.menu"

-- A dialog over the last level.
---@class Ending
local Ending = class("Ending", "Screen")

Ending.params = { has_won = false, coins = 0 }

function Ending:on_enter()
  if self.has_won and self.coins > (saves.load("best") or -1) then
    saves.save("best", self.coins)
  end
  menu.show(self.has_won and "You are out!" or "The lizards win", "Coins: " .. self.coins, { "Again", "Title" })
end

function Ending:on_signal(name)
  screens.fade(0.5)
  screens.replace_all(name == "Again" and "Level" or "Title")
end

function Ending:on_back()
  self:on_signal("Title")
end
