local n, columns, rising, falling, found = 11, {}, {}, {}, 0
for i = 1, 2 * n do columns[i], rising[i], falling[i] = false, false, false end
local function place(row)
  if row == n then
    found = found + 1
    return
  end
  for c = 1, n do
    if not (columns[c] or rising[row + c] or falling[row - c + n + 1]) then
      columns[c] = true
      rising[row + c] = true
      falling[row - c + n + 1] = true
      place(row + 1)
      columns[c] = false
      rising[row + c] = false
      falling[row - c + n + 1] = false
    end
  end
end
place(0)
print(found)
