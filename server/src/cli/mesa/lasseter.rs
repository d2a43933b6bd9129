//! `mesa lasseter`.

use retablo_analysis::mesa::{Review, review};
use retablo_base::TextRange;

use super::pliego::Pliego;
use super::wording::{locale, say, words};
use super::{File, show};
use crate::cli::Failure;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub file: File,
    #[arg(long, alias = "take", value_name = "N", default_value_t = 1, hide_default_value = true, help = words("La toma que se revisa; si no, la 1", "The take to review; by default, 1"))]
    toma: u32,
}

pub fn run(pliego: &Pliego, options: &Options) -> Result<(), Failure> {
    show(report(pliego, &pliego.ask(|db, file| review(db, file, options.toma))))
}

fn report(pliego: &Pliego, review: &Review) -> String {
    let (name, locale) = (&pliego.target.name, locale());
    let place = |range: TextRange| format!("{name}:{}", pliego.source.line_and_column(range.start()).0);
    let mut report = String::new();
    for finding in &review.findings {
        let (gravity, instant) = (finding.gravity.name(locale), finding.instant(locale));
        report += &format!("{}: W130 · {gravity} · {} · {instant}\n", place(finding.range), finding.beat);
        report += &format!("  {}\n  {}\n\n", finding.message, finding.suggestion);
    }
    if !review.permissions.is_empty() {
        report += words("Reglas rotas con permiso:\n", "Rules broken with permission:\n");
        for permission in &review.permissions {
            let reason = permission.reason.as_ref().map(|reason| format!(" porque «{reason}»")).unwrap_or_default();
            let (beat, instant, rule) = (&permission.beat, permission.instant(locale), &permission.rule);
            report += &format!("{}: {beat} · {instant} · {rule}{reason}\n", place(permission.range));
            permission.excuses.iter().for_each(|finding| report += &format!("  {}\n", finding.message));
        }
        report += "\n";
    }
    report
        + &match review.findings.len() {
            0 => say!("{name}: LIMPIO", "{name}: LIMPIO (clean)"),
            1 => say!("{name}: 1 aviso", "{name}: 1 warning"),
            count => say!("{name}: {count} avisos", "{name}: {count} warnings"),
        }
}
