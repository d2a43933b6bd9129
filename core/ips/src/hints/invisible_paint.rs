//! Translucent paint on empty pixels. Legacy blending keeps their alpha at zero, so it never shows.

use retablo_base::{Db, Diagnostic, Fix, TextEdit, TextRange};
use retablo_iprop::{Blend, Instr, Value};

use super::view::View;
use super::{Findings, code, edit, hint};
use crate::hir::{Expr, ExprKind, Statement, StatementKind};
use crate::items::{Placed, summary};
use crate::syntax::Kind;
use crate::walk;

/// Past this many shapes, all of a canvas counts as painted.
const MOST_SHAPES: usize = 32;
/// How many locals and color builtins an alpha is followed through.
const LONGEST_TRAIL: usize = 8;
const SOURCE_OVER: &str = "surface.source_over";

/// A helper paints on its caller's canvas, so its hint needs both items.
#[derive(Debug, Default, PartialEq)]
pub struct Glazes {
    /// The hints of a helper, were it called on an empty canvas with legacy blending.
    if_called_first: Vec<Diagnostic>,
    /// The helpers that `draw` calls on such a canvas.
    called_first: Vec<String>,
}

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) -> Glazes {
    let mut search = Search { view, hints, glazes: Glazes::default() };
    let mut canvas = Canvas { blend: Blend::Inherit, layer: None, painted: Some(Vec::new()), is_told: false };
    search.block(view.body, &mut canvas);
    search.glazes
}

pub fn in_helpers(db: &dyn Db, found: &[(Placed<'_>, &Findings)]) -> Vec<Diagnostic> {
    let mut hints = Vec::new();
    for (placed, findings) in found.iter().filter(|(_, findings)| !findings.glazes.if_called_first.is_empty()) {
        let name = &summary(db, placed.item).name;
        if found.iter().any(|(_, caller)| caller.glazes.called_first.contains(name)) {
            hints.extend(findings.glazes.if_called_first.iter().map(|hint| hint.clone().shifted(placed.range.start())));
        }
    }
    hints
}

/// Left, top, right and bottom, with a margin for rounding.
type Bounds = [f64; 4];

struct Canvas<'a> {
    /// `Inherit` is the mode that the function was called in.
    blend: Blend,
    layer: Option<&'a Statement>,
    /// Where some pixel may have alpha; `None` is anywhere.
    painted: Option<Vec<Bounds>>,
    /// One hint for a canvas is enough.
    is_told: bool,
}

impl Canvas<'_> {
    fn is_empty_at(&self, bounds: Option<Bounds>) -> bool {
        let misses = |other: &Bounds| {
            bounds.is_some_and(|at| at[2] <= other[0] || other[2] <= at[0] || at[3] <= other[1] || other[3] <= at[1])
        };
        self.painted.as_ref().is_some_and(|painted| painted.iter().all(misses))
    }

    fn cover(&mut self, bounds: Option<Bounds>) {
        match (&mut self.painted, bounds) {
            (Some(painted), Some(bounds)) if painted.len() < MOST_SHAPES => painted.push(bounds),
            _ => self.painted = None,
        }
    }
}

struct Search<'s, 'a> {
    view: &'s View<'a>,
    hints: &'s mut Vec<Diagnostic>,
    glazes: Glazes,
}

