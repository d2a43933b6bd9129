//! The continuity of one scene, or of a chapter that has none (§7.10).

use retablo_base::{Diagnostic, Fix, Locale, TextRange, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Referent;
use super::pass::InForce;
use super::references::References;
use super::report::{Name, Report, add_line, change_to, fault};
use super::steps::{Deed, Step};
use super::summary::{Head, Summary};
use crate::ir::Side;
use crate::spec::vocabulary;
use crate::syntax::suggest::conjunction_before;
use crate::text::say;

/// Ranges are in the file.
#[derive(Default)]
pub struct Continuity<'db> {
    /// The head of a `--` scene, until it has been told that it lacks an axis.
    scene: Option<TextRange>,
    light: Option<TextRange>,
    shot: Option<Shot<'db>>,
    previous: Option<Shot<'db>>,
    axis_crossed: bool,
    first_speaker: Option<usize>,
    /// How each piece last left, and which have entered since.
    exits: FxHashMap<Referent, (Side, TextRange)>,
    entered: FxHashSet<Referent>,
    states: FxHashMap<Referent, (&'db Name, TextRange)>,
}

struct Shot<'db> {
    head: &'db Head,
    /// Where an escape goes, in the shot's item.
    opening_end: TextSize,
    subject: Option<Referent>,
    subject_key: Option<&'db str>,
    /// Whom its subject looks at, where that is an end of the axis looking at a third.
    gaze: Option<&'db str>,
}

impl Shot<'_> {
    fn is_neutral(&self) -> bool {
        self.head.angle[0] == Some("cenital") || self.head.angle[1] == Some("frontal")
    }
}

impl<'db> Continuity<'db> {
    pub fn of_scene(head: Option<TextRange>) -> Self {
        Self { scene: head, ..Self::default() }
    }

    pub fn light(&mut self, range: TextRange, report: &mut Report) {
        let Some(first) = self.light.replace(range + report.start) else { return };
        let locale = report.locale;
        let message = say!(locale, "aquí ya hay una `LUZ`", "there is already a `LUZ` here");
        let help = say!(
            locale,
            "Una escena tiene una sola luz, y manda la última. Quita una, o abre otra escena: `-- MÁS TARDE · atardece --`.",
            "A scene has one light, and the last one rules. Drop one, or open another scene: `-- MÁS TARDE · atardece --`.",
        );
        report.add_with(
            fault("W199", range, message, help),
            first,
            say!(locale, "la luz anterior", "the earlier light"),
        );
    }

    pub fn open_clip(&mut self, clip: &'db Summary) {
        self.previous = self.shot.replace(Shot {
            head: &clip.head,
            opening_end: clip.opening_end,
            subject: None,
            subject_key: None,
            gaze: None,
        });
        self.axis_crossed |= clip.may_cross_axis;
    }

    pub fn step(
        &mut self,
        step: &'db Step,
        (subject, object): (Option<Referent>, Option<Referent>),
        in_force: &InForce<'db>,
        references: &References<'_, 'db>,
        report: &mut Report,
    ) {
        if let Some(shot) = self.shot.as_mut().filter(|shot| shot.head.has_subject && shot.head.range == step.range) {
            (shot.subject, shot.subject_key) =
                (subject, step.subject.as_ref().map(|mention| mention.name.key.as_str()));
        }
        if matches!(step.deed, Deed::Move { .. } | Deed::Act { .. } | Deed::Gesture | Deed::Change) {
            for named in [subject, object].iter().flatten() {
                self.states.remove(named);
            }
        }
        let Some(subject) = subject else { return };
        let ends = || {
            let axis = in_force.axis.flatten()?;
            Some([&axis.subject, &axis.object].map(|end| references.peek(end.as_ref()?)))
        };
        if let Some(side) = step.side
            && let Some(ends) = ends()
        {
            self.side(step, subject, side, ends, report);
        }
        match &step.deed {
            Deed::Speak if in_force.axis.is_none() => {
                self.speak(subject, references, report);
                object.into_iter().for_each(|second| self.speak(second, references, report));
            }
            Deed::Move { verb: "entra", range, door, .. } => self.enter(step, subject, *range, *door, report),
            Deed::Move { exits: true, door, .. } => {
                self.entered.remove(&subject);
                self.exits.extend(door.map(|(side, range)| (subject, (side, range + report.start))));
            }
            Deed::Look => {
                ends().into_iter().for_each(|ends| self.look(step, (subject, object), ends, references, report))
            }
            Deed::State(state) => self.state(subject, state, report),
            _ => {}
        }
    }

