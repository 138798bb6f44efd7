local menu = require "scripts.menu"

---@class Title
local Title = class("Title", "Screen")

function Title:on_enter()
  input.add_direction("walk", { "Arrows", "WASD", "LeftStick", "Cross" })
  local best = saves.load("best")
  menu.show("Lua Dungeon", best and "Most coins: " .. best or "Find the way down", { "Play" })
end

function Title:on_signal(name)
  if name == "Play" then
    screens.fade(0.5)
    screens.replace("Level")
  end
end
