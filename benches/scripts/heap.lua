local heap = {}

local function push(value)
  heap[#heap + 1] = value
  local at = #heap
  while at > 1 and heap[at // 2] > heap[at] do
    local above = at // 2
    local kept = heap[above]
    heap[above] = heap[at]
    heap[at] = kept
    at = above
  end
end

local function pop()
  local least = heap[1]
  heap[1] = heap[#heap]
  heap[#heap] = nil
  local at = 1
  while 2 * at <= #heap do
    local below = 2 * at
    if below + 1 <= #heap and heap[below + 1] < heap[below] then below = below + 1 end
    if heap[at] <= heap[below] then break end
    local kept = heap[below]
    heap[below] = heap[at]
    heap[at] = kept
    at = below
  end
  return least
end

local number = 1
for _ = 1, 100000 do
  number = number * 48271 % 2147483647
  push(number)
end
local check = 0
while #heap > 0 do check = (check * 31 + pop()) % 1000000007 end
print(check)
