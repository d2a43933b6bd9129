// Pigments as transmittance in 16 bands, from 400 to 700 nm, so that blue and yellow make green.

// Four bands to a column, from violet to red.
alias Espectro = mat4x4f;

// Smooth spectra for the sRGB primaries. They add up to 1 in every band, so a grey is flat.
const ESPECTRO_ROJO = Espectro(
    vec4f(0.03350, 0.03420, 0.03120, 0.03440),
    vec4f(0.00000, 0.00000, 0.00000, 0.00000),
    vec4f(0.00000, 0.28290, 0.82440, 1.00000),
    vec4f(1.00000, 1.00000, 1.00000, 1.00000),
);
const ESPECTRO_VERDE = Espectro(
    vec4f(0.00000, 0.00000, 0.00000, 0.01500),
    vec4f(0.32600, 0.70220, 0.97750, 1.00000),
    vec4f(1.00000, 0.67340, 0.17560, 0.00000),
    vec4f(0.00000, 0.00000, 0.00000, 0.00000),
);
const ESPECTRO_AZUL = Espectro(
    vec4f(0.96650, 0.96580, 0.96880, 0.95060),
    vec4f(0.67400, 0.29780, 0.02250, 0.00000),
    vec4f(0.00000, 0.04370, 0.00000, 0.00000),
    vec4f(0.00000, 0.00000, 0.00000, 0.00000),
);

// What each band gives to each channel: the CIE 1931 observer in sRGB, balanced for a flat white
// and corrected so that `color_de(espectro_de(c))` is `c`.
const ESPECTRO_A_ROJO = Espectro(
    vec4f(0.00180, 0.01851, 0.03552, -0.00074),
    vec4f(-0.04716, -0.09918, -0.13789, -0.08495),
    vec4f(0.06775, 0.25398, 0.37577, 0.33877),
    vec4f(0.19081, 0.06891, 0.01587, 0.00223),
);
const ESPECTRO_A_VERDE = Espectro(
    vec4f(-0.00189, -0.02007, -0.04291, -0.01650),
    vec4f(0.04198, 0.12855, 0.24982, 0.29989),
    vec4f(0.25048, 0.14342, 0.02926, -0.02839),
    vec4f(-0.02521, -0.00827, -0.00061, 0.00045),
);
const ESPECTRO_A_AZUL = Espectro(
    vec4f(0.01694, 0.15580, 0.37352, 0.35616),
    vec4f(0.17785, 0.04779, -0.00955, -0.03259),
    vec4f(-0.03448, -0.02648, -0.01499, -0.00623),
    vec4f(-0.00228, -0.00093, -0.00039, -0.00013),
);

// A spectrum that looks like a colour in linear light.
fn espectro_de(lineal: vec3f) -> Espectro {
    return ESPECTRO_ROJO * lineal.r + ESPECTRO_VERDE * lineal.g + ESPECTRO_AZUL * lineal.b;
}

fn espectro_pesado(s: Espectro, pesos: Espectro) -> f32 {
    return dot(s[0] * pesos[0] + s[1] * pesos[1] + s[2] * pesos[2] + s[3] * pesos[3], vec4f(1.0));
}

// The colour of a spectrum, in linear light.
fn color_de(s: Espectro) -> vec3f {
    let red = espectro_pesado(s, ESPECTRO_A_ROJO);
    let green = espectro_pesado(s, ESPECTRO_A_VERDE);
    let blue = espectro_pesado(s, ESPECTRO_A_AZUL);
    return max(vec3f(red, green, blue), vec3f(0.0));
}

// What a layer of pigment lets through, by Beer and Lambert's law. At a thickness of 1 it is `s`.
fn transmitancia(s: Espectro, espesor: f32) -> Espectro {
    let least = vec4f(1e-4);
    let power = vec4f(espesor);
    return Espectro(
        pow(max(s[0], least), power),
        pow(max(s[1], least), power),
        pow(max(s[2], least), power),
        pow(max(s[3], least), power),
    );
}

// One transparent layer over another.
fn veladura(a: Espectro, b: Espectro) -> Espectro {
    return Espectro(a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]);
}

// Two pigments stirred together, with a share of the second. All colours are linear light.
fn mezcla_pigmentos(a: vec3f, b: vec3f, parte: f32) -> vec3f {
    return color_de(veladura(transmitancia(espectro_de(a), 1.0 - parte), transmitancia(espectro_de(b), parte)));
}
