-- Kayles. Knock down one pin, or two that stand side by side. Whoever takes the last wins. A
-- position is the lengths of the rows: "3 5".
local function rows_of(position)
  assert(position:match("^[%d ]*$"), "a position is the lengths of rows, such as '3 5'")
  local rows = {}
  for row in position:gmatch("[1-9]%d*") do
    rows[#rows + 1] = row
  end
  return rows
end

return {
  params = { pins = 10 },

  start = function(p)
    return tostring(p.pins)
  end,

  moves = function(position)
    local moves = {}
    for first, row, after in position:gmatch("()(%d+)()") do
      local others = position:sub(1, first - 1) .. position:sub(after)
      for rest = row - 1, math.max(row - 2, 0), -1 do
        for left = 0, rest // 2 do
          local rows = rows_of(others .. " " .. left .. " " .. rest - left)
          table.sort(rows)
          moves[#moves + 1] = table.concat(rows, " ")
        end
      end
    end
    return moves
  end,

  parts = rows_of,
}
