// Watercolour: transparent washes that darken at their edges and settle in the paper's tooth.
//
// An event is given as its moment in seconds, or -1 for never.
//
// param papel = cuaderno | escolar | *grano fino | khadi | kraft | lienzo | satinado | tintado | torchón | verjurado | washi -- the sheet
// param moja = -1 -- when water soaks the sheet and the colours start to run
// param seca = -1 -- when it dries, and the stains set
// param lava = -1 -- when a rinse carries most of the pigment off
// param florece = -1 -- when a drop of colour falls
// param x = 0.5 -- where it falls, as a share of the width
// param y = 0.5 -- and of the height
// param tambor = #FF48B0 -- its colour
// param florece2 = -1 -- when a second drop falls
// param x2 = 0.5 -- where it falls, as a share of the width
// param y2 = 0.5 -- and of the height
// param tambor2 = #2B3BC7 -- its colour
// param pintura = 1 in 0..1 -- at 0, the picture is only painted where the events touch it
// param margen = 0.016 in 0..0.2 -- the bare paper round the painting, in frame heights
// param debajo = 0 in 0..1 -- at 1, the picture already lies on that sheet, whose colour is then no pigment
// state 96x96

#import plano
#import comun
#import boceto
#import campos_papel
#import espectral

// Over the frame, x is the water on the sheet and y how far it has moved the pigment. Over a
// square round each drop, z and w are the head of water that is left to it there. None of it
// depends on the picture, so any moment is reached without drawing the frames before it.
@group(2) @binding(0) var estado: texture_2d<f32>;
@group(2) @binding(1) var siguiente: texture_storage_2d<rgba16float, write>;

const PAPEL = 0u;
const MOJA = 1u;
const SECA = 2u;
const LAVA = 3u;
// Each drop has four slots: its moment, x, y and colour.
const GOTA = 4u;
const OTRA_GOTA = 8u;
const PINTURA = 12u;
const MARGEN = 13u;
const DEBAJO = 14u;

// The side of a drop's square, in frame heights.
const CHARCO: f32 = 0.8;
const TIC: f32 = 1.0 / 60.0;

fn vecina(cell: vec2i) -> vec4f {
    return textureLoad(estado, clamp(cell, vec2i(0), vec2i(plano.resolucion) - 1), 0);
}

// How dry the water that came at a moment has become.
fn secado(moment: f32) -> f32 {
    return select(0.0, avance(param(SECA), 2.0), param(SECA) >= moment);
}

// The head of water at a drop's centre. It rises fast and then ever slower, until the sheet dries.
fn caudal(moment: f32) -> f32 {
    let left = 1.0 - avance(moment, 6.0);
    return select(sqrt(1.0 - left * left * left), 0.0, secado(moment) > 0.5);
}

@compute @workgroup_size(8, 8)
fn fluye(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) {
        return;
    }
    let cell = vec2i(id.xy);
    let uv = uv_de(id);
    let here = vecina(cell);
    let above = vecina(cell - vec2i(0, 1));
    let across = max(vecina(cell - vec2i(1, 0)), vecina(cell + vec2i(1, 0))).zw;
    let along = max(above, vecina(cell + vec2i(0, 1))).zw;
    let sizing = onda(uv * 4.0, 1u);

    // Water lands from the top down, drains into the cell below and leaves in patches.
    let dry = secado(param(MOJA));
    let poured = saturate(avance(param(MOJA), 1.5) * 4.0 - 1.6 * uv.y - 0.6 - 0.5 * sizing.x);
    let evaporated = saturate(dry * 2.0 - 0.5 + 0.5 * sizing.y);
    let water = min(mix(mix(here.x, above.x, 0.3), poured, 0.1), 1.0 - evaporated);
    let stained_before = param(SECA) >= 0.0 && param(SECA) < param(MOJA);
    let moved = max(min(here.y + water * TIC * (0.95 - 0.8 * here.y), 1.0), select(0.0, 0.7, stained_before));

    // A drop's water loses head in each cell that it crosses, more where the sheet is well sized.
    // This is the upwind solution of that loss, which keeps the front round on a square grid.
    let loss = 2.9 / plano.resolucion.x * exp(0.55 * sizing + 0.7 * onda(uv * 11.0, 2u));
    let gap = abs(across - along);
    let oblique = 0.5 * (across + along - sqrt(max(2.0 * loss * loss - gap * gap, vec2f(0.0))));
    let fed = select(oblique, max(across, along) - loss, gap >= loss);
    let source = vec2f(caudal(param(GOTA)), caudal(param(OTRA_GOTA))) - 5.0 * distance(uv, vec2f(0.5));
    textureStore(siguiente, id.xy, vec4f(water, moved, max(here.zw, max(fed, source))));
}

