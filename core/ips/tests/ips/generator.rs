//! Random valid programs that use the whole language.
//!
//! A form is source text with holes: `$` and the letter of a type stands for an expression of that type.

const TYPES: [(char, &str); 12] = [
    ('i', "i32"),
    ('f', "f32"),
    ('c', "color"),
    ('v', "vec2"),
    ('d', "distribution"),
    ('s', "sampler<f32>"),
    ('t', "stepper<color>"),
    ('n', "list<i32>"),
    ('p', "list<vec2>"),
    ('q', "list<sampler<i32>>"),
    ('l', "layer"),
    ('m', "mask"),
];
/// How many of the first types have a zero, and how many a constant can have.
const SCALARS: usize = 4;
const CONSTANTS: usize = 10;

/// For each type: forms with no hole, forms that a constant may use, and the rest. `@` parts them.
/// `x` is a number that lies on the canvas, and `k` an integer that does.
#[rustfmt::skip]
const FORMS: [(char, &str, &str, &str); 14] = [
    ('i', "0 @ 1 @ 2 @ 3 @ 7 @ (-2) @ 0x1F @ 010 @ 200 @ true @ false @ 0xffffffff @ 16777217 @ surface.source_over",
     "($i + $i * $i) @ ($i - $i - $i) @ ($i - ($i - $i)) @ ($i / 3) @ ($i % 5) @ ($i & $i == $i) @ ($i | $i ^ $i) @ ($i << $i >> 3)
      @ ($i < $f < $i) @ ($f >= $i) @ ($f != $f) @ ($i <= 1 << $i) @ ($i > $i) @ ($i && $i || $i) @ ($i || $i && $i) @ (!$i) @ (~$i) @ (- -$i)
      @ int($f) @ int($i) @ round($f) @ i32trunc($f) @ min($i, $i) @ max(y = $i, x = $i) @ clamp($i, $i, $i) @ hash($i)
      @ $c.r @ $c.g @ $c.b @ $c.a @ list.len($n) @ list.len($q) @ $n[0] @ counts[$i]",
     "seed @ (0 to 9) @ ($k to 12 + $k) @ (-3 to 3 with $d) @ index($k) @ pick($k) @ pick($i, $i, $i) @ choose($i, $i, $i) @ chance($f)
      @ $q[0].pick() @ spans[$i].pick() @ ($i / ($i | 1)) @ ($i % ($k + 1)) @ (chance(0.9) || 1 / $i) @ $n[$i & 1]"),
    ('f', "0.5 @ 1.0 @ 2.25 @ 0.0 @ (-0.0) @ 1e1 @ 4.0e-2 @ (-1.5) @ 0.1",
     "($f + $i * $f) @ ($f - $f - $f) @ ($f / 3 * $f) @ (-$f) @ float($i) @ abs($f) @ floor($f) @ ceil($f) @ sqrt(abs($f)) @ sin($f) @ cos($i)
      @ exp(smooth($f)) @ pow(quintic($f), 2) @ atan2(x = $f, y = $f) @ min($f, $i) @ max($i, $f) @ clamp($f, $i, $f) @ lerp($f, $f, $f)
      @ gain($f, $f) @ smoothstep($f, $f, $f) @ remap($f, 0, 1, $f, $f) @ fill($f, $f) @ dither($f, $i, $i) @ $v.x @ $v.y @ vec2.len($v)
      @ vec2.dot($v, $v) @ dist.circle($v, $v, $f) @ dist.rect($v, $v, $v) @ dist.roundrect($v, $v, $v, $f) @ dist.line($v, $v, $v)
      @ dist.bezier($v, $v, $v, $v) @ dist.bezier($v, $v, $v, $v, $v) @ noise($x, $x, $i) @ fault($x, $x, $i) @ noise.grad($x, $x, $i)
      @ noise.fbm($x, $x, 2, $i) @ noise.ridge($x, $x, 2, $i) @ noise.cell($x, $x, $i) @ warp($x, $x, $x, $i) @ ramp(levels, $f) @ levels[$i]",
     "unit() @ range(b = $f, a = $f) @ roll($i, $f, $f) @ (0 to 2.5) @ (0.0 to 1.0 with $d) @ pick($i, $f) @ choose(value1 = $f, seed = $i, value0 = $i)
      @ $s.pick() @ $s.pick(n = 2).sort()[1] @ ($f / $f) @ stepper(0.0 to 1.0 with $d).pick(3)[1]"),
    ('c', "#9dc @ #123456 @ #F80 @ #fff8 @ #20406080 @ #000",
     "rgb($i, $i, $i) @ rgba(a = $k + 200, r = $i, g = $i, b = $i) @ color.mix($c, $c, $f) @ lerp($c, $c, $f) @ color.shade($c, $i) @ color.mul($c, $c)
      @ color.scale($c, $f) @ color.hsv($c, $x, 1, $x) @ color.set.a($c, 255) @ tints[$i] @ ramp(t = $f, palette = tints)",
     "($c to $c) @ ($c to $c with $d) @ pick($c, $c) @ choose($i, $c) @ $t.pick(3)[1] @ sampler($c to $c).pick()"),
    ('v', "{1, 2} @ {9.5, 3,} @ {4, 10}",
     "{$x, $x} @ {$k, $x} @ ($v + $v * $x) @ ($x * $v) @ ($v / 2 - $v) @ (-$v) @ ($v * $v / {3, 4}) @ vec2.rot($v, $x) @ vec2.normalize($v)
      @ polar($v) @ fold($v, $i) @ cell.jitter($k, $k, $i) @ $p[1] @ corners[$i]",
     "($v to $v) @ ($v to $v with $d) @ pick($v, $v)"),
    ('d', "gaussian(0.5, 0.2) @ beta(2, 3) @ weighted { 0: 1, 1: 3 }",
     "gaussian(sigma = 1 + $x, mean = 0.5) @ triangular(-1, 0, 1 + $x) @ beta(2, 1 + $k, -1, 2) @ weighted { 0: $k, 0.5: 1, 1: $x, }
      @ density { 0: $x, 0.5: 2, 1: $k }",
     "pick($d, $d) @ [$d, $d].distinct()[0]"),
    ('s', "sampler(0.5) @ sampler(0 to 1.5)", "sampler($x) @ sampler((-1 to $x)) @ sampler(0.0 to 1.0 with $d)", "pick($s, $s)"),
    ('t', "stepper(#123 to #fed)", "stepper($c) @ stepper($c to $c) @ stepper($c to $c with $d)", "[$t, $t][$i & 1]"),
    ('n', "[3, 1, 3] @ counts", "[$i, $i, $i,] @ $n.sort() @ [0, 1, $i].distinct()", "stepper(0 to $k).pick(4) @ $q[0].pick(2) @ pick($n, $n)"),
    ('p', "corners", "[$v, $v, $v] @ $p.sort()", "stepper($v to $v).pick(3) @ sampler($v to $v).pick(4)"),
    ('q', "spans", "[sampler($i), sampler(0 to $k)] @ $q.distinct()", "choose($i, $q, $q)"),
    ('l', "stamp(3)", "stamp($x)", "$l.blur(0.5) @ $l.blur(sigma = 0) @ pick($l, $l)"),
    ('m', "mask.from(stamp(5))", "mask.from($l)",
     "mask.union($m, $m) @ mask.intersect($m, $m) @ mask.subtract($m, $m) @ mask.invert($m) @ mask.expand($m, 1) @ mask.shrink($m, $i & 1)
      @ mask.offset($m, $k - 5, 1) @ $m.blur(0.4)"),
    ('x', "1.0 @ 4.5 @ 8.0 @ 11.0", "clamp($f, 0.0, 11) @ float($k)", "(0.0 to 11.0)"),
    ('k', "1 @ 2 @ 5 @ 9", "($i & 7) @ clamp($i, 11, 0)", "(0 to 11)"),
];

/// Statements, where `$b` is a block.
const STATEMENTS: &str = "
    rect($x, $x, 1 + $x, 1 + $x, $c) @ rect(color = $c, h = $x, x = $x, w = $k, y = $k) @ pixel($k, $k, $c) @ oval($x, $x, $x, 2, $c)
    @ line($x, $x, $x, $x, 1, $c) @ poly($c, $x, 0, 11, $x, $x, 11) @ poly(color = $c, points = $p) @ curve($v, $v, $v, 1.5, $c)
    @ curve($v, $v, $v, $v, 1, $c) @ weather($i, $k) @ surface.paint($l) @ surface.paint(blend = surface.source_over, image = $l)
    @ surface.paint($m, $c) @ clip($m) $b @ if ($i) $b @ if ($i && $i) $b @ if ($i) $b else $b @ if ($i) $b else if ($i) $b else $b
    @ if (false) $b else if (true) $b @ if ($i) $b else if ($i && $i && $i) $b @ stream_push($i) pixel($k, 0 to 11, $c) stream_pop()
    @ said = {$f, $i} @ said = {$i, seed & 65535} @ said = $v @ box = {$f, $f, $i, $f} @ disc = {$i, $f, $f} @ tip = $v @ shape = $m
    @ hash($i) @ color.hsv($c, $f, 1, 1) @ $s.pick() @ sampler($f + unit()).pick(1).sort() @ ;";
/// Statements that may trap, though nothing uses their value.
const RISKS: &str = "
    # = 12 / ($i & 1) @ # = $k to 4 @ # = $n[$k] @ # = gaussian(0, $f) @ # = sampler(9 * unit() to $x) @ vec2.normalize($v / $i) @ noise.grad($f / $i, 0, 1)
    @ if ($i) { # = $n } list.len(#) @ if ($i) { stream_pop() } @ # = sin($f / $i) + pow($f / $i, $f) @ # = fold(polar($v / $i), $i)";
const PART_CALLS: &str = "
    leaf.draw($i, at = {$k, $x}) @ leaf.draw(at = {6, 6}, amount = $i, seed = $i, tint = $c, rot = 45 + 45, mirror_x = !0) said = leaf.outputs.tip
    @ leaf.draw(seed, at = {$x, 2}, mirror_y = true, rot = 270) box = leaf.outputs.box clip(leaf.outputs.shape) $b";
const DECLARATIONS: &str = "
    input color tint = #4a8 @ input f32 amount = -(0.5) @ output list point said @ output point tip @ output rect box @ output circle disc
    @ output mask shape @ palette counts = [3, -(1), 0x10, true] @ palette levels = [-0.0, 1, 2.5] @ palette tints = [#123, #9dc, #fc98,]
    @ palette corners = [{1, 1}, {10, 2 + 1}, {5, 11}] @ palette spans = [1 to 4, 0 to 9 with gaussian(3, 2), 7]";

/// Valid names that are also words of the grammar, of the builtins or of other languages.
const ODD_NAMES: [&str; 26] = [
    "origin", "size", "palette", "draw", "list", "point", "color", "vec2", "i32", "circle", "rect", "noise", "dist",
    "not", "and", "or", "step", "by", "fn", "let", "mut", "variants", "material", "render", "x16", "_",
];
/// How many of the first of those a helper cannot have, and a counter.
const NO_HELPERS: usize = 4;
const NO_COUNTERS: usize = 11;

pub struct Generator {
    state: u64,
    names: Vec<String>,
    /// What can be read, by type.
    values: Vec<(char, String)>,
    assignable: Vec<(char, String)>,
    /// The result, if any, and the form of a call.
    helpers: Vec<(Option<char>, String)>,
    result: Option<char>,
    is_constant: bool,
    has_part: bool,
    loops: usize,
}

/// A file that imports `leaf.ips`, and a text for that.
pub fn program(seed: u64) -> (String, String) {
    (Generator::new(2 * seed, true).asset(), Generator::new(2 * seed + 1, false).asset())
}

impl Generator {
    fn new(seed: u64, has_part: bool) -> Self {
        let (names, values, assignable, helpers, result, is_constant, loops) = Default::default();
        Self { state: seed, names, values, assignable, helpers, result, is_constant, has_part, loops }
    }

    /// SplitMix64.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)]
            .into_iter()
            .fold(self.state, |bits, (shift, factor)| (bits ^ bits >> shift).wrapping_mul(factor));
        (mixed >> 33) as usize % bound
    }

    fn any<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| choices[self.below(choices.len())].clone())
    }

    fn form(&mut self, forms: &'static str) -> &'static str {
        self.any(&forms.split('@').collect::<Vec<_>>()).unwrap().trim()
    }

    /// A name that is new in the file, perhaps an odd one past the first `skipped`.
    fn name(&mut self, skipped: usize) -> String {
        let odd = self.any(&ODD_NAMES[skipped..]).unwrap().to_owned();
        let name = if self.names.contains(&odd) { format!("name{}", self.names.len()) } else { odd };
        self.names.push(name.clone());
        name
    }

    fn filled(&mut self, form: &str, depth: usize) -> String {
        let mut pieces = form.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let hole = piece.chars().next().unwrap();
            text += &if hole == 'b' { self.block(depth) } else { self.expression(hole, depth.min(2)) };
            text += &piece[1..];
        }
        text
    }

    fn expression(&mut self, ty: char, depth: usize) -> String {
        let &(_, atoms, pure, others) = FORMS.iter().find(|(letter, ..)| *letter == ty).unwrap();
        let values: Vec<String> =
            self.values.iter().filter(|value| value.0 == ty).map(|value| value.1.clone()).collect();
        let calls: Vec<String> =
            self.helpers.iter().filter(|call| call.0 == Some(ty)).map(|call| call.1.clone()).collect();
        let form = match self.below(if depth == 0 { 3 } else { 9 }) {
            0 | 1 if !values.is_empty() => return self.any(&values).unwrap(),
            0..=2 => self.form(atoms).to_owned(),
            3 if !calls.is_empty() => self.any(&calls).unwrap(),
            3..=5 if !self.is_constant => self.form(others).to_owned(),
            _ => self.form(pure).to_owned(),
        };
        self.filled(&form, depth.saturating_sub(1))
    }

    /// Past its end, its scalars can still be read. Its handles may be unassigned, so they are not.
    fn block(&mut self, depth: usize) -> String {
        let (values, assignable) = (self.values.len(), self.assignable.len());
        let count = self.below(4);
        let text = self.statements(count, depth.saturating_sub(1));
        for (names, outer) in [(&mut self.values, values), (&mut self.assignable, assignable)] {
            let inner = names.split_off(outer);
            names.extend(inner.into_iter().filter(|(ty, _)| "ifcv".contains(*ty)));
        }
        format!("{{ {text} }}")
    }

    fn statements(&mut self, count: usize, depth: usize) -> String {
        (0..count).map(|_| self.statement(depth) + [" ", " ", "; "][self.below(3)]).collect()
    }

    fn statement(&mut self, depth: usize) -> String {
        let form = match self.below(20) {
            0..=4 => return self.declare_local(depth),
            5 | 6 if !self.assignable.is_empty() => {
                let (ty, name) = self.any(&self.assignable.clone()).unwrap();
                format!("{name} = ${ty}")
            }
            7 | 8 if depth > 0 => return self.repetition(depth),
            9 if depth > 0 => {
                let (name, options) =
                    (self.name(0), self.form(" @ (alpha = surface.legacy) @ (alpha = surface.source_over)"));
                let text = format!("layer {name}{options} {} surface.paint({name})", self.block(depth));
                self.values.push(('l', name));
                return text;
            }
            10 if self.loops > 0 => self.form("if ($i) { break } @ if ($i) { continue pixel(0, 0, $c) }").to_owned(),
            10 => format!("if ($i == 1) {{ return {}; }}", self.result.map_or(String::new(), |ty| format!("${ty}"))),
            11 if !self.helpers.is_empty() => self.any(&self.helpers.clone()).unwrap().1,
            12 if self.has_part => self.form(PART_CALLS).to_owned(),
            13 if self.below(5) == 0 => self.form(RISKS).replace('#', &self.name(0)),
            _ => self.form(STATEMENTS).to_owned(),
        };
        if depth == 0 && form.contains("$b") { self.statement(depth) } else { self.filled(&form, depth.max(1)) }
    }

    fn declare_local(&mut self, depth: usize) -> String {
        let bound = [SCALARS, TYPES.len()][self.below(2)];
        let position = self.below(bound);
        let (ty, written) = TYPES[position];
        let written = if position >= SCALARS && self.below(2) == 0 { written } else { "" };
        let depth = self.below(depth.min(2) + 1);
        let (name, value) = (self.name(0), self.expression(ty, depth));
        self.values.push((ty, name.clone()));
        self.assignable.push((ty, name.clone()));
        format!("{written} {name} = {value}")
    }

    fn repetition(&mut self, depth: usize) -> String {
        let counter = self.name(NO_COUNTERS);
        let head = self.form(
            "for # in 0..3 { @ for # in $i & 3..($i & 3) + 1 { @ for # in 0..{$k, 1}.x > 2 { @ # = 0 while (# < 2) { # = # + 1
            @ # = 0 while (true) { # = # + 1 if (# > 2) { break } @ # = 0 while (0) {",
        );
        let head = self.filled(&head.replace('#', &counter), 1);
        self.values.push(('i', counter));
        self.loops += 1;
        let body = self.block(depth);
        self.loops -= 1;
        head + &body[1..]
    }

    fn helper(&mut self) -> String {
        let name =
            std::iter::repeat_with(|| self.name(NO_HELPERS)).find(|name| name != "rect" && name != "noise").unwrap();
        let parameters: Vec<_> = (0..self.below(4)).map(|_| (self.any(&TYPES).unwrap(), self.name(0))).collect();
        let result = self.any(&TYPES[..2 * SCALARS]).filter(|_| self.below(4) > 0);
        let outer = self.values.len();
        self.values.extend(parameters.iter().map(|((ty, _), name)| (*ty, name.clone())));
        self.result = result.map(|(ty, _)| ty);
        let body = self.statements(3, 1);
        let last = result.map_or(String::new(), |(ty, _)| self.filled(&format!("return ${ty}"), 1));
        self.values.truncate(outer);
        self.assignable.clear();
        let by_place: Vec<String> = parameters.iter().map(|((ty, _), _)| format!("${ty}")).collect();
        let by_name: Vec<String> = parameters.iter().rev().map(|((ty, _), name)| format!("{name} = ${ty}")).collect();
        self.helpers
            .extend([by_place, by_name].map(|arguments| (self.result, format!("{name}({})", arguments.join(", ")))));
        let written: Vec<String> = parameters.iter().map(|((_, ty), name)| format!("{name}: {ty}")).collect();
        let arrow = result.map_or(String::new(), |(_, ty)| format!("-> {ty}"));
        format!("{name}({}) {arrow} {{ {body} {last} }}", written.join(", "))
    }

    fn asset(mut self) -> String {
        let mut plain: Vec<String> = DECLARATIONS.split('@').map(|text| text.trim().to_owned()).collect();
        plain.push(self.form("size 12x12 @ size 12 11 @ size 1x1 size 12X12").to_owned());
        plain.push(format!("output point {}", self.name(0)));
        self.is_constant = true;
        plain.push(self.filled("origin $x / 4, $k / 4", 1));
        for _ in 0..3 {
            let (ty, written) = self.any(&TYPES[..CONSTANTS]).unwrap();
            let (name, value) = (self.name(0), self.expression(ty, 1));
            plain.push(format!("const {written} {name} = {value}"));
            self.values.push((ty, name));
        }
        self.is_constant = false;
        let mut all: Vec<String> = plain.into_iter().map(|text| text + ["", ";"][self.below(2)]).collect();
        all.push("stamp(r: f32) -> layer { layer image { oval(6, 6, r, 3, #fc9) } return image }".to_owned());
        all.extend((0..if self.has_part { 3 } else { 1 }).map(|_| self.helper()));
        let input = self.name(0);
        all.push(format!("input {} {input} = 3", self.form("i32 @ u32")));
        self.values.extend([('i', input), ('c', "tint".to_owned()), ('f', "amount".to_owned())]);
        self.result = None;
        let body = if self.has_part {
            self.statements(14, 3)
        } else {
            self.filled("tip = {1, 2} box = {0, 0, 3, 2} shape = $m rect(0, 0, 3, 2, $c) ", 0) + &self.statements(3, 1)
        };
        all.push(format!("draw {{ {body} }}"));
        for at in 1..all.len() {
            let other = self.below(at + 1);
            all.swap(at, other);
        }
        let import = if self.has_part { "import leaf from \"leaf.ips\"\n" } else { "" };
        format!("{import}{}\n", self.respaced(&format!("asset Random {{ {} }}", all.join(" "))))
    }

    /// Line breaks and comments mean nothing, so some programs have them between any two tokens.
    fn respaced(&mut self, text: &str) -> String {
        let rarity = [4, 12, 60, 100_000][self.below(4)];
        let mut respaced = String::new();
        for (c, next) in text.chars().zip(text.chars().skip(1).chain([' '])) {
            respaced.push(c);
            let is_gap = " ([{,:".contains(c) || ")]},(".contains(next) || c == '.' && next.is_ascii_lowercase();
            if is_gap && self.below(rarity) == 0 {
                respaced += ["\n", "\n  ", "\n\n      ", "\n", " /* é */ ", " // note\n", "\t"][self.below(7)];
            }
        }
        respaced
    }
}
