// Separates the picture into two or three screened inks, and prints them one over another.
// param tambor1 = #2B3BC7 -- the first ink
// param tambor2 = #FF48B0 -- the second
// param tambor3 = #FFFFFF -- the third; white leaves a drum out
// param trama = de grano | de puntos | de líneas -- the screen
// param desregistro = 0.3 in 0..4 -- how far the inks miss each other: 0 is `en registro`, 1 `desregistrada`
// param papel = cuaderno | escolar | *grano fino | khadi | kraft | lienzo | satinado | tintado | torchón | verjurado | washi -- the paper
// param grano = 1 in 0..3 -- how unevenly the drums ink
// param color = 1 in 0..1 -- at 0, the darkest drum prints alone
// param fondo = #F5F0E8 -- the colour of the picture that stands for bare paper

#import plano
#import comun
#import campos_papel

const DE_GRANO = 0u;
const DE_LINEAS = 2u;

// Added before a logarithm, so that the differences between blacks do not outweigh the rest.
const SUELO = 0.22;
const LUMA = vec3f(0.3, 0.59, 0.11);

// The inks in sRGB, darkest first: that one carries the drawing, and stays in register.
fn tambores() -> mat3x3f {
    var a = param_color(0u);
    var b = param_color(1u);
    var c = param_color(2u);
    if dot(b - a, LUMA) < 0.0 { let t = a; a = b; b = t; }
    if dot(c - b, LUMA) < 0.0 { let t = b; b = c; c = t; }
    if dot(b - a, LUMA) < 0.0 { let t = a; a = b; b = t; }
    return mat3x3f(a, b, c);
}

fn densidad(velo: vec3f) -> vec3f {
    return -log2((velo + SUELO) / (1.0 + SUELO));
}

// A density as the separation weighs it: tone counts for more than hue, which few inks can seldom match.
fn pesada(d: vec3f) -> vec3f {
    let tono = dot(d, LUMA);
    return tono + 0.6 * (d - tono);
}

// How dark it looks. A vivid colour lacks a whole channel, so its densities make it out darker than it is.
fn oscuridad(velo: vec3f) -> f32 {
    return densidad(vec3f(sqrt(luminancia(velo * velo)))).x;
}

// Writes how much of each ink a pixel needs, by least squares on densities, each held between none and solid.
@compute @workgroup_size(8, 8)
fn separa(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) { return; }
    let muestra = textureLoad(entrada, id.xy, 0);
    let velo = saturate(sqrt(max(sin_alfa(muestra), vec3f(0.0)) / max(a_lineal(param_color(8u)), vec3f(0.05))));
    let tintas = tambores();
    let d = mat3x3f(pesada(densidad(tintas[0])), pesada(densidad(tintas[1])), pesada(densidad(tintas[2])));
    let fuerzas = LUMA * d;

    // Black is as dark as these inks go, so pale ones still keep the shadows apart.
    let pedida = pesada(densidad(velo));
    let alcance = min((fuerzas.x + fuerzas.y + fuerzas.z) / 1.9, 1.0);
    let buscada = pedida * mix(0.86, alcance, saturate(dot(pedida, LUMA) / 1.6) * 0.6 + 0.4);

    let g = transpose(d) * d + mat3x3f(0.02, 0.0, 0.0, 0.0, 0.02, 0.0, 0.0, 0.0, 0.02);
    let b = buscada * d;
    let libre = b * mat3x3f(cross(g[1], g[2]), cross(g[2], g[0]), cross(g[0], g[1])) / determinant(g);
    let paso = 1.0 / vec3f(g[0].x, g[1].y, g[2].z);
    var carga = saturate(libre);
    for (var vuelta = 0; vuelta < 4; vuelta++) {
        carga.z = saturate(carga.z + (b.z - dot(g[2], carga)) * paso.z);
        carga.y = saturate(carga.y + (b.y - dot(g[1], carga)) * paso.y);
        carga.x = saturate(carga.x + (b.x - dot(g[0], carga)) * paso.x);
    }
    // A little of one ink only muddies much of another, so it is held back, and the darkest most of all.
    let ventaja = max(carga.x, max(carga.y, carga.z)) - carga;
    let reserva = vec3f(0.55 * max(carga.y, carga.z), 0.0, 0.0) + vec3f(0.3, 1.3, 0.9) * ventaja;
    carga *= 1.0 - (1.0 - carga) * min(reserva, vec3f(0.85));
    // The darkest ink leaves a colour as light as it looks, so that dark letters show on it.
    carga.x = min(carga.x, oscuridad(velo) / max(oscuridad(tintas[0]), 0.01));
    // Black always takes the darkest ink solid, which keeps lines and letters whole.
    carga.x = max(carga.x, smoothstep(1.35, 1.85, dot(pedida, LUMA)));
    carga = mix(vec3f(saturate(dot(pedida, LUMA) / 1.7), 0.0, 0.0), carga, param(7u));

    // Dots darken less than a film of the same ink, and a stencil holds neither the faintest tint nor the last hole.
    let cubierta = carga * (1.0 + 0.65 * (1.0 - carga));
    textureStore(salida, id.xy, vec4f(saturate((cubierta - 0.045) / 0.9), 1.0) * muestra.a);
}

