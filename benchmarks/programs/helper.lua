local function wave(t, period)
  local phase = t % period * 510 // period
  if phase > 255 then
    return 510 - phase
  end
  return phase
end

return function(pixels)
  for y = 0, 255 do
    local row = y * 256 + 1
    for x = 0, 255 do
      pixels[row + x] = wave(x + y, 48) | wave(x * 3 + y, 80) << 8 | y << 16 | 0xff000000
    end
  end
end
