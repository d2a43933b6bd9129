// Colour, chance and noise. Chance comes from integers, so every adapter draws the same.

const PI: f32 = 3.14159265;
const TAU: f32 = 6.28318531;

fn a_lineal(srgb: vec3f) -> vec3f {
    let c = max(srgb, vec3f(0.0));
    return select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045));
}

fn a_srgb(lineal: vec3f) -> vec3f {
    let c = max(lineal, vec3f(0.0));
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308));
}

// Of linear light, with the weights of Rec. 709.
fn luminancia(lineal: vec3f) -> f32 {
    return dot(lineal, vec3f(0.2126, 0.7152, 0.0722));
}

// One premultiplied colour laid over another.
fn sobre(encima: vec4f, debajo: vec4f) -> vec4f {
    return encima + debajo * (1.0 - encima.a);
}

// The colour that a premultiplied one would have if it were opaque.
fn sin_alfa(color: vec4f) -> vec3f {
    return color.rgb / max(color.a, 1e-5);
}

// One round of the PCG generator, with its RXS-M-XS output.
fn pcg(n: u32) -> u32 {
    let state = n * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// A lattice cell's 32 bits of chance.
fn pcg_celda(celda: vec2i, semilla: u32) -> u32 {
    let c = bitcast<vec2u>(celda);
    return pcg((c.x * 0x9E3779B1u) ^ pcg(c.y + semilla * 0x85EBCA77u));
}

// In [0, 1).
fn azar(n: u32) -> f32 {
    return f32(pcg(n) >> 8u) / 16777216.0;
}

// In [0, 1), for a lattice cell.
fn azar_celda(celda: vec2i, semilla: u32) -> f32 {
    return f32(pcg_celda(celda, semilla) >> 8u) / 16777216.0;
}

// Two numbers in [0, 1), for a lattice cell.
fn azar_celda2(celda: vec2i, semilla: u32) -> vec2f {
    let bits = pcg_celda(celda, semilla);
    return vec2f(vec2u(bits & 0xFFFFu, bits >> 16u)) / 65536.0;
}

// Value noise in [0, 1), with one feature to the unit.
fn ruido(p: vec2f, semilla: u32) -> f32 {
    let corner = floor(p);
    let cell = vec2i(corner);
    let f = p - corner;
    let t = f * f * (3.0 - 2.0 * f);
    let top = mix(azar_celda(cell, semilla), azar_celda(cell + vec2i(1, 0), semilla), t.x);
    let bottom = mix(azar_celda(cell + vec2i(0, 1), semilla), azar_celda(cell + vec2i(1, 1), semilla), t.x);
    return mix(top, bottom, t.y);
}

// Octaves of `ruido`, in [0, 1). Each is turned from the last, which hides the lattice.
fn fbm(p: vec2f, octavas: u32, semilla: u32) -> f32 {
    var at = p;
    var weight = 1.0;
    var sum = 0.0;
    var total = 0.0;
    for (var octave = 0u; octave < octavas; octave++) {
        sum += weight * ruido(at, semilla + octave);
        total += weight;
        weight *= 0.5;
        at = mat2x2f(1.6, 1.2, -1.2, 1.6) * at + 17.3;
    }
    return sum / max(total, 1.0);
}

// Jorge Jimenez's interleaved gradient noise, in [0, 1): an even dither, by the pixel.
fn ruido_entrelazado(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// Turns a point by an angle in radians.
fn gira(p: vec2f, angulo: f32) -> vec2f {
    let c = cos(angulo);
    let s = sin(angulo);
    return vec2f(c * p.x - s * p.y, s * p.x + c * p.y);
}
