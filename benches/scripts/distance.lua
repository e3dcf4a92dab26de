local min, sub = math.min, string.sub
local function distance(a, b)
  local above = {}
  for j = 0, #b do above[j + 1] = j end
  for i = 1, #a do
    local row = { i }
    for j = 1, #b do
      local cost = 1
      if sub(a, i, i) == sub(b, j, j) then cost = 0 end
      row[j + 1] = min(min(above[j + 1], row[j]) + 1, above[j] + cost)
    end
    above = row
  end
  return above[#above]
end
print(distance(("seven tanks drive north "):rep(50), ("eleven shots fly south "):rep(50)))