@compute @workgroup_size(8, 8)
fn estudia(@builtin(global_invocation_id) id: vec3u) {
    esboza(id, 0.011);
}

// The pigment that turns the picture's paper to a tone, as an absorbance for each channel.
fn pigmento(tone: vec3f) -> vec3f {
    let bare = mix(PAPEL_BASE, a_srgb(color_papel(param_opcion(PAPEL))), param(DEBAJO));
    return max(-log((tone + 0.09) / (bare * 0.985 + 0.09)), vec3f(0.0));
}

// A puddle that dried where `depth` is positive: how much it covers, and the tide line at its rim.
fn cerco(depth: f32, softness: f32, rim: f32) -> vec2f {
    let covered = smoothstep(0.0, softness, depth);
    return vec2f(covered, covered * exp(-max(depth, 0.0) / rim));
}

// What a drop does here: x scales the pigment that it found, and y is how thick its own lies.
fn flor(slot: u32, channel: u32, uv: vec2f, frill: f32, veins: f32) -> vec2f {
    let at = (uv - vec2f(param(slot + 1u), param(slot + 2u))) / a_uv(vec2f(CHARCO));
    let head = textureSampleLevel(estado, muestreo, at + 0.5, 0.0)[channel] * (1.0 - smoothstep(0.42, 0.5, length(at)));
    let puddle = cerco(head - 0.075 + 0.06 * frill, 0.006 + 3.0 / plano.resolucion.y, 0.04);
    let thickness = puddle.x * (0.2 + 0.5 * head * head + 0.2 * veins * sqrt(head)) + 0.55 * puddle.y;
    return vec2f(1.0 - 0.55 * puddle.x + 0.8 * puddle.y, max(thickness, 0.0));
}