// The share of a pixel that each ink's screen lets through.
fn trama(cubierta: vec3f, p: vec2f, px: f32, arena: vec3f) -> vec3f {
    let tipo = param_opcion(3u);
    let paso = max(select(8.0, 7.0, tipo == DE_LINEAS), 3.3 * px);
    // At 45°, 105° and 165°, where screens cross without moiré.
    let coseno = vec3f(0.7071068, -0.2588190, -0.9659258);
    let seno = vec3f(0.7071068, 0.9659258, 0.2588190);
    let u = abs(fract((p.x * coseno + p.y * seno) / paso) - 0.5) * 2.0;
    let v = abs(fract((p.y * coseno - p.x * seno) / paso) - 0.5) * 2.0;
    let onda_u = u * u * (3.0 - 2.0 * u);
    let onda_v = v * v * (3.0 - 2.0 * v);

    var umbral = 0.5 + 0.75 * arena / (0.5 + abs(arena));
    var borde = 0.55;
    if tipo != DE_GRANO {
        umbral = select(0.5 * (onda_u + onda_v), mix(v, onda_v, saturate(3.0 * px / paso)), tipo == DE_LINEAS);
        umbral += 0.07 * param(6u) * arena;
        borde = select(2.3, 3.0, tipo == DE_LINEAS) * px / paso + 0.04;
    }
    // The edge narrows towards none and solid, which stay clean.
    let ancho = min(vec3f(borde), 0.02 + 3.0 * min(cubierta, 1.0 - cubierta) * max(borde, 1.0));
    let tramada = saturate((cubierta - clamp(umbral, vec3f(0.02), vec3f(0.98))) / ancho + 0.5);
    // A small frame cannot hold the screen's contrast, which melts into an even tint as it would for the eye.
    let lisa = cubierta * (0.7 + 0.3 * cubierta);
    return mix(lisa, tramada, min(select(1.5, 0.92, tipo == DE_GRANO) * pow(px, -0.8), 1.0));
}

@compute @workgroup_size(8, 8)
fn imprime(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) { return; }
    let px = 1080.0 / plano.resolucion.y;
    let pixel = vec2f(id.xy) + 0.5;
    let p = pixel * px;
    let semilla = pcg(plano.semilla);
    let tipo = param_opcion(5u);
    let campo = campo_papel(tipo, pixel, plano.resolucion, plano.semilla);

    // Each later pass lands a little aside and a little turned.
    let aspereza = campo.pendiente * campo.diente;
    let vuelco = (p - 0.5 * px * plano.resolucion).yx * vec2f(-0.0016, 0.0016);
    let desliz = gira(vec2f(5.5, 3.0), azar(semilla) - 0.5);
    let a_uv = 1.0 / (px * plano.resolucion);
    let primera = lee((p + 0.6 * aspereza) * a_uv);
    let segunda = lee((p + 0.6 * aspereza - param(4u) * (desliz + vuelco)) * a_uv);
    let tercera = lee((p + 0.6 * aspereza - param(4u) * (vec2f(-0.8, 0.7) * desliz - vuelco)) * a_uv);
    let cubierta = saturate(vec3f(primera.x, segunda.y, tercera.z) / max(primera.a, 1e-5));

    let talla = max(1.9, 0.95 * px);
    let arena = vec3f(
        papel_relieve(p, talla, vec2f(0.8775826, 0.4794255), semilla).x,
        papel_relieve(p, talla, vec2f(0.2674988, 0.9635582), semilla + 1u).x,
        papel_relieve(p, talla, vec2f(0.6967067, -0.7173561), semilla + 2u).x,
    );
    // A noise's value and its two slopes are unrelated enough to serve a drum each.
    let rodillo = papel_ruido(p / vec2f(1300.0, 170.0), semilla + 3u);

    // A drum starves in bands along the feed, and its solids miss the paper's hollows.
    let hambre = param(6u) * (1.0 + 0.55 * rodillo);
    let hueco = 0.5 * campo.diente * (0.5 - campo.altura);
    let poros = smoothstep(vec3f(0.62), vec3f(1.15), arena.yzx + 0.13 * hambre + hueco);
    let capa = saturate(1.0 - hambre * (0.035 + 0.03 * arena.zxy + 0.42 * poros / max(px, 1.0)));
    let puesta = trama(cubierta, p, px, arena) * capa;

    let tintas = tambores();
    let blanco = vec3f(1.0);
    let velo = mix(blanco, tintas[0], puesta.x) * mix(blanco, tintas[1], puesta.y) * mix(blanco, tintas[2], puesta.z);
    // Soy ink dries matt, and is never quite black.
    let impresa = mix(a_lineal(velo), blanco, 0.012);
    let hoja = color_papel(tipo) * campo.tinte * mix(1.0, campo.luz, 0.6);
    textureStore(salida, id.xy, vec4f(saturate(hoja * impresa), 1.0) * primera.a);
}
