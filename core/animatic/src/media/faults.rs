//! Tells which files cannot be shown, and what to do about each.

use std::collections::HashSet;

use retablo_base::{ControlKind, Diagnostic, Locale, Related, Size, TextRange, limits, say};
use retablo_media::{Fault, ffmpeg, photo};
use retablo_mesa::ir::random::{seed, seed_in_take};
use retablo_mesa::ir::{Piece, PieceKind, Video};

use super::library::file_of;
use super::props::{Failure, Prop};
use super::store;
use crate::film::Film;

const CODE: &str = "W199";

/// The pliego's own checks tell of a file that is missing.
pub fn diagnostics(film: &Film) -> Vec<Diagnostic> {
    let (locale, mut found, mut told, mut lacks_ffmpeg) = (film.locale, Vec::new(), HashSet::new(), false);
    for piece in &film.timeline.script.pieces {
        let fault = match (&piece.kind, film.media.file(piece)) {
            (_, Some(Err(fault))) => Some(fault),
            (PieceKind::Video(_), Some(Ok(_))) if lacks_ffmpeg => None,
            (PieceKind::Video(video), Some(Ok(file))) => match retablo_media::footage(&file) {
                Ok(footage) => {
                    found.extend(
                        footage.duration.and_then(|length| overrun(locale, piece, video, length.as_secs_f64())),
                    );
                    None
                }
                Err(fault) => Some(fault),
            },
            (_, Some(Ok(file))) => store::fault(&file),
            (PieceKind::Figure(figure), None) if let Some(prop) = film.media.prop(piece) => {
                found.extend(
                    prop.run(piece, figure, film.take).err().map(|failure| failed(locale, piece.range, prop, failure)),
                );
                None
            }
            _ => None,
        };
        lacks_ffmpeg |= fault == Some(Fault::NoFfmpeg);
        found.extend(fault.map(|fault| unusable(locale, piece, &fault)));
    }
    let mut seen = HashSet::new();
    let looks = film.timeline.script.beats.iter().map(|beat| &beat.look);
    for set in looks.flat_map(|look| look.backdrop.iter().chain(&look.proscenium)) {
        let path = set.value.drawing.as_ref().and_then(|drawing| drawing.prop.as_ref());
        if let Some(prop) = path.filter(|_| seen.insert(set.range)).and_then(|path| film.media.prop_at(path)) {
            let failure = prop.run_from(seed_in_take(seed(&set.value.key), film.take), &set.value.arguments).err();
            found.extend(failure.map(|failure| failed(locale, set.range, prop, failure)));
        }
    }
    // A line that a film repeats is told once.
    found.retain(|diagnostic| told.insert((diagnostic.range, diagnostic.message.clone())));
    found
}

fn unusable(locale: Locale, piece: &Piece, fault: &Fault) -> Diagnostic {
    let name = file_of(piece).and_then(|path| path.file_name()).unwrap_or_default().display();
    let copy_again = || {
        say!(
            locale,
            "Vuelve a copiarlo, descargarlo o exportarlo desde el original.",
            "Copy, download or export it again from its original."
        )
    };
    let (message, help) = match fault {
        Fault::Empty => (say!(locale, "«{name}» está vacío", "«{name}» is empty"), copy_again()),
        Fault::CutShort => (say!(locale, "a «{name}» le falta el final", "«{name}» is cut short"), copy_again()),
        Fault::Damaged => (say!(locale, "«{name}» está dañado", "«{name}» is damaged"), copy_again()),
        Fault::Pointer => (
            say!(locale, "«{name}» es solo un puntero de Git LFS", "«{name}» is only a Git LFS pointer"),
            say!(locale, "Trae el archivo de verdad con `git lfs pull`.", "Fetch the real file with `git lfs pull`."),
        ),
        Fault::OtherFormat(_) if matches!(piece.kind, PieceKind::Video(_)) => (
            say!(locale, "«{name}» no es un vídeo que se pueda leer", "«{name}» is no video that can be read"),
            say!(
                locale,
                "Está dañado, o no lleva dentro sus imágenes, como una lista de reproducción. Expórtalo como MP4, MOV, WebM o MKV.",
                "It is damaged or, like a playlist, does not hold its own pictures. Export it as MP4, MOV, WebM or MKV."
            ),
        ),
        Fault::OtherFormat(format) => (
            match format {
                Some(format) => say!(
                    locale,
                    "«{name}» es un archivo {format}, y solo se leen JPEG, PNG y WebP",
                    "«{name}» is in the {format} format, and only JPEG, PNG and WebP are read"
                ),
                None => say!(
                    locale,
                    "«{name}» no es una imagen JPEG, PNG ni WebP",
                    "«{name}» is no JPEG, PNG or WebP image"
                ),
            },
            say!(
                locale,
                "Exporta la imagen como JPEG, o como PNG si tiene transparencia. Cambiarle la extensión no la convierte.",
                "Export the picture as JPEG, or as PNG if it has transparency. Changing its extension does not convert it."
            ),
        ),
        Fault::IsVideo => (
            say!(locale, "«{name}» es un vídeo, no una foto", "«{name}» is a video, not a photograph"),
            say!(locale, "Un vídeo se pone con `clip:`.", "A video is placed with `clip:`."),
        ),
        Fault::IsPhoto => (
            say!(locale, "«{name}» es una foto, no un vídeo", "«{name}» is a photograph, not a video"),
            say!(locale, "Una foto se pone con `foto:`.", "A photograph is placed with `foto:`."),
        ),
        Fault::IsSound => (
            say!(locale, "«{name}» tiene sonido, pero no imagen", "«{name}» has sound but no picture"),
            say!(
                locale,
                "Un sonido va en la carpeta de `EFECTOS`, y se pide con `sonido:`.",
                "A sound goes in the `EFECTOS` folder, and is asked for with `sonido:`."
            ),
        ),
        &Fault::TooLarge(Size { width, height }) => {
            let (most, unit) = if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
                (limits::IMAGE_PIXELS / 1_000_000, locale.pick("megapíxeles", "megapixels"))
            } else {
                (photo::LONGEST_SIDE.into(), locale.pick("píxeles de lado", "pixels a side"))
            };
            (
                say!(
                    locale,
                    "«{name}» mide {width}×{height} y supera el límite de {most} {unit}",
                    "«{name}» is {width}×{height}, which is over the limit of {most} {unit}"
                ),
                say!(
                    locale,
                    "Guarda una copia más pequeña: bastan 2000 píxeles de lado.",
                    "Save a smaller copy: 2000 pixels a side are enough."
                ),
            )
        }
        Fault::NoFfmpeg => {
            let (install, setting) = (ffmpeg::how_to_install(), ffmpeg::SETTING);
            (
                say!(
                    locale,
                    "sin ffmpeg y ffprobe, cada vídeo se ve como una claqueta",
                    "without ffmpeg and ffprobe, every video shows as a slate"
                ),
                say!(
                    locale,
                    "Instálalos (`{install}`), o pon la ruta de ffmpeg en la variable {setting}.",
                    "Install them (`{install}`), or set {setting} to the path of ffmpeg."
                ),
            )
        }
        Fault::Unreadable(reason) => (
            say!(locale, "no se puede leer «{name}»: {reason}", "cannot read «{name}»: {reason}"),
            say!(
                locale,
                "Comprueba que es un archivo y que tienes permiso para abrirlo.",
                "Check that it is a file, and that you may open it."
            ),
        ),
    };
    Diagnostic::warning(CODE, piece.range, message).with_help(help)
}

