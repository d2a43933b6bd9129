// What the painted materias share: a small soft study of the picture, and a noise with no grain.
//
// A first pass draws the study in the top left corner of `salida`, and the next one reads it
// there. That makes a wide blur cost one sample a pixel. Colours here are tones: the square root
// of linear light, which is near enough to how the eye weighs them.

#import plano
#import comun
#import canon

@group(1) @binding(0) var original: texture_2d<f32>;

const BOCETO_FILAS: f32 = 180.0;

// A premultiplied colour as a tone. Where there is nothing, it is the house paper.
fn tono_de(color: vec4f) -> vec3f {
    return mix(PAPEL_BASE, sqrt(saturate(sin_alfa(color))), saturate(color.a * 4.0));
}

// The tone of the materia's input, in any pass but the first.
fn tono_en(uv: vec2f) -> vec3f {
    return tono_de(textureSampleLevel(original, muestreo, uv, 0.0));
}

fn claridad(tono: vec3f) -> f32 {
    return dot(tono, vec3f(0.3, 0.55, 0.15));
}

// A point or a distance in frame heights, as a share of the frame.
fn a_uv(p: vec2f) -> vec2f {
    return p * vec2f(plano.resolucion.y / plano.resolucion.x, 1.0);
}

fn boceto_medida() -> vec2f {
    return ceil(plano.resolucion * min(0.5, BOCETO_FILAS / plano.resolucion.y));
}

// Draws one texel of the study, blurred out to a radius in frame heights.
fn esboza(id: vec3u, radio: f32) {
    let uv = (vec2f(id.xy) + 0.5) / boceto_medida();
    let inside = all(uv < vec2f(1.0));
    // A software adapter runs both sides of a branch, but it does leave an empty loop.
    let taps = select(0u, 49u, inside);
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < taps; tap++) {
        let offset = vec2f(vec2u(tap % 7u, tap / 7u)) / 3.0 - 1.0;
        sum += vec4f(tono_de(lee(uv + a_uv(offset * radio))), 1.0) * exp(-2.0 * dot(offset, offset));
    }
    if inside {
        textureStore(salida, id.xy, sum / sum.a);
    }
}

// The study's tone, in the pass after `esboza`.
fn boceto_en(uv: vec2f) -> vec3f {
    let size = boceto_medida();
    return lee(clamp(uv * size, vec2f(0.5), size - 0.5) / plano.resolucion).rgb;
}

// Four numbers in [0, 1), for a lattice cell.
fn azar_celda4(celda: vec2i, semilla: u32) -> vec4f {
    let bits = vec4u(pcg_celda(celda, semilla)) >> vec4u(0u, 8u, 16u, 24u);
    return vec4f(bits & vec4u(255u)) / 256.0;
}

fn onda_esquina(cell: vec2f, offset: vec2f, seed: u32) -> vec2f {
    let slopes = azar_celda4(vec2i(cell), seed) - 0.5;
    let reach = max(0.5 - dot(offset, offset), 0.0);
    return reach * reach * reach * vec2f(dot(slopes.xy, offset), dot(slopes.zw, offset));
}

// Two gradient noises from about -1 to 1. Their lattice is of triangles, so a threshold of them
// shows no squares.
fn onda(p: vec2f, salto: u32) -> vec2f {
    let seed = plano.semilla + salto;
    let cell = floor(p + (p.x + p.y) * 0.3660254);
    let offset = p - cell + (cell.x + cell.y) * 0.2113249;
    let middle = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), offset.x > offset.y);
    let near = onda_esquina(cell, offset, seed);
    let between = onda_esquina(cell + middle, offset - middle + 0.2113249, seed);
    let far = onda_esquina(cell + 1.0, offset - 0.5773503, seed);
    return 70.0 * (near + between + far);
}

// How much to show of a pattern with this period in frame heights: none once pixels would alias it.
fn nitidez(periodo: f32) -> f32 {
    return smoothstep(1.6, 3.6, periodo * plano.resolucion.y);
}

// How far an event has got, from 0 to 1. One whose moment is negative never comes.
fn avance(momento: f32, duracion: f32) -> f32 {
    return select(saturate((plano.tiempo - momento) / duracion), 0.0, momento < 0.0);
}
