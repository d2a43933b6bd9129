// Thick paint: strokes that follow the picture's forms, with the bristles' furrows in relief.
//
// param papel = cuaderno | escolar | grano fino | khadi | kraft | *lienzo | satinado | tintado | torchón | verjurado | washi -- the ground
// param grosor = 1 in 0.4..3 -- the size of the brushes

#import plano
#import comun
#import boceto
#import campos_papel

// A broad brush covers the frame, and a fine one goes over the contours. Each lays one stroke in
// every cell of a grid that never moves, and a stroke turns and changes colour only as smoothly as
// the picture does, so the paint does not boil.

const PAPEL = 0u;
const GROSOR = 1u;

const ANCHO = 0u;
const FINO = 1u;

// Half a stroke's length and width, in cells. It has to end within the eight cells round its own.
const TRAZO = vec2f(1.22, 0.47);
const LUZ = vec2f(-0.6, -0.8);

// The side of a brush's cells, in frame heights.
fn celda_de(brush: u32) -> f32 {
    return max(select(0.052, 0.019, brush == FINO) * param(GROSOR), 3.0 / plano.resolucion.y);
}

fn celdas_de(brush: u32) -> vec2i {
    return vec2i(ceil(plano.resolucion / (plano.resolucion.y * celda_de(brush))));
}

// `planea` leaves a table in each quarter of its output: a brush to a column, with the strokes'
// shapes above and their colours below. A colour's alpha is how much fine detail lies there.
fn cuarto() -> vec2i {
    return max(vec2i(plano.resolucion) / 2, vec2i(1));
}

fn anotado(brush: u32, row: i32, cell: vec2i) -> vec4f {
    return textureLoad(entrada, clamp(cell, vec2i(0), celdas_de(brush) - 1) + cuarto() * vec2i(i32(brush), row), 0);
}

// How loosely a point can be painted, from 0 on lettering and eyes to 1 in the open.
fn soltura(p: vec2f) -> f32 {
    let cell = clamp(p / celda_de(FINO), vec2f(0.5), vec2f(celdas_de(FINO)) - 0.5);
    return 1.0 - smoothstep(0.04, 0.125, lee((vec2f(cuarto()) + cell) / plano.resolucion).a);
}

@compute @workgroup_size(8, 8)
fn estudia(@builtin(global_invocation_id) id: vec3u) {
    esboza(id, 0.007);
}

@compute @workgroup_size(8, 8)
fn planea(@builtin(global_invocation_id) id: vec3u) {
    let table = vec2i(id.xy) / cuarto();
    let cell = vec2i(id.xy) % cuarto();
    let brush = u32(table.x);
    let wanted = all(table < vec2i(2)) && all(cell < celdas_de(brush));
    let size = celda_de(brush);
    let chance = azar_celda4(cell, plano.semilla + brush);
    let place = 0.25 + 0.5 * chance.xy;
    let centre = (vec2f(cell) + place) * size;

    // The structure tensor round the stroke, as a vector at twice the gradient's angle.
    var doubled = vec2f(0.0);
    var detail = 0.0;
    let taps = select(0u, 20u, wanted);
    for (var tap = 0u; tap < taps; tap++) {
        let uv = a_uv(centre + gira(vec2f(size * sqrt((f32(tap) + 0.5) / 20.0), 0.0), f32(tap) * 2.39996));
        let reach = a_uv(vec2f(0.22 * size));
        let here = boceto_en(uv - 0.5 * reach);
        let dx = boceto_en(uv + reach * vec2f(0.5, -0.5)) - here;
        let dy = boceto_en(uv + reach * vec2f(-0.5, 0.5)) - here;
        doubled += vec2f(dot(dx, dx) - dot(dy, dy), 2.0 * dot(dx, dy)) / 20.0;
        let missed = here - tono_en(uv - 0.5 * reach);
        detail += dot(missed, missed) / 20.0;
    }
    // Where the picture gives no direction, the hand sweeps along a slow diagonal.
    let sweep = 1.1 + 0.9 * onda(centre * 1.7, 2u).x + 0.6 * (chance.z - 0.5);
    let led = gira(doubled, -2.0 * sweep) + vec2f(0.0004, 0.0);
    let angle = sweep + 0.5 * atan2(led.y, led.x) + 0.5 * PI;
    let scale = select(0.88 + 0.12 * chance.w, smoothstep(0.0, 0.03 + 0.04 * chance.w, sqrt(length(doubled))), brush == FINO);
    let shape = vec4f(vec2f(cos(angle), sin(angle)) / max(scale, 0.02), place);
    if wanted {
        textureStore(salida, id.xy, select(shape, vec4f(boceto_en(a_uv(centre)), sqrt(detail)), table.y == 1));
    }
}

