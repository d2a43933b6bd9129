// The fine grain of a filmed animation stand, which keeps the picture alive in the pauses.
// param grano = 1 in 0..4 -- how much grain; at 0 the stock is `sin grano`
// param desgaste = 0 in 0..1 -- the print's wear, from `limpio` to `roto`
// param deshecho = 0 in 0..1 -- how far the emulsion has come away

#import plano
#import comun
#import pelicula

@compute @workgroup_size(8, 8)
fn filma(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) { return; }
    let px = 1080.0 / plano.resolucion.y;
    let p = (vec2f(id.xy) + 0.5) * px;
    let cuadro = cuadro_de(plano.tiempo, 24.0);
    let semilla = pcg(plano.semilla);
    let emulsion = min(param(0u), 1.0);
    let muestra = textureLoad(entrada, id.xy, 0);
    var color = sqrt(max(sin_alfa(muestra), vec3f(0.0)));

    // The lamps fall off towards the corners and are never quite steady, and the stock is warm in its blacks.
    let lejos = uv_de(id) - 0.5;
    let caida = dot(lejos, lejos);
    let luz = 0.004 * deriva(f32(cuadro) / 3.0, semilla) - caida * (0.06 + 0.22 * caida) * vec3f(0.85, 1.0, 1.15);
    let sombra = saturate(1.0 - color);
    color += emulsion * (color * luz + vec3f(0.03, 0.02, 0.016) * sombra * sombra);

    color = gastada(color, p, px, param(1u), param(2u), cuadro, semilla);

    // Grain shows most in the middle tones, and each dye layer has a little of its own.
    let grano = grano_de(p, px, 1.7 + 0.3 * param(0u), pcg(semilla + cuadro) + 9u);
    let tono = saturate(luminancia(color));
    color += param(0u) * (0.016 + 0.1 * tono * (1.0 - tono)) * (grano.x + 0.25 * vec3f(grano.z, 0.0, -grano.y));

    color = saturate(color);
    textureStore(salida, id.xy, vec4f(color * color, 1.0) * muestra.a);
}
