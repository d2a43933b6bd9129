// The eleven papers. Each is a recipe for one shared field, since a software adapter may pay for every branch.
// Lengths are in points: 1080 to the frame's height.

const PAPEL_CUADERNO = 0u;
const PAPEL_ESCOLAR = 1u;
const PAPEL_GRANO_FINO = 2u;
const PAPEL_KHADI = 3u;
const PAPEL_KRAFT = 4u;
const PAPEL_LIENZO = 5u;
const PAPEL_SATINADO = 6u;
const PAPEL_TINTADO = 7u;
const PAPEL_TORCHON = 8u;
const PAPEL_VERJURADO = 9u;
const PAPEL_WASHI = 10u;

// A point of the sheet. Bare and lit, it is `color_papel(tipo) * tinte * luz`.
struct CampoPapel {
    altura: f32,      // 0 in a hollow, 1 on a crest
    diente: f32,      // how rough the paper is, from 0 to 1
    luz: f32,         // raking light on the relief, a factor round 1
    tinte: vec3f,     // clouds, fibres, specks and ruling, a linear factor round 1
    absorcion: f32,   // 0 sized, 1 blotter
    pendiente: vec2f, // which way the tooth rises, about 1 long at its steepest
    fibra: f32,       // 1 on a loose fibre, which takes less ink than the pulp
}

struct PapelReceta {
    diente: f32,
    absorcion: f32,
    grano: vec2f,  // size and relief of the finest tooth
    bulto: vec2f,  // size and relief of the felt's marks
    onda: vec2f,   // size and relief of the cockle
    grumos: f32,   // relief of the knots of pulp
    nube: f32,     // how unevenly the pulp settled
    capas: u32,    // layers of loose fibres
    fibras: vec4f, // their length, their width, the share that is dark, their contrast
    hondas: f32,   // the share of them that lies deep in the pulp, and barely shows
    motas: vec2f,  // how common and how large the specks are
}

// The bare sheet, in linear light.
fn color_papel(tipo: u32) -> vec3f {
    var color = vec3f(0.913, 0.871, 0.807);
    switch tipo {
        case PAPEL_CUADERNO: { color = vec3f(0.955, 0.905, 0.745); }
        case PAPEL_ESCOLAR: { color = vec3f(0.925, 0.935, 0.935); }
        case PAPEL_KHADI: { color = vec3f(0.850, 0.785, 0.665); }
        case PAPEL_KRAFT: { color = vec3f(0.620, 0.415, 0.220); }
        case PAPEL_LIENZO: { color = vec3f(0.800, 0.740, 0.620); }
        case PAPEL_SATINADO: { color = vec3f(0.956, 0.940, 0.905); }
        case PAPEL_TINTADO: { color = vec3f(0.490, 0.600, 0.660); }
        case PAPEL_TORCHON: { color = vec3f(0.900, 0.878, 0.830); }
        case PAPEL_VERJURADO: { color = vec3f(0.895, 0.815, 0.645); }
        case PAPEL_WASHI: { color = vec3f(0.835, 0.790, 0.680); }
        default: {}
    }
    return color;
}

