local function less(a, b) return a < b end
local function sorted(list, is_before)
  for i = 2, #list do
    local item, j = list[i], i
    while j > 1 and is_before(item, list[j - 1]) do
      list[j] = list[j - 1]
      j = j - 1
    end
    list[j] = item
  end
  return list
end
local numbers = {}
for i = 1, 3000 do numbers[i] = i * 7919 % 3001 end
print(sorted(numbers, less)[1501])
