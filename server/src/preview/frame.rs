//! `frame.png`: one picture of the current text, for any program that can fetch an address.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use retablo_base::{Lens, RunError, RunOptions, Size};

use super::Site;
use super::framing::{parse_seconds, parse_size, parse_view};
use super::questions::{MOST_FUEL, view};
use crate::film::materias;
use crate::live::{INTERNAL_ERROR, on_worker};

type Refusal = (StatusCode, String);

#[derive(Default)]
struct Request {
    options: RunOptions,
    lens: Lens,
    at: Option<f64>,
    size: Option<Size>,
}

/// A broken text gives its last good frame, marked by a header, as the pane shows it.
pub async fn frame(
    State(site): State<Arc<Site>>,
    Path(work): Path<usize>,
    Query(query): Query<Vec<(String, String)>>,
) -> Result<Response, Refusal> {
    let document = site.document(work).ok_or((StatusCode::NOT_FOUND, String::new()))?;
    let Request { mut options, lens, at, size } = parse(&query).map_err(|reason| (StatusCode::BAD_REQUEST, reason))?;
    let drawn = on_worker(move || {
        let (workspace, player) = (&site.studio.workspace, site.studio.player(&document));
        // A prop draws itself at a size. Anything else is framed at one, from the same run.
        if workspace.ask(|analysis| analysis.work(&document)).is_some_and(|work| work.controls().is_some()) {
            options.size = size;
        }
        let outcome = player.play_through(workspace, &options);
        if let Some(Err(RunError::Usage(reason))) = outcome.run {
            return Err((StatusCode::BAD_REQUEST, reason));
        }
        let fresh = outcome.take();
        let stale = if fresh.is_some() { "false" } else { "true" };
        let take = fresh.or_else(|| player.last_good());
        let take = take.ok_or_else(|| (StatusCode::UNPROCESSABLE_ENTITY, view::obstacle(&outcome)))?;
        let lens = materias::still(&*take.run, lens);
        let png = retablo_canvas::encode_png_fast(&view::draw(&take, lens, at, size).1);
        Ok(([("content-type", "image/png"), ("retablo-stale", stale)], png).into_response())
    });
    drawn.await.unwrap_or_else(|| Err((StatusCode::INTERNAL_SERVER_ERROR, INTERNAL_ERROR.to_owned())))
}

/// Other parameters are passed over, since clients add their own to defeat caches.
fn parse(query: &[(String, String)]) -> Result<Request, String> {
    let mut request = Request::default();
    for (key, text) in query {
        match key.as_str() {
            "seed" => {
                let seed = text.parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u32::MAX))?;
                request.options.seed = Some(seed);
            }
            "input" => {
                let (name, value) = text.split_once('=').ok_or("write an input as NAME=VALUE, such as height=12")?;
                request.options.inputs.push((name.trim().to_owned(), value.trim().to_owned()));
            }
            "fuel" => {
                let fuel = text.parse().ok().filter(|fuel| (1..=MOST_FUEL).contains(fuel));
                request.options.fuel = Some(fuel.ok_or(format!("fuel is a whole number from 1 to {MOST_FUEL}"))?);
            }
            "at" => request.at = Some(parse_seconds(text)?),
            "size" => request.size = Some(parse_size(text)?),
            "view" => request.lens.view = Some(parse_view(text)?),
            _ => {}
        }
    }
    Ok(request)
}