fn papel_receta(tipo: u32) -> PapelReceta {
    var r = PapelReceta(0.15, 0.2, vec2f(2.6, 0.022), vec2f(9.0, 0.008), vec2f(260.0, 0.012), 0.0, 0.015,
        0u, vec4f(40.0, 1.0, 0.0, 0.0), 0.0, vec2f(0.0, 1.0));
    switch tipo {
        case PAPEL_GRANO_FINO: {
            r = PapelReceta(0.5, 0.45, vec2f(2.8, 0.05), vec2f(7.5, 0.085), vec2f(200.0, 0.01), 0.0, 0.012,
                0u, r.fibras, r.hondas, r.motas);
        }
        case PAPEL_KHADI: {
            r = PapelReceta(0.8, 0.95, vec2f(3.4, 0.075), vec2f(13.0, 0.06), vec2f(130.0, 0.06), 0.2, 0.05,
                3u, vec4f(70.0, 1.2, 0.4, 0.2), 0.86, vec2f(0.1, 2.2));
        }
        case PAPEL_KRAFT: {
            r = PapelReceta(0.35, 0.5, vec2f(2.3, 0.09), vec2f(7.0, 0.035), vec2f(240.0, 0.035), 0.0, 0.075,
                5u, vec4f(32.0, 1.0, 0.6, 0.34), 0.9, vec2f(0.75, 2.6));
        }
        case PAPEL_LIENZO: {
            r = PapelReceta(0.75, 0.3, vec2f(2.6, 0.035), vec2f(22.0, 0.01), vec2f(150.0, 0.008), 0.0, 0.025,
                0u, r.fibras, r.hondas, r.motas);
        }
        case PAPEL_SATINADO: {
            r = PapelReceta(0.05, 0.05, vec2f(2.4, 0.008), vec2f(9.0, 0.002), vec2f(700.0, 0.012), 0.0, 0.003,
                0u, r.fibras, r.hondas, r.motas);
        }
        case PAPEL_TINTADO: {
            r = PapelReceta(0.4, 0.4, vec2f(3.0, 0.05), vec2f(6.0, 0.045), vec2f(200.0, 0.008), 0.0, 0.035,
                5u, vec4f(30.0, 0.9, 0.35, 0.26), 0.8, r.motas);
        }
        case PAPEL_TORCHON: {
            r = PapelReceta(1.0, 0.6, vec2f(3.8, 0.06), vec2f(16.0, 0.115), vec2f(60.0, 0.04), 0.0, 0.01,
                0u, r.fibras, r.hondas, r.motas);
        }
        case PAPEL_VERJURADO: {
            r = PapelReceta(0.4, 0.35, vec2f(3.0, 0.035), vec2f(14.0, 0.012), vec2f(220.0, 0.018), 0.0, 0.035,
                2u, vec4f(44.0, 0.9, 0.8, 0.14), 0.93, vec2f(0.05, 1.6));
        }
        case PAPEL_WASHI: {
            r = PapelReceta(0.25, 0.85, vec2f(2.8, 0.025), vec2f(17.0, 0.012), vec2f(170.0, 0.012), 0.0, 0.085,
                9u, vec4f(380.0, 2.5, 0.16, 0.32), 0.35, vec2f(0.03, 1.8));
        }
        default: {}
    }
    return r;
}

fn papel_revuelve(n: u32) -> u32 {
    let x = (n ^ (n >> 16u)) * 0x7FEB352Du;
    return (x ^ (x >> 15u)) * 0x846CA68Bu;
}

fn papel_celda(celda: vec2f, semilla: u32) -> u32 {
    let c = bitcast<vec2u>(vec2i(celda));
    return c.x * 0x9E3779B1u + c.y * 0x85EBCA77u + semilla * 0xC2B2AE3Du;
}

// Four numbers from 0 to 1 for a cell.
fn papel_dados(celda: vec2f, semilla: u32) -> vec4f {
    let h = papel_revuelve(papel_celda(celda, semilla));
    return vec4f(vec4i((vec4u(h ^ (h >> 16u)) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u))) / 255.0;
}

// Turns `p` by the angle whose cosine and sine are `giro`.
fn papel_gira(p: vec2f, giro: vec2f) -> vec2f {
    return vec2f(p.x * giro.x - p.y * giro.y, p.x * giro.y + p.y * giro.x);
}