    pub fn close_clip(&mut self, clip: &Summary, report: &mut Report) {
        let (Some(shot), Some(previous)) = (&self.shot, &self.previous) else { return };
        let (Some((size, range)), Some((before, _))) = (shot.head.size, previous.head.size) else { return };
        if clip.may_jump || clip.is_doubtful || previous.head.faulty {
            return;
        }
        let locale = report.locale;
        let [from, to] = [before, size].map(|step| vocabulary("TALLA").words[step].spelling.as_str());
        let same_subject = shot.subject_key.is_some()
            && (shot.subject_key == previous.subject_key
                || (shot.subject.is_some() && shot.subject == previous.subject));
        let (message, help) = if size == before && shot.head.angle == previous.head.angle && same_subject {
            (
                say!(
                    locale,
                    "salto de talla: el plano anterior es igual a este",
                    "size jump: the shot before is the same as this one"
                ),
                say!(
                    locale,
                    "Cortar al mismo sujeto con la misma talla y el mismo ángulo parece un tirón. Cambia una de las dos cosas, o di que es a propósito con `> salta`.",
                    "A cut to the same subject at the same size and angle looks like a stutter. Change either, or say that it is meant with `> salta`.",
                ),
            )
        } else if size.abs_diff(before) > 2 && !matches!((from, to), ("medio", "primer") | ("primer", "medio")) {
            (
                say!(locale, "salto de talla: de `{from}` a `{to}`", "size jump: from `{from}` to `{to}`"),
                say!(
                    locale,
                    "Más de dos tallas de golpe desorientan. Pon un plano intermedio, o di que es a propósito con `> salta`.",
                    "More than two sizes at once is disorienting. Put a shot in between, or say that it is meant with `> salta`.",
                ),
            )
        } else {
            return;
        };
        report.add(fault("W102", range, message, help).with_fix(add_line(locale, shot.opening_end, "> salta")));
    }

    fn side(
        &self,
        step: &Step,
        who: Referent,
        (side, range): (Side, TextRange),
        ends: [Option<Referent>; 2],
        report: &mut Report,
    ) {
        let opposite = ends[usize::from(side == Side::Left)];
        let Some(shot) = &self.shot else { return };
        if opposite != Some(who)
            || self.axis_crossed
            || shot.is_neutral()
            || self.previous.as_ref().is_some_and(Shot::is_neutral)
        {
            return;
        }
        let (locale, text) = (report.locale, step.subject_text());
        let right_side = if side == Side::Left { "a la derecha" } else { "a la izquierda" };
        let message = say!(
            locale,
            "salto de eje: el `EJE` pone a «{text}» al otro lado",
            "axis jump: the `EJE` puts «{text}» on the other side"
        );
        let help = say!(
            locale,
            "`EJE de A a B` deja a A a la izquierda y a B a la derecha. Respétalo, pasa por un plano `frontal` o `cenital`, o escribe `> cruza el eje`.",
            "`EJE de A a B` keeps A on the left and B on the right. Keep to it, pass through a `frontal` or `cenital` shot, or write `> cruza el eje`.",
        );
        let keep = change_to(locale, range, right_side);
        report.add(fault("W101", range, message, help).with_fix(keep).with_fixes(
            ["> cruza el eje", "> rompe el eje porque «…»"].map(|escape| add_line(locale, shot.opening_end, escape)),
        ));
    }

    fn speak(&mut self, speaker: Referent, references: &References<'_, 'db>, report: &mut Report) {
        let Referent::Member(speaker) = speaker else { return };
        let first = *self.first_speaker.get_or_insert(speaker);
        let Some(head) = self.scene.take_if(|_| first != speaker) else { return };
        let (locale, [one, other]) =
            (report.locale, [first, speaker].map(|member| &references.cast.members[member].name.text));
        let y = conjunction_before("y", other);
        let message = say!(
            locale,
            "{one} {y} {other} hablan en una escena sin `EJE`",
            "{one} and {other} speak in a scene with no `EJE`"
        );
        let help = say!(
            locale,
            "El eje decide a qué lado está cada cual y hacia dónde mira. Bajo la cabecera, escribe `EJE de {one} a {other}`.",
            "The axis decides which side each stands on and which way they look. Under the head, write `EJE de {one} a {other}`.",
        );
        let fix = add_line(locale, head.end(), &format!("EJE de {one} a {other}"));
        report.diagnostics.push(fault("W115", head, message, help).with_fix(fix));
    }

