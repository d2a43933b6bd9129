// Group 0 of every pass, and the ways to read it.

struct Plano {
    resolucion: vec2f,
    fotograma: u32,
    // Seconds since the scene began.
    tiempo: f32,
    semilla: u32,
    // In a pass, its number from 0. In a step, how many steps went before it.
    paso: u32,
    _hueco0: u32,
    _hueco1: u32,
    params: array<vec4f, 4>,
}

// Both hold linear light, premultiplied by its alpha.
@group(0) @binding(0) var entrada: texture_2d<f32>;
@group(0) @binding(1) var muestreo: sampler;
@group(0) @binding(2) var<uniform> plano: Plano;
@group(0) @binding(3) var salida: texture_storage_2d<rgba16float, write>;

// The parameter in a slot, from 0 to 15.
fn param(slot: u32) -> f32 {
    return plano.params[slot / 4u][slot % 4u];
}

// Which of a parameter's choices was made, from 0.
fn param_opcion(slot: u32) -> u32 {
    return u32(param(slot) + 0.5);
}

// A colour parameter, in sRGB. Its slot holds the number 0xRRGGBB, which a float keeps exactly.
fn param_color(slot: u32) -> vec3f {
    let packed = vec3u(u32(param(slot)));
    return vec3f((packed >> vec3u(16u, 8u, 0u)) & vec3u(255u)) / 255.0;
}

// Whether an invocation falls past the edge, where the last workgroups overhang.
fn fuera(id: vec3u) -> bool {
    return any(vec2f(id.xy) >= plano.resolucion);
}

// The centre of an invocation's pixel, from 0 to 1 across and down.
fn uv_de(id: vec3u) -> vec2f {
    return (vec2f(id.xy) + 0.5) / plano.resolucion;
}

// The same point in frame heights, so that a pattern keeps its size and shape at any resolution.
fn punto_de(id: vec3u) -> vec2f {
    return (vec2f(id.xy) + 0.5) / plano.resolucion.y;
}

fn lee(uv: vec2f) -> vec4f {
    return textureSampleLevel(entrada, muestreo, uv, 0.0);
}
