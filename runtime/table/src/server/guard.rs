//! Keeps other web sites out. Any page that the user visits can send requests to the loopback address.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const RESPONSE_HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn admit(request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers(), request.uri().path()) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn objection(headers: &HeaderMap, path: &str) -> Option<&'static str> {
    // A site can point a name of its own at 127.0.0.1, but its requests then carry that name.
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).filter(|host| is_loopback(host));
    let Some(host) = host else { return Some("This table answers only to 127.0.0.1 and localhost.\n") };
    let is_foreign = headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"));
    // Browsers leave out `Origin` on some requests. A link to the page itself is harmless.
    let is_from_afar = headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    (is_foreign || is_from_afar && path != "/").then_some("This table takes requests only from its own page.\n")
}

/// Any port will do, so that the table works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}
