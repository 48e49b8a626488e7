-- Fission. A stone splits into two, which land in the empty cells on either side of it: above and
-- below for Left, and left and right for Right. Whoever cannot move loses. A position has its rows
-- split by "|", with x for a stone and # for a wall: "...|.x.|..#".
local function with(board, cell, symbol)
  return board:sub(1, cell - 1) .. symbol .. board:sub(cell + 1)
end

return {
  params = { size = 3 },

  start = function(p)
    return with(("."):rep(p.size):rep(p.size, "|"), p.size // 2 * (p.size + 2) + 1, "x")
  end,

  options = function(position, player)
    local step = player == "left" and (position:find("|") or #position + 1) or 1
    local options = {}
    for cell in position:gmatch("()x") do
      local before, after = cell - step, cell + step
      if before >= 1 and position:sub(before, before) .. position:sub(after, after) == ".." then
        options[#options + 1] = with(with(with(position, cell, "."), before, "x"), after, "x")
      end
    end
    return options
  end,
}
