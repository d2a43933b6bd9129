//! `textDocument/semanticTokens`: whole, by range, or as a change from the last answer.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use retablo_analysis::{Analysis, Document};
use retablo_base::{TextRange, TextSize, Token, TokenClass};
use tokio::time::timeout;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{
    Position, Range, SemanticToken, SemanticTokenModifier, SemanticTokenType, SemanticTokens, SemanticTokensDelta,
    SemanticTokensEdit, SemanticTokensFullDeltaResult, SemanticTokensFullOptions, SemanticTokensLegend,
    SemanticTokensOptions, Uri,
};

use super::TYPING_PAUSE;
use super::backend::{Backend, Context};
use super::client_profile::ClientProfile;
use super::convert::Mapper;
use super::documents::Open;
use crate::live::on_worker;

pub const TYPE_COUNT: usize = 13;
/// Only the protocol's own types, which every theme colours.
pub const TYPES: [SemanticTokenType; TYPE_COUNT] = [
    SemanticTokenType::COMMENT,
    SemanticTokenType::KEYWORD,
    SemanticTokenType::OPERATOR,
    SemanticTokenType::NUMBER,
    SemanticTokenType::STRING,
    SemanticTokenType::ENUM_MEMBER,
    SemanticTokenType::TYPE,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::PARAMETER,
    SemanticTokenType::VARIABLE,
    SemanticTokenType::PROPERTY,
    SemanticTokenType::CLASS,
    SemanticTokenType::NAMESPACE,
];
const MODIFIERS: [SemanticTokenModifier; 3] =
    [SemanticTokenModifier::DECLARATION, SemanticTokenModifier::READONLY, SemanticTokenModifier::DEFAULT_LIBRARY];
/// An edit counts integers, and a token is this many.
const INTEGERS: usize = 5;

/// The last whole answer for each open document.
#[derive(Default)]
pub struct SentTokens {
    by_document: Mutex<HashMap<Uri, Sent>>,
    answers: AtomicU64,
}

#[derive(Clone)]
struct Sent {
    tokens: SemanticTokens,
    /// `None` once the client has been told to ask again, which it does only when the document shows.
    version: Option<i32>,
}

impl SentTokens {
    pub fn forget(&self, uri: &Uri) {
        self.by_document.lock().remove(uri);
    }

    /// The tokens that were sent for this very version, if another file has changed them since.
    fn stale(&self, analysis: &Analysis, open: &Open, profile: ClientProfile) -> Option<SemanticTokens> {
        let sent = self.by_document.lock().get(&open.uri).filter(|sent| sent.version == Some(open.version))?.clone();
        let mapper = Mapper { source: open.source.as_ref()?, encoding: profile.encoding };
        let now = open.is_current(analysis).then(|| tokens(analysis, &open.document, mapper, profile, None))??;
        (now.data != sent.tokens.data).then_some(sent.tokens)
    }

    fn note_refresh(&self, uri: &Uri, stale: &SemanticTokens) {
        if let Some(sent) = self.by_document.lock().get_mut(uri).filter(|sent| sent.tokens.result_id == stale.result_id)
        {
            sent.version = None;
        }
    }
}

pub fn options() -> SemanticTokensOptions {
    SemanticTokensOptions {
        legend: SemanticTokensLegend { token_types: TYPES.into(), token_modifiers: MODIFIERS.into() },
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Delta { delta: Some(true) }),
        ..SemanticTokensOptions::default()
    }
}

