local sqrt = math.sqrt

-- `// 1 | 0` stands in for math.floor, whose call would slow Lua down.
return function(pixels)
  for y = 0, 255 do
    local row = y * 256 + 1
    for x = 0, 255 do
      local dx = x - 127.5
      local dy = y - 127.5
      local ring = sqrt(dx * dx + dy * dy) // 1 | 0
      local grid = (x * 7 + y * 13) % 256
      if ring % 16 < 8 then
        grid = 255 - grid
      end
      pixels[row + x] = ring | grid << 8 | (x ~ y) << 16 | 0xff000000
    end
  end
end
