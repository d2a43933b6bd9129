//! Keeps other web pages away from the site.
//!
//! The token in every address stops those who guess; these checks stop a page that learnt it, or
//! that points its own domain at this machine. Any port is allowed, so that a forwarder works.
//! Other programs of this machine that can read the address are not kept out.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'";

pub async fn guard(request: Request, next: Next) -> Response {
    if !is_local(request.headers()) {
        return (StatusCode::FORBIDDEN, "The preview answers only its own pages, on this machine.\n").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn is_local(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let is_loopback =
        |host: Authority| ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| host.host().eq_ignore_ascii_case(own));
    let is_own = |origin: &HeaderValue| ["http", "https"].iter().any(|scheme| *origin == format!("{scheme}://{host}"));
    host.parse().is_ok_and(is_loopback) && headers.get(header::ORIGIN).is_none_or(is_own)
}
