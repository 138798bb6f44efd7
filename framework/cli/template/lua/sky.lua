-- The game's one screen.
---@class Sky
local Sky = class("Sky", "Screen")

Sky.state = { catches = 0 }

function Sky:on_enter()
  scene.set_background("#1d2340")
  self.catches = saves.load("catches") or 0
  local words = self.catches == 0 and "Tap the star" or tostring(self.catches)
  scene.spawn("TextSprite", { name = "score", text = words, x = scene.size().x / 2, y = 40 }, scene.hud())
  -- The star is in this file, which `cargo footlight edit` opens.
  scene.spawn("prefabs/level.ron")
end

-- A phone may kill a paused game. When there is more to keep, `scene.resume` keeps the whole screen.
function Sky:on_pause()
  saves.save("catches", self.catches)
end

function Sky:on_signal(name)
  if name == "caught" then
    self.catches = self.catches + 1
    scene.find("score").text = self.catches
  end
end
