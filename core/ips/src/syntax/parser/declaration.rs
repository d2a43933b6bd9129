//! Imports, the asset's header and its declarations.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange, range, suggest};

use super::Parser;
use crate::syntax::ast::{Declaration, Expr, ExprKind, Function, Name};
use crate::syntax::{ItemKind, Kind, Role, Token, TypeSlot, lex, literal};
use crate::types::{InputType, OutputType, Type};
use crate::{code, nearest};

const KEYWORDS: [&str; 7] = ["size", "origin", "input", "output", "palette", "const", "draw"];
const IMPORT_FORM: &str = "write `import leaf from \"leaf.ips\"`";
const HELPER_FORM: &str = "a helper is written `name(x: f32, tint: color) { … }`";

impl Parser<'_> {
    pub(super) fn item(&mut self, kind: ItemKind) -> Declaration {
        self.begin();
        self.mark(Role::Item);
        let declaration = match kind {
            ItemKind::Import => self.import(),
            ItemKind::Header => Some(self.header()),
            ItemKind::Declaration => self.declaration(),
        };
        let is_function = matches!(declaration, Some(Declaration::Function(_)));
        if !is_function && kind != ItemKind::Header {
            self.eat(";");
        }
        if self.at < self.tokens.len() && self.diagnostics.is_empty() {
            self.report(self.foreign_operator().unwrap_or_else(|| self.expected("the end of the declaration")));
        }
        if !is_function {
            self.at = self.tokens.len();
            self.finish();
        }
        declaration.unwrap_or(Declaration::Broken)
    }

    /// Takes the first word, which stands for `keyword` however it is spelt.
    fn keyword(&mut self, keyword: &str) {
        let (word, range) = (self.word(), self.bump());
        if word != keyword {
            let fault = Diagnostic::error(code::EXPECTED, range, format!("expected '{keyword}', got {word}"));
            let is_slip = suggest::distance(word, keyword) <= 1;
            self.report(fault.with_fix(Fix::replace(format!("Write `{keyword}`"), range, keyword).certain_if(is_slip)));
        }
    }

    fn import(&mut self) -> Option<Declaration> {
        self.keyword("import");
        if let Some(alias) = self.unnamed_import().or_else(|| self.braced_import()) {
            return Some(Declaration::Import { alias, path: None });
        }
        if self.kind() == Kind::String || self.word() == "from" {
            self.report(self.expected("a name for the part").with_help(IMPORT_FORM));
        }
        let alias = self.name("a name for the part")?;
        self.expect_keyword("from", IMPORT_FORM);
        if self.kind() != Kind::String {
            self.report(self.expected("a path in quotes").with_help(IMPORT_FORM));
            return Some(Declaration::Import { alias, path: None });
        }
        let range = self.bump();
        let path = literal::string(&self.text[range], range).map_err(|fault| self.report(*fault)).ok();
        Some(Declaration::Import { alias, path: path.map(|path| (path, range)) })
    }

    /// `import "leaf.ips"`. The file's name stands in for the part's, so that its uses are not blamed.
    fn unnamed_import(&mut self) -> Option<Name> {
        let (path, folder_and_stem) = (self.nth(0).range, self.word().strip_suffix(".ips\"")?);
        let stem = folder_and_stem.rsplit(['/', '"']).next()?;
        let [Token { kind: Kind::Name, .. }] = lex(stem)[..] else { return None };
        let fix = Fix::new(format!("Name it `{stem}`"), vec![TextEdit::insert(path.start(), format!("{stem} from "))]);
        self.report(self.expected("a name for the part").with_help(IMPORT_FORM).with_fix(fix));
        Some(range(folder_and_stem.len() - stem.len(), folder_and_stem.len()) + path.start())
    }

    /// `import { leaf } from "leaf.ips"`.
    fn braced_import(&mut self) -> Option<Name> {
        let [open, name, close] = [0, 1, 2].map(|ahead| self.nth(ahead));
        ([open.kind, name.kind, close.kind] == [Kind::OpenBrace, Kind::Name, Kind::CloseBrace]).then_some(())?;
        let braces = open.range.cover(close.range);
        let fault = Diagnostic::error(code::SYNTAX, braces, "a part's name has no braces").with_help(IMPORT_FORM);
        self.report(fault.with_fix(Fix::replace("Remove them", braces, &self.text[name.range])));
        Some(name.range)
    }

    fn header(&mut self) -> Declaration {
        self.keyword("asset");
        let name = self.identifier("an asset name");
        self.mark(Role::Block);
        if !self.eat("{") {
            let fix = self.starts_line().then(|| self.insertion(" {"));
            self.report(self.expected("'{'").with_help("write `asset Name { … }`; a name is one word").with_fixes(fix));
        }
        Declaration::Header { name }
    }

    fn declaration(&mut self) -> Option<Declaration> {
        let word = self.word();
        let is_call_like = self.kind() == Kind::Name && self.nth(1).kind == Kind::OpenParen;
        let is_helper_word =
            matches!(word, "fn" | "function" | "def" | "func" | "void") && self.nth(2).kind == Kind::OpenParen;
        let may_be_misspelt = self.kind() == Kind::Name && !is_call_like && self.nth(1).kind != Kind::Equals;
        let near = suggest::nearest(word, KEYWORDS, if word.len() > 4 { 2 } else { 1 });
        let keyword = near.first().map(|near| near.word).filter(|&keyword| keyword == word || may_be_misspelt);
        let keyword = keyword.filter(|&keyword| keyword != "const" || self.nth(1).kind != Kind::OpenParen);
        let Some(keyword) = keyword else {
            return if is_call_like {
                self.helper()
            } else if is_helper_word {
                self.helper_after_keyword()
            } else {
                self.not_a_declaration()
            };
        };
        self.keyword(keyword);
        match keyword {
            "size" => Some(Declaration::Size(self.size())),
            "origin" => {
                if self.kind().is_opener() && self.nth(2).kind == Kind::Comma && !self.has_outer_comma() {
                    let fault = Diagnostic::error(
                        code::SYNTAX,
                        self.nth(0).range,
                        "the origin is two numbers, with no brackets",
                    );
                    self.report(fault.with_help("write `origin 8, 15`"));
                }
                let x = self.expression();
                let y = if self.expect(",", "write `origin 8, 15`") { self.expression() } else { self.missing() };
                Some(Declaration::Origin([x, y]))
            }
            "input" => {
                let range = self.nth(0).range;
                let ty = self.type_word(TypeSlot::Input).and_then(InputType::named).map(|ty| (ty, range));
                let name = self.name("an input name")?;
                Some(Declaration::Input {
                    ty,
                    name,
                    default: self.initializer("an input needs a default: `input f32 scale = 1.0`"),
                })
            }
            "output" => self.output(),
            "palette" => self.palette(),
            "const" => {
                let ty = self.ty(TypeSlot::Constant);
                let name = self.name("a constant name")?;
                Some(Declaration::Constant { ty, name, value: self.initializer("write `const i32 count = 3`") })
            }
            _ => Some(self.draw()),
        }
    }

    /// Whether the rest of the item has a comma outside all brackets.
    fn has_outer_comma(&self) -> bool {
        let mut depth = 0;
        self.tokens[self.at..].iter().any(|(token, _)| {
            depth += i32::from(token.kind.is_opener()) - i32::from(token.kind.is_closer());
            depth == 0 && token.kind == Kind::Comma
        })
    }

    fn not_a_declaration(&mut self) -> Option<Declaration> {
        let (word, range) = (self.word(), self.nth(0).range);
        let fault = self.expected("a declaration inside the asset block");
        let is_typed_value = TypeSlot::Constant.words().contains(&word)
            && self.tokens.iter().any(|(token, _)| token.kind == Kind::Equals);
        let fault = match (word, self.nth(1).kind) {
            (";", _) => fault
                .with_help("one `;` may follow a declaration that has no block; a spare one is from 1.0")
                .with_fix(Fix::new("Remove it", vec![TextEdit::delete(range)]).certain_if(true)),
            ("if" | "for" | "while" | "return", _) => fault.with_help("statements go inside `draw { … }` or a helper"),
            (_, Kind::OpenParen) if self.kind() == Kind::Reserved => {
                self.reserved_names.push(range);
                fault.with_help(format!("`{word}` is a reserved word; give the helper another name"))
            }
            _ if is_typed_value && self.nth(2).kind != Kind::OpenParen => fault
                .with_help("a value beside `draw` is a `const` or an `input`")
                .with_fix(Fix::replace("Make it a constant", range, format!("const {word}"))),
            (_, Kind::Name) if self.nth(2).kind == Kind::OpenParen => {
                fault.with_help("a helper starts with its name, and its result comes last: `half(x: f32) -> f32 { … }`")
            }
            (_, Kind::OpenBrace) => {
                fault.with_help(format!("a helper has parentheses, even with no parameters: `{word}() {{ … }}`"))
            }
            (_, Kind::Equals) => fault.with_help(format!("write `const TYPE {word} = …`, or move this inside `draw`")),
            _ => fault.with_help(format!("an asset holds helpers and {}", nearest::one_of(KEYWORDS))),
        };
        self.report(fault);
        None
    }

    fn initializer(&mut self, help: &str) -> Expr {
        if self.expect("=", help) { self.expression() } else { self.missing() }
    }

    fn size(&mut self) -> Option<[(u64, TextRange); 2]> {
        const HELP: &str = "write `size 16x16`";
        if matches!(self.kind(), Kind::Equals | Kind::Colon) && self.nth(1).kind == Kind::Integer {
            let between = TextRange::new(self.previous().end(), self.nth(1).range.start());
            let fix = Fix::replace(format!("Remove `{}`", self.word()), between, " ").certain_if(true);
            self.report(self.expected("a width in whole pixels").with_help(HELP).with_fix(fix));
        }
        let width = self.dimension("a width", HELP)?;
        let (token, word) = (self.nth(0), self.word());
        if let Some(height) = word.strip_prefix(['x', 'X']).and_then(|digits| digits.parse().ok()) {
            return Some([width, (height, self.bump_as(Role::Height))]);
        }
        if matches!(word, "x" | "X" | "," | "*" | "×") && self.nth(1).kind == Kind::Integer {
            let between = TextRange::new(width.1.end(), self.nth(1).range.start());
            let fault =
                Diagnostic::error(code::SYNTAX, token.range, "a size is two numbers joined by 'x'").with_help(HELP);
            self.report(fault.with_fix(Fix::replace("Join them with `x`", between, "x").certain_if(true)));
            self.bump();
        }
        Some([width, self.dimension("a height", HELP)?])
    }

    fn dimension(&mut self, what: &str, help: &str) -> Option<(u64, TextRange)> {
        let value = literal::parse_integer(self.word()).filter(|_| self.kind() == Kind::Integer);
        if value.is_none() {
            self.report(self.expected(&format!("{what} in whole pixels")).with_help(help));
        }
        Some((value?, self.bump()))
    }

    fn output(&mut self) -> Option<Declaration> {
        let mut word = self.type_word(TypeSlot::Output);
        let is_list = word == Some("list");
        if is_list {
            word = self.type_word(TypeSlot::ListOutput);
        }
        let ty = OutputType::new(word.unwrap_or_default(), is_list);
        let name = self.name("an output name")?;
        if self.kind() == Kind::Equals {
            let fault = Diagnostic::error(code::SYNTAX, self.nth(0).range, "an output has no default");
            self.report(fault.with_help("assign it inside `draw`"));
        }
        Some(Declaration::Output { ty, name })
    }

    fn palette(&mut self) -> Option<Declaration> {
        const HELP: &str = "write `palette stone = [#343a42, #929ca8]`";
        let name = self.name("a palette name")?;
        if !self.expect("=", HELP) || !self.expect("[", HELP) {
            return Some(Declaration::Palette { name, list: self.missing() });
        }
        let start = self.previous().start();
        let kind = ExprKind::List(self.separated("]", Self::expression));
        Some(Declaration::Palette { name, list: Expr { kind, range: self.since(start) } })
    }

    fn draw(&mut self) -> Declaration {
        let name = self.previous();
        if self.kind() == Kind::OpenParen {
            let start = self.bump().start();
            self.skip_to_closer();
            self.eat(")");
            let list = self.since(start);
            let fault = Diagnostic::error(code::SYNTAX, list, "'draw' takes no parameters")
                .with_help("write `draw { … }`; it sees every `input`");
            self.report(
                fault
                    .with_fix(Fix::new("Remove them", vec![TextEdit::delete(list)]).certain_if(list.len() == 2.into())),
            );
        }
        Declaration::Function(Function {
            name,
            is_draw: true,
            parameters: Vec::new(),
            is_callable: false,
            result: Type::Void,
            body: self.block(),
        })
    }

    fn helper_after_keyword(&mut self) -> Option<Declaration> {
        let (word, range) = (self.word(), self.bump());
        let removal = TextEdit::delete(TextRange::new(range.start(), self.nth(0).range.start()));
        let fault = Diagnostic::error(code::SYNTAX, range, format!("a helper is declared with no '{word}'"))
            .with_help(HELPER_FORM);
        self.report(fault.with_fix(Fix::new(format!("Remove `{word}`"), vec![removal]).certain_if(true)));
        if self.word() == "draw" {
            self.bump();
            return Some(self.draw());
        }
        self.helper()
    }

    fn helper(&mut self) -> Option<Declaration> {
        let name = self.bump();
        let has_body = self.tokens.iter().any(|(token, _)| matches!(token.kind, Kind::Colon | Kind::Arrow))
            || self
                .tokens
                .windows(2)
                .any(|pair| (pair[0].0.kind, pair[1].0.kind) == (Kind::CloseParen, Kind::OpenBrace));
        if !has_body && crate::spec::builtin(&self.text[name]).is_some() {
            let fault = Diagnostic::error(code::SYNTAX, name, "a call cannot stand outside 'draw' and the helpers");
            self.report(fault.with_help("move it inside `draw { … }`"));
            return None;
        }
        let was_sound = self.diagnostics.len();
        self.bump_as(Role::Suffix);
        let parameters: Vec<_> = self.separated(")", Self::parameter).into_iter().flatten().collect();
        let is_callable = self.diagnostics.len() == was_sound;
        let result = self.result();
        Some(Declaration::Function(Function {
            name,
            is_draw: false,
            parameters,
            is_callable,
            result,
            body: self.block(),
        }))
    }

    fn parameter(&mut self) -> Option<(Name, Type)> {
        let name = self.name("a parameter name");
        if self.eat(":") {
            let ty = self.ty(TypeSlot::Value);
            if self.kind() == Kind::Equals {
                let fault = Diagnostic::error(code::SYNTAX, self.nth(0).range, "a parameter has no default");
                self.report(fault.with_help("every call gives every argument"));
            }
            return Some((name?, ty));
        }
        let first = name?;
        if self.kind() == Kind::Name && matches!(self.nth(1).kind, Kind::Comma | Kind::CloseParen) {
            let second = self.bump();
            let is_type_first = !TypeSlot::Value.words().contains(&&self.text[second])
                || TypeSlot::Value.words().contains(&&self.text[first]);
            let (name, ty) = if is_type_first { (second, first) } else { (first, second) };
            let right = format!("{}: {}", &self.text[name], &self.text[ty]);
            let fault =
                Diagnostic::error(code::SYNTAX, first.cover(second), format!("a parameter is written '{right}'"));
            self.report(fault.with_fix(Fix::replace(format!("Write `{right}`"), first.cover(second), right)));
            return Some((name, Type::Unknown));
        }
        let fault = Diagnostic::error(code::EXPECTED, first, format!("parameter '{}' needs a type", &self.text[first]));
        self.report(fault.with_help(HELPER_FORM));
        Some((first, Type::Unknown))
    }

    fn result(&mut self) -> Type {
        if self.kind() == Kind::Colon {
            let colon = self.bump();
            let fault = Diagnostic::error(code::SYNTAX, colon, "a helper's result follows '->', not ':'");
            self.report(fault.with_fix(Fix::replace("Write `->`", colon, " ->").certain_if(true)));
        } else if !self.eat("->") {
            return if self.failed { Type::Unknown } else { Type::Void };
        }
        self.ty(TypeSlot::Value)
    }
}
