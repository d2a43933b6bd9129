//! The help of the `mesa` commands, and their answers to a command line that is wrong.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Subcommand};
use retablo_base::{Locale, limits, suggest};

use super::wording::{locale, say, words};
use super::{Command, NOT_OFFERED};
use crate::cli::{EXIT_STATUSES, Failure, targets};
use crate::preview::LONGEST_ASKED_SIDE;

const SPANISH_LAYOUT: &str = "{about-with-newline}\nUso: {usage}\n\n{all-args}{after-help}";

pub fn example(line: &str) -> String {
    say!("Ejemplo: retablo mesa {line}", "Example: retablo mesa {line}")
}

/// The whole program's grammar, as it is when `mesa` is its command.
pub fn translated(program: clap::Command) -> clap::Command {
    let statuses = "Estado de salida: 0 bien, 1 el pliego tiene errores, 2 uso incorrecto o fallo de lectura o escritura.\n\
        In English: retablo mesa --help --lang en";
    let help = words("El idioma de los mensajes: es, o en para el inglés", "The language of the messages: es or en");
    // In English it would head a second list of options.
    let heading = (locale() == Locale::Spanish).then_some("Opciones");
    let program = program.mut_arg("lang", |lang| lang.help(help).hide_possible_values(true).help_heading(heading));
    program.mut_subcommand("mesa", |mesa| {
        let mut mesa =
            mesa.after_help(format!("{}\n\n{}", example("nuevo \"El faro\""), words(statuses, EXIT_STATUSES)));
        if let Some(pliego) = only_pliego() {
            mesa = mesa.mut_subcommands(|command| command.mut_args(|argument| defaulting(argument, pliego)));
        }
        match locale() {
            Locale::English => mesa,
            Locale::Spanish => {
                let mesa =
                    mesa.about("Las herramientas de Tórculo, para pliegos .mesa").subcommand_help_heading("Órdenes");
                let mesa = in_spanish(mesa).override_usage("retablo mesa <ORDEN>").mut_subcommands(in_spanish);
                mesa.mut_subcommand("pieza", |pieza| {
                    let usage = "retablo mesa pieza comprueba [OPCIONES] <PIEZAS>...";
                    let pieza = pieza.override_usage(usage).subcommand_help_heading("Órdenes");
                    pieza.mut_subcommands(|verb| in_spanish(verb).override_usage(usage))
                })
            }
        }
    })
}

/// `mesa help toca` means `mesa toca --help`. Clap's own `help` command cannot be put in Spanish.
pub fn turn_help_into_a_flag(line: &mut Vec<OsString>) {
    let is_command =
        |word: &OsString| !matches!(word.to_str(), Some("pieza" | "--lang" | "--lang=es" | "--lang=en" | "es" | "en"));
    let mut after_mesa = line.iter().enumerate().skip(1).skip_while(|(_, word)| *word != "mesa").skip(1);
    if let Some((at, word)) = after_mesa.find(|(_, word)| is_command(word))
        && (word == "help" || word == "ayuda")
    {
        line.remove(at);
        line.push("--help".into());
    }
}

/// The guides leave the pliego out where the current folder has one alone.
fn only_pliego() -> Option<&'static OsStr> {
    let is_pliego = |name: &PathBuf| {
        let is_hidden = name.as_os_str().as_encoded_bytes().starts_with(b".");
        !is_hidden && targets::has_extension(name, "mesa") && name.is_file()
    };
    let mut pliegos = fs::read_dir(".").ok()?.flatten().map(|entry| PathBuf::from(entry.file_name())).filter(is_pliego);
    let only = pliegos.next().filter(|_| pliegos.next().is_none())?;
    Some(Box::leak(only.into_os_string().into_boxed_os_str()))
}

fn defaulting(argument: Arg, pliego: &'static OsStr) -> Arg {
    match argument.get_value_names() {
        Some([name]) if name == "PLIEGO" => argument.required(false).default_value(pliego).hide_default_value(true),
        _ => argument,
    }
}

fn in_spanish(command: clap::Command) -> clap::Command {
    let help =
        Arg::new("help").short('h').long("help").alias("ayuda").action(ArgAction::Help).help("Muestra esta ayuda");
    let arguments =
        command.clone().render_usage().to_string().replace("Usage: ", "").replace("[OPTIONS]", "[OPCIONES]");
    let command = command.override_usage(format!("retablo mesa {arguments}"));
    let command = command.help_template(SPANISH_LAYOUT).disable_help_flag(true).disable_help_subcommand(true).arg(help);
    // Under a heading of ours, clap would list the positional arguments by name.
    let mut places = 0..;
    command.mut_args(|argument| match argument.is_positional() {
        true => argument.help_heading("Argumentos").display_order(places.next()),
        false => argument.help_heading("Opciones"),
    })
}

/// What is wrong with a command line, in Spanish. `None` leaves the answer to the parser's own English.
pub fn refuse(error: &clap::Error) -> Option<Failure> {
    let about = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let argument = about(ContextKind::InvalidArg).filter(|_| locale() == Locale::Spanish)?;
    let fault = match (error.kind(), about(ContextKind::InvalidValue), about(ContextKind::PriorArg)) {
        (ErrorKind::MissingRequiredArgument, ..) => format!("falta {}", argument.trim_end_matches("...")),
        (ErrorKind::UnknownArgument, ..) => match about(ContextKind::SuggestedArg) {
            Some(near) => format!("no se esperaba «{argument}»; ¿quisiste decir {near}?"),
            None => format!("no se esperaba «{argument}»"),
        },
        (ErrorKind::ArgumentConflict, _, Some(other)) if other == argument => format!("{argument} va una sola vez"),
        (ErrorKind::ArgumentConflict, _, Some(other)) => format!("{argument} no puede ir con {other}"),
        (_, Some(value), _) if argument.starts_with("--size") => format!(
            "«{value}» no vale para {argument}: un tamaño es como 1920x1080, de hasta {} megapíxeles y \
             {LONGEST_ASKED_SIDE} píxeles de lado",
            limits::IMAGE_PIXELS / 1_000_000
        ),
        (_, Some(value), _) => format!("«{value}» no vale para {argument}"),
        _ => format!("a {argument} le falta su valor"),
    };
    Some(Failure(format!("{fault}\nCon --help se ve cómo se usa cada orden.")))
}

pub fn no_such_command(name: &str) -> Failure {
    let key = suggest::fold(name);
    if NOT_OFFERED.contains(&key.as_str()) {
        return Failure(say!(
            "retablo no ofrece `mesa {key}`. `retablo mesa --help` lista las órdenes que sí tiene.",
            "`mesa {key}` is not offered by retablo. `retablo mesa --help` lists the commands that are.",
        ));
    }
    let mesa = Command::augment_subcommands(clap::Command::new("mesa"));
    let nearest = suggest::nearest(name, mesa.get_subcommands().map(clap::Command::get_name), 2);
    Failure(match nearest.first().map(|near| near.word) {
        Some(near) => say!(
            "«{name}» no es una orden de mesa; ¿quisiste decir «{near}»?",
            "`{name}` is no command of mesa; did you mean `{near}`?",
        ),
        None => say!(
            "«{name}» no es una orden de mesa; `retablo mesa --help` las lista",
            "`{name}` is no command of mesa; `retablo mesa --help` lists them",
        ),
    })
}
