return function(pixels)
  for y = 0, 255 do
    local row = y * 256 + 1
    for x = 0, 255 do
      local h = x * 374 + y * 668
      h = (h ~ (h >> 5)) * 1274
      h = h ~ (h >> 11)
      pixels[row + x] = h & 255 | (x * y + h) % 251 << 8 | (x + y) // 2 << 16 | 0xff000000
    end
  end
end
