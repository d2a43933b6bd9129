//! Hands the library each message in its turn.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::sync::{Mutex, oneshot};
use tokio::task::coop::unconstrained;
use tokio::time::timeout;
use tower_lsp_server::jsonrpc::{Request, Response};
use tower_service::Service;

use super::spellings::Spellings;
use super::{intake, lenience};

/// How long the messages behind a completion may be kept waiting for it.
const COMPLETION_PRIORITY: Duration = Duration::from_secs(3);

pub struct Reception<S> {
    library: S,
    spellings: Arc<Spellings>,
    /// Each handler takes it before it starts, in the order of the messages. Only a completion keeps it: an editor
    /// filters the list by what was typed meanwhile, but closes it on "content modified". A cancellation waits
    /// for no turn, so a list that nobody wants any more holds nothing up.
    turn: Arc<Mutex<()>>,
    /// Ends when `initialize` or `shutdown` has been answered. A client that does not wait for that would have
    /// its next messages dropped, or its `shutdown` cancelled by its `exit`.
    changing_state: Option<oneshot::Receiver<()>>,
}

impl<S> Reception<S> {
    pub fn new(library: S, spellings: Arc<Spellings>) -> Self {
        Self { library, spellings, turn: Arc::default(), changing_state: None }
    }
}

impl<S> Service<Request> for Reception<S>
where
    S: Service<Request, Response = Option<Response>, Future: Send + 'static, Error: Send>,
{
    type Response = S::Response;
    type Error = S::Error;
    type Future = Pin<Box<dyn Future<Output = Result<S::Response, S::Error>> + Send>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Self::Error>> {
        if let Some(changed) = &mut self.changing_state {
            let _ = ready!(Pin::new(changed).poll(context));
            self.changing_state = None;
        }
        self.library.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        if let Some(refusal) = intake::refusal(&request) {
            return Box::pin(async move { Ok(Some(refusal)) });
        }
        self.spellings.learn_from(&request);
        let is_completion = request.method() == "textDocument/completion";
        let changing_state;
        (changing_state, self.changing_state) =
            matches!(request.method(), "initialize" | "shutdown").then(oneshot::channel).unzip();
        let (turn, handler) = (self.turn.clone(), self.library.call(lenience::mended(request)));
        Box::pin(async move {
            let (_changing_state, mut handler) = (changing_state, pin!(handler));
            // If tokio made it yield before it had joined the queue, a later message could overtake it.
            let turn = unconstrained(turn.lock()).await;
            if is_completion && let Ok(answer) = timeout(COMPLETION_PRIORITY, &mut handler).await {
                return answer;
            }
            drop(turn);
            handler.await
        })
    }
}