impl<'a> Search<'_, 'a> {
    fn block(&mut self, block: &'a [Statement], canvas: &mut Canvas<'a>) {
        for statement in block {
            // A later turn of a loop paints over all that an earlier one did.
            if let StatementKind::For { body, .. } | StatementKind::While { body, .. } = &statement.kind
                && canvas.painted.is_some()
            {
                walk::exprs(body, &mut |expr| self.note_cover(expr, canvas));
            }
            walk::heads(statement, &mut |head| self.expr(head, canvas));
            match &statement.kind {
                StatementKind::Layer { blend, body, .. } => {
                    let blend = if *blend == Blend::Inherit { canvas.blend } else { *blend };
                    let painted = Some(Vec::new());
                    self.block(body, &mut Canvas { blend, layer: Some(statement), painted, is_told: false });
                }
                _ => walk::blocks(statement, &mut |inner| self.block(inner, canvas)),
            }
        }
    }

    fn expr(&mut self, expr: &'a Expr, canvas: &mut Canvas<'a>) {
        if canvas.painted.is_none() {
            return;
        }
        expr.operands().into_iter().for_each(|operand| self.expr(operand, canvas));
        if let ExprKind::Call { helper, .. } = &expr.kind
            && self.view.is_draw()
            && canvas.blend != Blend::SourceOver
            && canvas.is_empty_at(None)
        {
            self.glazes.called_first.push(helper.clone());
        }
        if let ExprKind::Op(Instr::Weather, _) = expr.kind
            && (self.view.is_draw() || canvas.layer.is_some())
            && canvas.is_empty_at(None)
        {
            let help = "it wears only what is already painted on this canvas or layer; move it below the shapes";
            self.hints.push(hint(
                code::EARLY_WEATHER,
                self.view.callee(expr.range),
                "there is nothing to weather yet",
                help,
            ));
        }
        if let Some((paint, blend)) = self.glaze(expr, canvas)
            && !canvas.is_told
            && canvas.is_empty_at(self.bounds(expr))
        {
            canvas.is_told = true;
            let found = self.tell(expr, paint, canvas);
            let is_sure = self.view.is_draw() || canvas.layer.is_some() && blend == Blend::Legacy;
            if is_sure { self.hints.push(found) } else { self.glazes.if_called_first.push(found) }
        }
        self.note_cover(expr, canvas);
    }

    fn note_cover(&self, expr: &'a Expr, canvas: &mut Canvas<'a>) {
        let may_paint = match expr.kind {
            ExprKind::Op(instr, _) => paints(instr).is_some(),
            ExprKind::Call { .. } | ExprKind::PartDraw(_) => true,
            _ => false,
        };
        let is_glaze = || self.glaze(expr, canvas).is_some_and(|(paint, _)| self.is_translucent(paint, LONGEST_TRAIL));
        if may_paint && !is_glaze() {
            canvas.cover(self.bounds(expr));
        }
    }

    /// The translucent color or image that `expr` paints, unless it does so with source-over.
    fn glaze(&self, expr: &'a Expr, canvas: &Canvas<'a>) -> Option<(&'a Expr, Blend)> {
        let ExprKind::Op(instr, operands) = &expr.kind else { return None };
        let blend = Some(paints(*instr)?).filter(|&own| own != Blend::Inherit).unwrap_or(canvas.blend);
        let color = operands.last().filter(|color| self.is_translucent(color, LONGEST_TRAIL));
        let paint = color.or(operands.first().filter(|image| self.is_blurred(image) || self.is_glass(image)))?;
        (blend != Blend::SourceOver).then_some((paint, blend))
    }

    fn is_translucent(&self, color: &'a Expr, trail: usize) -> bool {
        use Instr::*;
        let partial = |alpha: f64| alpha > 0.0 && alpha < 255.0;
        let is_partial = |value: &Value| matches!(value, Value::Color(color) if partial(color.0[3].into()));
        let follow = |color| trail > 0 && self.is_translucent(color, trail - 1);
        match &self.view.resolved(color).kind {
            ExprKind::Value(value) => is_partial(value),
            ExprKind::Op(ColorSetA, operands) => self.view.known_number(&operands[1]).is_some_and(partial),
            ExprKind::Op(ColorShade | ColorScale | ColorHsv | ColorMix, operands) => follow(&operands[0]),
            ExprKind::Op(ColorMixRgba, operands) => follow(&operands[0]) && follow(&operands[1]),
            ExprKind::Element { palette, .. } | ExprKind::Ramp { palette, .. } => palette.items.iter().all(is_partial),
            ExprKind::Choice { values, .. } => values.iter().all(|value| value.value().is_some_and(is_partial)),
            _ => false,
        }
    }

    fn is_blurred(&self, image: &'a Expr) -> bool {
        matches!(&self.view.resolved(image).kind,
            ExprKind::Op(Instr::LayerBlur | Instr::MaskBlur, operands) if operands[1].float() != Some(0.0))
    }

    /// A source-over layer in which every paint is translucent.
    fn is_glass(&self, image: &Expr) -> bool {
        let ExprKind::Local(local) = image.kind else { return false };
        let [Statement { kind: StatementKind::Layer { blend: Blend::SourceOver, body, .. }, .. }] =
            self.view.writes[local][..]
        else {
            return false;
        };
        let mut colors = Vec::new();
        walk::exprs(body, &mut |expr| match &expr.kind {
            ExprKind::Op(instr, operands) if paints(*instr).is_some() => colors.push(operands.last()),
            ExprKind::Call { .. } | ExprKind::PartDraw(_) => colors.push(None),
            _ => {}
        });
        !colors.is_empty()
            && colors.into_iter().all(|color| color.is_some_and(|color| self.is_translucent(color, LONGEST_TRAIL)))
    }

    fn bounds(&self, expr: &Expr) -> Option<Bounds> {
        let ExprKind::Op(instr, operands) = &expr.kind else { return None };
        let at = |nth: usize| self.view.known_number(&operands[nth]);
        let [x0, y0, x1, y1] = match instr {
            Instr::Pixel => [at(0)?, at(1)?, at(0)? + 1.0, at(1)? + 1.0],
            Instr::Rect => [at(0)?, at(1)?, at(0)? + at(2)?, at(1)? + at(3)?],
            Instr::Oval => [at(0)? - at(2)?, at(1)? - at(3)?, at(0)? + at(2)? + 1.0, at(1)? + at(3)? + 1.0],
            _ => return None,
        };
        Some([x0.min(x1).floor(), y0.min(y1).floor(), x0.max(x1).ceil(), y0.max(y1).ceil()])
    }

    fn tell(&self, call: &Expr, paint: &'a Expr, canvas: &Canvas<'a>) -> Diagnostic {
        let message = match self.is_blurred(paint) {
            true => "the soft edges of this blur do not show, since nothing is under them",
            false => "this translucent paint does not show, since nothing is under it",
        };
        let mut help = "legacy blending leaves an empty pixel's alpha at 0; paint something opaque first, or blend \
                        with `surface.source_over`"
            .to_owned();
        if canvas.layer.is_none() {
            help += "; as a part, it shows only if its parent draws it in a source-over layer";
        }
        hint(code::INVISIBLE_PAINT, paint.range, message, help).with_fixes(self.fix(call, canvas))
    }

    fn fix(&self, call: &Expr, canvas: &Canvas<'a>) -> Option<Fix> {
        let view = self.view;
        let ExprKind::Op(instr, _) = call.kind else { return None };
        if paints(instr)? != Blend::Inherit {
            return None;
        }
        let edits = if let Some(layer) = canvas.layer {
            let mut head = view.tokens_from(layer.head.start()).skip(1);
            let name = head.next()?.range;
            let options = head.take_while(|token| token.kind != Kind::OpenBrace).last().map_or(name, |last| last.range);
            vec![TextEdit::replace(TextRange::new(name.end(), options.end()), format!("(alpha = {SOURCE_OVER})"))]
        } else if let Instr::SurfacePaint(_) | Instr::SurfacePaintMask(_) = instr {
            let last = view.token_before(view.token_before(call.range.end())?.range.start())?;
            let comma = if last.kind == Kind::Comma { "" } else { "," };
            vec![TextEdit::insert(last.range.end(), format!("{comma} blend = {SOURCE_OVER}"))]
        } else {
            // A plain `glaze` is too likely to be a constant or a palette.
            let name =
                (1..).map(|nth| format!("glaze_layer{}", if nth == 1 { String::new() } else { nth.to_string() }));
            let name = name.take(LONGEST_TRAIL).find(|name| !view.text.contains(name))?;
            let line = view.text[..call.range.start().into()].rsplit('\n').next()?;
            let gap = if line.trim().is_empty() { format!("\n{line}") } else { " ".to_owned() };
            vec![
                TextEdit::insert(call.range.start(), format!("layer {name}(alpha = {SOURCE_OVER}) {{ ")),
                TextEdit::insert(call.range.end(), format!(" }}{gap}surface.paint({name}, blend = {SOURCE_OVER})")),
            ]
        };
        Some(edit::changing("Blend with `surface.source_over`", edits))
    }
}

/// The blend that an instruction paints with, if it paints.
fn paints(instr: Instr) -> Option<Blend> {
    use Instr::*;
    match instr {
        Pixel | Rect | Line | Poly(_) | PolyList | Oval | Curve | CurveCubic => Some(Blend::Inherit),
        SurfacePaint(blend) | SurfacePaintMask(blend) => Some(blend),
        _ => None,
    }
}
