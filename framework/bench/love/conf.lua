function love.conf(settings)
  local needed = { data = true, event = true, font = true, graphics = true, image = true, window = true }
  for name in pairs(settings.modules) do
    settings.modules[name] = needed[name] or false
  end
  -- The workload has its size.
  settings.window = nil
end

-- The default shows a window, and waits for a key.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end
