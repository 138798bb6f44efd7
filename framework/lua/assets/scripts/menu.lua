-- What the screens with buttons share. A file need not define a class.
local menu = {}

---Each button broadcasts its own text as a signal.
---@param heading string
---@param line string
---@param buttons string[]
function menu.show(heading, line, buttons)
  scene.set_background("#1d1929d8")
  local column = scene.spawn("Layout", { direction = "Column", gap = 12, align = { 0.5, 0.5 } }, scene.hud())
  column:attach("Anchored", { anchor = { 0.5, 0.5 } })
  scene.spawn("TextSprite", { text = heading, font_size = 22, color = "#ffd35c" }, column)
  scene.spawn("TextSprite", { text = line, font_size = 12 }, column)
  for place, text in ipairs(buttons) do
    local button = scene.spawn("Button", { text = text, signal = text }, column)
    if place == 1 then button:focus() end
  end
end

return menu
