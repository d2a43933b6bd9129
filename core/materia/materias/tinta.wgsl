// Pen and ink: line, hatching and dilute washes of one ink, which feathers into the paper's fibre.
//
// param papel = cuaderno | escolar | *grano fino | khadi | kraft | lienzo | satinado | tintado | torchón | verjurado | washi -- the sheet
// param tambor = #2C1810 -- the ink
// param dibujo = 1 in 0..1 -- at 0 the picture is left as it is, but for the blot
// param cubre = -1 -- when a blot starts to flood the frame, in seconds; -1 is never
// param mancha = #2C1810 -- the blot's ink
// param x = 0.5 -- where it falls, as a share of the width
// param y = 0.5 -- and of the height

#import plano
#import comun
#import boceto
#import campos_papel

const PAPEL = 0u;
const TAMBOR = 1u;
const DIBUJO = 2u;
const CUBRE = 3u;
const MANCHA = 4u;
const X = 5u;
const Y = 6u;

@compute @workgroup_size(8, 8)
fn estudia(@builtin(global_invocation_id) id: vec3u) {
    esboza(id, 0.008);
}

// How far a lighter tone stands out from this one.
fn resalte(beside: vec3f, tone: vec3f) -> f32 {
    return distance(beside, tone) * smoothstep(-0.02, 0.02, claridad(beside - tone));
}

// The pen runs along the darker side of an edge only, so that it never clogs lettering.
fn contorno(uv: vec2f, tone: vec3f, nib: f32) -> f32 {
    var contrast = 0.0;
    var arm = vec2f(nib, 0.0);
    for (var pair = 0u; pair < 3u; pair++) {
        let ahead = resalte(tono_en(uv + a_uv(arm)), tone);
        let behind = resalte(tono_en(uv - a_uv(arm)), tone);
        // What is lighter on both sides is a line only if it is strong: the rest is the paper's specks.
        contrast += clamp(abs(ahead - behind) - 0.05, 0.0, 0.25) + max(min(ahead, behind) - 0.25, 0.0);
        arm = mat2x2f(0.5, 0.8660254, -0.8660254, 0.5) * arm;
    }
    return smoothstep(0.03, 0.3, contrast);
}

// Rows of short pen strokes, which thicken with `weight` from nothing.
fn rayado(p: vec2f, weight: f32, seed: u32) -> f32 {
    let spacing = 0.0085;
    let row = floor(p.y / spacing);
    let along = p.x / 0.075 + 0.6 * azar(u32(i32(row) + 4096) + seed);
    let chance = azar_celda4(vec2i(vec2f(floor(along), row)), seed) - 0.5;
    let t = fract(along);
    let pressure = saturate(t * 12.0) * sqrt(1.0 - t) * (1.0 + 0.6 * chance.x);
    let off = abs(fract(p.y / spacing) - 0.5 + 0.2 * chance.y + 0.35 * chance.z * (t - 0.5));
    let pixels = spacing * plano.resolucion.y;
    let half_width = 0.17 * weight * pressure;
    let line = saturate((half_width - off) * pixels + 0.5) * saturate(half_width * pixels * 2.0);
    return mix(0.2 * weight, line, nitidez(spacing));
}

// How far inside the blot a point is, in frame heights. Drops fly ahead of it.
fn borron(p: vec2f, spread: f32, lobes: f32) -> f32 {
    let frame = vec2f(plano.resolucion.x / plano.resolucion.y, 1.0);
    let centre = vec2f(param(X), param(Y)) * frame;
    let radius = (0.09 * saturate(spread * 14.0) + spread * spread * 1.5) * length(max(centre, frame - centre));
    let away = distance(p, centre);
    let rays = onda((p - centre) / max(away, 1e-4) * 2.6, 8u).x;
    let body = radius * (1.0 + 0.2 * clamp(lobes, -1.0, 1.0) + 0.45 * max(rays, 0.0) * max(rays, 0.0)) - away;
    let turned = gira(p, 0.5);
    let cell = floor(turned * 13.0);
    let chance = azar_celda4(vec2i(cell), plano.semilla + 9u);
    let drop = gira(cell + 0.3 + 0.4 * chance.xy, -0.5) / 13.0;
    let landed = saturate((radius * (1.0 + 1.3 * chance.w) - distance(drop, centre)) * 25.0);
    let size = 0.017 * landed * chance.z * chance.z * chance.z;
    // A drop has no room in its cell for a wide stain, so its distance counts double.
    return max(body, select(-1.0, 2.0 * (size - distance(p, drop)), size > 0.001));
}

