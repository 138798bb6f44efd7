-- `require` and `class`, and loading files so that either all of them take effect or none does.
local native = ...
local fail, pairs, type, rawget, rawset, setmetatable = native.fail, pairs, type, rawget, rawset, setmetatable

-- What each file has returned, and each class as `{ name, base, file, table }`.
local modules, classes = {}, {}
-- Each file as a function, and the set of files that it required as it ran.
local files, needs = {}, {}
-- The same for the files that are being loaded, with their `chunks`, and the `globals` from before.
local staged

local function run(path)
  if staged.running[path] then fail("`" .. path .. "` is required while it is being loaded") end
  local outer = staged.file
  staged.running[path], staged.file, needs[path] = true, path, {}
  local module = staged.chunks[path]()
  staged.running[path], staged.file = nil, outer
  staged.modules[path] = module == nil or module
end

function require(name)
  local path = native.resolve(name)
  if staged and staged.file then needs[staged.file][path] = true end
  if staged and staged.chunks[path] then
    if staged.modules[path] == nil then run(path) end
    return staged.modules[path]
  end
  return modules[path]
end

function class(name, base)
  if not staged then fail("`class` belongs at the top level of a file") end
  if type(name) ~= "string" or not name:find("^%u[%w_]*$") then
    fail('`class` takes a name that begins with a capital letter, as in class("Chest", "ImageSprite")')
  end
  if type(base) ~= "string" then
    fail('`class` takes the name of what it extends, such as "Sprite", "Component" or another class')
  end
  local other = staged.classes[name] or classes[name]
  if other and (staged.classes[name] or not staged.chunks[other.file]) and native.exists(other.file) then
    fail("the class `" .. name .. "` is in " .. other.file .. " already")
  end
  staged.classes[name] = { name = name, base = base, file = staged.file, table = {} }
  return staged.classes[name].table
end

local loader = {}

-- Runs the files, and returns every class that there would be.
function loader.stage(chunks)
  -- A class may have taken its defaults from a file that has changed.
  for _, class in pairs(classes) do
    for path in pairs(needs[class.file]) do
      if chunks[path] and native.exists(class.file) then chunks[class.file] = chunks[class.file] or files[class.file] end
    end
  end
  staged = { chunks = chunks, modules = {}, classes = {}, running = {}, globals = {} }
  for name, value in pairs(_G) do staged.globals[name] = value end
  for path in pairs(chunks) do
    if staged.modules[path] == nil then run(path) end
  end
  local all = {}
  for name, class in pairs(classes) do
    if not staged.classes[name] then all[#all + 1] = class end
  end
  for _, class in pairs(staged.classes) do all[#all + 1] = class end
  return all
end

local function refill(table, contents)
  for _, key in ipairs(native.ordered_keys(table)) do rawset(table, key, rawget(contents, key)) end
  for _, key in ipairs(native.ordered_keys(contents)) do rawset(table, key, rawget(contents, key)) end
end

function loader.abandon()
  if staged then refill(_G, staged.globals) end
  staged = nil
end

-- Other files and objects hold the old tables, so those stay and take the new contents.
local function keep_old_tables()
  local olds, holders = {}, { _G }
  for name, class in pairs(staged.classes) do
    if classes[name] then olds[class.table] = classes[name].table end
    holders[#holders + 1] = class.table
  end
  for path, module in pairs(staged.modules) do
    if type(module) == "table" and type(modules[path]) == "table" and not rawequal(module, modules[path]) then
      olds[module] = olds[module] or not native.metafield(modules[path], "__class") and modules[path] or nil
    end
    holders[#holders + 1] = type(module) == "table" and module or { module }
  end
  for _, holder in ipairs(holders) do
    for _, key in ipairs(native.ordered_keys(holder)) do
      local value = rawget(holder, key)
      native.repoint(value, olds)
      if olds[value] then rawset(holder, key, olds[value]) end
    end
  end
  for new, old in pairs(olds) do refill(old, new) end
  return olds
end

-- What `super` has for a hook that no class has written. For an entity, that is its base's in Rust.
local function inherited(name)
  return native.is_hook(name) and function(self) return native.call_base(self, name) end or nil
end

-- Returns the table of each class, by its name.
function loader.commit()
  local olds, tables = keep_old_tables(), {}
  for path, module in pairs(staged.modules) do
    modules[path], files[path] = olds[module] or module, staged.chunks[path]
  end
  for name, class in pairs(staged.classes) do
    class.table = olds[class.table] or class.table
    classes[name] = class
  end
  for name, class in pairs(classes) do
    local base = classes[class.base] and classes[class.base].table
    setmetatable(class.table, { __index = base, __class = name })
    rawset(class.table, "super", setmetatable({}, {
      __index = function(_, key) return base and base[key] or inherited(key) end,
    }))
    tables[name] = class.table
  end
  staged = nil
  return tables
end

return loader
