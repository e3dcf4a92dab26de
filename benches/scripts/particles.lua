local shots = {}
for i = 1, 200 do shots[i] = { x = i, y = 0, horizontal = i % 5, direction = "northeast" } end
for _ = 1, 5000 do
  for i = 1, #shots do
    shots[i].x = shots[i].x + shots[i].horizontal
    if shots[i].direction == "northeast" then shots[i].y = shots[i].y + 1 end
  end
end
print(shots[4].x + shots[4].y)
