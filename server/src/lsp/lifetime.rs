//! What ends the server, besides the end of its input.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::watch;

/// How often the editor's process is looked for.
const ROLL_CALL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Lifetime {
    shut_down: AtomicBool,
    editor: watch::Sender<Option<u32>>,
}

impl Lifetime {
    pub fn note_shutdown(&self) {
        self.shut_down.store(true, Ordering::Relaxed);
    }

    pub fn was_shut_down(&self) -> bool {
        self.shut_down.load(Ordering::Relaxed)
    }

    /// A process that cannot be seen from here, as from inside a container, is not followed.
    pub fn follow_editor(&self, process: Option<u32>) {
        self.editor.send_replace(process.filter(|&process| is_running(process)));
    }

    /// Ends with the editor's process. Another child of the editor's may keep our input open after that.
    pub async fn orphaned(&self) {
        let editor = self.editor.subscribe().wait_for(Option::is_some).await.ok().and_then(|editor| *editor);
        while editor.is_some_and(is_running) {
            tokio::time::sleep(ROLL_CALL).await;
        }
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library cannot ask about a process that is not its child")]
fn is_running(process: u32) -> bool {
    // SAFETY: signal 0 is never delivered, and the call touches no memory.
    libc::pid_t::try_from(process).is_ok_and(|process| process > 0 && unsafe { libc::kill(process, 0) } == 0)
}

/// Here only the end of the input tells that the editor has gone.
#[cfg(not(unix))]
fn is_running(_: u32) -> bool {
    false
}