    fn enter(
        &mut self,
        step: &Step,
        who: Referent,
        verb: TextRange,
        door: Option<(Side, TextRange)>,
        report: &mut Report,
    ) {
        let (locale, text, exit) = (report.locale, step.subject_text(), self.exits.remove(&who));
        if !self.entered.insert(who) {
            let message =
                say!(locale, "«{text}» entra otra vez sin haber salido", "«{text}» enters again without having left");
            let help = say!(
                locale,
                "Dentro de una escena, quien entra se queda. Sácalo antes (`{text} sale por la derecha`), o muévelo con otro verbo.",
                "Within a scene, whoever enters stays. Have them leave first (`{text} sale por la derecha`), or move them with another verb.",
            );
            report.add(fault("W118", verb, message, help));
        } else if let (Some((side, range)), Some((left_by, exit))) = (door, exit)
            && side == left_by
        {
            report.add_with(
                same_door(locale, text, side, range),
                exit,
                say!(locale, "sale por aquí", "it leaves this way"),
            );
        }
    }

    fn look(
        &mut self,
        step: &'db Step,
        (who, at): (Referent, Option<Referent>),
        ends: [Option<Referent>; 2],
        references: &References<'_, 'db>,
        report: &mut Report,
    ) {
        let (Some(shot), Some(target)) = (&mut self.shot, &step.object) else { return };
        if shot.subject != Some(who) || !ends.contains(&Some(who)) || (at.is_some() && ends.contains(&at)) {
            return;
        }
        shot.gaze = Some(&target.name.key);
        if !self
            .previous
            .as_ref()
            .is_some_and(|previous| previous.gaze == shot.gaze && previous.subject != shot.subject)
        {
            return;
        }
        let (locale, text, one) = (report.locale, &target.name.text, step.subject_text());
        let other = match ends.into_iter().flatten().find(|&end| end != who) {
            Some(Referent::Member(member)) => references.cast.members[member].name.text.clone(),
            Some(Referent::Piece(piece)) => format!("«{}»", references.label(piece).name.text),
            None => return,
        };
        let message = say!(
            locale,
            "raccord de mirada: en el plano y el contraplano, los dos miran a «{text}»",
            "eyeline: in both shot and reverse shot, they look at «{text}»"
        );
        let help = say!(
            locale,
            "Mirarán hacia el mismo lado y no parecerá que se hablan. Haz que uno mire al otro (`{one} mira a {other}`), o muéstralos juntos en un plano `conjunto`.",
            "They will look the same way and not seem to be talking to each other. Have one look at the other (`{one} mira a {other}`), or show both in a `conjunto` shot.",
        );
        let title = say!(locale, "Que mire a {other}", "Have it look at {other}");
        let look = TextRange::new(
            step.subject.as_ref().map_or(step.range, |who| who.name.range).end(),
            target.name.range.end(),
        );
        report.add(fault("W103", step.range, message, help).with_fix(Fix::replace(
            title,
            look,
            format!(" mira a {other}"),
        )));
    }

    fn state(&mut self, who: Referent, state: &'db Name, report: &mut Report) {
        let before = self.states.insert(who, (state, state.range + report.start));
        let Some((before, range)) = before.filter(|(before, _)| before.key != state.key) else { return };
        let (locale, from, to) = (report.locale, &before.text, &state.text);
        let message = say!(
            locale,
            "raccord de estado: pasa de «{from}» a «{to}» sin que nada lo explique",
            "continuity of state: it goes from «{from}» to «{to}» with nothing to explain it"
        );
        let help = say!(
            locale,
            "Entre los dos estados, escribe el movimiento o la acción que cambia la pieza: `la jarra cae`.",
            "Between the two states, write the movement or the action that changes the piece: `la jarra cae`.",
        );
        report.add_with(
            fault("W105", state.range, message, help),
            range,
            say!(locale, "el estado anterior", "the earlier state"),
        );
    }
}

fn same_door(locale: Locale, who: &str, side: Side, range: TextRange) -> Diagnostic {
    let message = say!(
        locale,
        "raccord de dirección: «{who}» entra por el lado por el que salió",
        "screen direction: «{who}» enters by the side that it left by"
    );
    let opposite = match side {
        Side::Left => "derecha",
        Side::Right => "izquierda",
        Side::Top => "abajo",
        Side::Bottom | Side::Centre => "arriba",
    };
    let door = if matches!(side, Side::Left | Side::Right) { "por la" } else { "por" };
    let help = say!(
        locale,
        "Quien sale por un lado sigue su camino entrando por el contrario; si no, parece que da la vuelta. Escribe `{who} entra {door} {opposite}`.",
        "Whoever leaves by one side carries on by entering from the other; otherwise they seem to have turned back. Write `{who} entra {door} {opposite}`.",
    );
    fault("W104", range, message, help).with_fix(change_to(locale, range, opposite))
}
