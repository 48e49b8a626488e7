-- Pancake sorting, a puzzle. A move turns over the top few of a stack, and is named by how many.
-- The goal has the smallest on top. A position is the sizes as letters, from the top: "cab".
local letters = "abcdefghijklmnopqrstuvwxyz"

return {
  params = { size = 7 },

  -- The even sizes, and then the odd.
  start = function(p)
    local sorted = letters:sub(1, p.size)
    return sorted:gsub(".(.?)", "%1") .. sorted:gsub("(.).?", "%1")
  end,

  moves = function(stack)
    local moves = {}
    for count = 2, #stack do
      local turned = stack:sub(1, count):reverse() .. stack:sub(count + 1)
      moves[#moves + 1] = { next = turned, name = tostring(count) }
    end
    return moves
  end,

  goal = function(stack)
    return stack == letters:sub(1, #stack)
  end,

  -- Neighbours that are not next in size, with the plate as the largest. A move parts only one pair
  -- (Helmert 2010).
  heuristic = function(stack)
    local gaps = 0
    for place = 1, #stack do
      local below = stack:byte(place + 1) or letters:byte(1) + #stack
      if math.abs(stack:byte(place) - below) ~= 1 then gaps = gaps + 1 end
    end
    return gaps
  end,
}
