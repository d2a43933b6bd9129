// Knitting: the picture in stockinette, a V of yarn to each stitch.
//
// param tambor = #F5F0E8 -- the dye
// param tinte = 0 in 0..1 -- at 1, the picture is knitted in shades of that dye and raw wool
// param puntos = 60 in 16..160 -- rows in the frame's height
// param teje = -1 -- when the rows start to rise over the clean picture, in seconds; -1 is already knitted

#import plano
#import comun
#import boceto

const TAMBOR = 0u;
const TINTE = 1u;
const PUNTOS = 2u;
const TEJE = 3u;

const LANA = vec3f(0.94, 0.905, 0.84);
// A leg of the V, in rows: the way it leans, and half its length and thickness.
const EJE = vec2f(0.46, -0.888);
const HEBRA = vec2f(1.0, 0.315);

// The width of a leg and the height of a row, in frame heights. Under four pixels a V is not seen.
fn galga() -> vec2f {
    return vec2f(0.72, 1.0) * max(1.0 / param(PUNTOS), 4.0 / plano.resolucion.y);
}

// Writes the chart: a texel for each leg, with its yarn's tone, and in alpha how much of the
// picture there is finer than a stitch.
@compute @workgroup_size(8, 8)
fn cuenta(@builtin(global_invocation_id) id: vec3u) {
    let centre = (vec2f(id.xy) + 0.5) * galga();
    let wanted = !fuera(id) && all(a_uv(centre - 2.0 * galga()) < vec2f(1.0));
    let pitch = galga().y * 0.17;
    var sum = vec4f(0.0);
    var finest = 0.0;
    // Walk four lines through the leg. Across an edge the tone changes once, but across a thin
    // stroke it comes back, and so travels further than its ends are apart.
    var start = vec3f(0.0);
    var last = vec3f(0.0);
    var travelled = 0.0;
    let taps = select(0u, 60u, wanted);
    for (var tap = 0u; tap < taps; tap++) {
        let along = f32(tap % 15u) - 7.0;
        let tone = tono_de(lee(a_uv(centre + gira(vec2f(along * pitch, 0.0), f32(tap / 15u) * 0.25 * PI))));
        let begins = tap % 15u == 0u;
        start = select(start, tone, begins);
        travelled = select(travelled + max(distance(tone, last) - 0.02, 0.0), 0.0, begins);
        last = tone;
        finest = max(finest, travelled - distance(tone, start));
        sum += vec4f(tone, 1.0) * exp(-0.7 * along * along);
    }
    if wanted {
        textureStore(salida, id.xy, vec4f(sum.rgb / sum.a, smoothstep(0.14, 0.42, finest)));
    }
}

// A point on a leg, along and across it, each from -1 to 1. `at` is from its centre, in rows.
fn en_hebra(at: vec2f) -> vec2f {
    let along = dot(at, EJE) / HEBRA.x;
    // It curls in towards the stitch that it comes out of.
    return vec2f(along, dot(at, vec2f(-EJE.y, EJE.x)) / HEBRA.y + 0.15 * (along * along - 0.3));
}

fn tenido(tone: vec3f) -> vec3f {
    let dye = sqrt(a_lineal(param_color(TAMBOR)));
    let depth = 1.0 - smoothstep(0.06, 0.88, claridad(tone));
    // A pale dye cannot draw by itself, so its darkest yarn is overdyed.
    let deepest = dye * min(1.0, 0.13 / max(claridad(dye), 0.01));
    let full = mix(0.77, 0.35, smoothstep(0.4, 0.85, claridad(dye)));
    let yarn = mix(mix(LANA, dye, saturate(depth / full)), deepest, smoothstep(full - 0.07, 1.0, depth));
    return mix(mix(tone * 0.95 + 0.03, tone * LANA, 0.3), yarn, param(TINTE));
}

