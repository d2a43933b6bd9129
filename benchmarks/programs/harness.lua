-- Usage: lua5.4 harness.lua PROGRAM.lua DRAWS
-- Prints the CPU seconds of that many draws, then each pixel as the number 0xAABBGGRR.
local draw, draws = dofile(arg[1]), tonumber(arg[2])

-- The table is grown before the clock starts, though the VM clears a new canvas in every draw.
local pixels = {}
for index = 1, 256 * 256 do pixels[index] = 0 end

local start = os.clock()
for _ = 1, draws do draw(pixels) end
print(os.clock() - start)
print(table.concat(pixels, "\n"))
