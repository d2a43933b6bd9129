// An old newsreel: sepia, scratched, flickering and unsteady in the gate, at 18 frames a second.
// param grano = 1 in 0..4 -- how much grain
// param desgaste = 0 in 0..1 -- wear beyond its own, from `limpio` to `roto`
// param deshecho = 0 in 0..1 -- how far the emulsion has come away
// param sepia = 1 in 0..1 -- at 0 it keeps its colours
// param parpadeo = 1 in 0..3 -- how much the light flickers
// param baile = 1 in 0..4 -- how much the picture weaves

#import plano
#import comun
#import pelicula

// Silver toned with sulphide: brown in the shadows, cream in the lights.
fn virada(tono: f32) -> vec3f {
    let sombra = vec3f(0.085, 0.055, 0.035);
    let luz = vec3f(0.97, 0.915, 0.775);
    return mix(sombra, luz, tono) + tono * (1.0 - tono) * vec3f(0.13, -0.06, -0.19);
}

@compute @workgroup_size(8, 8)
fn proyecta(@builtin(global_invocation_id) id: vec3u) {
    if fuera(id) { return; }
    let px = 1080.0 / plano.resolucion.y;
    let p = (vec2f(id.xy) + 0.5) * px;
    let cuadro = cuadro_de(plano.tiempo, 18.0);
    let semilla = pcg(plano.semilla);
    let suerte = pcg(semilla + cuadro);
    let dados = papel_dados(vec2f(0.0), suerte) * 2.0 - 1.0;

    // The strip sways slowly from side to side, and the claw leaves each frame at a slightly different height.
    let salto = select(1.8, 7.0, dados.w > 0.93);
    let baile = param(5u) * vec2f(2.6 * deriva(f32(cuadro) / 7.0, semilla) + 0.6 * dados.x, salto * dados.y);

    // The lens is soft, and softer away from its axis.
    let lejos = uv_de(id) - 0.5;
    let caida = dot(lejos, lejos);
    let a_uv = 1.0 / (px * plano.resolucion);
    let uv = (p + baile) * a_uv;
    let blando = (0.6 + 2.0 * caida) * a_uv;
    let muestra = (lee(uv + blando * vec2f(0.0, 1.0)) + lee(uv + blando * vec2f(0.87, -0.5))
        + lee(uv + blando * vec2f(-0.87, -0.5))) / 3.0;
    let visto = sqrt(saturate(sin_alfa(muestra)));

    // The light changes with each frame, and unevenly across it.
    let parpadeo = param(4u)
        * (0.022 * dados.z + 0.03 * deriva(f32(cuadro) / 4.0, semilla + 77u) + 0.04 * dot(lejos, dados.yx));
    let expuesto = saturate(visto * (1.07 + parpadeo) * (1.0 - caida * (0.3 + 0.9 * caida)));
    let gris = dot(expuesto, vec3f(0.42, 0.46, 0.12));
    let tono = mix(gris, smoothstep(0.0, 1.0, gris), 0.62);
    var color = mix(expuesto, virada(tono), param(3u));

    color = gastada(color, p, px, mix(0.45, 1.0, param(1u)), param(2u), cuadro, semilla);
    let grano = grano_de(p, px, 2.5 + 0.3 * param(0u), suerte + 9u).x;
    color += param(0u) * (0.024 + 0.17 * tono * (1.0 - tono)) * grano * vec3f(1.0, 0.92, 0.8);

    // The gate's rounded corners, out of focus.
    let mitad = 0.5 * px * plano.resolucion;
    let al_borde = length(max(abs(p - mitad) - mitad + 64.0, vec2f(0.0))) - 60.0;
    color = saturate(mix(color, vec3f(0.06, 0.042, 0.03), smoothstep(-12.0, 8.0, al_borde)));
    textureStore(salida, id.xy, vec4f(color * color, 1.0) * muestra.a);
}
