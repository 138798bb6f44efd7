-- Takes out of the standard library what reaches the machine, and mends what could run without
-- end or show an address.
local native = ...
local fail, spend, reserve = native.fail, native.spend, native.reserve
local rawequal, rawget, select, tonumber, type = rawequal, rawget, select, tonumber, type
local tointeger = math.tointeger

for _, name in ipairs { "collectgarbage", "debug", "dofile", "io", "load", "loadfile", "os", "package", "warn" } do
  _G[name] = nil
end
string.dump = nil

local setmetatable = setmetatable
function _G.setmetatable(object, metatable)
  if type(metatable) == "table" and (rawget(metatable, "__gc") or rawget(metatable, "__mode")) then
    fail("`__gc` and `__mode` are not allowed, since a replay could not repeat when they act")
  end
  return (setmetatable(object, metatable))
end

-- Order

local ordered_keys, successor, metafield = native.ordered_keys, native.successor, native.metafield

function pairs(table)
  local own = metafield(table, "__pairs")
  if own then return own(table) end
  local keys, place = ordered_keys(table), 0
  return function()
    while true do
      place = place + 1
      local key = keys[place]
      if key == nil then return nil end
      local value = rawget(table, key)
      if value ~= nil then return key, value end
    end
  end, table, nil
end

-- The walk that `next` was last asked about, which spares it a search at each key.
local walked, walked_keys, walked_place

function next(table, key)
  if key == nil or walked == nil or not rawequal(table, walked) or not rawequal(walked_keys[walked_place], key) then
    local found = successor(table, key)
    walked = nil
    if found == nil then return nil end
    if key ~= nil then
      walked, walked_keys, walked_place = table, ordered_keys(table), 1
      while not rawequal(walked_keys[walked_place], found) do walked_place = walked_place + 1 end
    end
    return found, rawget(table, found)
  end
  repeat
    walked_place = walked_place + 1
    key = walked_keys[walked_place]
  until key == nil or rawget(table, key) ~= nil
  if key == nil then
    walked, walked_keys = nil, nil
    return nil
  end
  return key, rawget(table, key)
end

-- Text

local tostring, format, find, gsub, gmatch = tostring, string.format, string.find, string.gsub, string.gmatch
local has_address = { table = true, ["function"] = true, thread = true }

local function show(value)
  local sort = type(value)
  if has_address[sort] and not metafield(value, "__tostring") then
    return sort .. ": #" .. native.serial(value)
  end
  return (tostring(value))
end
_G.tostring = show

local function length(value)
  return type(value) == "string" and #value or 0
end

local pack, unpack, concat = table.pack, table.unpack, table.concat

function string.format(pattern, ...)
  if type(pattern) == "string" and find(pattern, "p", 1, true) and find(gsub(pattern, "%%%%", ""), "%%[-%d]*p") then
    fail("`%p` is not allowed, since addresses differ from run to run")
  end
  local values, bytes = pack(...), 0
  for place = 1, values.n do
    if has_address[type(values[place])] then values[place] = show(values[place]) end
    bytes = bytes + length(values[place])
  end
  reserve(bytes)
  return (format(pattern, unpack(values, 1, values.n)))
end

function print(...)
  local values = pack(...)
  for place = 1, values.n do values[place] = show(values[place]) end
  native.log(table.concat(values, "\t"))
end

-- What one call of these can cost is counted before it is made.

local function count(from, to)
  from, to = tointeger(tonumber(from) or 0), tointeger(tonumber(to) or 0)
  return from and to and to + 0.0 - from or 0
end

local rep = string.rep
function string.rep(text, times, separator)
  if text == "" then spend(count(0, times) / 64) end
  return (rep(text, times, separator))
end

function string.find(text, pattern, ...)
  spend(length(text) * length(pattern) / 4096)
  return find(text, pattern, ...)
end

function string.gsub(text, pattern, replacement, most)
  local sort, bytes = type(replacement), 0
  if sort == "string" and (length(text) + 1) * #replacement > 1 << 20 then
    local matches, captures = select(2, gsub(text, pattern, "", most)), select(2, gsub(replacement, "%%%d", ""))
    reserve(matches * #replacement + captures * length(text))
  elseif sort == "function" or sort == "table" then
    local own = replacement
    function replacement(key, ...)
      local piece
      if sort == "table" then piece = own[key] else piece = own(key, ...) end
      bytes = bytes + length(piece)
      reserve(bytes)
      return piece
    end
  end
  local result, matches = gsub(text, pattern, replacement, most)
  return result, matches
end

do
  local pack = string.pack
  function string.pack(layout, ...)
    local values, bytes = table.pack(...), 0
    for size in gmatch(type(layout) == "string" and layout or "", "%d+") do bytes = bytes + tonumber(size) * 1.0 end
    for place = 1, values.n do bytes = bytes + length(values[place]) end
    reserve(bytes)
    return (pack(layout, ...))
  end
end

function table.concat(list, separator, first, last)
  if type(list) ~= "table" then return (concat(list)) end
  local pieces, bytes = {}, 0
  first, last = first or 1, last or #list
  for place = first, last do
    local piece = list[place]
    if piece == nil then break end
    pieces[place], bytes = piece, bytes + length(piece) + length(separator)
  end
  reserve(bytes)
  return (concat(pieces, separator, first, last))
end

local move, insert, remove, sort = table.move, table.insert, table.remove, table.sort

local function size(list)
  return type(list) == "table" and #list or 0
end

function table.move(from, first, last, place, to)
  spend(count(first, last) / 4)
  return (move(from, first, last, place, to))
end

function table.insert(list, ...)
  if select("#", ...) > 1 then spend(count(..., size(list)) / 16) end
  insert(list, ...)
end

function table.remove(list, place)
  if place then spend(count(place, size(list)) / 16) end
  return (remove(list, place))
end

function table.sort(list, is_less)
  spend(count(0, size(list)) * 2)
  sort(list, is_less)
end

function table.unpack(list, first, last)
  spend(math.min(count(first or 1, last or size(list)), 1e6) / 16)
  return unpack(list, first, last)
end

-- The interpreter's own makers give no serial.
for _, maker in ipairs { { table, "pack" }, { coroutine, "wrap" }, { string, "gmatch" } } do
  local make = maker[1][maker[2]]
  maker[1][maker[2]] = function(...)
    local made = make(...)
    native.serial(made)
    return made
  end
end