// Noise on a lattice of triangles, which shows no grid under raking light: its value, within about ±1, and its slope.
fn papel_ruido(p: vec2f, semilla: u32) -> vec3f {
    let celda = floor(p + (p.x + p.y) * 0.3660254);
    let a = p - celda + (celda.x + celda.y) * 0.2113249;
    let lado = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), a.x > a.y);
    let x = a.x + vec3f(0.0, 0.2113249 - lado.x, -0.5773503);
    let y = a.y + vec3f(0.0, 0.2113249 - lado.y, -0.5773503);
    var h = papel_celda(celda, semilla) + vec3u(0u, select(0x85EBCA77u, 0x9E3779B1u, a.x > a.y), 0x24234428u);
    h = (h ^ (h >> vec3u(16u))) * 0x7FEB352Du;
    h = (h ^ (h >> vec3u(15u))) * 0x846CA68Bu;
    let gx = vec3f(bitcast<vec3i>(h)) / 2147483648.0;
    let gy = vec3f(bitcast<vec3i>(h << vec3u(11u))) / 2147483648.0;
    let peso = max(0.5 - x * x - y * y, vec3f(0.0));
    let cubo = peso * peso * peso;
    let rampa = gx * x + gy * y;
    let cuarta = cubo * peso;
    let caida = -8.0 * cubo * rampa;
    return vec3f(
        90.0 * dot(cuarta, rampa),
        26.0 * (dot(cuarta, gx) + dot(caida, x)),
        26.0 * (dot(cuarta, gy) + dot(caida, y)),
    );
}

// One layer of relief, `talla` points to a bump, turned so that no two layers line up.
fn papel_relieve(p: vec2f, talla: f32, giro: vec2f, semilla: u32) -> vec3f {
    let n = papel_ruido(papel_gira(p, giro) * (0.6 / talla), semilla);
    return vec3f(n.x, papel_gira(n.yz, vec2f(giro.x, -giro.y)));
}

// How much of a pixel `px` points wide is covered by a line at that distance.
fn papel_raya(distancia: f32, ancho: f32, px: f32) -> f32 {
    let d = abs(distancia);
    return max(min(d + 0.6 * px, 0.5 * ancho) - max(d - 0.6 * px, -0.5 * ancho), 0.0) / (1.2 * px);
}

fn papel_a_la_pauta(x: f32, paso: f32) -> f32 {
    return (fract(x / paso + 0.5) - 0.5) * paso;
}

// Pale fibres and dark ones. A layer is a course of long bricks with one bent fibre inside each.
fn papel_fibras(p: vec2f, r: PapelReceta, px: f32, semilla: u32) -> vec2f {
    var suma = vec2f(0.0);
    var q = p;
    var largo = r.fibras.x;
    var ancho = r.fibras.y;
    for (var capa = 0u; capa < r.capas; capa++) {
        q = papel_gira(q, vec2f(-0.3623749, 0.9320324)) + 71.3;
        let fila = q.y / (0.42 * largo);
        let en = vec2f(q.x / largo + floor(fila) * 0.618034, fila);
        let dados = papel_dados(floor(en), semilla + capa);
        let f = fract(en) * 2.0 - 1.0;
        let forma = dados.xyz * 2.0 - 1.0;
        let curso = dot(forma, vec3f(0.4 * f.x, 0.55 * (f.x * f.x - 0.4), 0.2 + 0.5 * f.x * (f.x * f.x - 0.7)));
        let huso = max(1.0 - f.x * f.x * (1.0 + 2.0 * fract(dados.w * 7.0)), 0.0);
        let hebra = papel_raya((f.y - curso) * 0.21 * largo, ancho * huso * (0.5 + fract(dados.w * 23.0)), px);
        let altura = fract(dados.x * 37.0 + dados.y * 11.0);
        let asoma = 0.14 + 0.86 * saturate((altura - r.hondas) / (1.0 - r.hondas) * 1.5);
        suma += hebra * asoma * select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), dados.w < r.fibras.z);
        largo *= 0.88;
        ancho *= 0.93;
    }
    return min(suma, vec2f(1.0));
}

// A round thing in some cells of a grid: where `p` is from its centre, in cells, and its size from 0 to 1.
fn papel_siembra(p: vec2f, paso: f32, cuantas: f32, semilla: u32) -> vec3f {
    let en = papel_gira(p, vec2f(0.8525245, 0.5226872)) / paso;
    let dados = papel_dados(floor(en), semilla);
    let desde = papel_gira(fract(en) - 0.25 - 0.5 * dados.xy, vec2f(0.8525245, -0.5226872));
    return vec3f(desde, select(0.0, dados.z, dados.w < cuantas));
}

