-- Toppling Dominoes. Left topples an x and Right an o, to either side, and either may topple a #.
-- It falls with all the dominoes on that side. Whoever cannot move loses. A position is the row:
-- "xo#x".
return {
  params = { pairs = 3 },

  start = function(p)
    return ("xo"):rep(p.pairs)
  end,

  options = function(position, player)
    local options = {}
    for place in position:gmatch(player == "left" and "()[x#]" or "()[o#]") do
      options[#options + 1] = position:sub(1, place - 1)
      options[#options + 1] = position:sub(place + 1)
    end
    return options
  end,

  key = function(position)
    local reversed = position:reverse()
    return reversed < position and reversed or position
  end,
}