@compute @workgroup_size(8, 8)
fn pinta(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) {
        return;
    }
    let uv = uv_de(id);
    let p = punto_de(id);
    let pixel = 1.0 / plano.resolucion.y;
    let clean = textureLoad(original, id.xy, 0);
    let sheet = campo_papel(param_opcion(PAPEL), vec2f(id.xy) + 0.5, plano.resolucion, plano.semilla);
    let hollow = (0.5 - sheet.altura) * (0.35 + sheet.diente);
    let broad = onda(p * 2.3, 3u);
    let medium = onda(p * 7.0 + 0.4 * broad, 4u);
    let small = onda(p * 24.0, 5u);
    let fine = onda(p * 75.0, 6u) * nitidez(1.0 / 75.0);
    let rivulets = onda(vec2f(p.x * 22.0 + 0.25 * medium.x, p.y * 1.5), 7u);
    let state = textureSampleLevel(estado, muestreo, uv, 0.0);
    let water = state.x;
    let moved = state.y;

    // The hand strays a little from the drawing, and each wash from its neighbour.
    let at = uv + a_uv(0.0016 * small + 0.0008 * fine + 0.0012 * hollow + 0.0015 * moved * small.yx);
    let tone = tono_en(at);
    let soft = boceto_en(at);
    let beside = tono_en(at + a_uv(0.0042 * medium.yx + 0.001 * fine));
    var load = pigmento(tone);
    let strength = claridad(load);
    // Lettering and line are too dense to show what water does to a wash.
    let wash = 1.0 - 0.65 * smoothstep(0.9, 1.6, strength);

    // A drying wash carries its pigment to its edge. Two washes leave a thread of paper between them.
    let edge = smoothstep(0.01, 0.16, distance(tone, soft));
    let darker = smoothstep(-0.08, 0.02, claridad(soft - tone));
    let lightest = min(claridad(tone), claridad(beside));
    let thread = smoothstep(0.1, 0.2, distance(tone, beside)) * smoothstep(0.33, 0.45, lightest);
    let dark_and_thin = smoothstep(0.08, 0.22, claridad(soft - tone));
    var amount = 0.76 + 0.2 * (1.0 - wash) + edge * darker * (0.55 + 0.3 * medium.x);
    amount *= 1.0 - 0.85 * thread * (1.0 - dark_and_thin) * (1.0 - moved);

    // No wash is even: it clouds, a second coat overlaps it, and water creeps back into it.
    let frill = 0.75 * abs(small.x) + 0.45 * abs(fine.x) + 0.3 * hollow - 0.3;
    let melts = smoothstep(-0.2, 0.6, broad.x + 0.5 * medium.y);
    let sweeps = onda(gira(p, 0.22) * vec2f(1.3, 6.5), 8u);
    let overlap = 0.5 * broad.y + 0.7 * sweeps.x + 0.15 * medium.x + 0.05 * small.y + 0.02 * fine.y;
    let coat = cerco(overlap, 6.0 * pixel + 0.5 * melts, 0.05);
    let backrun = cerco(-broad.x + 0.35 * medium.y + 0.2 * frill - 0.42, 8.0 * pixel, 0.07);
    let uneven = 0.24 * broad.x + 0.12 * sweeps.y + 0.13 * medium.y + 0.04 * small.y + 0.24 * (coat.x - 0.5)
        + 0.26 * coat.y - 0.2 * backrun.x + 0.5 * backrun.y;
    amount *= 1.0 + uneven * wash * (1.0 - 0.6 * edge);

    // Where two washes were wet at once, each feathers into the other. Wet colour also slides down
    // in rivulets, and stays where it had got to.
    let bleeds = smoothstep(0.0, 0.7, medium.y - 0.6 * broad.y);
    let slide = moved * (0.008 + 0.075 * smoothstep(-0.2, 0.9, rivulets.x));
    let feather = (0.009 * bleeds + 0.006 * moved) * (small + 0.4 * fine);
    let near = pigmento(boceto_en(at + a_uv(feather - vec2f(0.0, 0.3 * slide))));
    let far = pigmento(boceto_en(at + a_uv(moved * 0.006 * fine - vec2f(0.0, slide))));
    let loose = 1.0 - smoothstep(0.25, 0.7, abs(claridad(near) - strength));
    load = mix(load, near, 0.6 * bleeds * loose);
    let run = mix(near, min(far, vec3f(1.1)), 0.45);
    load = mix(load, run, min(0.55 * moved + 0.3 * water, 0.8) * (0.35 + 0.65 * loose) * (0.35 + 0.65 * wash));
    let stain = cerco(moved * (0.75 + 0.7 * medium.x + 0.5 * rivulets.y) + 0.16 * frill * moved - 0.6, 10.0 * pixel, 0.08);
    amount *= 1.0 - 0.22 * stain.x + 0.45 * stain.y + 0.15 * water;

    // The rinse comes down the sheet, and pushes a line of pigment ahead of it.
    let front = avance(param(LAVA), 2.5) * 1.9 - 0.3 - uv.y + 0.16 * rivulets.x + 0.04 * frill;
    let rinsed = smoothstep(0.0, 0.4, front);
    amount *= 1.0 + 0.5 * cerco(front, 0.01, 0.05).y - rinsed * (0.7 + 0.07 * rivulets.y - 0.2 * hollow);

    let corner = min(p, plano.resolucion * pixel - p);
    let inset = min(corner.x, corner.y) - param(MARGEN) * (1.0 + 0.45 * medium.x + 0.2 * small.x + 0.1 * fine.x - 0.5 * hollow);
    let painted = select(cerco(inset, 1.5 * pixel, 0.005), vec2f(1.0, 0.0), param(MARGEN) <= 0.0);
    amount *= mix(1.0, painted.x + 0.45 * painted.y, param(PINTURA));

    // Heavy grains sink into the hollows, most where the wash lay wettest, and the hues drift apart.
    let grain = hollow * (0.45 + 0.3 * broad.y);
    load *= amount * (1.0 + grain * wash) * (1.0 + wash * vec3f(0.07, -0.02, -0.1) * (medium.x - broad.y));

    let first = flor(GOTA, 2u, uv, frill, medium.x + 0.5 * small.y);
    let second = flor(OTRA_GOTA, 3u, uv, frill, medium.y + 0.5 * small.x);
    let pushed = mix(first.x * second.x, 1.0, 0.7 * dark_and_thin);
    let touched = saturate(param(PINTURA) + 2.0 * moved + water + saturate(front * 20.0) + 5.0 * (first.y + second.y));
    let settled = (1.0 + grain) * (1.0 - 0.7 * rinsed);
    let drops = veladura(
        transmitancia(espectro_de(a_lineal(param_color(GOTA + 3u))), first.y * settled),
        transmitancia(espectro_de(a_lineal(param_color(OTRA_GOTA + 3u))), second.y * settled),
    );
    let through = color_de(veladura(espectro_de(exp(-2.0 * max(load * pushed, vec3f(0.0)))), drops));
    let paper = color_papel(param_opcion(PAPEL)) * sheet.tinte * sheet.luz * (1.0 - 0.05 * water - 0.05 * stain.y);
    textureStore(salida, id.xy, mix(clean, vec4f(saturate(paper * through), 1.0) * clean.a, touched));
}
