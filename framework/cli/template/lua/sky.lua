-- The game's one screen.
---@class Sky
local Sky = class("Sky", "Screen")

Sky.state = { catches = 0 }

function Sky:on_enter()
  scene.set_background("#1d2340")
  scene.spawn("TextSprite", { name = "score", text = "Tap the star", x = scene.size().x / 2, y = 40 }, scene.hud())
  -- The star is in this file, which `cargo footlight edit` opens.
  scene.spawn("prefabs/level.ron")
  -- A phone may kill a paused game. This has it go on where it was.
  -- When the game is over, call `scene.stop_resuming()`.
  scene.resume("game")
end

function Sky:on_signal(name)
  if name == "caught" then
    self.catches = self.catches + 1
    scene.find("score").text = self.catches
  end
end