// The thickness of thread number `hilo`, within ±1, which wanders along its length.
fn papel_hilo(hilo: f32, largo: f32, semilla: u32) -> f32 {
    let en = largo + hilo * 0.618034;
    let celda = papel_celda(vec2f(hilo, floor(en)), semilla);
    let cabos = bitcast<vec2i>(vec2u(papel_revuelve(celda), papel_revuelve(celda + 0x85EBCA77u)));
    return mix(f32(cabos.x), f32(cabos.y), fract(en)) / 2147483648.0;
}

// A sine of period 2, to within what the eye can tell.
fn papel_vaiven(x: vec2f) -> vec2f {
    let f = fract(x * 0.5) * 2.0 - 1.0;
    return 4.0 * f * (abs(f) - 1.0);
}

// The blue and red that a notebook or a homework sheet is ruled with.
fn papel_pauta(tipo: u32, p: vec2f, px: f32) -> vec3f {
    let escolar = tipo == PAPEL_ESCOLAR;
    let paso = select(54.0, 36.0, escolar);
    let renglon = papel_raya(papel_a_la_pauta(p.y - 18.0, paso), select(2.6, 1.6, escolar), px);
    let columna = papel_raya(papel_a_la_pauta(p.x - 12.0, paso), 1.6, px);
    let azul = select(renglon * step(100.0, p.y), max(renglon, columna), escolar);
    let rojo = select(papel_raya(abs(p.x - 150.0) - 3.5, 2.0, px), 0.0, escolar);
    let pauta = (1.0 - azul * vec3f(0.62, 0.40, 0.12)) * (1.0 - rojo * vec3f(0.12, 0.74, 0.70));
    return select(vec3f(1.0), pauta, tipo <= PAPEL_ESCOLAR);
}