@compute @workgroup_size(8, 8)
fn teje(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) {
        return;
    }
    let p = punto_de(id);
    let clean = textureLoad(original, id.xy, 0);
    let gauge = galga();
    // A knitter's tension is never even.
    let slack = gauge.y * (0.1 * onda(p * 6.0, 1u) + 0.05 * onda(p * 0.45 / gauge.y, 2u));
    let grid = max(p + slack, vec2f(0.0)) / gauge;
    let column = i32(grid.x);
    let side = f32(column & 1) * 2.0 - 1.0;
    let outward = (fract(grid.x) - 0.5) * side * gauge.x / gauge.y;

    // Two legs of the column cross any point. The one that stands higher there is seen.
    let upper_row = floor(grid.y - 0.5);
    let upper = en_hebra(vec2f(outward, grid.y - upper_row - 0.5));
    let lower = en_hebra(vec2f(outward, grid.y - upper_row - 1.5));
    let lead = dot(upper, upper) - dot(lower, lower);
    let leg = select(upper, lower, lead > 0.0);
    let cell = vec2i(column, i32(upper_row) + i32(lead > 0.0));
    let pixels = gauge.y * plano.resolucion.y;
    let chart = mix(
        textureLoad(entrada, vec2i(column, max(i32(upper_row), 0)), 0),
        textureLoad(entrada, vec2i(column, i32(upper_row) + 1), 0),
        saturate(0.5 + lead * pixels * 0.18),
    );
    let chance = azar_celda4(cell, plano.semilla) - 0.5;

    // The yarn is round, its plies twist about it, and loose fibres catch the light.
    let height = saturate(1.0 - dot(leg, leg) * 0.68);
    let twist = leg.x * 2.1 + leg.y * side * 0.75 + chance.x;
    let plies = (abs(sin(twist * PI)) - 0.64) * nitidez(gauge.y * 0.36);
    let fibres = onda(vec2f(twist * 3.6, leg.y * 0.7 - leg.x * side) + 40.0 * chance.yz, 3u).x * nitidez(gauge.y * 0.18);
    let fuzz = onda(p * 5.0 / gauge.y, 4u) * nitidez(gauge.y * 0.2);
    let facing = 0.13 * leg.x - 0.1 * leg.y * side;
    let body = smoothstep(-0.1, 0.9, height + 0.08 * fuzz.x + 0.08 * plies);
    var shade = mix(0.52, 1.06, body) * (1.0 + 0.6 * facing + 0.09 * plies + 0.07 * fibres + 0.03 * fuzz.y + 0.06 * chance.w);
    // Coarse pixels fall on the gaps more than their share, so the relief is eased there.
    shade = mix(1.04, shade, smoothstep(0.0, 8.0, pixels));

    // Lettering and features too fine for a stitch are embroidered over the knitting.
    let drawn = tono_en(uv_de(id) + a_uv(gauge.y * 0.028 * (leg.yx * vec2f(side, 1.0) + fuzz)));
    let tone = tenido(mix(chart.rgb, drawn, chart.a));
    shade = mix(shade, 0.94, 0.35 * chart.a);
    // Shadows in wool are the yarn's own colour, deepened.
    let shaded = tone * shade * mix(tone * 0.35 + 0.65, vec3f(1.0), saturate(shade));
    let wool = shaded + 0.035 * body * (1.0 + fibres + plies) * (1.0 - tone);

    // The work grows from the bottom, each row the other way, and shades the picture just above it.
    let rows = ceil(1.0 / gauge.y) + 1.0;
    let reached = select(avance(param(TEJE), 2.5), 1.0, param(TEJE) < 0.0) * (rows + 4.0) - 2.0;
    let turn = select(uv_de(id).x, 1.0 - uv_de(id).x, (cell.y & 1) == 0);
    let left = reached - (rows - 1.0 - f32(cell.y)) - turn;
    let knitted = step(0.0, left) * max(step(1.0, left), smoothstep(0.1, 0.35, height));
    let shadow = 1.0 - 0.4 * smoothstep(-1.5, 0.5, reached - (rows - grid.y));
    textureStore(salida, id.xy, vec4f(mix(clean.rgb * shadow, saturate(wool * wool) * clean.a, knitted), clean.a));
}
