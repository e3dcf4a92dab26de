local limit = 900000
local count = 0
for _ = 1, 4 do
  local crossed = {}
  for n = 1, limit do crossed[n] = false end
  for n = 2, limit do
    if not crossed[n] then
      count = count + 1
      local multiple = n * n
      while multiple <= limit do
        crossed[multiple] = true
        multiple = multiple + n
      end
    end
  end
end
print(count)
