// Pigments as transmittance in 16 bands, from 400 to 700 nm, so that blue and yellow make green.

// Four bands to a column, from violet to red.
alias Espectro = mat4x4f;

// Spectra for the sRGB primaries: logistic steps at 508 and 592 nm. They add up to 1 in every band,
// so a grey is flat, and blue reaches into green as blue pigments do.
const ESPECTRO_ROJO = Espectro(
    vec4f(0.00000, 0.00000, 0.00000, 0.00000),
    vec4f(0.00000, 0.00020, 0.00140, 0.00880),
    vec4f(0.05170, 0.25140, 0.67420, 0.92730),
    vec4f(0.98740, 0.99790, 0.99970, 0.99990),
);
const ESPECTRO_VERDE = Espectro(
    vec4f(0.00040, 0.00190, 0.00770, 0.03140),
    vec4f(0.11920, 0.36070, 0.70070, 0.89890),
    vec4f(0.92450, 0.74280, 0.32440, 0.07240),
    vec4f(0.01250, 0.00210, 0.00030, 0.00010),
);
const ESPECTRO_AZUL = Espectro(
    vec4f(0.99960, 0.99810, 0.99230, 0.96860),
    vec4f(0.88080, 0.63910, 0.29790, 0.09230),
    vec4f(0.02380, 0.00580, 0.00140, 0.00030),
    vec4f(0.00010, 0.00000, 0.00000, 0.00000),
);

// What each band gives to each channel: the CIE 1931 observer in sRGB, balanced for a flat white
// and corrected so that `color_de(espectro_de(c))` is `c`.
const ESPECTRO_A_ROJO = Espectro(
    vec4f(0.00468, 0.04582, 0.09881, 0.05006),
    vec4f(-0.03882, -0.13424, -0.21365, -0.17003),
    vec4f(0.01061, 0.24344, 0.40709, 0.38106),
    vec4f(0.21699, 0.07815, 0.01767, 0.00234),
);
const ESPECTRO_A_VERDE = Espectro(
    vec4f(-0.00509, -0.05004, -0.11360, -0.07862),
    vec4f(0.02133, 0.14671, 0.30096, 0.36309),
    vec4f(0.30156, 0.16927, 0.02933, -0.03977),
    vec4f(-0.03354, -0.01111, -0.00100, 0.00051),
);
const ESPECTRO_A_AZUL = Espectro(
    vec4f(0.01579, 0.14516, 0.34796, 0.33174),
    vec4f(0.16623, 0.04667, -0.00331, -0.02139),
    vec4f(-0.02068, -0.01199, -0.00214, 0.00278),
    vec4f(0.00236, 0.00078, 0.00007, -0.00004),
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
