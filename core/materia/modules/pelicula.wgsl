// What the film stocks share: grain, and the wear of a print.
// Lengths are in points, 1080 to the frame's height. Colours are the square root of linear light, nearly sRGB.

#import comun
#import campos_papel

// The film's own frame at a moment. The margin keeps a frame's first instant from rounding into the one before.
fn cuadro_de(tiempo: f32, cadencia: f32) -> u32 {
    return u32(max(tiempo, 0.0) * cadencia + 0.02);
}

// Grain about `talla` points across, within about ±1: of tone, and two of colour. Small frames average some away.
fn grano_de(p: vec2f, px: f32, talla: f32, semilla: u32) -> vec3f {
    let visible = max(talla, 1.1 * px);
    let n = papel_relieve(p + 97.0 * azar(semilla), visible, vec2f(0.8775826, 0.4794255), semilla);
    // Single crystals, between the clumps.
    let sal = papel_dados(floor(p / max(px, 1.0)), semilla + 1u).xyz - 0.5;
    return (vec3f(0.7, 0.6, 0.6) * n + sal) * sqrt(talla / visible);
}

// A value that wanders within ±1, and takes about a unit of `t` to change.
fn deriva(t: f32, semilla: u32) -> f32 {
    let desde = u32(t) + semilla;
    return 2.0 * mix(azar(desde), azar(desde + 1u), smoothstep(0.0, 1.0, fract(t))) - 1.0;
}

// Scratches run down the strip and last for some frames. Positive through the emulsion, negative on the base.
fn rayas(p: vec2f, px: f32, cuantos: f32, cuadro: u32, semilla: u32) -> f32 {
    let calle = floor(p.x / 150.0);
    let edad = (f32(cuadro) + 40.0 * papel_dados(vec2f(calle, 0.0), semilla).x) / 13.0;
    let vida = papel_dados(vec2f(calle, floor(edad)), semilla + 1u);
    let ahora = papel_dados(vec2f(calle, f32(cuadro)), semilla + 2u);
    let tramo = papel_hilo(calle, p.y / 190.0, semilla + cuadro);
    let x = 150.0 * (calle + 0.15 + 0.7 * vida.x) + 22.0 * (vida.y - 0.5) * fract(edad) + 3.0 * ahora.x
        + 0.006 * (ahora.y - 0.5) * p.y;
    let surco = papel_raya(p.x - x, 1.3 + 2.2 * vida.y * vida.y, px) * saturate(0.55 + 0.6 * tramo)
        * (0.5 + 0.5 * ahora.z);
    return select(0.0, surco * select(1.0, -1.0, vida.z < 0.45), vida.w < cuantos);
}

// Dust and a curl of hair, new in every frame. Positive where they lay on the negative, negative on the print.
fn polvo(p: vec2f, px: f32, cuanto: f32, roto: vec2f, semilla: u32) -> f32 {
    let mota = papel_siembra(p + 4.5 * roto, 105.0, 0.6 * cuanto * cuanto + 0.05 * cuanto, semilla);
    let talla = 2.5 + (7.0 + 14.0 * cuanto) * mota.z * mota.z * mota.z * mota.z;
    let punto = papel_raya(105.0 * length(mota.xy), talla, max(px, 1.6)) * min(talla / px, 1.0) * step(0.001, mota.z);

    let pelo = papel_siembra(p + 0.35 * roto, 380.0, 0.3 * cuanto * cuanto, semilla + 1u);
    let q = gira(pelo.xy * 380.0, pelo.z * 97.0);
    let t = q.x / (26.0 + 44.0 * pelo.z);
    let rizo = 26.0 * t * (t * t + (fract(pelo.z * 13.0) - 0.3) * t - 0.6);
    let hebra = papel_raya(q.y - rizo, 3.0 * saturate(2.0 - 2.0 * abs(t)), max(px, 1.4)) * step(0.001, pelo.z);
    return punto * select(-0.85, 0.7, fract(mota.z * 31.0) < 0.35) - 0.8 * hebra;
}

// A print after many projections. `desgaste` goes from clean, at 0, through dust, scratches and stains, to torn, at 1.
// As `deshecho` goes to 1, the emulsion blisters and leaves the lamp's light alone.
fn gastada(color: vec3f, p: vec2f, px: f32, desgaste: f32, deshecho: f32, cuadro: u32, semilla: u32) -> vec3f {
    let lampara = vec3f(0.97, 0.94, 0.86);
    let suerte = pcg(semilla + cuadro);
    // Damage is drawn anew a few times a second: large areas that flashed at every frame would be painful to watch.
    let tanda = pcg(semilla ^ (cuadro / 9u));
    let roto = papel_relieve(p, 9.0, vec2f(0.6, 0.8), suerte);
    let medio = papel_relieve(p, 62.0, vec2f(0.28, 0.96), semilla);
    let grande = papel_relieve(p + 14.0 * medio.yz, 330.0, vec2f(0.8, -0.6), select(tanda, semilla, deshecho > 0.0));
    let mapa = 0.5 + 0.42 * grande.x + 0.06 * medio.x + 0.005 * roto.x;

    var c = mix(color, vec3f(0.62, 0.55, 0.44), 0.1 * desgaste * desgaste);

    // Water marks, darker at the line where they dried.
    let manchas = saturate(3.0 * desgaste - 1.35);
    let calado = mapa - 1.1 + 0.42 * manchas;
    let cerco = smoothstep(0.0, 0.012, calado) * (0.35 + 0.65 * saturate(1.0 - calado * 22.0));
    c *= 1.0 - cerco * manchas * vec3f(0.13, 0.21, 0.33);

    let rayada = 0.9 * rayas(p, px, 0.85 * desgaste, cuadro, semilla);
    let marca = clamp(rayada + polvo(p, px, desgaste, roto.yz, suerte), -1.0, 1.0);
    c = mix(c, select(vec3f(0.09, 0.07, 0.05), lampara, marca > 0.0), abs(marca));

    // A tear across the frame, and flakes of emulsion gone.
    let rotura = saturate(5.0 * desgaste - 4.0);
    let dados = papel_dados(vec2f(0.0), tanda);
    let a_la_raja = p.y - 1080.0 * dados.x - (dados.y - 0.5) * (p.x - 700.0)
        + 44.0 * grande.x + 7.0 * medio.x + 1.3 * roto.x;
    let abierta = rotura * max(7.0 + 9.0 * grande.y + 3.0 * medio.y, 0.0);
    c *= 1.0 - 0.6 * papel_raya(a_la_raja - 2.0, 1.3 * abierta, px);
    c = mix(c, lampara, papel_raya(a_la_raja, abierta, px));

    let marea = deshecho * (0.85 + 0.5 * deshecho * deshecho) - 0.14 + 0.27 * rotura * (1.0 - deshecho);
    let hondo = marea - (mapa + 0.03 * medio.y + 0.005 * roto.y);
    let estrago = saturate(rotura + 12.0 * deshecho);
    let tostado = saturate(1.0 + hondo / (0.03 + 0.16 * sqrt(deshecho)));
    let ampolla = saturate(0.8 + 0.5 * medio.z);
    c = mix(c, c * vec3f(0.9, 0.55, 0.22) + vec3f(0.2, 0.08, 0.0) * ampolla, estrago * tostado * tostado);
    c *= 1.0 - 0.72 * estrago * saturate(1.0 + hondo / 0.016);
    let desnuda = lampara * mix(vec3f(0.95, 0.76, 0.45), vec3f(1.0), saturate(hondo * 14.0));
    return mix(c, desnuda, estrago * saturate(hondo / (0.004 * px)));
}
