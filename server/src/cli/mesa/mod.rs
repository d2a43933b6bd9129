//! `retablo mesa`: the tools of Tórculo's own command, under its names.

mod cheat_sheet;
mod check;
mod explain;
mod ir;
mod lasseter;
mod package;
mod pieza;
mod playback;
mod pliego;
mod recording;
mod reveal;
mod screening;
mod sections;
mod soundtrack;
mod starter;
mod usage;
mod wording;

use std::ffi::OsString;
use std::path::PathBuf;

use retablo_analysis::Workspace;
use retablo_analysis::mesa::tools;
use retablo_base::Cancelled;

use self::pliego::Pliego;
use self::screening::Cut;
pub use self::usage::{refuse, translated, turn_help_into_a_flag};
pub use self::wording::locale;
use self::wording::words;
use super::{Exit, Failure, note, show};

/// The standard's subcommands that retablo does not have.
const NOT_OFFERED: [&str; 3] = ["mueve", "taller", "intensidad"];

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = words("Empieza un proyecto, de una plantilla o de un texto", "Start a project, from a template or from a text"))]
    #[command(after_help = usage::example("nuevo \"El faro\" --desde cuento.md"))]
    Nuevo(starter::Options),
    #[command(about = words("Comprueba un pliego: sus errores y sus avisos", "Check a pliego: its errors and warnings"))]
    #[command(after_help = usage::example("lee faro.mesa"))]
    Lee(check::Options),
    #[command(about = words("Explica una palabra, una línea o un código", "Explain a word, a line or a code"))]
    #[command(after_help = usage::example("explica \"la piedra rueda · pesado\""))]
    Explica(explain::Options),
    #[command(about = words("Muestra la lengua en una página", "Show the language on one page"))]
    #[command(after_help = usage::example("chuleta --entera"))]
    Chuleta {
        #[arg(long, alias = "full", help = words("Da todas las líneas y todas las palabras", "Give every line and every word"))]
        entera: bool,
    },
    #[command(about = words("Lista las piezas que ve un pliego, y sus acciones", "List the pieces that a pliego can see, and their actions"))]
    #[command(after_help = usage::example("bestiario faro.mesa"))]
    Bestiario(File),
    #[command(about = words("Cuenta la película en prosa", "Tell the film in prose"))]
    #[command(after_help = usage::example("cuenta faro.mesa"))]
    Cuenta(File),
    #[command(about = words("Dice cuánto duran la película y sus partes", "Say how long the film and its parts last"))]
    #[command(after_help = usage::example("dura faro.mesa"))]
    Dura(File),
    #[command(about = words("Hace el censo de los nombres y las ambigüedades", "Take the census of names and ambiguities"))]
    #[command(after_help = usage::example("indice faro.mesa"), aliases = ["índice", "i\u{301}ndice"])]
    Indice(File),
    #[command(about = words("Revisa el ritmo de la película tal como se mueve", "Review the film's timing as it really plays"))]
    #[command(after_help = usage::example("lasseter faro.mesa --toma 2"))]
    Lasseter(lasseter::Options),
    #[command(about = words("Graba una voz provisional, o registra la tuya, y escribe el sidecar", "Record a scratch voice, or register your own, and write the sidecar"))]
    #[command(after_help = usage::example("graba faro.mesa --desde lectura.wav"))]
    Graba(recording::Options),
    #[command(about = words("Escribe un fotograma por clip: un .mp4 con sus tiempos, o un guion gráfico en .png o .html", "Write one frame for each beat: an .mp4 at its real timing, or a storyboard as .png or .html"))]
    #[command(after_help = usage::example("animatica faro.mesa -o faro.html"), aliases = ["animática", "anima\u{301}tica"])]
    Animatica(screening::Options),
    #[command(about = words("Escribe la película en .mp4, con sus subtítulos en .srt", "Write the film as an .mp4, with its subtitles as .srt"))]
    #[command(after_help = usage::example("toca faro.mesa -o faro.mp4 --toma 2"))]
    Toca(screening::Options),
    #[command(about = words("Reproduce la banda sonora, o la escribe en .wav con su informe", "Play the soundtrack, or write it as a .wav with its report"))]
    #[command(after_help = usage::example("suena faro.mesa -o faro.wav"))]
    Suena(soundtrack::Options),
    #[command(about = words("Da cada decisión, con su autoridad y su línea", "Give each decision, with its authority and its line"))]
    #[command(after_help = usage::example("por-que faro.mesa b02"), aliases = ["por-qué", "por-que\u{301}"])]
    PorQue {
        #[command(flatten)]
        file: File,
        #[arg(value_name = "CLIP", help = words("Solo este clip: su id, o una de sus líneas", "Only this clip: its id, or one of its lines"))]
        beat: Option<String>,
    },
    #[command(about = words("Escribe en el pliego las decisiones del motor", "Write the engine's decisions into the pliego"))]
    #[command(after_help = usage::example("escribe faro.mesa -o revelado.mesa"))]
    Escribe(reveal::Options),
    #[command(about = words("Saca cada sección del pliego a un archivo propio", "Move each section of a pliego to a file of its own"))]
    #[command(after_help = usage::example("parte faro.mesa"))]
    Parte(File),
    #[command(about = words("Mete en el pliego las secciones que importa", "Bring the sections that a pliego imports into it"))]
    #[command(after_help = usage::example("funde faro.mesa"))]
    Funde(File),
    #[command(about = words("Da el guion rico (la IR) en JSON", "Print the IR as JSON"))]
    #[command(after_help = usage::example("ir faro.mesa > faro.json"))]
    Ir(ir::Options),
    #[command(about = words("Mete el pliego y todo lo que lee en un .mesapack", "Put the pliego and all that it reads in a .mesapack"))]
    #[command(after_help = usage::example("empaqueta faro.mesa"))]
    Empaqueta(package::Pack),
    #[command(about = words("Comprueba un .mesapack y lo deja en una carpeta, sin reemplazar nada", "Verify a .mesapack and put it in a folder, replacing nothing"))]
    #[command(after_help = usage::example("desempaqueta faro.mesapack copia/"))]
    Desempaqueta(package::Unpack),
    #[command(about = words("Dice qué lleva un .mesapack y si está íntegro, o si un pliego es portable", "Say what a .mesapack holds and whether it is intact, or whether a pliego is portable"))]
    #[command(after_help = usage::example("comprueba faro.mesapack"))]
    Comprueba(package::Verify),
    #[command(about = words("Comprueba las piezas de un bestiario", "Check the pieces of a bestiary"))]
    #[command(after_help = usage::example("pieza comprueba piezas.py"), subcommand)]
    Pieza(pieza::Command),
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