impl Backend {
    pub async fn all_tokens(&self, uri: &Uri) -> Result<Option<SemanticTokens>> {
        let whole = |context: &Context<'_>| {
            let Context { analysis, document, mapper, profile, version, .. } = *context;
            Some((tokens(analysis, document, mapper, profile, None)?, version))
        };
        let Some((mut tokens, version)) = self.answer(uri, whole).await? else { return Ok(None) };
        tokens.result_id = Some(self.tokens.answers.fetch_add(1, Ordering::Relaxed).to_string());
        if self.documents.get(uri).is_some() {
            self.tokens.by_document.lock().insert(uri.clone(), Sent { tokens: tokens.clone(), version: Some(version) });
        }
        Ok(Some(tokens))
    }

    pub async fn tokens_since(&self, uri: &Uri, result_id: String) -> Result<Option<SemanticTokensFullDeltaResult>> {
        let sent = self.tokens.by_document.lock().get(uri).map(|sent| sent.tokens.clone());
        let sent = sent.filter(|sent| sent.result_id == Some(result_id));
        Ok(self.all_tokens(uri).await?.map(|new| match sent {
            Some(old) => SemanticTokensDelta { edits: edits(&old.data, &new.data), result_id: new.result_id }.into(),
            None => new.into(),
        }))
    }

    /// Tells the client to ask again when a change in one file has changed the tokens of another.
    pub fn follow_tokens(&self) {
        let (client, studio, documents) = (self.client.clone(), self.studio.clone(), self.documents.clone());
        let (sent, profile, mut changes) = (self.tokens.clone(), self.profile(), studio.changes());
        tokio::spawn(async move {
            while changes.changed().await.is_ok() {
                while let Ok(Ok(())) = timeout(TYPING_PAUSE, changes.changed()).await {}
                let (studio, sent, all) = (studio.clone(), sent.clone(), documents.all());
                let look = move || {
                    let stale = |open: &Open| {
                        let tokens = studio.workspace.ask(|analysis| sent.stale(analysis, open, profile));
                        tokens.inspect(|tokens| sent.note_refresh(&open.uri, tokens))
                    };
                    all.iter().filter_map(stale).count()
                };
                if on_worker(look).await.is_some_and(|count| count > 0) {
                    // Some clients answer only once their own requests are answered.
                    let client = client.clone();
                    tokio::spawn(async move { client.semantic_tokens_refresh().await });
                }
            }
        });
    }
}

/// A token is cut at each line break, since few clients take one that spans lines.
pub fn tokens(
    analysis: &Analysis,
    document: &Document,
    mapper: Mapper<'_>,
    profile: ClientProfile,
    within: Option<Range>,
) -> Option<SemanticTokens> {
    let within = within.map(|range| mapper.span(range));
    let (mut data, mut last) = (Vec::new(), Position::default());
    for token in analysis.tokens(document) {
        let token_type = TYPES.iter().position(|one| *one == type_of(token.class))?;
        if !profile.token_types[token_type] || within.is_some_and(|within| within.intersect(token.range).is_none()) {
            continue;
        }
        let mut at = token.range.start();
        for line in mapper.source.text()[token.range].split('\n') {
            let Range { start, end } = mapper.range(TextRange::at(at, TextSize::of(line)));
            at += TextSize::of(line) + TextSize::of('\n');
            if start < end && last <= start {
                data.push(SemanticToken {
                    delta_line: start.line - last.line,
                    delta_start: start.character - if start.line == last.line { last.character } else { 0 },
                    length: end.character - start.character,
                    token_type: token_type as u32,
                    token_modifiers_bitset: modifiers(token),
                });
                last = start;
            }
        }
    }
    Some(SemanticTokens { result_id: None, data })
}

fn type_of(class: TokenClass) -> SemanticTokenType {
    match class {
        TokenClass::Comment => SemanticTokenType::COMMENT,
        TokenClass::Keyword => SemanticTokenType::KEYWORD,
        TokenClass::Operator => SemanticTokenType::OPERATOR,
        TokenClass::Number => SemanticTokenType::NUMBER,
        TokenClass::String => SemanticTokenType::STRING,
        TokenClass::Word => SemanticTokenType::ENUM_MEMBER,
        TokenClass::Type => SemanticTokenType::TYPE,
        TokenClass::Function => SemanticTokenType::FUNCTION,
        TokenClass::Parameter => SemanticTokenType::PARAMETER,
        TokenClass::Variable | TokenClass::Constant => SemanticTokenType::VARIABLE,
        TokenClass::Member => SemanticTokenType::PROPERTY,
        TokenClass::Name => SemanticTokenType::CLASS,
        TokenClass::Heading => SemanticTokenType::NAMESPACE,
    }
}

/// In the order of [`MODIFIERS`].
fn modifiers(token: Token) -> u32 {
    let flags = [token.is_declaration, token.class == TokenClass::Constant, token.is_builtin];
    flags.into_iter().enumerate().map(|(bit, is_set)| u32::from(is_set) << bit).sum()
}

/// One edit, from the first difference to the last.
fn edits(old: &[SemanticToken], new: &[SemanticToken]) -> Vec<SemanticTokensEdit> {
    if old == new {
        return Vec::new();
    }
    let prefix = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let suffix = old[prefix..].iter().rev().zip(new[prefix..].iter().rev()).take_while(|(a, b)| a == b).count();
    vec![SemanticTokensEdit {
        start: (prefix * INTEGERS) as u32,
        delete_count: ((old.len() - prefix - suffix) * INTEGERS) as u32,
        data: Some(new[prefix..new.len() - suffix].to_vec()),
    }]
}