fn overrun(locale: Locale, piece: &Piece, video: &Video, length: f64) -> Option<Diagnostic> {
    video.range.filter(|(_, to)| *to > length + 0.1)?;
    let (name, tenths) = (retablo_mesa::text::file_name(&video.key), (length * 10.0).round() as u64);
    let end = format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
    let message =
        say!(locale, "«{name}» acaba en {end}, antes que su tramo", "«{name}» ends at {end}, before its range does");
    let help = say!(
        locale,
        "Hasta entonces se congela su última imagen. Acorta el tramo, o quítalo para que dure lo que el vídeo.",
        "Its last picture is held until then. Shorten the range, or drop it and the video plays whole."
    );
    Some(Diagnostic::warning(CODE, piece.range, message).with_help(help))
}

/// A prop's own messages are in English, as everywhere.
fn failed(locale: Locale, range: TextRange, prop: &Prop, failure: Failure) -> Diagnostic {
    let name = prop.path.file_name().unwrap_or_default().display();
    let open = say!(
        locale,
        "Abre ese archivo y corrígelo. Entretanto se ve un sustituto.",
        "Open that file and mend it. A stand-in shows meanwhile."
    );
    let (message, help, cause) = match failure {
        Failure::Broken(None) => (say!(locale, "«{name}» no dibuja nada", "«{name}» draws nothing"), open, None),
        Failure::Broken(Some(error)) => {
            let reason = &error.message;
            (say!(locale, "«{name}» tiene un error: {reason}", "«{name}» has an error: {reason}"), open, Some(error))
        }
        Failure::Trapped(trap) => {
            let reason = &trap.message;
            let help = say!(
                locale,
                "Pasa con estos argumentos y la semilla de esta pieza en esta toma. Cámbialos, o corrige ese archivo.",
                "It happens with these arguments and this piece's seed in this take. Change them, or mend that file."
            );
            (
                say!(locale, "«{name}» se detiene al dibujar: {reason}", "«{name}» stops as it draws: {reason}"),
                help,
                Some(trap),
            )
        }
        Failure::Refused(input, value) => {
            let (form, example) = match input.kind {
                ControlKind::Signed => (locale.pick("un número entero", "a whole number"), input.default.as_str()),
                ControlKind::Unsigned => {
                    (locale.pick("un entero, de 0 en adelante", "a whole number from 0"), &*input.default)
                }
                ControlKind::Number => (locale.pick("un número", "a number"), &*input.default),
                ControlKind::Color => {
                    (locale.pick("una tinta, o un color como `99ddcc`", "an ink, or a colour such as `99ddcc`"), "rojo")
                }
            };
            let input = &input.name;
            let message = say!(
                locale,
                "«{input}» no puede valer «{value}» en «{name}»",
                "«{input}» cannot be «{value}» in «{name}»"
            );
            (
                message,
                say!(locale, "Admite {form}: `{input}={example}`.", "It takes {form}: `{input}={example}`."),
                None,
            )
        }
    };
    let related =
        cause.map(|cause| Related { path: Some(prop.path.clone()), range: cause.range, message: cause.message });
    Diagnostic { related: related.into_iter().collect(), ..Diagnostic::warning(CODE, range, message).with_help(help) }
}