struct Pincelada {
    cell: vec2i,
    // The pixel along and across the stroke, each from -1 to 1.
    at: vec2f,
    direction: vec2f,
    // Higher strokes were laid later. It is 0 for no stroke.
    order: f32,
}

fn borde(at: vec2f) -> f32 {
    let square = at * at;
    return square.x * square.x + square.y * square.y;
}

// The last two strokes that a brush laid over a point, the lower one first.
fn pinceladas(brush: u32, p: vec2f) -> array<Pincelada, 2> {
    let grid = p / celda_de(brush);
    var top = Pincelada(vec2i(0), vec2f(1.0), vec2f(1.0, 0.0), 0.0);
    var under = top;
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let cell = vec2i(grid) + vec2i(neighbour % 3, neighbour / 3) - 1;
        let shape = anotado(brush, 0, cell);
        let offset = grid - vec2f(cell) - shape.zw;
        var at = vec2f(dot(offset, shape.xy), dot(offset, vec2f(-shape.y, shape.x))) / TRAZO;
        // The wrist bends it, and it narrows as the brush lifts.
        at.y = (at.y + (shape.z - 0.5) * 2.4 * (at.x * at.x - 0.4)) * (1.0 + 0.14 * at.x);
        let order = select(0.0, 1.0 + fract(shape.z * 37.0 + shape.w * 91.0), borde(at) < 1.0);
        let stroke = Pincelada(cell, at, shape.xy, order);
        if order > top.order {
            under = top;
            top = stroke;
        } else if order > under.order {
            under = stroke;
        }
    }
    return array(under, top);
}

// A noise along a line, and its slope.
fn cerdas(x: f32, seed: u32) -> vec2f {
    let bristle = u32(i32(floor(x)) + 64) + seed;
    let f = fract(x);
    let low = azar(bristle);
    let rise = azar(bristle + 1u) - low;
    return vec2f(low + rise * f * f * (3.0 - 2.0 * f) - 0.5, rise * 6.0 * f * (1.0 - f));
}

struct Pasta {
    tone: vec3f,
    // How much the relief faces the light.
    lit: f32,
    thickness: f32,
}