#[derive(clap::Args)]
pub struct File {
    #[arg(value_name = "PLIEGO", help = words("Un archivo .mesa", "A .mesa file"))]
    path: PathBuf,
}

/// Why a command ended early.
enum Stop {
    /// The pliego has errors, which have been told.
    Invalid,
    /// By Ctrl+C, with nothing written.
    Interrupted,
    Failed(Failure),
}

impl Stop {
    fn exit(self) -> Result<Exit, Failure> {
        match self {
            Self::Invalid => Ok(Exit::SourceErrors),
            Self::Interrupted => Ok(wording::interrupted()),
            Self::Failed(failure) => Err(failure),
        }
    }
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Interrupted
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

pub fn run(workspace: &Workspace, command: &Command) -> Result<Exit, Failure> {
    workspace.set_locale(locale());
    dispatch(workspace, command).or_else(Stop::exit)
}

fn dispatch(workspace: &Workspace, command: &Command) -> Result<Exit, Stop> {
    let any = |file: &File| Pliego::open(workspace, &file.path);
    let valid = |file: &File| any(file)?.valid();
    match command {
        Command::Nuevo(options) => starter::run(options)?,
        Command::Lee(options) => return Ok(check::run(workspace, options)?),
        Command::Explica(options) => explain::run(workspace, options)?,
        Command::Chuleta { entera } => cheat_sheet::run(*entera)?,
        Command::Bestiario(file) => show(any(file)?.ask(tools::bestiary::report))?,
        Command::Indice(file) => show(any(file)?.ask(tools::index::report))?,
        Command::Cuenta(file) => show(valid(file)?.ask(tools::narration::report))?,
        Command::Dura(file) => show(valid(file)?.ask(tools::durations::report))?,
        Command::PorQue { file, beat } => {
            show(valid(file)?.ask(|db, file| tools::why::report(db, file, beat.as_deref())).map_err(Failure)?)?;
        }
        Command::Lasseter(options) => lasseter::run(&valid(&options.file)?, options)?,
        Command::Graba(options) => return recording::run(&valid(&options.file)?, options),
        Command::Animatica(options) => return screening::run(&valid(&options.file)?, options, Cut::Animatic),
        Command::Toca(options) => return screening::run(&valid(&options.file)?, options, Cut::Film),
        Command::Suena(options) => return soundtrack::run(&valid(&options.file)?, options),
        Command::Escribe(options) => reveal::run(&valid(&options.file)?, options)?,
        Command::Parte(file) => sections::split(&valid(file)?)?,
        Command::Funde(file) => sections::merge(&valid(file)?)?,
        Command::Ir(options) => ir::run(&valid(&options.file)?, options)?,
        Command::Empaqueta(options) => return Ok(package::pack(&valid(&options.file)?, options)?),
        Command::Desempaqueta(options) => return Ok(package::unpack(workspace, options)?),
        Command::Comprueba(options) => return Ok(package::verify(workspace, options)?),
        Command::Pieza(command) => return Ok(pieza::run(workspace, command)?),
        Command::Other(line) => return Err(usage::no_such_command(&line[0].to_string_lossy()).into()),
    }
    Ok(Exit::Fine)
}
