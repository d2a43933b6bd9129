// Generated from spec/ by `grammars/check.sh --update`.

// prettier-ignore
export default {
  reserved: ["asset", "break", "clip", "const", "continue", "density", "distribution", "else", "false", "for", "from", "if", "import", "in", "input", "layer", "mask", "output", "return", "sampler", "stepper", "to", "true", "weighted", "while", "with"],
  types: ["circle", "color", "distribution", "f32", "i32", "list", "mask", "point", "rect", "u32", "vec2"],
  modes: ["surface.legacy", "surface.source_over"],
  dottedBuiltins: ["cell.jitter", "color.hsv", "color.mix", "color.mul", "color.scale", "color.set.a", "color.shade", "dist.bezier", "dist.circle", "dist.line", "dist.rect", "dist.roundrect", "list.len", "mask.expand", "mask.from", "mask.intersect", "mask.invert", "mask.offset", "mask.shrink", "mask.subtract", "mask.union", "noise.cell", "noise.fbm", "noise.grad", "noise.ridge", "surface.paint", "vec2.dot", "vec2.len", "vec2.normalize", "vec2.rot"],
};
