// Between a picture, which is straight sRGB in bytes, and the convention's premultiplied light.
#import plano
#import comun

@group(1) @binding(0) var<storage, read_write> pixels: array<u32>;

@compute @workgroup_size(8, 8)
fn decode(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) { return; }
    let straight = textureLoad(entrada, id.xy, 0);
    textureStore(salida, id.xy, vec4f(a_lineal(straight.rgb) * straight.a, straight.a));
}

@compute @workgroup_size(8, 8)
fn encode(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) { return; }
    let light = textureLoad(entrada, id.xy, 0);
    let straight = select(vec3f(0.0), a_srgb(sin_alfa(light)), light.a > 0.0);
    pixels[id.y * u32(plano.resolucion.x) + id.x] = pack4x8unorm(vec4f(straight, light.a));
}
