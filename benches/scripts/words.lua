local counts, seed, most = {}, 1, 0
for _ = 1, 600000 do
  seed = seed * 48271 % 2147483647
  local word = "regiment" .. seed % 5000
  if counts[word] then counts[word] = counts[word] + 1 else counts[word] = 1 end
end
for _, count in pairs(counts) do most = math.max(most, count) end
print(most)
