local n, a, square = 200, {}, {}
for i = 1, n do
  a[i], square[i] = {}, {}
  for j = 1, n do a[i][j], square[i][j] = ((i - 1) * (j - 1) + i - 1) % 7, 0 end
end
for i = 1, n do
  for j = 1, n do
    for k = 1, n do square[i][j] = square[i][j] + a[i][k] * a[k][j] end
  end
end
print(square[n][n])
