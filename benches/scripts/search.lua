local side, steps, queue, next = 400, { [0] = 0 }, { { 0, 0 } }, 1
local moves = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
while next <= #queue do
  local x, y = queue[next][1], queue[next][2]
  next = next + 1
  for _, move in ipairs(moves) do
    local u, v = x + move[1], y + move[2]
    if u >= 0 and u < side and v >= 0 and v < side and not steps[u * side + v] then
      steps[u * side + v] = steps[x * side + y] + 1
      queue[#queue + 1] = { u, v }
    end
  end
end
print(steps[side * side - 1])
