local size = 64
local grid = {}
for y = 0, size - 1 do
  local row = {}
  for x = 0, size - 1 do row[x + 1] = (x * 7 + y * 13) % 5 // 3 end
  grid[y + 1] = row
end
for _ = 1, 60 do
  local next = {}
  for y = 0, size - 1 do
    local row = {}
    for x = 1, size do row[x] = 0 end
    for x = 0, size - 1 do
      local around = -grid[y + 1][x + 1]
      for dy = -1, 1 do
        for dx = -1, 1 do
          around = around + grid[(y + dy) % size + 1][(x + dx) % size + 1]
        end
      end
      if around == 3 or around == 2 and grid[y + 1][x + 1] == 1 then row[x + 1] = 1 end
    end
    next[y + 1] = row
  end
  grid = next
end
local alive = 0
for _, row in ipairs(grid) do
  for _, cell in ipairs(row) do alive = alive + cell end
end
print(alive)
