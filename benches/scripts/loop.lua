local total = 0
for i = 1, 5000000 do total = (total + 3 * i) % 1000003 end
print(total)
