//! The faults that one item shows by itself: its shape, and the files that it names.

use retablo_base::{Db, Diagnostic, EntryKind, Fix, Locale, Related, TextRange};

use super::cast::reserved;
use super::report::{Name, fault, guessing};
use crate::project::files::{locate, siblings};
use crate::syntax::{Item, ItemKind, Kind, Line, Part, Role};
use crate::text::say;

const MOST_NESTING: u32 = 3;
const MOST_CLOCKS: usize = 64;

pub fn check(db: &dyn Db, item: Item<'_>, lines: &[Line]) -> Vec<Diagnostic> {
    let locale = item.locale(db);
    let sound = || lines.iter().filter(|line| !line.faulty);
    let mut found = Vec::new();
    found.extend(repeats(
        sound().filter(|line| line.kind() == Kind::Shout).map(|line| line.body.range),
        |range, first| second_shout(locale, range, first),
    ));
    let durations = sound().flat_map(|line| line.body.events()).filter(|(event, _)| event.is("dura"));
    let durations = durations.map(|(event, rest)| rest.iter().fold(event.range, |range, part| range.cover(part.range)));
    found.extend(repeats(durations, |range, first| second_duration(locale, range, first)));
    if item.kind(db) == ItemKind::Clip {
        found.extend(empty_clip(locale, lines));
    }
    for line in sound() {
        let body = &line.body;
        let declared = match line.kind() {
            Kind::Piece => body.part(Role::Id),
            Kind::Puppet => body.part(Role::Name),
            _ => None,
        };
        found.extend(declared.and_then(|name| reserved(locale, &name.into(), false)));
        found.extend(match line.kind() {
            Kind::Inside if line.depth == MOST_NESTING => Some(too_deep(locale, line)),
            Kind::Clocks => clocks(locale, line),
            Kind::Band | Kind::Effects => missing_file(db, item, line, EntryKind::Folder),
            Kind::Photo | Kind::Video | Kind::Puppet | Kind::Score | Kind::Font => {
                missing_file(db, item, line, EntryKind::File).or_else(|| backwards_range(locale, line))
            }
            Kind::Event => body.events().find_map(|(event, rest)| negative_time(locale, event, rest)),
            _ => None,
        });
    }
    found
}

/// A diagnostic for each range after the first.
fn repeats(
    mut ranges: impl Iterator<Item = TextRange>,
    tell: impl Fn(TextRange, TextRange) -> Diagnostic,
) -> Vec<Diagnostic> {
    let Some(first) = ranges.next() else { return Vec::new() };
    ranges.map(|range| tell(range, first)).collect()
}

fn second_shout(locale: Locale, range: TextRange, first: TextRange) -> Diagnostic {
    let message = say!(locale, "este clip ya tiene un grito", "this clip already has a shout");
    let help = say!(
        locale,
        "Una línea que solo es una cita es un grito, y cabe uno por clip. Abre otro clip, o ponlo como pieza: `pon: rescate «¡AHORA!»`.",
        "A line that is only a quotation is a shout, and a clip holds one. Open another clip, or place it as a piece: `pon: rescate «¡AHORA!»`.",
    );
    let as_piece = Fix::replace(
        say!(locale, "Ponerlo como rescate", "Place it as a ransom note"),
        TextRange::empty(range.start()),
        "pon: rescate ",
    );
    fault("E030", range, message, help)
        .with_fix(as_piece)
        .with_related(Related::here(first, say!(locale, "el primer grito", "the first shout")))
}

fn second_duration(locale: Locale, range: TextRange, first: TextRange) -> Diagnostic {
    let message = say!(locale, "este clip ya dice cuánto dura", "this clip already says how long it lasts");
    let help = say!(
        locale,
        "Un beat tiene un solo reloj. Deja un `> dura`; para añadir una pausa, escribe `> silencio 2`.",
        "A beat has one clock. Keep one `> dura`; to add a pause, write `> silencio 2`.",
    );
    fault("E031", range, message, help)
        .with_related(Related::here(first, say!(locale, "la primera duración", "the first duration")))
}

fn empty_clip(locale: Locale, lines: &[Line]) -> Option<Diagnostic> {
    let mut lines = lines.iter().filter(|line| !line.kind().is_comment());
    let head = lines.next().filter(|head| head.kind() == Kind::ClipHead && !head.faulty && lines.next().is_none())?;
    let help = say!(
        locale,
        "Escribe sus líneas justo debajo de la cabecera, porque una línea en blanco cierra el clip: `di: …`, `pon: cartulina «…»` o, para una pausa, `> dura 2`.",
        "Write its lines right under the head, since a blank line ends the clip: `di: …`, `pon: cartulina «…»` or, for a pause, `> dura 2`.",
    );
    Some(fault("W116", head.range, say!(locale, "este clip está vacío", "this clip is empty"), help))
}