// The sheet at the centre of a pixel. What is too fine for the frame's size is drawn coarser and fainter, never aliased.
fn campo_papel(tipo: u32, pixel: vec2f, resolucion: vec2f, semilla: u32) -> CampoPapel {
    let r = papel_receta(tipo);
    let px = 1080.0 / resolucion.y;
    let p = pixel * px;
    let s = papel_revuelve(semilla + tipo);

    let tallas = max(vec2f(r.grano.x, r.bulto.x), vec2f(1.3, 2.0) * px);
    let nitidez = vec2f(r.grano.x, r.bulto.x) / tallas;
    let onda = papel_relieve(p, r.onda.x, vec2f(0.9393727, 0.3428978), s);
    let nube = papel_relieve(p + 16.0 * onda.yz, 41.0, vec2f(0.4535961, 0.8912074), s + 1u);
    let grano = papel_relieve(p, tallas.x, vec2f(0.7648422, 0.6442177), s + 2u);
    let torcido = p + r.bulto.x * (0.25 * nube.zy + 0.035 * grano.yz);
    let bulto = papel_relieve(torcido, tallas.y, vec2f(-0.128845, 0.991665), s + 3u);

    var sombra = (grano.yz * r.grano.y * nitidez.x + bulto.yz * r.bulto.y * nitidez.y * (1.0 + 0.35 * nube.x))
        + onda.yz * r.onda.y;
    var altura = (grano.x * r.grano.y + bulto.x * r.bulto.y) / length(vec2f(r.grano.y, r.bulto.y));
    var pendiente = (grano.yz * r.grano.y + bulto.yz * r.bulto.y) / (r.grano.y + r.bulto.y);
    var tono = r.nube * (0.6 * onda.x + 0.5 * nube.x + 0.35 * bulto.x * nitidez.y + 0.3 * grano.x * nitidez.x);

    // Knots of cotton, and the swellings between them.
    let nudo = papel_siembra(p + 3.0 * bulto.yz + 9.0 * nube.yz, 84.0, 0.6, s + 4u);
    let radio = 0.07 + 0.18 * nudo.z * nudo.z;
    let cupula = select(0.0, max(1.0 - dot(nudo.xy, nudo.xy) / (radio * radio), 0.0), nudo.z > 0.0);
    sombra += r.grumos * (0.25 * nube.yz - 3.4 * cupula * nudo.xy / radio);
    altura += r.grumos * (4.0 * cupula + 1.5 * nube.x);
    tono += r.grumos * 0.4 * cupula;

    // Threads across and down: a canvas is woven of both, and a laid mould leaves the first as ribs.
    let paso = max(select(8.5, 9.0, tipo == PAPEL_LIENZO), 3.0 * px);
    let malla = (p + select(0.35, 1.0, tipo == PAPEL_LIENZO) * (2.0 * onda.yz + 0.9 * nube.yz)) / paso;
    let grosor = vec2f(
        papel_hilo(floor(malla.x), malla.y / 13.0, s + 5u),
        papel_hilo(floor(malla.y), malla.x / 17.0, s + 6u),
    );
    let seno = papel_vaiven(malla);
    let coseno = papel_vaiven(malla + 0.5);
    let lomo = seno * seno;
    let finura = min(8.5 / paso, 1.0);
    if tipo == PAPEL_LIENZO {
        let encima = 0.6 + 0.4 * seno.x * seno.y * vec2f(1.0, -1.0);
        let hilos = lomo * encima * (1.0 + 0.35 * grosor);
        let ladera = (2.0 * seno * coseno * encima + 0.4 * lomo.yx * coseno * seno.yx * vec2f(-1.0, 1.0));
        let tela = max(hilos.x, hilos.y);
        sombra += 0.1 * finura * ladera;
        tono += finura * (0.3 * (sqrt(tela) - 0.68) + 0.065 * dot(grosor, lomo));
        altura = 0.3 * altura + 1.5 * (tela - 0.5);
        pendiente = 0.6 * ladera;
    }
    if tipo == PAPEL_VERJURADO {
        let al_corondel = papel_a_la_pauta(p.x + 1.6 * onda.x + 0.5 * nube.x - 70.0, 164.0);
        let corondel = papel_raya(al_corondel, 3.4 + 1.2 * lomo.y, max(px, 2.2));
        let poso = max(1.0 - abs(al_corondel) / 34.0, 0.0);
        let puntizon = (lomo.y - 0.5) * (1.0 + 0.4 * grosor.y + 0.3 * nube.x);
        tono += 0.11 * finura * puntizon + 0.2 * corondel - 0.11 * poso * poso;
        altura = 0.6 * altura + 1.1 * puntizon + corondel;
    }
    // Kraft keeps the faint stripes of the machine's felt.
    tono += select(0.0, 0.03 * papel_vaiven(p / 13.0).x + 0.025 * finura * grosor.x * lomo.x, tipo == PAPEL_KRAFT);

    let fibras = papel_fibras(p + r.fibras.x * (0.05 * onda.zy + 0.006 * nube.yz) + 0.35 * bulto.yz, r, px, s + 8u);
    let mota = papel_siembra(p + 1.1 * grano.yz, 38.0, r.motas.x * (1.0 + 0.5 * onda.x), s + 7u);
    let talla = r.motas.y * (0.45 + 1.9 * mota.z * mota.z * mota.z * mota.z);
    let mancha = select(0.0, papel_raya(38.0 * length(mota.xy), talla, px) * min(talla / px, 1.0), mota.z > 0.0);

    let corteza = (1.0 - 1.5 * r.fibras.w * fibras.y * vec3f(0.85, 1.0, 1.15))
        * (1.0 - mancha * vec3f(0.66, 0.74, 0.78));
    let pulpa = 1.0 + (tono + r.fibras.w * fibras.x) * vec3f(0.88, 1.0, 1.22);
    let luz = dot(sombra, vec2f(0.6, 0.8));
    return CampoPapel(
        saturate(0.5 + 0.5 * altura),
        r.diente,
        1.0 + luz - 0.5 * max(luz, 0.0) * min(luz * 5.0, 1.0),
        pulpa * corteza * papel_pauta(tipo, p, px),
        saturate(r.absorcion * (1.0 + 0.3 * nube.x)),
        pendiente,
        fibras.x * min(r.fibras.w * 4.0, 1.0),
    );
}
