-- `// 1` stands in for math.floor, whose call would slow Lua down.
return function(pixels)
  for y = 0, 255 do
    local row = y * 256 + 1
    local v = y / 128.0 - 1.0
    for x = 0, 255 do
      local u = x / 128.0 - 1.0
      local bowl = u * u + v * v
      local saddle = u * u - v * v
      local twist = u * v * (u + v) * 0.25 + 0.5
      pixels[row + x] = bowl * 127.0 // 1 | (saddle * 127.0 + 128.0) // 1 << 8 | twist * 128.0 // 1 << 16 | 0xff000000
    end
  end
end