fn extiende(below: Pasta, stroke: Pincelada, brush: u32, uv: vec2f, tooth: f32, loose: f32) -> Pasta {
    let size = celda_de(brush);
    let width = 2.0 * TRAZO.y * size;
    let seed = pcg_celda(stroke.cell, plano.semilla + 5u + brush);
    let chance = vec4f((vec4u(seed) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0 - 0.5;
    let along = normalize(stroke.direction);
    let across = vec2f(-along.y, along.x);
    let count = select(6.5, 2.8, brush == FINO);
    let clumps = cerdas(stroke.at.y * count * 0.4 + 0.25 * stroke.at.x, seed) * nitidez(width / (count * 0.4));
    let hairs = cerdas(stroke.at.y * count * 1.3 - 0.3 * stroke.at.x, seed + 99u) * nitidez(width / (count * 1.3));
    let streak = clumps.x + 0.7 * hairs.x;

    // The brush lands full and runs dry, and each bristle gives out at its own place.
    let rim = borde(stroke.at);
    let spent = smoothstep(0.45, 0.85, stroke.at.x + 0.45 * streak - 0.3 * tooth);
    var cover = saturate((1.0 - rim) * width * plano.resolucion.y * 0.1) * (1.0 - spent) * step(0.5, stroke.order);

    // It drags the picture along with it, and carries its own colour as far as that is near the truth.
    let drag = along * (0.012 * streak + 0.004 * chance.x) + across * (0.005 * chance.y + 0.002 * streak);
    let dragged = tono_en(uv + a_uv(drag * (0.14 + 0.86 * loose * loose)));
    let loaded = anotado(brush, 1, stroke.cell).rgb;
    var tone = mix(loaded, dragged, 0.2 + 0.8 * smoothstep(0.07, 0.24, distance(loaded, dragged) + 0.12 * (1.0 - loose)));
    // No two loads are mixed alike. The palest paint is nearly all white, and varies least.
    let room = 0.25 + 3.0 * claridad(tone) * (1.0 - claridad(tone));
    // In a small frame the bristles cannot be seen, and the loads alone have to tell the strokes apart.
    let boldness = mix(1.8, 1.0, nitidez(0.006));
    tone += room * boldness * (0.085 * chance.z + 0.06 * streak + vec3f(0.05, 0.005, -0.05) * (chance.w + 0.5 * clumps.x));

    // Paint banks up along the sides and where the brush landed, and the bristles plough it.
    let cubed = stroke.at * stroke.at * stroke.at;
    let outward = across * cubed.y + along * min(cubed.x, 0.0);
    let ridge = outward * smoothstep(0.25, 0.9, rim) * (1.1 + chance.x) * nitidez(0.3 * width);
    let pressure = 0.8 + 0.4 * sin(3.0 * stroke.at.x + 9.0 * chance.y + 4.0 * streak);
    let furrows = across * (0.45 * clumps.y + 0.6 * hairs.y) * pressure;
    return Pasta(
        mix(below.tone, tone, cover),
        mix(below.lit, dot(ridge - furrows, LUZ), cover),
        mix(below.thickness, 0.9 - 0.35 * stroke.at.x, cover),
    );
}

@compute @workgroup_size(8, 8)
fn pinta(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) {
        return;
    }
    let uv = uv_de(id);
    let p = punto_de(id);
    let clean = textureLoad(original, id.xy, 0);
    let sheet = campo_papel(param_opcion(PAPEL), vec2f(id.xy) + 0.5, plano.resolucion, plano.semilla);
    let tooth = (sheet.altura - 0.5) * sheet.diente;
    let ground = sqrt(color_papel(param_opcion(PAPEL)) * sheet.tinte);
    let loose = soltura(p);
    let shaky = p + 0.0014 * onda(p * 45.0, 3u);

    // A thin first coat shows between the strokes, and the ground through it.
    var paint = Pasta(tono_de(clean) * mix(vec3f(1.0), ground, 0.2) + 0.04 * tooth, 0.0, 0.0);
    let broad = pinceladas(ANCHO, shaky);
    paint = extiende(paint, broad[0], ANCHO, uv, tooth, loose);
    paint = extiende(paint, broad[1], ANCHO, uv, tooth, loose);
    paint = extiende(paint, pinceladas(FINO, shaky)[1], FINO, uv, tooth, loose);

    let tone = saturate(paint.tone * mix(vec3f(1.0), ground, 0.25));
    let gloss = 0.02 * smoothstep(0.3, 1.2, paint.lit);
    let light = (1.0 + 0.17 * paint.lit) * mix(sheet.luz, 1.0, 0.25 + 0.7 * saturate(paint.thickness));
    textureStore(salida, id.xy, vec4f(saturate(tone * tone * light + gloss), 1.0) * clean.a);
}
