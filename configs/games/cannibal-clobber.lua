-- Cannibal Clobber. Left moves an x and Right an o onto any stone that shares a side with it, of
-- either colour, which is removed. Whoever cannot move loses. A position has its rows split by "|":
-- "xo.|oxx".
local function with(board, cell, symbol)
  return board:sub(1, cell - 1) .. symbol .. board:sub(cell + 1)
end

return {
  params = { pairs = 3 },

  start = function(p)
    return ("xo"):rep(p.pairs)
  end,

  options = function(position, player)
    local stone, options = player == "left" and "x" or "o", {}
    local row = position:find("|") or #position + 1
    for cell in position:gmatch("()" .. stone) do
      for _, near in ipairs({ cell - row, cell - 1, cell + 1, cell + row }) do
        if near >= 1 and position:match("^[xo]", near) then
          options[#options + 1] = with(with(position, cell, "."), near, stone)
        end
      end
    end
    return options
  end,

  -- Only a single row is split.
  parts = function(position)
    local runs = {}
    for run in position:gmatch(position:find("|") and ".+" or "[xo]+") do
      runs[#runs + 1] = run
    end
    return runs
  end,
}