fn too_deep(locale: Locale, line: &Line) -> Diagnostic {
    let message = say!(locale, "un cuarto `dentro:` es demasiado hondo", "a fourth `dentro:` is too deep");
    let help = say!(
        locale,
        "Caben tres niveles. Sube estas líneas al nivel anterior, o llévalas a un clip propio, bajo otra cabecera: `* ilustración`.",
        "There is room for three levels. Move these lines up one level, or into a clip of their own, under another head: `* ilustración`.",
    );
    fault("E032", line.range, message, help)
}

fn clocks(locale: Locale, line: &Line) -> Option<Diagnostic> {
    let whole = |part: &Part| Some((part.value.parse::<u32>().ok().filter(|&period| period > 0)?, part.range));
    let periods: Vec<(u32, TextRange)> = line.body.all(Role::Number).filter_map(whole).take(MOST_CLOCKS).collect();
    let is_coprime = |a: u32, b: u32| common_factor(a.into(), b.into()) == 1;
    let (first, second, range) = periods.iter().enumerate().find_map(|(index, &(second, range))| {
        periods[..index].iter().find(|(first, _)| !is_coprime(*first, second)).map(|&(first, _)| (first, second, range))
    })?;
    let factor = common_factor(first.into(), second.into());
    let message = say!(
        locale,
        "los relojes {first} y {second} comparten el factor {factor}",
        "the clocks {first} and {second} share the factor {factor}"
    );
    let help = say!(
        locale,
        "Coincidirían cada poco y se notaría la repetición. Elige periodos primos entre sí: `RELOJES hervor 7 grano 11`.",
        "They would keep falling into step, and the repetition would show. Choose periods with no common factor: `RELOJES hervor 7 grano 11`.",
    );
    let next =
        (second..u32::MAX).find(|&next| periods.iter().all(|&(other, at)| at == range || is_coprime(other, next)));
    let fix =
        next.map(|next| Fix::replace(say!(locale, "Cambiar por {next}", "Change to {next}"), range, next.to_string()));
    Some(fault("W117", range, message, help).with_fixes(fix))
}

fn common_factor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_factor(b, a % b) }
}

fn missing_file(db: &dyn Db, item: Item<'_>, line: &Line, kind: EntryKind) -> Option<Diagnostic> {
    let name = Name::from(line.body.part(Role::Path)?);
    let (locale, path, pliego) = (db.locale(), &name.text, item.file(db));
    // A bare word is a key of the archive, which is not in the project.
    let is_key = kind == EntryKind::File && !path.contains(['/', '\\', '.']);
    if is_key || locate(db, pliego, path).is_some_and(|(_, found)| found == kind || line.kind() == Kind::Font) {
        return None;
    }
    let message = match kind {
        EntryKind::Folder => say!(locale, "no existe la carpeta «{path}»", "there is no folder «{path}»"),
        EntryKind::File => say!(locale, "no existe el archivo «{path}»", "there is no file «{path}»"),
    };
    let help = match kind {
        EntryKind::Folder => say!(
            locale,
            "Las rutas parten de la carpeta del pliego. Crea esa carpeta, o corrige la ruta: `EFECTOS sonido/efectos`.",
            "Paths start from the pliego's folder. Create that folder, or mend the path: `EFECTOS sonido/efectos`.",
        ),
        EntryKind::File => say!(
            locale,
            "Las rutas parten de la carpeta del pliego y llevan su extensión, como en `foto: medios/faro.jpg`. Deja ahí el archivo, o corrige la ruta.",
            "Paths start from the pliego's folder and keep their extension, as in `foto: medios/faro.jpg`. Put the file there, or mend the path.",
        ),
    };
    let others = siblings(db, pliego, path, kind);
    Some(guessing(fault("W199", name.range, message, help), locale, &name, others.iter().map(String::as_str)))
}

fn backwards_range(locale: Locale, line: &Line) -> Option<Diagnostic> {
    let mut times = line.body.all(Role::Time);
    let (from, to) = (times.next()?, times.next()?);
    (to.number()? <= from.number()?).then(|| {
        let message = say!(locale, "el tramo no acaba después de empezar", "the range does not end after it starts");
        let help = say!(
            locale,
            "Sin un tramo válido, el vídeo se pone desde el principio. Escribe primero el inicio: `de 0:02 a 0:07`.",
            "With no valid range, the video plays from its start. Write the start first: `de 0:02 a 0:07`.",
        );
        fault("W199", from.range.cover(to.range), message, help)
    })
}

fn negative_time(locale: Locale, event: &Part, rest: &[Part]) -> Option<Diagnostic> {
    let number = rest.first().filter(|number| number.number().is_some_and(|seconds| seconds < 0.0))?;
    let name = &event.value;
    let message = say!(locale, "un tiempo no puede ser negativo", "a time cannot be negative");
    let help = say!(
        locale,
        "Cuenta como cero. Escribe los segundos: `> {name} 2`.",
        "It counts as zero. Write the seconds: `> {name} 2`."
    );
    Some(fault("W199", number.range, message, help))
}
