local list = {}
for i = 1, 900000 do list[#list + 1] = i end
print(#list)
