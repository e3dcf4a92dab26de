local text, sub, byte, char = ("HOLD THE RIDGE UNTIL NOON "):rep(400), string.sub, string.byte, string.char
for shift = 1, 100 do
  local shifted = {}
  for i = 1, #text do
    local c = sub(text, i, i)
    if c >= "A" and c <= "Z" then shifted[i] = char((byte(c) - 65 + shift) % 26 + 65) else shifted[i] = c end
  end
  text = table.concat(shifted)
end
print(sub(text, 1, 25))
