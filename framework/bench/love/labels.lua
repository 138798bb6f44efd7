-- `print` joins all the labels into one draw call, which makes it faster than a Text object for each.

local workload = require("workload")

local font = love.graphics.newFont(workload.file("font.ttf"), workload.font_size, "none")
love.graphics.setFont(font)

local rise, labels = font:getBaseline() - workload.ascent, {}
for body, text in ipairs(workload.text_0) do
  local x, y = workload.x[body], workload.y[body] - rise
  labels[body] = { text = text, x = x, y = y, tint = { workload.tint(body) } }
end

return function(frame)
  local texts = workload["text_" .. frame]
  for change, index in ipairs(workload["changed_" .. frame]) do
    labels[index + 1].text = texts[change]
  end
  for _, label in ipairs(labels) do
    love.graphics.setColor(label.tint[1], label.tint[2], label.tint[3])
    love.graphics.print(label.text, label.x, label.y)
  end
end