@compute @workgroup_size(8, 8)
fn entinta(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) {
        return;
    }
    let p = punto_de(id);
    let pixel = 1.0 / plano.resolucion.y;
    let clean = textureLoad(original, id.xy, 0);
    let sheet = campo_papel(param_opcion(PAPEL), vec2f(id.xy) + 0.5, plano.resolucion, plano.semilla);
    let paper = color_papel(param_opcion(PAPEL)) * sheet.tinte * sheet.luz;
    let hollow = (0.5 - sheet.altura) * (0.3 + sheet.diente);
    let broad = onda(p * 3.5, 1u);
    let small = onda(p * 19.0, 2u);
    let fibre = onda(p * 170.0 + 2.0 * small, 3u) * nitidez(1.0 / 130.0);

    let uv = uv_de(id) + a_uv(0.0011 * small + 0.0006 * fibre * (0.4 + sheet.absorcion));
    let tone = tono_en(uv);
    let nib = max(0.0026 + 0.0015 * small.y + 0.0006 * broad.x, 0.0008);
    // A line thinner than a pixel is drawn a pixel wide and paler.
    let line = contorno(uv, tone, max(nib, 0.7 * pixel)) * saturate(0.55 * nib / pixel + 0.15);
    let here = saturate(1.0 - claridad(tone) / 0.93);
    let around = saturate(1.0 - claridad(boceto_en(uv + a_uv(0.003 * fibre))) / 0.93);
    // What is lighter than its surroundings is spared, which keeps pale lettering open.
    let dark = saturate(here - 1.2 * max(around - here - 0.03, 0.0));

    // Three dilutions, each laid over the last and each with the rim that it dried to.
    let depth = vec3f(dark + 0.03 * broad.y + 0.012 * small.x + 0.02 * hollow) - vec3f(0.14, 0.36, 0.58);
    let coats = smoothstep(vec3f(-0.012), vec3f(0.012), depth);
    let rims = coats * exp(-25.0 * max(depth, vec3f(0.0)));
    var wash = 0.13 * dark + 0.25 * dark * dark * dark + dot(coats + 0.3 * rims, vec3f(0.035, 0.06, 0.11));
    let sweep = onda(gira(p, 0.3) * vec2f(1.4, 6.0), 4u).x + 0.3 * broad.y + 0.06 * small.y + 0.05 * hollow;
    let overlap = smoothstep(0.0, 0.03 + 0.5 * max(broad.x, 0.0), sweep) * (1.0 + exp(-18.0 * max(sweep, 0.0)));
    wash *= 0.9 + 0.22 * overlap + 0.22 * broad.x + 0.06 * small.x + 0.4 * hollow;
    // Wet ink creeps out of a dark stroke along the fibres.
    wash += 0.4 * max(around - here - 0.06, 0.0) * sheet.absorcion * saturate(0.4 + fibre.x + hollow);

    let hand = p + 0.0012 * small + 0.008 * broad;
    let open = 1.0 - smoothstep(0.03, 0.12, abs(around - here));
    let hatched = rayado(gira(hand, 0.9), smoothstep(0.38, 0.58, dark + 0.04 * broad.x), plano.semilla);
    let crossed = rayado(gira(hand, -0.45), smoothstep(0.55, 0.75, dark + 0.05 * broad.y), plano.semilla + 1u);
    let solid = smoothstep(0.7, 0.86, dark + 0.03 * hollow);
    let pen = max(max(line * (0.92 + 0.3 * hollow), solid), 0.8 * max(hatched, crossed) * open);
    // Thinned, the ink is greyer than its full colour would make it.
    let ink = max(a_lineal(param_color(TAMBOR)), vec3f(0.004));
    let thinned = pow(mix(ink, luminancia(ink) * vec3f(1.08, 1.0, 0.72), 0.5), vec3f(max(wash, 0.0)));
    let drawing = paper * mix(thinned, ink * (0.85 - 0.2 * broad.x), saturate(pen * (2.0 - pen)));
    var color = mix(clean.rgb, saturate(drawing) * clean.a, param(DIBUJO));

    // The blot stains the sheet ahead of itself, and then drowns it.
    let spread = avance(param(CUBRE), 2.0);
    let inside = borron(p, spread, broad.x + 0.12 * small.x) + 0.0018 * fibre.y + 0.003 * hollow + 0.002 * small.y;
    let begun = saturate(spread * 50.0);
    let blot = a_lineal(param_color(MANCHA));
    let halo = smoothstep(-0.008, -0.005, inside + 0.005 * fibre.x + 0.003 * small.x);
    color *= mix(vec3f(1.0), blot, 0.3 * halo * begun);
    let pooled = blot * sheet.luz * (1.0 + 0.14 * broad.y - 0.25 * hollow) * (1.0 - 0.35 * exp(-max(inside, 0.0) * 60.0));
    color = mix(color, saturate(pooled) * clean.a, smoothstep(-pixel, pixel, inside) * begun);
    textureStore(salida, id.xy, vec4f(color, clean.a));
}
