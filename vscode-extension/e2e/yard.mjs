// A prop with something for each tool of the workbench. About one seed in eight traps.

export const YARD = {
  "yard.ips": `import lamp from "lamp.ips"
asset Yard {
  size 16x16
  origin 8, 15
  input color soil = #630
  input f32 tall = 6.0
  output rect bed
  post(x: i32, height: f32) {
    rect(x, 2, 2, height, #00f)
  }
  draw {
    rect(0, 6, 16, 10, soil)
    post(3, tall)
    lamp.draw(0, at = {12, 12})
    pixel(8 / ((index(8) + 5) % 8), 0, #0f0)
    bed = {0, 6, 16, 10}
  }
}
`,
  "lamp.ips": "asset Lamp {\n  size 2x2\n  draw {\n    rect(0, 0, 2, 2, #ff0)\n  }\n}\n",
};
