---@class Hero
local Hero = class("Hero", "Walker")

Hero.params = { image = "hero.png", speed = 70 }
Hero.state = { lives = 3, keys = 0 }

function Hero:update()
  self:walk(input.direction("walk") * self.speed)
end

function Hero:on_damage()
  if self.Blink or self.lives == 0 then return end
  self.lives = self.lives - 1
  self:attach("Blink")
  scene.broadcast("lives", self.lives)
end

-- Whatever it walks into is told so.
function Hero:on_bump(bump)
  bump.solid:send("touched", self)
end
