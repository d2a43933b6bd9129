// Prints the picture on one of eleven papers.
// param tipo = cuaderno | escolar | *grano fino | khadi | kraft | lienzo | satinado | tintado | torchón | verjurado | washi -- the paper
// param fuerza = 1 in 0..2 -- how much its texture shows
// param fondo = #F5F0E8 -- the colour of the picture that stands for bare paper

#import plano
#import comun
#import campos_papel

@compute @workgroup_size(8, 8)
fn estampa(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) { return; }
    let tipo = param_opcion(0u);
    let fuerza = param(1u);
    let campo = campo_papel(tipo, vec2f(id.xy) + 0.5, plano.resolucion, plano.semilla);
    let hoja = color_papel(tipo);
    let fondo = max(a_lineal(param_color(2u)), vec3f(0.05));

    // An outline wanders over the tooth, the more so on a thirsty paper.
    let sed = fuerza * (0.7 + 0.8 * campo.absorcion) * min(plano.resolucion.y / 720.0, 1.0);
    let corrida = sed * campo.diente * campo.pendiente;
    let muestra = lee(uv_de(id) + corrida * plano.resolucion.y / (1080.0 * plano.resolucion));
    let velo = sin_alfa(muestra) / fondo;

    // Pigment gathers in the hollows, and misses the highest crests and the loose fibres.
    let claro = sqrt(max(velo, vec3f(0.0)));
    let poso = fuerza * campo.diente * (0.5 - campo.altura);
    let posado = claro - 0.5 * poso * claro * saturate(1.0 - claro);
    let cresta = smoothstep(0.74, 1.05, campo.altura) * campo.diente * campo.diente;
    let calva = fuerza * (0.16 * cresta + 0.22 * campo.fibra + 0.06 * campo.absorcion);
    let tinta = mix(posado, max(claro, vec3f(1.0)), calva);

    // The colours have some body, as gouache has, so a toned sheet dulls them without swallowing them.
    let viveza = max(claro.r, max(claro.g, claro.b)) - min(claro.r, min(claro.g, claro.b));
    let cuerpo = 0.55 * smoothstep(0.02, 0.4, viveza);
    let textura = max(mix(vec3f(1.0), campo.tinte * campo.luz, fuerza), vec3f(0.0));
    var color = mix(hoja, fondo, cuerpo) * tinta * tinta * textura;

    // A pressed sheet deepens its inks and catches a band of light.
    if tipo == PAPEL_SATINADO {
        let banda = saturate(1.0 - abs(dot(uv_de(id), vec2f(0.8, 0.45)) - 0.42) * 3.2);
        let brillo = fuerza * banda * banda * (3.0 - 2.0 * banda);
        color = mix(color * mix(vec3f(1.0), min(claro, vec3f(1.0)), 0.22 * fuerza), vec3f(1.0), 0.018 * brillo);
        color *= 0.965 + 0.035 * brillo;
    }
    textureStore(salida, id.xy, vec4f(saturate(color), 1.0) * muestra.a);
}
