-- The workload, from the files that src/export.rs writes.

local workload = {}

function workload.file(name)
  local file = assert(io.open(arg[2] .. "/" .. name, "rb"))
  local bytes = file:read("*a")
  file:close()
  return love.filesystem.newFileData(bytes, name)
end

for name, words in workload.file("workload.txt"):getString():gmatch("(%S+)([^\n]*)") do
  local values = {}
  for word in words:gmatch("%S+") do
    values[#values + 1] = tonumber(word) or word
  end
  local list = name:match("(.*)%[%]")
  workload[list or name] = list and values or values[1]
end

-- LÖVE rounds a colour down to its byte.
function workload.level(byte)
  return (byte + 0.25) / 255
end

function workload.tint(body)
  local level = workload.level
  return level(workload.red[body]), level(workload.green[body]), level(workload.blue[body])
end

return workload
