local size = 400
local steps = { ["0,0"] = 0 }
local queue = { { 0, 0 } }
local done = 0
while done < #queue do
  done = done + 1
  local x, y = queue[done][1], queue[done][2]
  for _, move in ipairs({ { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }) do
    local nx, ny = x + move[1], y + move[2]
    if nx >= 0 and nx < size and ny >= 0 and ny < size and (nx * 7 + ny * 3) % 11 ~= 5 then
      local key = nx .. "," .. ny
      if not steps[key] then
        steps[key] = steps[x .. "," .. y] + 1
        queue[#queue + 1] = { nx, ny }
      end
    end
  end
end
print(done .. " " .. steps[queue[#queue][1] .. "," .. queue[#queue][2]])
